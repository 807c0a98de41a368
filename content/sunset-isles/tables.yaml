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
      - pool: Meat
        head: Duck
        cry: "**Quack of Cracking.** Take 2d6 damage. Save against spells, or be deaf for ten minutes, and so safe from the other two cries."
      - pool: Skill
        head: Turkey
        cry: >-
          **Gobbling Gobble.** Save against spells, or be confused for d4 rounds. Roll d6 in each: 1-2, act freely; 3-4, do
          nothing; 5-6, attack a friend.
      - pool: Morale
        head: Chicken
        cry: "**Crow of Victory.** Save against spells, or run away for d4 rounds."

  - title: Hatchlings
    mark: § our addition
    roll: d4
    columns: [Out of the egg comes]
    rows:
      - A second sun, small and cross, which follows the party.
      - A bird with nine heads, and an egg of its own.
      - The wizard, furious, with three of everything.
      - Death, who has been in there all this time. This explains the King.

  - title: On the Way
    roll: d6
    columns: [You meet]
    rows:
      - A witch between covens, who knows every rumour.
      - A Doctor of Arcana, on the gods' business, and lost.
      - A lord's spearmen, after a runaway wizard.
      - The runaway, in a stolen smock.
      - A royal buyer of elvish relics, with a heavy purse.
      - Nobody, for all are staring up. Roll [[celestial-phenomena]].
