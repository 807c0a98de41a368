# For any game: use the fields that yours has, and add your own.
open: true
fields:
  type: {type: any, optional: true}
  size: {type: any, optional: true}
  alignment: {type: any, optional: true}
  level: {type: any, optional: true}
  hd: {type: any, optional: true, label: HD}
  hp: {type: any, optional: true, label: HP}
  ac: {type: any, optional: true, label: AC}
  armour: {type: any, optional: true}
  armor: {type: any, optional: true}
  move: {type: any, optional: true}
  morale: {type: any, optional: true}
  save: {type: any, optional: true}
  number: {type: any, optional: true}
  str: {type: any, optional: true, label: STR}
  dex: {type: any, optional: true, label: DEX}
  con: {type: any, optional: true, label: CON}
  int: {type: any, optional: true, label: INT}
  wis: {type: any, optional: true, label: WIS}
  wil: {type: any, optional: true, label: WIL}
  cha: {type: any, optional: true, label: CHA}
  xp: {type: any, optional: true, label: XP}
  attack: {type: any, optional: true}
  attacks: {type: any, optional: true}
  damage: {type: any, optional: true}
  special: {type: any, optional: true}
  wants: {type: any, optional: true}
