kind: prototype
entries:
  - title: Knight
    path: steel
    traits: [melee combat, missile combat, defense]
  - title: Archer
    path: steel
    traits: [missile combat, defense, stealth]
  - title: Soldier
    path: steel
    # mistake (unknown-reference): the trait is called Bonus HP.
    traits: [melee combat, missile combat, HP bonus]
  - title: Thief
    path: guile
    # mistake (unknown-reference): the trait was renamed Devices.
    traits: [climb, stealth, pick locks]
  - title: Commander
    path: steel
    # mistake (rule-broken): a trait is missing.
    traits: [defense, warband]
