kind: trait
path: guile
entries:
  - title: Perception
    number: 1
    kit: an ear trumpet
    summary: Save +T to search or listen, and to avoid surprise.
    text: |
      Spend **one turn** and save +T to hear what stirs behind a door, or to find the hidden one in a wall. This
      measures how thorough you are: the referee should never make a clue depend on it.

      You also get a **save against surprise**, for yourself alone.

  - title: Stealth
    number: 2
    kit: felt overshoes
    summary: Save +T to hide or move unheard.
    text: Save +T to hide or to move without a sound. From hiding, you attack with **surprise**.

  - title: Devices
    number: 3
    kit: lockpicks
    retired: [pick locks]
    summary: Save +T to work locks, small traps and mechanisms.
    text: >-
      Save +T to work an ordinary mechanism, or to disarm a small trap such as a needle on a spring. With tools, you
      can open a lock.

  - title: Climb
    number: 4
    kit: a rope and grapnel
    summary: Save +T to scale a sheer face.
    text: Save +T to scale a sheer face. Nobody rolls for a ladder, unless things are desperate.

  - title: Assassination
    number: 5
    kit: a dose of poison
    summary: With surprise, +T to hit and T extra damage dice. Safe poison use.
    text: >-
      When you attack with surprise, add **T to hit** and roll **T extra damage dice**. You can poison a blade with
      no risk to yourself.

  - title: Tumbling
    number: 6
    kit: a vaulting pole
    summary: Save +T to ignore a fall of up to T × 10 feet, or else halve it. A parry.
    text: |
      If you fall **T × 10 feet** or less, save +T. On a success you are unhurt, and on a failure you take half damage.[[r-tumbling|]]

      You are a trained acrobat, and get **one free unarmed parry** a round. It does not stack with the parry from
      [[unarmed combat]].

  - title: Antediluvia
    number: 7
    kit: a relic that hums
    summary: Save +T to use relics of the drowned age.
    text: >-
      Save +T to wake or wield a relic of the world before the flood. Some need a save at every use, and some only
      until you have puzzled them out. Some mean nothing to anyone below a certain rank.

  - title: Tracking
    number: 8
    kit: three glass vials
    summary: Save +T to follow a trail. Harvest T doses of venom.
    text: >-
      Save +T to follow a trail. You can also draw up to **T doses of poison** from a venomous creature of T Hit Dice
      or fewer.

  - title: Last Chance
    number: 9
    kit: a two-headed coin
    summary: (T + level)% to survive a failed save against disaster.
    text: >-
      When you fail a save against something ruinous, such as dragon fire, venom or a gorgon's stare, roll d100. On
      **T + your level** or less, you succeed after all: at level 15 and rank 2, that is
      [17%](# "odds(d100 <= 2 + 15)"). It never rescues a save made to use a trait.
