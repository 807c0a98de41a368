kind: procedure
entries:
  - title: Turducken Round
    state: {laid: {start: false, range: [true, false]}}
    steps:
      heads: 3d6
      cries: count(heads, 1)
      egg: cries == 0 and d6 == 1
    next: {laid: laid or egg}

  - title: Meteor Storm Rolls
    steps:
      hours: d6
      result: hours * 6
