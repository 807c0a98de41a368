# Every sum in the keys is a claim on its row here, and the adventure's total is a claim on them all.
kind: table
title: Ark Treasure
indexed: false
audience: referee
columns: [Find, gp]
rows:
  - [Spoons, 150]
  - [Unicorns, 750]
  - [Pearl, 200]
  - [Coins, 300]
  - [Clapper, 600]
  - [Fares, 1000]
  - [Tiara, 1000]
