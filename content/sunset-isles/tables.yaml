kind: table
entries:
  - title: Celestial Phenomena
    roll: d6
    rows: {from: omen, sort: number, key: number}
    columns: {Omen: it, In brief: summary}

  - title: Three Meats
    roll: d3
    columns: [Pool, Head, Cry]
    rows:
      - [Meat, Duck, "**Quack of Cracking.** As a *horn of blasting*."]
      - [Skill, Turkey, "**Gobbling Gobble.** All who hear save against spells, or suffer *confusion*."]
      - [Morale, Chicken, "**Crow of Victory.** All who hear save against spells, or suffer *fear*."]
