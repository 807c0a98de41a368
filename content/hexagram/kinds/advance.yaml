# Where a character stands after gaining a level.
fields:
  new_level: {integer: 2..10}
  hit_dice: {integer: 1..6}
  path_ranks: integer
  off_path_ranks: integer
rules:
  - require: hit_dice <= new_level
    message: A character gains at most one Hit Die a level.
  - require: path_ranks + 2 * off_path_ranks == 3 + 2 * (new_level - 1)
    message: Each level buys two path ranks, or one off-path rank.
