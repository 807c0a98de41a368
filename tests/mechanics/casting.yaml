- kind: table
  title: Casting Results
  key: Total
  rows: {1 or less: Miscast, 2-5: Failure, 6-7: Delayed, 8+: Success}
- kind: procedure
  title: Pool Casting
  inputs: {spend: 1..8}
  state: {pool: {start: 8, range: 0..12}}
  require: spend <= pool
  steps:
    roll: (spend)d6
    score: sum(unmatched(roll))
    result: lookup(casting_results, score)
    lost: size(matched(roll))
    sixes: count(matched(roll), 6)
    ones: count(matched(roll), 1)
    replaced: score + (sixes)d6
  next: {pool: pool - lost}
- kind: procedure
  title: Stressed Casting
  state: {stress: 0}
  steps: {result: 2d6 - stress >= 8}
  next: {stress: stress + (not result)}
- kind: procedure
  title: Surge
  inputs: {condition: [normal, favourable, unfavourable], reading: [kept, all_three]}
  steps:
    dice: >-
      2d6 if condition == 'normal' else 3d6 if reading == 'all_three'
      else 3d6kh2 if condition == 'favourable' else 3d6kl2
    pair: max(matched(dice))
    backlash: pair in ([1, 3, 5] if condition == 'normal' else 1 if condition == 'favourable' else 1..5)
    channel: pair in ([2, 4, 6] if condition == 'normal' else 6)
    any: backlash or channel
- kind: procedure
  title: Turn
  inputs: {target: 3..12}
  steps:
    roll: 2d6
    cast: roll >= target
    mishap: roll == 2 and 2d6 < target
    fumble_no_mishap: roll == 2 and not mishap
