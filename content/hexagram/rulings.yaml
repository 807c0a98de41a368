kind: ruling
mark: † our ruling
indexed: false
entries:
  - id: r-custom-start
    topic: Starting traits
    says: >-
      Without a prototype, they keep to one path.
  - id: r-favoured
    topic: Saves
    says: >-
      We picked the one that each path favours.
  - id: r-zero-level
    topic: Zero level
    says: >-
      One Hit Die, common gear, and saves of 15.
  - id: r-growth
    topic: Inherent traits
    says: >-
      An ability point takes six levels; Hit Dice peak at level 6.
  - id: r-save-order
    topic: Better saves
    says: >-
      The bonus to all five comes first.
  - id: r-rank-six
    topic: Rolled traits
    says: >-
      Re-roll past the table's end. Rank 6 needs a quest.
  - id: r-first-need
    topic: Hit points
    says: >-
      They are rolled when first needed.
  - id: a-ageing
    topic: Ageing
    says: >-
      The drafts give no amount, so the month is ours.
    mark: § our addition
  - id: r-cleave
    topic: Cleave
    says: >-
      T attacks a round, not one.
  - id: r-unarmed
    topic: Unarmed
    says: >-
      The die is a d6. Parries are by the round.
  - id: r-followers
    topic: Warband
    says: >-
      A follower has at least one Hit Die.
  - id: r-frenzy
    topic: Frenzy
    says: >-
      It lasts one fight; the floor comes before any bonus.
  - id: r-animal
    topic: Companion
    says: >-
      One animal, which follows the difficulty mode.
  - id: r-guile
    topic: Guile
    says: >-
      A 1 fails. Any guile save can be sized up in a turn.
  - id: r-tumbling
    topic: Tumbling
    says: >-
      A fall of exactly T × 10 feet counts.
  - id: r-spells
    topic: Spells
    says: >-
      Capability stops at 6, and a mishap loses the spell.
  - id: r-aegis
    topic: Aegis
    says: >-
      Only unspent points help a counter-spell.
  - id: r-devices
    topic: Magical devices
    says: >-
      They are used, not made.
  - id: r-scrolls
    topic: Scrolls, potions
    says: >-
      Scrolls stop at rank T. An alchemist has a formula.
  - id: r-banish
    topic: Banishment
    says: >-
      A gap of 5 or more destroys.
  - id: r-thralls
    topic: Thralls
    says: >-
      T limits their total Hit Dice, not their number.
  - id: r-rituals
    topic: Rituals
    says: >-
      You may choose a lower rank.
  - id: a-maps
    topic: Maps
    says: >-
      The drafts give no values, so these are ours.
    mark: § our addition
