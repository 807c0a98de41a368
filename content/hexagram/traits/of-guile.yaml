kind: trait
path: guile
heaviest: Leather
entries:
  - title: Perception
    number: 1
    icon: human-ear
    kit: an ear trumpet
    summary: Save +T to search, listen or avoid surprise.
    at_first: "Perception 1: best save +1 to search, listen or avoid surprise"
    text: |
      Spend **one turn** and save +T to hear what stirs behind a door, or to find the hidden one in a wall. This
      measures how thorough you are: the referee should never make a clue depend on it.

      You also get a **save against surprise**, for yourself alone.

  - title: Stealth
    number: 2
    icon: hooded-figure
    kit: felt overshoes
    summary: Save +T to hide or move unheard.
    at_first: "Stealth 1: best save +1 to hide or move unheard"
    text: Save +T to hide, or to move without a sound. From hiding, you attack with **surprise**.

  - title: Devices
    number: 3
    icon: lockpicks
    kit: lockpicks
    retired: [pick locks]
    summary: Save +T to work locks and small traps.
    at_first: "Devices 1: best save +1 to work a lock or a small trap"
    text: >-
      Save +T to work an ordinary mechanism, or to disarm a small trap such as a needle on a spring. With tools, you
      can open a lock.

  - title: Climb
    number: 4
    icon: mountain-climbing
    kit: a rope and grapnel
    summary: Save +T to scale a sheer face.
    at_first: "Climb 1: best save +1 to scale a sheer face"
    text: Save +T to scale a sheer face. Nobody rolls for a ladder, unless things are desperate.

  - title: Assassination
    number: 5
    icon: cloak-dagger
    kit: a dose of poison
    summary: With surprise, +T to hit and T extra damage dice.
    at_first: "Assassination 1: with surprise, +1 to hit and +d6 damage"
    text: |
      When you attack with surprise, add **T to hit**, and roll **T extra damage dice**. You can poison a blade with
      no risk to yourself.

      ![[poisons]]
    card: |
      When you attack with surprise, add **T to hit**, and roll **T extra damage dice**.

      You can poison a blade with no risk to yourself. Its next victim saves against death, or takes 2d6 more.

  - title: Tumbling
    number: 6
    icon: acrobatic
    kit: a vaulting pole
    summary: Save +T to ignore a short fall. A free parry.
    at_first: "Tumbling 1: best save +1 to ignore a 10-foot fall; a free parry"
    text: |
      If you fall up to **T × 10 feet**, save +T. On a success you are unhurt. On a failure you take half damage, even from
      exactly that height.[[r-tumbling|]]

      You are a trained acrobat, and get one **free parry** a round, for which you need no weapon. Unarmed Combat does not add
      a second.

  - title: Antediluvia
    number: 7
    icon: gears
    kit: a sounding fork
    summary: Save +T to use ancient engines.
    at_first: "Antediluvia 1: best save +1 to work an engine. Your fork hums near one"
    text: >-
      Save +T to wake or wield a [[treasure|relic]] of the world before the flood. Some need a save at every use, and some
      only until you have puzzled them out. Some mean nothing to anyone below a certain rank.

  - title: Tracking
    number: 8
    icon: footsteps
    kit: three glass vials
    summary: Save +T to follow a trail. Harvest venom.
    at_first: "Tracking 1: best save +1 to follow a trail; harvest venom"
    text: >-
      Save +T to follow a trail. You can also draw up to **T doses of poison** from a venomous creature of T Hit Dice
      or fewer.

  - title: Last Chance
    number: 9
    icon: coinflip
    kit: a two-headed coin
    summary: A slim chance to undo a failed save.
    at_first: "Last Chance 1: roll 2 or less on d100 to undo a ruinous save"
    text: >-
      When you fail a save against something ruinous, such as dragon fire, venom or a gorgon's stare, roll d100. On
      **T + your level** or less, you succeed after all: at level 15 and rank 2, that is
      [17%](# "odds(d100 <= 2 + 15)"). It never rescues a save made to use a trait.
