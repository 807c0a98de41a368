# For any game: use the fields that yours has, and add your own.
open: true
fields:
  type: {type: any, optional: true}
  rarity: {type: any, optional: true}
  cost: {type: any, optional: true}
  value: {type: any, optional: true}
  weight: {type: any, optional: true}
  slots: {type: any, optional: true}
  uses: {type: any, optional: true}
  damage: {type: any, optional: true}
  armour: {type: any, optional: true}
  armor: {type: any, optional: true}
