kind: character
title: Maud of the Ford, a Sample Character
level: 3
path: steel
hit_dice: 3
armour_class: 12
gear: Sword, leather armour, rope and lantern
ranks:
  - {trait: melee combat, rank: 3}
  - {trait: defense, rank: 3}
  - {trait: bonus HP, rank: 1}
text: >-
  Maud began with three ranks and has gained two at each level since, for [seven](# "sum(ranks.rank)") in all. She
  adds 3 to hit with her sword, can lend 3 points of AC to a friend beside her, and has
  `mean((hit_dice)d6 + 1)` HP on an average day.
