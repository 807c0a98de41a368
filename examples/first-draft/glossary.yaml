kind: term
title: Inherent trait
retired: [intrinsic trait]
text: One that every character has.
