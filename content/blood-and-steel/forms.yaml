# The site's forms. Each plays its chapter's rules in full; procedures.yaml holds the simpler models behind the charts.
kind: procedure
entries:
  - title: Gain a Hit Die
    trials: 30
    inputs:
      die: {range: [4, 6, 8, 10, 12], default: 6, label: Sides on your Hit Die}
      modifier: {range: -3..3, default: 0, label: Modifier to each die}
    state:
      dice: {start: 0, range: 0..20, label: Hit Dice so far}
      maximum: {start: 0, range: 0..300, label: Maximum hit points}
    require: dice < 20
    steps:
      roll: (dice + 1)d(die)
      total: max(1, roll + modifier * (dice + 1))
      better: total > maximum
    next: {dice: dice + 1, maximum: "max(maximum, total)"}
    form:
      chapter: hit-points
      outcome:
        - {when: better, say: "Your new maximum is {maximum} HP. Your current hit points rise only when you rest."}
        - {when: not better, say: "{total} is no better, so your maximum stays at {maximum} HP."}

  - title: Suffer Energy Drain
    trials: 30
    inputs:
      die: {range: [4, 6, 8, 10, 12], default: 6, label: Sides on your Hit Die}
    state:
      maximum: {start: 10, range: 0..300, label: Maximum hit points}
    steps:
      roll: d(die)
    next: {maximum: "max(0, maximum - roll)"}
    form:
      chapter: hit-points
      outcome: "The touch takes {roll} from your maximum, which is now {maximum} HP, and {'leaves a mark of the grave' if maximum > 0 else 'you die'}."
      buttons: {}

  - title: Roll for Injury
    trials: 200
    inputs:
      excess: {range: 0..20, default: 0, label: Damage past 0 HP, help: "If you were already at 0 HP, all the damage. For a critical hit that leaves you HP, 0."}
      helmet: {range: [true, false], label: Wearing a helmet}
      armour: {range: [true, false], label: Wearing armour}
      constitution: {range: -3..3, default: 0, label: Constitution modifier, help: If your table adds it.}
      save: {range: 2..20, default: 12, label: Save against death, help: The number that you need on a d20.}
      hit_dice: {range: 1..20, default: 1, label: Your Hit Dice}
    steps:
      roll: 2d6
      total: roll - excess + constitution
      row: lookup(injury_table, total)
      cracked: row == 'Knocked out' and not helmet
      place: >-
        roll(hit_location) if row == 'Limb lost' or row == 'Broken bone'
        else lookup(hit_location, 'Head') if cracked else ''
      exposed: (place == 'Head' and not helmet) or (place == 'Torso' and not armour)
      result: >-
        lookup(injury_table, 2 if place == 'Head' else 3) if row == 'Limb lost' and exposed
        else lookup(injury_table, 7) if cracked else row
      fatal: result.position <= 4
      maimed: result == 'Limb lost' or result == 'Broken bone'
      saving: (1 if result.position in 3..7 else 0)d20
      faints: size(saving) > 0 and saving < save
    form:
      chapter: injuries
      show:
        roll: You roll
        total: {label: Total, when: total != roll}
        place: Where
        saving: Save against death
      outcome:
        - {when: row == 'Limb lost' and exposed, say: "The blow would take a limb, but lands where nothing protects you."}
        - {when: result.position <= 2, say: "{result}"}
        - when: result == 'Mortal wound'
          say: "Mortal wound. You die in {2d6} rounds, unless a healing spell stops the count. It then heals in {5d6} weeks."
        - when: result == 'Slow death'
          say: "Slow death. You die in {2d6} turns, unless a healing spell stops the count. It then heals in {4d6} weeks."
        - when: result == 'Limb lost'
          say: >-
            {'Nothing is severed, but the wound is deep.' if place in ['Head', 'Torso'] else 'Limb lost.'}
            You bleed to death in {3d6} turns, unless someone binds you. It then heals in {3d6} weeks.
        - when: result == 'Paralysed'
          say: "Paralysed for good: {roll(paralysis)}. It counts as a wound for {3d6} weeks."
        - {when: cracked, say: "Knocked out for {2d6} rounds, and with no helmet your skull is cracked."}
        - {when: result == 'Broken bone', say: "The broken bone heals in {3d4} weeks."}
        - {when: "maimed and place in ['Left arm', 'Right arm']", say: That arm holds nothing.}
        - {when: "maimed and place in ['Left leg', 'Right leg']", say: Your speed is halved.}
        - {when: "result == 'Broken bone' and place in ['Head', 'Torso']", say: You are at −2 to hit.}
        - {when: faints and result.position <= 4, say: "You fail the save, and wake only a turn after a spell stops the count."}
        - {when: faints and result == 'Limb lost', say: "You fail the save, and wake only a turn after someone binds you."}
        - {when: faints and result == 'Paralysed', say: "You fail the save, and lie unconscious for {3d6} turns."}
        - when: faints and result == 'Broken bone' and place == 'Head' and not helmet
          say: You fail the save, and lie in a coma until it heals.
        - when: faints and result == 'Broken bone' and (place != 'Head' or helmet)
          say: "You fail the save, and lie unconscious for {3d6} rounds."
        - {when: size(saving) > 0 and not faints, say: "You make the save, and {'escape a coma' if cracked else 'stay conscious'}."}
        - {when: result == 'Knocked out', say: "Knocked out for {2d6} rounds. Your helmet is ruined."}
        - {when: result == 'Stunned' and helmet, say: "Stunned. Rounds without an action: {d4}. Your helmet is ruined."}
        - {when: result == 'Stunned' and not helmet, say: "With no helmet, you are knocked out for {2d6} rounds."}
        - {when: result == 'Flesh wound', say: "Flesh wound. Rounds without an action: {1 if armour else d4}."}
        - {when: result == 'No effect', say: "{result}"}
        - when: result == 'Adrenaline surge'
          say: >-
            Adrenaline surge. Gain {(hit_dice)d4} HP, which you lose when the fight ends. Then take −1 on all rolls, and −1 more for
            each round that you acted since the surge; each turn of rest removes 1.

  - title: Roll on the Death Table
    trials: 100
    inputs:
      anywhere: {range: [false, true], label: "Fire, a fall or a spell", help: These have no hit location.}
      extra: {range: 0..2, default: 0, label: Extra dice, help: "In a harsher game, one if the attacker is Large or bigger, and one if you were already at half HP or fewer."}
    state:
      rolls: {start: 0, range: 0..20, label: Rolls since you slept}
    steps:
      roll: (rolls + 1 + extra)d20
      lowest: min(roll)
      result: lookup(death_table, lowest)
      wounded: result.band != 'minor' and result != 'Slain'
      place: (lookup(lasting_harm, 'Anywhere') if anywhere else roll(lasting_harm)) if wounded else ''
    next: {rolls: "min(20, rolls + 1)"}
    form:
      chapter: dismemberment
      show:
        roll: You roll
        lowest: {label: The lowest, when: size(roll) > 1}
      outcome:
        - "{result}"
        - {when: result.band == 'minor', say: You fight on.}
        - when: wounded
          say: >-
            {place}: {place.serious if result.band == 'serious' else place.critical if result.band == 'critical'
            else place.deadly}.
        - {when: "wounded and place in ['Arm', 'Torso']", say: You may splinter your shield to be stunned instead.}
        - {when: wounded and place == 'Head', say: You may ruin your helmet to be stunned instead.}
        - when: count(roll, 20) > 0 and lowest < 20 and result != 'Slain'
          say: >-
            A 20 is also an adrenaline surge. Spend any of your Hit Dice, roll them, and regain the total in HP.
            You get up and fight, but any count until death goes on.
      buttons:
        Sleep for a night: {rolls: 0}

  - title: Make an Attack
    trials: 100
    inputs:
      bonus: {range: -5..25, default: 1, label: Level and modifiers, help: "A cleric or thief counts two thirds of their level, a magic-user half, rounded down."}
      armour_class: {range: -5..10, default: 7, label: The foe's AC, help: "Descending, so that lower is better. If yours ascends, take it from 19."}
      stance: {range: [none, aggressive, defensive, manoeuvre], label: Your stance}
      theirs: {range: [none, aggressive, defensive, manoeuvre], label: The foe's stance}
    steps:
      edge: >-
        (stance in ['aggressive', 'manoeuvre']) - (stance == 'defensive')
        + (theirs == 'aggressive') - (theirs == 'defensive')
      twice: stance == 'aggressive' and edge > 0
      roll: d20 if edge == 0 or twice else 2d20kh1 if edge > 0 else 2d20kl1
      total: roll + bonus + armour_class
      result: lookup(attack_totals, total)
      second_roll: (1 if twice else 0)d20
      second_total: second_roll + bonus + armour_class
      second: lookup(attack_totals, second_total)
      hit: total >= 20
    form:
      chapter: challenges
      button: Attack
      show:
        roll: You roll
        total: Total
        second_roll: And also
        second_total: {label: Its total, when: twice}
      outcome:
        - {when: stance == 'defensive', say: "{'A plain hit.' if hit else 'A plain miss.'}"}
        - {when: stance != 'defensive', say: "{result}"}
        - {when: twice, say: "{second}"}
        - {when: twice, say: Apply both results.}
        - {when: stance == 'manoeuvre', say: "You deal no damage: only the tricks count."}

  - title: Check a Quiver
    inputs:
      cause: {range: [a volley to hit, a volley for damage, the end of a fight], label: Roll for}
      die: {range: [4, 6, 8, 10, 12], default: 6, label: Sides on the ammo die}
      penalty: {range: 0..3, default: 0, help: "After a fight, for shots that you cannot gather."}
    state:
      quivers: {start: 2, range: 0..9, label: Quivers left}
    require: quivers > 0
    steps:
      roll: d(die)
      total: roll - (penalty if cause == 'the end of a fight' else 0)
      empty: total <= 1
    next: {quivers: quivers - empty}
    form:
      chapter: ammunition
      show:
        roll: Ammo die
        total: {label: With the penalty, when: total != roll}
      outcome:
        - {when: cause == 'a volley to hit', say: This attack has +2 to hit.}
        - {when: cause == 'a volley for damage', say: This attack has +2 to damage.}
        - {when: empty, say: "That quiver is now empty. Quivers left: {quivers}."}
        - {when: not empty, say: The quiver holds out.}
        - {when: not empty and cause != 'the end of a fight', say: Roll for it again when the fight ends.}
      refusal: You have no quiver left. Set how many you have, once you restock.
      buttons: {}

  - title: Test a Skill
    inputs:
      skill: {range: 0..8, default: 0, help: Open Doors is +2 for anyone; Climb is +5 for a new thief.}
      ability: {range: -3..3, default: 0, label: Ability modifier}
    steps:
      roll: 2d6
      total: roll + skill + ability
    form:
      chapter: skills
      outcome:
        - {when: total >= 10, say: "{total} reaches 10: you succeed."}
        - {when: total < 10, say: "{total} falls short of 10: you fail."}
