fields:
  armour_class: {integer: -3..9}
  hit_dice: integer
  hit_points: text
  attacks: {list: {record: {name: text, damage: dice}}}
  move: integer
derived:
  ascending: 19 - armour_class
  encounter_move: move / 3
