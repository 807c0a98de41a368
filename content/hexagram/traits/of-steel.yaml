kind: trait
path: steel
entries:
  - title: Melee Combat
    number: 1
    icon: broadsword
    kit: a spear
    summary: +T to hit with hand weapons.
    at_first: "Melee Combat 1: +1 to hit with blows (counted)"
    text: >-
      Add **T to hit** with a hand weapon, or with anything that you snatch up and hurl. For a weapon made to be
      thrown, such as a spear or a dagger, use this or Missile Combat, whichever is higher.

  - title: Missile Combat
    number: 2
    icon: high-shot
    kit: a bow and quiver
    retired: [ranged combat]
    summary: +T to hit with missile weapons.
    at_first: "Missile Combat 1: +1 to hit with shots (counted)"
    text: Add **T to hit** with a bow, a crossbow, a sling or the like.

  - title: Damage
    number: 3
    icon: sword-wound
    kit: a whetstone
    summary: +T damage with any weapon.
    at_first: "Damage 1: +1 damage with any weapon"
    text: Add **T to the damage** of any weapon, held or shot. Fists gain nothing.

  - title: Bonus HP
    number: 4
    icon: heart-plus
    kit: a flask of spirits
    retired: [HP bonus]
    summary: +T hit points.
    at_first: "Bonus HP 1: +1 hit point (counted)"
    text: Whenever you roll your Hit Dice, add **T hit points**, as well as any from Constitution.

  - title: Defense
    number: 5
    icon: shield-reflect
    kit: a shield
    heaviest: None
    summary: +T floating AC, in place of armour.
    at_first: "Defense 1: +1 AC unarmoured (counted), or lend it to a friend"
    text: |
      Add **T to your AC**. This does not stack with armour, and it lapses while you do anything but fight. When you act,
      you may **lend** any of it to companions whom you could step in front of.

      It stacks with a shield, and you can lend it even in armour.[[r-defense|]]

  - title: Cleave
    number: 6
    icon: axe-swing
    kit: a long axe
    summary: A free attack after each kill, T times a round.
    at_first: "Cleave 1: a free attack after felling a foe"
    text: When you bring down a foe, make a **free weapon attack**. You may do this up to **T times** a round.[[r-cleave|]]

  - title: Unarmed Combat
    number: 7
    icon: fist
    kit: hand wraps
    summary: +T to hit barehanded, and a free parry.
    at_first: "Unarmed Combat 1: fists +1 to hit, 1 damage; a free parry"
    text: |
      Barehanded, add **T to hit**, and make a free attack after felling a foe, up to T times a round. Your blows can kill.
      For damage roll a d6,[[r-unarmed|]] and **re-roll anything above T**.

      While barehanded, you get one **free parry** a round; Tumbling does not add a second.[[r-unarmed|]] At rank 6 you may
      parry missiles.

  - title: Tactical Superiority
    number: 8
    icon: chess-knight
    kit: a boar spear
    summary: T × 5 feet of extra or forced movement.
    at_first: "Tactical Superiority 1: move yourself, or a foe that you hit, 5 feet"
    text: |
      Once a round you have **T × 5 feet** to spend. Move yourself, even in answer to a foe: you might take a blow meant
      for a friend. Or, after a hit, deal damage as usual and **drive the foe** back. A large foe costs double, and a huge
      one more. Nobody is moved through a wall or across thin air.

  - title: Warband
    number: 9
    icon: knight-banner
    kit: a banner
    summary: Up to T devoted followers.
    at_first: "Warband 1: one follower, who never flees"
    text: |
      Up to **T followers** rally to you, and take no XP or treasure. Each has **your rank less 2, but never below 0**, in
      Melee, Missile and Unarmed Combat, Damage, Bonus HP, and Defense, which they cannot lend. Each has your Hit Dice less 2,
      but at least [one](# "follower_hit_dice(1)").[[r-followers|]] Your first comes with a spear and leather.[[a-kit|]]

      They cannot be frightened off or bribed, but they will not spring your traps, and they leave if ill used. Losses may
      take months to make good. Each can lead **T × 100 soldiers**, and hold one cleared hex.

  - title: Frenzy
    number: 10
    icon: enrage
    kit: bitter mushrooms
    summary: +T to hit and at least T damage, at a price.
    at_first: "Frenzy 1: +1 to hit; after the fight, take d6 and save"
    text: |
      Through rage, drugs or spirits, you lose yourself for **one fight**.[[r-frenzy|]] The referee may ask for a rite first.

      - You fight only hand to hand, and never retreat.
      - Add **T to hit**, in place of Melee Combat if that is lower.
      - A damage roll below T **counts as T**. Add any bonus afterwards.[[r-frenzy|]]
      - Thinking foes with fewer HD than you check morale at once.

      When the fight ends, take **d6 damage**, and save against paralysis or fall senseless. For an hour, that damage is
      also a penalty to all that you attempt.

      > [!example] Godric sees red
      > He has Frenzy 3 and Damage 1. He hits and rolls a 2, which counts as 3, for [4](# "max(2, 3) + 1") damage. When the last
      > foe falls, he takes 2 damage himself, but makes his save. For an hour, his attacks and saves are at -2.
    card: |
      For one fight, go hand to hand and never retreat. Add **T to hit**, in place of Melee Combat. A damage roll below T
      **counts as T**. Thinking foes with fewer HD check morale.

      When it ends, take **d6 damage**, and save against paralysis or fall senseless. For an hour, that damage is also
      a penalty to all you try.

  - title: Animal Companion
    number: 11
    icon: hound
    kit: a leash and whistle
    summary: One loyal beast of T Hit Dice.
    at_first: "Animal Companion 1: a hound of 1 HD, AC 12, +1 to hit, d6"
    text: |
      You have **one** beast or mount,[[r-animal|]] of **T Hit Dice**. Each special ability, such as flight, takes the place of
      one Hit Die. It never checks morale, and does its best with any simple order; the referee has the last word. At 0 HP it
      fares as you would. Your first is a hound, with AC 12.[[a-kit|]]
