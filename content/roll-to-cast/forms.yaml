# The site's forms. Each plays its chapter's rules in full; procedures.yaml holds the simpler models behind the charts.
kind: procedure
entries:
  - title: Counter a Spell
    trials: 30
    inputs:
      level: {range: 1..20, default: 1, label: Your level}
      wisdom: {range: -3..3, default: 0, label: Your Wisdom modifier}
      theirs: {range: 1..30, default: 1, label: Their level, help: "For a monster, its Hit Dice."}
    steps:
      roll: 2d6
      total: roll + 3 + wisdom + level - theirs
      stopped: total >= 10
    form:
      chapter: vancian
      button: Counter
      outcome:
        - {when: stopped, say: "{total} reaches 10: their spell is stopped."}
        - {when: not stopped, say: "{total} falls short of 10: their spell goes ahead."}
        - Either way, your round is spent.

  - title: Roll to Detect Magic
    inputs:
      intelligence: {range: -3..3, default: 0, label: Intelligence modifier}
    steps:
      roll: 2d6
      total: roll + 3 + intelligence
    form:
      chapter: vancian
      help: Only for the weaker version, in which detecting needs a roll. It takes a turn.
      outcome:
        - {when: total >= 10, say: "{total} reaches 10: you sense every enchanted thing within 60 feet."}
        - {when: total < 10, say: "{total} falls short of 10: you sense nothing."}

  - title: Cast from the Pool
    trials: 100
    inputs:
      level: {range: 0..12, default: 1, label: Caster level, help: "0 is a non-caster, whose two disadvantages are added for you."}
      intelligence: {range: -2..2, default: 0, label: Intelligence bonus}
      armour: {range: 0..8, default: 0, label: Armour, help: Points of AC from armour and shield.}
      spend: {range: 1..16, default: 2, label: Dice to roll}
      advantages: {range: 0..4, default: 0, help: "After the roll, you choose which dice to keep."}
      spellburn: {range: 0..4, default: 0, label: Spellburn dice, help: Advantages that cost what they show in hit points.}
      disadvantages: {range: 0..6, default: 0, help: "Wounds as you cast, or a spell that is lost or not known."}
    state:
      spent: {start: 0, range: 0..16, label: Dice lost since you rested}
      hp: {start: 10, range: 0..99, label: Hit points}
    require: hp > 0 and spend <= pool_size(level, intelligence if level > 0 else 0, armour) - spent
    steps:
      full_pool: pool_size(level, intelligence if level > 0 else 0, armour)
      edge: advantages + spellburn - disadvantages - (2 if level == 0 else 0)
      uncancelled: max(0, min(spellburn, edge))
      roll: (spend + abs(edge) - uncancelled)d6
      burnt: (uncancelled)d6
      wasted: (spellburn - uncancelled)d6
      thrown: each(roll, it) + each(burnt, it)
      pairs: matched(thrown)
      # A disadvantage drops the highest unmatched die, so it keeps every match that it can, and the lowest dice.
      # With an advantage the player chooses. The form suggests escaping a catastrophe, then a spell that works, then a full pool.
      kept: >-
        keep_best(thrown, spend, 100 * count(it, pairs) - sum(it)) if edge <= 0
        else keep_chosen(thrown, spend,
        100 * lookup(pool_results, sum(unmatched(it)) + 3 * count(matched(it), 6)).worth
        - 1000 * (count(it, 1) > 1 or (count(it, 6) < 2 and lookup(pool_results, sum(unmatched(it))) == 'Miscast'))
        - 500 * (count(it, 6) > 1 and burnt + wasted + 6 * count(it, 6) >= hp)
        - 10 * size(matched(it)) + sum(unmatched(it)) / 10)
      backlash: (count(matched(kept), 6))d6
      total: sum(unmatched(kept)) + backlash
      result: lookup(pool_results, total)
      lost: count(matched(kept), 1..5)
      damage: burnt + wasted + backlash
      wild: count(kept, 1) > 1
      works: result.worth >= 2
      catastrophe: wild or result == 'Miscast' or damage >= hp
      mishap: roll(mishaps) if catastrophe else ''
      harm: mishap.stated.damage if catastrophe else 0
    next:
      spent: spent + lost
      hp: max(0, hp - damage - harm)
    form:
      chapter: dice-pool
      button: Cast
      show:
        roll: You roll
        burnt: Spellburn
        wasted: Spellburn, cancelled
        kept: {label: You keep, when: edge != 0}
        backlash: Backlash for the 6s
        total: Total
      outcome:
        - "{result}"
        - {when: wild, say: Matching 1s are a wild surge.}
        - {when: burnt + wasted > 0, say: "Spellburn costs {burnt + wasted} HP."}
        - {when: backlash > 0, say: "Backlash costs {backlash} HP."}
        - {when: catastrophe, say: "There is a catastrophe. Without Wonder & Wickedness, take this mishap:"}
        - {when: catastrophe, say: "{mishap}"}
        - {when: damage + harm > 0, say: "You have {hp} HP left."}
        - {when: lost > 0, say: "{lost} matching dice leave your pool."}
        - "Your pool holds {full_pool - spent} of {full_pool}."
      status: >-
        Dice in your pool: {max(0, pool_size(level, intelligence if level > 0 else 0, armour) - spent)}
        of {pool_size(level, intelligence if level > 0 else 0, armour)}.
      refusal: "{'At 0 HP you cannot cast.' if hp == 0 else 'Your pool does not hold that many dice.'}"
      buttons:
        Refill the pool: {spent: 0}

  - title: Make a Casting Check
    trials: 100
    inputs:
      bonus: {range: -1..22, default: 1, label: Casting bonus, help: Your level plus your Intelligence bonus.}
      armour: {range: 0..8, default: 0, label: Armour, help: Points of AC from armour and shield.}
      spellburn: {range: 0..20, default: 0, help: "Hit points to spend, for +1 each."}
      extra: {range: -12..12, default: 0, label: Other modifiers, help: "A reagent or a talisman, or the levels in a Magical Defence."}
      conditions: {range: [normal, favourable, unfavourable], help: "Trying a spell that you have lost is unfavourable. Opposite conditions cancel."}
    state:
      stress: {start: 0, label: Stress}
      hp: {start: 10, range: 0..99, label: Hit points}
    require: hp > 0 and spellburn <= hp
    steps:
      thrown: (2 if conditions == 'normal' else 3)d6
      roll: >-
        keep_best(thrown, 2, -sum(it)) if conditions == 'unfavourable' else keep_chosen(thrown, 2, sum(it))
      pair: max(matched(roll))
      backlash: pair in ([1, 3, 5] if conditions == 'normal' else 1 if conditions == 'favourable' else 1..5)
      channel: pair in ([2, 4, 6] if conditions == 'normal' else 6)
      modifier: bonus - stress - armour + spellburn + extra
      total: roll + modifier
      result: lookup(check_results, total)
      surge: (1 if backlash or channel else 0)d4!
      damage: spellburn * (2 if backlash else 1)
      works: result.worth >= 2
      catastrophe: result == 'Major failure' or (result == 'Minor failure' and stress > bonus) or damage >= hp
      mishap: roll(mishaps) if catastrophe else ''
      harm: mishap.stated.damage if catastrophe else 0
    next:
      stress: stress + works + (surge if backlash else -surge)
      hp: max(0, hp - damage - harm)
    form:
      chapter: chainmail
      button: Cast
      show:
        thrown: You roll
        roll: {label: You keep, when: conditions != 'normal'}
        modifier: Modifiers
        total: Total
        surge: Wild surge
      outcome:
        - {when: works, say: "{result}"}
        - {when: not works, say: "{result}: the spell is lost, unless it was Maleficence or Magical Defence."}
        - {when: backlash, say: "Backlash: you gain {surge} stress."}
        - {when: channel, say: "Channelling: you lose {surge} stress."}
        - {when: damage > 0, say: "Spellburn costs {damage} HP."}
        - {when: catastrophe, say: "There is a catastrophe. Without Wonder & Wickedness, take this mishap:"}
        - {when: catastrophe, say: "{mishap}"}
        - {when: damage + harm > 0, say: "You have {hp} HP left."}
        - "Your stress is now {stress}."
      refusal: "{'At 0 HP you cannot cast.' if hp == 0 else 'You cannot burn more hit points than you have.'}"
      buttons:
        Rest for a night: {stress: 0}

  - title: Cast by the Turning Table
    trials: 100
    inputs:
      level: {range: 1..12, default: 1, label: Caster level}
      spell: {range: 1..6, default: 1, label: Spell level}
      gamble: {range: [false, true], label: "At A, roll anyway", help: "The spell may be free, but you may fumble."}
      colour: {range: [none, white, grey, black], label: Colour of magic, help: Only for the grimmer game.}
    state:
      hp: {start: 10, range: 0..99, label: Hit points}
    require: hp > 0 and turn_target(level, spell) <= 12
    steps:
      target: turn_target(level, spell).result
      free_target: turn_target(level, spell).free
      rolls: target > 2 or gamble
      roll: (2 if rolls else 0)d6
      fumble: roll == 2
      again: (2 if fumble else 0)d6
      works: not rolls or roll >= max(3, target)
      free: roll >= free_target
      mishap: fumble and again < max(3, target)
      cost: >-
        0 if free else spell + 1 if colour == 'white' else 2 * spell if colour != 'none'
        else spell if works or fumble else 0
      effect: roll(mishaps) if mishap else ''
      harm: effect.stated.damage if mishap else 0
    next:
      hp: max(0, hp - cost - harm)
    form:
      chapter: turn-table
      button: Cast
      show:
        target: {label: You need, when: target > 2}
        free_target: {label: Free on, when: rolls and free_target <= 12}
        roll: You roll
        again: "A fumble, so again"
      outcome:
        - {when: not rolls, say: The spell works without a roll.}
        - {when: rolls and works, say: The spell works.}
        - {when: not works and not mishap, say: The spell fails.}
        - {when: mishap, say: "The spell fails, with a mishap:"}
        - {when: mishap, say: "{effect}"}
        - {when: cost == 0, say: It costs you nothing.}
        - {when: cost > 0, say: "The casting costs {cost} HP."}
        - {when: cost + harm > 0, say: "You have {hp} HP left."}
        - {when: colour == 'black' and not free, say: The referee also devises some corruption.}
      refusal: "{'At 0 HP you cannot cast.' if hp == 0 else 'That spell is beyond a caster of your level.'}"
      buttons: {}

  - title: Cast under Stress
    trials: 60
    inputs:
      level: {range: 1..20, default: 1, label: Caster level}
      spell: {range: 1..9, default: 1, label: Spell level, help: A spell with no level counts as 1.}
    state:
      stress: {start: 0, range: 0..99}
      hp: {start: 10, range: 0..99, label: Hit points}
    steps:
      roll: 2d6
      grade: lookup(complexity, spell)
      modifier: min(4, (level - 1) // 2) + grade.modifier - stress
      total: roll + modifier
      result: lookup(stress_results, total)
      works: result.worth >= 2
      mishap: roll(mishaps) if result == 'Mishap' else ''
      harm: mishap.stated.damage if result == 'Mishap' else 0
    next:
      stress: min(99, stress + result.stated.stress)
      hp: max(0, hp - harm)
    form:
      chapter: first-stress
      button: Cast
      show: {roll: You roll, grade: The spell is, modifier: Modifiers, total: Total}
      outcome:
        - "{result}"
        - {when: result == 'Mishap', say: "{mishap}"}
        - {when: harm > 0, say: "You have {hp} HP left."}
        - "Your stress is now {stress}."
      buttons:
        Clear your stress: {stress: 0}

  - title: Cast and Save
    trials: 60
    inputs:
      level: {range: 1..20, default: 1, label: Caster level}
      spell: {range: 1..6, default: 1, label: Spell level}
      save: {range: 2..20, default: 13, label: Save against magic, help: The number that you need on a d20.}
    state:
      emptied: {start: 0, range: 0..6, label: Slots emptied}
      hp: {start: 10, range: 0..99, label: Hit points}
    require: spell <= ceil(level / 2) and spell <= min(6, level) - emptied
    steps:
      roll: d20
      works: roll > 1
      kept: roll >= save
      mishap: "'' if works else roll(mishaps)"
      harm: 0 if works else mishap.stated.damage
    next:
      emptied: emptied + (0 if kept else spell)
      hp: max(0, hp - harm)
    form:
      chapter: retain
      button: Cast
      show: {roll: Your save}
      outcome:
        - {when: kept, say: "The spell works, and you keep it."}
        - {when: works and not kept, say: "The spell works, and is gone until you prepare it again."}
        - {when: not works, say: "The spell fails and is gone, with a mishap:"}
        - {when: not works, say: "{mishap}"}
        - {when: harm > 0, say: "You have {hp} HP left."}
        - "Slots still filled: {min(6, level) - emptied} of {min(6, level)}."
      refusal: >-
        {'That spell is above half your level, rounded up.' if spell > ceil(level / 2)
        else 'Too few of your slots are still filled to hold that spell.'}
      buttons:
        Prepare again: {emptied: 0}
