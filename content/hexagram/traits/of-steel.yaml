kind: trait
path: steel
entries:
  - title: Melee Combat
    number: 1
    kit: a second hand weapon
    summary: +T to hit with hand weapons.
    text: >-
      Add **T to hit** with a hand weapon, or with anything that you snatch up and hurl. For a weapon made to be
      thrown, use this or [[missile combat]], whichever is higher.

  - title: Missile Combat
    number: 2
    kit: a bow and quiver
    retired: [ranged combat]
    summary: +T to hit with missile weapons.
    text: Add **T to hit** with a bow, a crossbow, a sling or the like.

  - title: Damage
    number: 3
    kit: a whetstone
    summary: +T damage with any weapon.
    text: Add **T to the damage** of any weapon, held or shot. Fists and feet gain nothing.

  - title: Bonus HP
    number: 4
    kit: a flask of spirits
    retired: [HP bonus]
    summary: +T hit points.
    text: Whenever you roll your Hit Dice, add **T hit points**, as well as any from Constitution.

  - title: Defense
    number: 5
    kit: a duelling cloak
    summary: +T floating AC, in place of armour.
    text: |
      You slip blows, and turn killing strokes into scratches. Add **T to your AC**. This does not stack with armour,
      and it lapses while you do anything but fight, such as picking a lock or casting.

      The bonus **floats**. When you act, you may lend it to companions whom you stand beside or could step in front of.

  - title: Cleave
    number: 6
    kit: a long axe
    summary: A free attack after felling a foe, T times a round.
    text: When you bring down a foe, make a **free weapon attack**. You may do this up to **T times** a round.[[r-cleave|]]

  - title: Unarmed Combat
    number: 7
    kit: hand wraps
    summary: Barehanded, +T to hit, up to T damage, T cleaves and a parry.
    text: |
      An untrained blow does 1 damage. Yours does **d6, re-rolling anything above T**, and can kill.[[r-unarmed|]] While
      barehanded, you add T to hit and may [[cleave]] T times a round.

      You also get **one free [[fighting#Parrying|parry]]** a round. At rank 6 you may parry missiles.

      ```odds
      columns: {rank: 1..6}
      show:
        Average damage: reroll(d6, (rank + 1)..6)
      ```

  - title: Tactical Superiority
    number: 8
    kit: a boar spear
    summary: T × 5 feet of extra or forced movement a round.
    text: |
      Once a round you have **T × 5 feet** of movement to spend. Move yourself, even in answer to a foe's action: you
      might step in to take a blow meant for a friend. Or, after a hit, deal damage as usual and **drive the foe**
      where you want it.

      Driving a large foe costs double, and a huge one more. Nobody is moved through a wall or across thin air.

  - title: Warband
    number: 9
    kit: a banner and a follower
    summary: Up to T devoted followers.
    text: |
      Up to **T followers** rally to your name. They take no XP and ask for no treasure, though they fight better
      with good gear. Each has **your rank less 2** in melee combat, missile combat, damage, bonus HP, unarmed combat
      and defense (which they cannot lend), and your Hit Dice less 2, but always at least
      [one](# "follower_hit_dice(1)").[[r-followers|]]

      They cannot be frightened off or bribed, but they will not taste your potions or spring your traps, and they
      leave if ill used. The referee decides how soon losses are made good; after a rout it may be months.

      As a lieutenant, each can lead **T × 100 soldiers** and hold one cleared six-mile hex.

      ```odds
      label: Your Hit Dice
      columns: {leader: 1..6}
      show:
        Each follower's: follower_hit_dice(leader)
      ```

  - title: Frenzy
    number: 10
    kit: bitter mushrooms
    summary: For one fight, +T to hit and at least T damage, at a price.
    text: |
      Through rage, drugs or spirits, you lose yourself for **one fight**.[[r-frenzy|]] The referee may ask for a rite first.

      - You fight only hand to hand, and never retreat.
      - Add **T to hit**, or your melee combat if that is higher.
      - A damage roll below T **counts as T**, before any bonus.
      - Thinking foes with fewer HD than you check morale at once.

      Afterwards, take **d6 damage** and save against paralysis or collapse. For [six](# "60 / 10") turns, which is an
      hour, subtract that damage from all that you attempt.

      ```odds
      title: Average Damage in a Frenzy, with a d6 Weapon
      as: bars
      rows: {rank: 1..6}
      show: max(d6, rank)
      ```

  - title: Animal Companion
    number: 11
    kit: a hound
    summary: One loyal beast of T Hit Dice.
    text: |
      You have **one beast or mount of T Hit Dice**, so well trained that it may seem to share your thoughts. Each
      special ability, such as flight or venom, takes the place of one Hit Die.

      It never checks morale, and does its best with any simple order. You usually move it and roll for it, but the
      referee has the last word. At 0 HP it fares as a character would.[[r-animal|]] If it dies, you must find another in play.
