kind: table
mark: § our addition
entries:
  - title: Backgrounds
    roll: d12
    columns: [Background, And you have]
    rows:
      - ["**Treasure hunter.** It is the only trade that you know.", a crowbar and a sack]
      - ["**Deserter.** You cannot stop anywhere for long.", an army greatcoat]
      - ["**Debtor.** The interest doubles at midwinter.", a ledger]
      - ["**Younger child.** Your sister got the land.", a signet ring]
      - ["**Pilgrim.** The shrine was not where they said.", a wrong map]
      - ["**Flooded farmer.** The sea left you a field of salt.", a spade and a goat]
      - ["**Expelled scholar.** You mean to prove it.", a banned book]
      - ["**Gravedigger.** Someone you buried has written.", the letter]
      - ["**Sole survivor.** The others are still down there.", four spare boots]
      - ["**Foundling.** Your cradle was made before the flood.", a piece of it]
      - ["**Oath-breaker.** One great deed might mend it.", a snapped sword]
      - ["**Doomed.** You will die in bed, so you avoid beds.", a hammock]

  - title: Starting Gear
    rows: {from: path, sort: number}
    columns: {Path: word, Weapon: weapon, Armour: armour, Gear: gear}

  - title: Armour
    columns: [Armour, AC, Cost in gp, While you wear it]
    rows:
      - [None, 10, —, —]
      - [Leather, 12, 20, You cannot cast.]
      - [Chain, 14, 60, You cannot cast or use guile traits.]
      - [Plate, 16, 300, "As chain, and you cannot swim."]

  - title: Kit for Traits
    rows: {from: trait, sort: title}
    columns: {Trait: title, You start with: kit}

  - title: Names
    roll: d12
    rows: [Aldith, Berric, Corvane, Dunna, Eskil, Fray, Godric, Hawise, Ilse, Joscelin, Kett, Lovel]

  - title: Five Saves
    columns: [Save, Against]
    rows:
      - ["**Death**", "Poison, disease, and the blow that drops you"]
      - ["**Wands**", Rays and darts that you might duck]
      - ["**Paralysis**", "Being held, frozen or turned to stone"]
      - ["**Breath**", "Fire, rockfalls and all else that fills a space"]
      - ["**Magic**", Spells and curses]

  - title: Reactions
    roll: 2d6
    odds: true
    columns: [A stranger, A summoned power]
    rows:
      2 or less: [Attacks., Takes its price and more.]
      3-5: [Threatens., Twists the bargain.]
      6-8: [Waits to see., Does just what was asked.]
      9-11: [Will deal., Serves in good faith.]
      12+: [Offers help., Adds a gift.]

  - title: Mishaps
    roll: d6
    rows:
      - "**Rebound.** The spell strikes you, or aids your foe."
      - "**Leak.** Another of your prepared spells goes off."
      - "**Scorch.** Take 1 damage for each rank of the spell."
      - "**Dumb.** You cannot speak for d6 turns."
      - "**Stain.** The spell's signature follows you for a week."
      - "**Noticed.** Something with d6 HD arrives within the hour."
