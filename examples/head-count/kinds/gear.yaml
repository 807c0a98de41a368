name: Gear
plural: Gear
fields:
  uses: {integer: 1..6, optional: true}
  does: prose
