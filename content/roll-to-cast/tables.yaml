kind: table
entries:
  - title: The Six
    rows: {from: variant, sort: number}
    columns: {System: it, What runs out: what_runs_out, What goes wrong: what_goes_wrong}

  - title: Mishaps
    mark: § our addition
    roll: d8
    rows:
      - "**Inverted.** The spell does the opposite."
      - "**Astray.** It finds the nearest wrong target."
      - "**Late.** It goes off in d6 turns, wherever you are."
      - "**Hungry.** It eats every flame and potion within 30 feet."
      - "**Seared.** Take d6 damage."
      - "**Stuck.** It is all you can say until dawn."
      - "**Marked.** Your shadow now points north."
      - "**Loose.** It leaves your book, and lives nearby with d6 HD."

  - title: Pool Results
    mark: ‡ rebuilt
    key: Total
    columns: [Result, Worth]
    hidden: [Worth]
    rows:
      1 or less: ["**Miscast.** The spell is lost, and a catastrophe follows.", 0]
      2-5: ["**Failure.** The spell is lost from memory.", 1]
      6-7: ["**Incomplete.** It goes off next round; until then you are still casting.", 2]
      8+: ["**Success.** It works, and you keep it.", 3]
    rules:
      - {for: {total: 0..20}, never_falls: "lookup(it, total).worth", message: A higher total is never worse.}
      - require: lookup(it, 0) == 'Miscast' and lookup(it, most(sum(unmatched(2d6)))) == 'Success'
        message: No dice at all is a Miscast, and two dice can succeed.
      - {require: "'Incomplete' in rows", message: One row leaves the caster exposed.}

  - title: Check Results
    mark: ‡ rebuilt
    key: Total
    columns: [Result, Worth]
    hidden: [Worth]
    rows:
      1 or less: ["**Major failure.** The spell is lost, and a catastrophe follows.", 0]
      2-5: ["**Minor failure.** The spell is lost. If your stress exceeds your casting bonus, a catastrophe follows.", 1]
      6-7: ["**Delayed.** It works next round; keep it, and gain 1 stress.", 2]
      8+: ["**Success.** It works now; keep it, and gain 1 stress.", 3]
    rules:
      - {for: {total: -20..40}, never_falls: "lookup(it, total).worth", message: "Both ends are open, and higher is better."}
      - require: "'Major failure' in rows and 'Minor failure' in rows and 'Delayed' in rows"
        message: The post names these three results.

  - title: Stress Results
    mark: ‡ rebuilt
    key: Total
    columns: [Result, Worth]
    hidden: [Worth]
    rows:
      1 or less: ["**Mishap.** Gain 1 stress, and roll on [[mishaps]].", 0]
      2-6: ["**Negated.** Nothing happens. Gain 1 stress.", 1]
      7: ["**Delayed.** It works next round. Gain 1 stress.", 2]
      8+: ["**Immediate.** It works, at no cost.", 3]
    rules:
      - {for: {total: -20..20}, never_falls: "lookup(it, total).worth", message: A higher total is never worse.}
      - require: lookup(it, 8) == 'Immediate' and lookup(it, 7) == 'Delayed' and lookup(it, 6) != 'Delayed'
        message: In Chainmail the least caster needs 8, and one less is a delay.

  - title: Complexity
    mark: † our ruling
    key: Level
    columns: [Spell, Modifier]
    rows: {1-2: [Simple, "0"], 3-4: [Middling, "-1"], 5+: [Complex, "-2"]}

  - title: Intelligence Bonus
    roll: 3d6
    key: Score
    columns: [Bonus]
    rows: {3: "-2", 4-8: "-1", 9-12: "0", 13-17: "+1", 18: "+2"}

  - title: Colours of Magic
    columns: [Colour, Cost of each attempt]
    rows:
      - ["**White**", "1 HP, and 1 more for each spell level"]
      - ["**Grey**", 2 HP for each spell level]
      - ["**Black**", "As grey, and corruption of the referee's devising"]
