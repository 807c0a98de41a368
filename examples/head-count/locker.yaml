kind: table
title: The Locker
roll: d6
wide: true
rows: {from: gear}
columns: {Gear: it, Uses: uses, Does: does}
