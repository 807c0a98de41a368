kind: procedure
entries:
  - id: capability
    title: Spell Capability
    form: false
    inputs: {level: 1..20}
    steps:
      result: min(6, ceil(level / 2))
    rules:
      - for: {level: 1..20}
        never_falls: capability(level)
        message: A higher level never lowers spell capability.

  - title: Guile Save
    inputs:
      level: {range: 0..7, default: 1, help: Use 7 for any level above it.}
      rank: {range: 0..6, label: Rank in the trait, help: 0 if you are untrained.}
      extra:
        range: 0..6
        default: 0
        label: Extra points
        help: "From level 8, those in your best save if you are trained, or else in your worst."
    steps:
      target: 15 if level == 0 else (13 if rank > 0 else 15) - (level - 1) - extra
      roll: d20
      result: roll > 1 and roll + rank >= target
    form:
      chapter: guile
      show: {target: You need, roll: You roll}
      outcome:
        - {when: roll == 1, say: A natural 1 always fails.}
        - {when: roll > 1, say: "With your rank, that is {roll + rank}: you {'succeed' if result else 'fail'}."}
    rules:
      - for: {level: 1..7, rank: 0..6}
        require: odds(guile_save(level, rank)) < 1
        message: A guile save can always fail.

  - title: Cast a Spell
    inputs:
      save: {range: 1..20, default: 13, label: Save against magic, help: The number that you need on a d20.}
    steps:
      roll: d20
      result: "'mishap' if roll == 1 else 'kept' if roll >= save else 'spent'"
    form:
      chapter: sorcery
      button: Cast
      show: {roll: Your save}
      outcome:
        - {when: result == 'kept', say: "The spell works, and you keep it."}
        - {when: result == 'spent', say: "The spell works, and is gone until you prepare it again."}
        - {when: result == 'mishap', say: "The spell fails and is gone, with a mishap:"}
        - {when: result == 'mishap', say: "{roll(mishaps)}"}

  - title: Attack
    inputs:
      bonus:
        range: -9..20
        label: Bonus to hit
        help: "For a monster, its Hit Dice. Take 2 for a shot into cover or a melee, and 4 if blind."
      armour_class: {range: 10..23, label: The foe's AC}
      weapon: {range: [ordinary, great, bare hands], default: "'ordinary'"}
    steps:
      roll: d20
      result: roll + bonus >= armour_class
    form:
      chapter: fighting
      button: Attack
      outcome:
        - when: result and weapon != 'bare hands'
          say: "{roll + bonus} hits, for {2d6kh1 + 0 if weapon == 'great' else d6} damage before any trait."
        - when: result and weapon == 'bare hands'
          say: "{roll + bonus} hits. Untrained fists do 1 damage, and only knock out."
        - {when: not result, say: "{roll + bonus} misses."}

  - title: Banish
    inputs:
      rank: {range: 1..6, label: Rank in Banishment}
    steps:
      largest: rank + 2
      destroys: max(0, largest - 5)
      result: (rank)d6
    form:
      chapter: sorcery
      show: {result: You roll}
      outcome:
        - "Hit Dice that turn away: {result}, but no creature with more than {largest}."
        - {when: destroys > 0, say: "Any of up to {destroys} HD is destroyed, or sent back."}

  - title: Follower Hit Dice
    form: false
    inputs: {leader: 1..6}
    steps:
      result: max(1, leader - 2)
    rules:
      - for: {leader: 1..6}
        require: follower_hit_dice(leader) >= 1
        message: Every follower has a Hit Die.

  - title: Thrall Cost
    form: false
    inputs: {hit_dice: 1..6}
    steps:
      result: 100 * power(2, hit_dice - 1)

  - title: Armour Weight
    form: false
    inputs: {worn: [None, Leather, Chain, Plate]}
    steps:
      result: lookup(armour, worn).slots

  - title: Hit Points
    inputs:
      hit_dice: 1..6
      modifier: {range: -1..1, default: 0, label: Constitution modifier}
      bonus: {range: 0..6, default: 0, label: Rank in Bonus HP}
    steps:
      roll: (hit_dice)d6
      # A 1 that Constitution would make 0 still counts as 1.
      result: roll + hit_dice * modifier + (count(roll, 1) if modifier < 0 else 0) + bonus
    trials: 60
    form:
      chapter: difficulty
      outcome:
        - "You have {result} HP."
    rules:
      - for: {modifier: -1..1}
        require: hit_points(1, modifier, 0) >= 1
        message: Nobody starts dead.

  - title: Parry
    inputs:
      bonus: {range: -9..20, default: 0, label: Your bonus for blows}
      against: {range: 10..40, label: The attacker's total}
    steps:
      roll: d20
      result: roll + bonus >= against
    form:
      chapter: fighting
      button: Parry
      outcome:
        - {when: result, say: "{roll + bonus} turns the blow."}
        - {when: not result, say: "{roll + bonus} is not enough, and the blow lands."}

  - title: Initiative
    steps:
      party: d6
      foes: d6
    form:
      chapter: fighting
      outcome:
        - {when: party > foes, say: The party acts first.}
        - {when: party < foes, say: The foes act first.}
        - {when: party == foes, say: Everyone acts at once.}

  - title: Morale Check
    inputs:
      nerve: {range: 2..12, default: 8, label: Their morale, help: "A hireling's is 7, plus your Charisma modifier."}
    steps:
      roll: 2d6
      result: roll > nerve
    form:
      chapter: fighting
      outcome:
        - {when: result, say: They flee or yield.}
        - {when: not result, say: They stand firm.}

  - title: Wandering
    inputs:
      place: {range: [ruin, wilds], help: "In a ruin, roll every second turn and after any loud noise. In the wilds, roll for each hex and each night."}
    steps:
      die: d6
      creature: roll(ruin_encounters).entry if place == 'ruin' else roll(wild_encounters).entry
    form:
      chapter: exploring
      show: {die: You roll}
      outcome:
        - {when: die == 1, say: "Something comes: {creature} ({creature.number + 0} of them), {2d6 * (10 if place == 'ruin' else 100)} feet away."}
        - {when: die == 2 and place == 'ruin', say: "There are signs of this: {creature}."}
        - {when: die > 2 or (die == 2 and place == 'wilds'), say: Nothing comes.}
