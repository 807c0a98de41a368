kind: table
title: Our Rulings
rows: {from: ruling}
columns: {Topic: topic, What we chose: says}
