kind: procedure
entries:
  - title: Turducken Round
    state: {laid: {start: false, range: [true, false], label: It has laid an egg}}
    steps:
      duck: d6
      turkey: d6
      chicken: d6
      cries: (duck == 1) + (turkey == 1) + (chicken == 1)
      laying: (1 if cries == 0 else 0)d6
      egg: laying == 1
    next: {laid: laid or egg}
    form:
      chapter: turducken
      show: {duck: Duck, turkey: Turkey, chicken: Chicken, laying: For the egg}
      outcome:
        - {when: duck == 1, say: "The duck cries out, and Meat refills. {lookup(three_meats, 1).cry}"}
        - {when: turkey == 1, say: "The turkey cries out, and Skill refills. {lookup(three_meats, 2).cry}"}
        - {when: chicken == 1, say: "The chicken cries out, and Morale refills. {lookup(three_meats, 3).cry}"}
        - {when: cries == 1, say: The other two heads bite.}
        - {when: cries == 2, say: The other head bites.}
        - {when: cries == 0, say: All three heads bite.}
        - The claws strike, as in every round.
        - {when: egg, say: It also lays the Egg of Doom.}
