fields:
  level: {integer: 1..20}
  path: {ref: path}
  hit_dice: {integer: 1..6}
  armour_class: integer
  gear: text
  ranks:
    list:
      record:
        trait: {ref: trait}
        rank: {integer: 1..6}
derived:
  off_path: where(ranks, it.trait.path != path)
rules:
  - require: hit_dice <= level
    message: A character gains at most one Hit Die a level.
  - require: max(off_path.rank) <= 5
    message: An off-path trait stops at rank 5.
  - require: sum(ranks.rank) + sum(off_path.rank) >= 3 + 2 * (level - 1)
    message: A character has three starting ranks, and spends every later level.
  - require: sum(ranks.rank) <= 3 + 2 * (level - 1)
    message: A level gives at most two ranks.
