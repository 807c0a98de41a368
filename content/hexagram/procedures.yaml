kind: procedure
entries:
  - id: capability
    title: Spell Capability
    inputs: {level: 1..20}
    steps:
      result: min(6, ceil(level / 2))
    rules:
      - for: {level: 1..20}
        never_falls: capability(level)
        message: A higher level never lowers spell capability.

  - title: Guile Save
    inputs: {level: 1..7, rank: 0..6}
    steps:
      target: (13 if rank > 0 else 15) - (level - 1)
      roll: d20
      result: roll > 1 and roll + rank >= target
    rules:
      - for: {level: 1..7, rank: 0..6}
        require: odds(guile_save(level, rank)) < 1
        message: A guile save can always fail.

  - title: Cast a Spell
    inputs: {save: 2..15}
    steps:
      roll: d20
      result: "'mishap' if roll == 1 else 'kept' if roll >= save else 'spent'"

  - title: Attack
    inputs: {bonus: 0..7, armour_class: 10..17}
    steps:
      result: d20 + bonus >= armour_class

  - title: Banish
    inputs: {rank: 1..6}
    steps:
      largest: rank + 2
      destroys: max(0, largest - 5)
      result: (rank)d6

  - title: Follower Hit Dice
    inputs: {leader: 1..6}
    steps:
      result: max(1, leader - 2)
    rules:
      - for: {leader: 1..6}
        require: follower_hit_dice(leader) >= 1
        message: Every follower has a Hit Die.

  - title: Thrall Cost
    inputs: {hit_dice: 1..6}
    steps:
      result: 100 * power(2, hit_dice - 1)
