kind: trait
entries:
  - {title: Melee Combat, path: steel}
  - {title: Missile Combat, path: steel}
  - {title: Defense, path: steel}
  - {title: Bonus HP, path: steel}
  - {title: Warband, path: steel}
  - {title: Stealth, path: guile}
  - {title: Climb, path: guile}
  - {title: Devices, path: guile}
