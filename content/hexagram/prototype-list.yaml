kind: prototype
entries:
  - {title: Soldier, path: steel, traits: [melee combat, missile combat, bonus HP]}
  - {title: Archer, path: steel, traits: [missile combat, defense, stealth]}
  - {title: Commander, path: steel, traits: [defense, melee combat, warband]}
  - {title: Barbarian, path: steel, traits: [melee combat, frenzy, defense]}
  - {title: Knight, path: steel, traits: [melee combat, missile combat, defense]}
  - {title: Paladin, path: steel, traits: [melee combat, defense, banishment]}

  - {title: Scout, path: guile, traits: [tracking, stealth, missile combat]}
  - {title: Assassin, path: guile, traits: [assassination, stealth, missile combat]}
  - {title: Thief, path: guile, traits: [climb, stealth, devices]}
  - {title: Acrobat, path: guile, traits: [climb, tumbling, unarmed combat]}
  - {title: Antediluviest, path: guile, traits: [perception, devices, antediluvia]}
  - {title: Infiltrator, path: guile, traits: [perception, stealth, devices]}

  - {title: Sorcerer, path: sorcery, traits: [spells, magical devices, scrolls]}
  - {title: Warlock, path: sorcery, traits: [supplication, spells, thrall-binding], calling: demons}
  - {title: Necromancer, path: sorcery, traits: [thrall-binding, spells, magical devices], calling: the undead}
  - {title: Witch, path: sorcery, traits: [alchemy, spells, banishment]}
  - {title: Artificer, path: sorcery, traits: [magical devices, alchemy, thrall-binding], calling: constructs}
  - {title: Spellblade, path: sorcery, traits: [spells, aegis, melee combat]}

  - {title: Demon Hunter, traits: [banishment, assassination, melee combat]}
  - {title: Ninja, traits: [assassination, stealth, unarmed combat]}
  - {title: Super Villain, traits: [thrall-binding, assassination, warband]}
