kind: table
key: Total
rows:
  10-15: The foe turns it against you.
  16-19: A miss.
  20-23: A hit.
  24-30: A hit, and a trick.
