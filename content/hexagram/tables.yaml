kind: table
entries:
  - title: Ability Modifiers
    mark: † our ruling
    roll: 3d6
    odds: true
    columns: [Score, Modifier]
    rows:
      3-8: [Poor, "-1"]
      9-12: [Ordinary, "0"]
      13-18: [Exceptional, "+1"]

  - id: paths-table
    title: Paths
    roll: d3
    rows: {from: path, sort: number}
    columns: {Path: it, Meets trouble with: short, Favoured save: save}

  - title: Steel Prototypes
    roll: d6
    rows: {from: prototype, where: "path == 'steel'"}
    columns: &prototype-columns {Prototype: it, Path traits: on_path, Off-path: off_path}
  - title: Guile Prototypes
    roll: d6
    rows: {from: prototype, where: "path == 'guile'"}
    columns: *prototype-columns
  - title: Sorcery Prototypes
    roll: d6
    rows: {from: prototype, where: "path == 'sorcery'"}
    columns: *prototype-columns
  - title: Crossroads Prototypes
    roll: d3
    rows: {from: prototype, where: size(path) == 0}
    columns: {Prototype: it, Traits: traits}

  - title: Steel Traits
    roll: d12, re-roll above 11
    rows: {from: trait, where: "path == 'steel'", sort: number, key: number}
    columns: &trait-columns {Trait: it, In brief: summary}
  - title: Guile Traits
    roll: d10, re-roll above 9
    rows: {from: trait, where: "path == 'guile'", sort: number, key: number}
    columns: *trait-columns
  - title: Sorcery Traits
    roll: d10, re-roll above 9
    rows: {from: trait, where: "path == 'sorcery'", sort: number, key: number}
    columns: *trait-columns

  - title: Difficulty Modes
    rows: {from: mode}
    columns: {Mode: it, Roll HP: roll_hp, Recovery: recovery, At 0 HP: death}

  - id: versions
    title: Named Versions
    mark: § our addition
    rows: {from: spell, where: size(discoverer) > 0}
    columns: {Version: it, Discoverer: discoverer, Signature: signature, To resist: signed(resist)}

  - title: Our Rulings
    rows: {from: ruling}
    columns: {Topic: topic, What we chose: says}

  - title: Spells by Rank
    rows: {from: spell, where: size(discoverer) == 0, sort: rank}
    columns: {Spell: it, Rank: rank, Effect: effect, Lasts: lasts}
