kind: procedure
entries:
  - title: Pool Casting
    inputs:
      spend: 1..8
      burnt: {range: 0..2, default: 0}
    steps:
      roll: (spend)d6
      result: sum(unmatched(roll)) + (burnt)d6

  - title: Attack
    inputs: {level: 1..10, armour_class: 2..9}
    steps:
      total: d20 + level + armour_class
      # mistake (table-gap): the table runs from 10 to 30, and totals from 4 to 39.
      result: lookup(blows, total)
