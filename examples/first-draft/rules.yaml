kind: rule
entries:
  - title: Anyone can succeed at a skill
    for: {modifier: -3..3}
    # mistake (rule-broken): at -3, not even a 12 is enough.
    require: odds(2d6 + modifier >= 10) > 0

  - title: A casting pool is never negative
    for: {level: 1..10, armour: 0..7}
    let: {pool: 3 + level // 2 - armour}
    # mistake (rule-broken): a novice in plate has fewer than no dice.
    require: pool >= 0

  - title: Each extra die helps
    for: {spend: 1..8}
    # mistake (rule-broken): past six dice, the average falls.
    never_falls: pool_casting(spend)

  - title: Any prototype can reach rank 6 in all three traits
    for: {prototype: "[knight, archer]"}
    # mistake (rule-broken): the archer's stealth is off-path, and stops at 5.
    require: min(prototype.best_ranks) == 6

  - title: Every follower has a Hit Die
    for: {leader: 1..6}
    let: {follower: "max(0, leader - 2)"}
    # mistake (rule-broken): until the leader has three, followers have none.
    require: follower >= 1
