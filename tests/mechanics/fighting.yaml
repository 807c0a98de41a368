- kind: procedure
  title: Injury
  inputs: {penalty: 0..12}
  steps:
    row: max(1, 2d6 - penalty)
    lethal_bare: row <= 4 or (row == 5 and d6 >= 5)
- kind: procedure
  title: Wounded Twice
  steps: {first: injury(0), result: first.lethal_bare and first.row == 5}
- kind: procedure
  title: Hit Points
  state: {level: 1, best: 0}
  steps: {roll: (level)d6, gain: roll > best}
  next: {level: level + 1, best: "max(best, roll)"}
- kind: procedure
  title: Quiver
  inputs: {die: [4, 6, 8, 10, 12]}
  state: {full: true}
  require: full
  steps: {roll: d(die)}
  next: {full: roll > 1}
- kind: procedure
  title: Attack
  inputs: {bonus: 0..20}
  steps: {result: "count(2d20, (20 - bonus)..20)"}
