# A new character, as the generator fills one in. Every build proves these rules for every roll.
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
  blows: text
  shots: text
  gold: integer
  death: &save {integer: 13..15}
  wands: *save
  paralysis: *save
  breath: *save
  magic: *save
  possessions: {list: text}
  prepared: &spells {list: {ref: spell}}
  also_in_book: *spells
  wand: *spells
  scroll: *spells
  formula: *spells
  followers: {list: text}
rules:
  - require: size(unique(traits)) == 3
    message: A character starts with three traits.
  - require: prototype.path == path
    message: A prototype belongs to its character's path.
  - require: count([death, wands, paralysis, breath, magic], 13) == 1
    message: Exactly one save is favoured.
  - require: gold >= 3
    message: Everyone starts with some money.
  - require: size(possessions) <= 12
    message: Nobody starts burdened.
  - require: size(prepared) == count(traits, 'spells') and size(unique(prepared + also_in_book)) >= 2 * size(prepared)
    message: A caster starts with two different spells, and one of them prepared.
  - require: size(wand) == count(traits, 'magical devices')
    message: A first wand has its spell.
  - require: size(scroll) == count(traits, 'scrolls')
    message: A first scroll has its spell.
  - require: size(formula) == count(traits, 'alchemy')
    message: An alchemist has a formula.
  - require: size(followers) == count(traits, 'thrall-binding') + count(traits, 'warband')
    message: Every thrall and follower has its figures.
