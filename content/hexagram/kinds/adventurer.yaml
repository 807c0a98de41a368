# A new character, as the generator fills one in.
fields:
  path: {ref: path}
  prototype: {ref: prototype}
  traits: {list: {ref: trait}}
  strength: &score {integer: 3..18}
  dexterity: *score
  constitution: *score
  intelligence: *score
  wisdom: *score
  charisma: *score
  hit_dice: {integer: 1..1}
  extra_hp: {integer: -1..2}
  armour_class: {integer: 10..17}
  death: &save {integer: 13..15}
  wands: *save
  paralysis: *save
  breath: *save
  magic: *save
rules:
  - require: size(unique(traits)) == 3
    message: A character starts with three traits.
  - require: prototype.path == path
    message: A prototype belongs to its character's path.
  - require: count([death, wands, paralysis, breath, magic], 13) == 1
    message: Exactly one save is favoured.
