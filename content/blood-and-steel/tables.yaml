kind: table
entries:
  # Each row is also a card in the deck of injuries.
  - title: Injury Table
    roll: 2d6
    modifier: -12..0
    odds: true
    columns: [Injury, Severity, Icon]
    hidden: [Severity, Icon]
    rows:
      1 or less:
        injury: "**Grisly death.** You are dead, and little is left to bury. Only resurrection or a wish brings you back."
        severity: Death
        icon: broken-skull
      2:
        injury: "**Instant death.** You are dead before you fall. No healing spell can help."
        severity: Death
        icon: decapitation
      3:
        injury: >-
          **Mortal wound.** You die in 2d6 rounds, unless a healing spell stops the count.[[r-magic|]] Save to stay
          conscious. If you live, it heals in 5d6 weeks.[[r-mortal|]]
        severity: Wound
        icon: pierced-heart
      4:
        injury: >-
          **Slow death.** You die in 2d6 turns, unless a healing spell stops the count.[[r-magic|]] Save to stay
          conscious. If you live, it heals in 4d6 weeks.[[r-mortal|]]
        severity: Wound
        icon: internal-injury
      5:
        injury: >-
          **Limb lost.** Roll [[hit location]]. A bare head is *instant death*, and an unarmoured torso a *mortal wound*.
          Otherwise you bleed to death in 3d6 turns, unless someone binds you.[[r-limb|]] Save to stay conscious. An arm
          or leg is severed even in armour, but a head or torso stays whole.[[r-limb|]] Heals in 3d6 weeks.
        severity: Wound
        icon: amputation
      6:
        injury: >-
          **Paralysed.** Roll [[paralysis]]. Save, or lie unconscious for 3d6 turns. You never move those parts again,
          but the wound heals in 3d6 weeks.[[r-paralysis|]]
        severity: Wound
        icon: spinal-coil
      7:
        injury: >-
          **Broken bone.** Roll [[hit location]]. Heals in 3d4 weeks. Save, or lie unconscious for 3d6 rounds. If it is
          your bare head, a failed save is a coma until it heals.
        severity: Wound
        icon: broken-bone
      8:
        injury: >-
          **Knocked out.** You are unconscious for 2d6 rounds, and your helmet is ruined. With no helmet, you are still
          knocked out,[[r-bare-head|]] and also have a *broken bone* in your head.
        severity: Shock
        icon: knockout
      9:
        injury: >-
          **Stunned.** You cannot act for d4 rounds, and your helmet is ruined. With no helmet, you are unconscious for 2d6
          rounds instead.
        severity: Shock
        icon: knocked-out-stars
      10:
        injury: "**Flesh wound.** You cannot act for one round, or for d4 rounds if you have no armour."
        severity: Shock
        icon: ragged-wound
      11:
        injury: "**No effect.** You were lucky this time. You are still on your feet, and may act as usual."
        severity: Luck
        icon: shield-reflect
      12+:
        injury: >-
          **Adrenaline surge.** Gain d4 HP for each of your Hit Dice. When the fight ends, lose those HP, with no new roll.
          Then take −1 on all rolls, and −1 more for each round that you acted since the surge.[[r-surge|]] Each turn of
          rest removes 1.
        severity: Luck
        icon: enrage

  - title: Hit Location
    roll: d6
    columns: [Where]
    rows: [Left arm, Right arm, Left leg, Right leg, Torso, Head]
    note: A broken or lost arm holds nothing, and such a leg halves your speed. With broken ribs or skull, you are at −2 to hit.[[r-bones|]]

  - title: Paralysis
    roll: d6
    columns: [You lose the use of]
    rows: {1-3: Your legs, 4-5: All below the waist, 6: Your whole body}

  - title: Each Night
    columns: [HP, For]
    rows:
      - ["+1", A night's sleep]
      - ["+1", "Good rest: fed, warm and undisturbed, in a bed"]
      - ["+1", Someone's whole attention as a nurse]
      - ["-1", Each wound that has not healed]

  - title: Death Table
    mark: ‡ rebuilt
    roll: d20
    columns: [Fate, Band]
    hidden: [Band]
    rows:
      1-2: ["**Slain.** There is no time for last words.", deadly]
      3-5: ["**Deadly wound.** You fall, and die in d4 rounds without the spell that cures it.", deadly]
      6-10: ["**Critical wound.** You fall, and die in d6 turns unless someone spends a round binding you.", critical]
      11-15: ["**Serious wound.** Until the fight ends, you can only crawl and speak.", serious]
      16-17: ["**Stunned.** You lose your next round.", minor]
      18: ["**Destroyed item.** Something that you carry takes the blow. The referee picks it.", minor]
      19: ["**A scar.** Nothing worse.", minor]
      20: ["**Adrenaline surge.** Spend any of your Hit Dice, roll them, and regain the total in HP.", minor]
    rules:
      - for: {band: [deadly, critical, serious, minor]}
        require: odds(roll(it).band == band) == 1/4
        message: The four bands are equally likely on one die.
      - {require: "'Destroyed item' in rows and 'Adrenaline surge' in rows", message: The posts name these results.}
      - {for: {dice: 1..5}, never_falls: dismember(dice).surge, message: A surge grows likelier with each roll.}
      - {for: {dice: 1..5}, never_falls: "dismember(dice).band == 'deadly'", message: So does death.}

  - title: Lasting Harm
    mark: § our addition
    roll: d6
    columns: [Where, Serious, Critical, Deadly]
    rows:
      1-2: [Arm, No weapon or shield, It cannot move at all, Lost]
      3-4: [Leg, Half speed, "Half speed, on a crutch", "Lost: quarter speed"]
      5: [Torso, No running, "No running, no armour", Half your maximum HP]
      6: [Head, No spells, "An eye lost: −2 to hit", Blind]
      —: [Anywhere, −2 to hit, −2 to hit and on saves, −4 to hit and on saves]

  - title: Cures
    mark: § our addition
    columns: [Band, Its spell, Without the spell]
    rows:
      - ["**Minor**", Cure light wounds, It passes with the fight.]
      - ["**Serious**", Cure serious wounds, The harm mends in 2d4 weeks.]
      - ["**Critical**", Cure critical wounds, "You are up in 2d4 weeks, but the harm stays."]
      - ["**Deadly**", "Cureall, or heal", You die.]
    note: The spell ends the wound and its harm at once, except that a deadly wound's harm is for life.

  - title: Attack Totals
    mark: ‡ rebuilt
    key: Total
    columns: [Result, Tricks, Worth]
    hidden: [Worth]
    rows:
      10 or less: [A miss, The foe picks a trick to play on you, 0]
      11-15: [A miss, "The foe plays a trick on you, but you pick which", 1]
      16-17: [A miss, —, 2]
      18: [1 damage, —, 3]
      19: ["Half damage, rounded up", —, 4]
      20-21: [A hit, —, 5]
      22-23: ["A hit, +1 damage", —, 6]
      24-25: ["A hit, +2 damage", You play one trick, 7]
      26-27: ["A hit, +3 damage", You play one trick, 8]
      28-29: ["A hit, +4 damage", You play two tricks, 9]
      30+: ["A hit, +5 damage", You play two tricks, 10]
    rules:
      - {for: {total: 0..45}, never_falls: "lookup(it, total).worth", message: A higher total is never worse.}
      - require: lookup(it, 20) == 'A hit' and lookup(it, 18) != 'A miss' and lookup(it, 19) != 'A miss'
        message: A 20 is a plain hit, and 18 and 19 do some damage.

  - title: Stances
    columns: [Stance, You roll, Your foes roll]
    rows:
      - ["**Aggressive**", "2d20, and apply both results", "2d20, and keep the higher"]
      - ["**Defensive**", "2d20, and keep the lower, for a plain hit or miss", "2d20, and keep the lower"]
      - ["**Manoeuvre**", "2d20, and keep the higher, for tricks but no damage", One d20]

  - title: Thief Skills
    columns: [Skill, At first, Ability]
    rows:
      - [Climb, "+5", Strength]
      - [Listen, "+1", Wisdom]
      - ["Hide, Sneak, Locks, Traps, Pick Pockets", "+0", Dexterity]
    note: Each rises by 1 at level 3 and at every odd level after it, up to +6.[[r-thief|]]

  - title: Old Chances
    columns: [Was, Needs, Skill]
    rows:
      - ['[1-in-6](# "odds(skill(0))")', 10+, "+0"]
      - ['[About 2-in-6](# "odds(skill(1))")', 9+, "+1"]
      - ['[About 3-in-6](# "odds(skill(2))")', 8+, "+2"]
      - ['[About 4-in-6](# "odds(skill(4))")', 6+, "+4"]
      - ['[5-in-6](# "odds(skill(5))")', 5+, "+5"]
