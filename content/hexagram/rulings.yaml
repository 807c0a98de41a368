kind: ruling
mark: † our ruling
indexed: false
entries:
  - id: a-setting
    topic: The Ebb
    says: They mention a deluge. The rest of the setting is ours.
    mark: § our addition
  - id: r-modifiers
    topic: Modifiers
    says: They are only called small. We give 1, and let Strength aid blows.
  - id: r-favoured
    topic: Saves
    says: They do not say which a path favours. We chose.
  - id: r-custom-start
    topic: Starting traits
    says: The prose hints at off-path picks. We follow the checklist.
  - id: r-zero-level
    topic: Zero level
    says: It is given no gear or saves. We give it the least of each.
  - id: a-kit
    topic: Starting kit
    says: Its tables were never written. We wrote them, and chose the armour.
    mark: § our addition
  - id: r-ammunition
    topic: Quivers
    says: The rule is Strejcek's, but from another post. We brought it in.
  - id: r-growth
    topic: Growth
    says: They say three levels, and level 7. Their own sums give six, and 6.
  - id: r-levels
    topic: Levels
    says: They do not say when one comes. We give it in town; lessons keep.
  - id: r-save-order
    topic: Better saves
    says: They both offer a choice and assume one. We assume it.
  - id: r-rank-six
    topic: Rolled traits
    says: No common die fits the tables. We re-roll, and keep the quest.
  - id: r-defense
    topic: Defense
    says: Shields, and lending in armour, go unmentioned. We allow both.
  - id: r-cleave
    topic: Cleave
    says: The list gives T attacks, and the text one. We follow the list.
  - id: r-unarmed
    topic: Unarmed
    says: No die is named, and parries go by turns. We use a d6, and rounds.
  - id: r-followers
    topic: Warband
    says: A novice's followers would have no Hit Dice. We give them one.
  - id: r-frenzy
    topic: Frenzy
    says: It has no end, so we give it one fight. We add bonuses last.
  - id: r-animal
    topic: Companion
    says: The list allows several, and the text one. We follow the text.
  - id: r-guile
    topic: Guile
    says: A master could not fail, so now a 1 does. We set the time to size up.
  - id: r-tumbling
    topic: Tumbling
    says: They differ on a fall of just that height. It counts.
  - id: r-spells
    topic: Spells
    says: We stop capability at the last rank, and let a mishap lose the spell.
  - id: a-preparing
    topic: Preparing
    says: They assume it. The times, and the bar on armour, are ours.
    mark: § our addition
  - id: r-aegis
    topic: Aegis
    says: The list adds all of T to a counter-spell. We follow the text.
  - id: r-devices
    topic: Magical devices
    says: Only the list speaks of making them. We follow the text.
  - id: r-scrolls
    topic: Scrolls
    says: They never use T. We make it the limit, as it is for potions.
  - id: a-research
    topic: Research
    says: The trait was left unfinished. Its cost, time and save are ours.
    mark: § our addition
  - id: r-banish
    topic: Banishment
    says: We read a gap of 5 as 5 or more, and say how long it all takes.
  - id: r-thralls
    topic: Thralls
    says: T limits their number, and then their Hit Dice. We use Hit Dice.
  - id: r-rituals
    topic: Rituals
    says: A master could not buy a cheap one. We let them pick the rank.
  - id: a-maps
    topic: Maps
    says: They give no values. We make each rank worth one level.
    mark: § our addition
  - id: r-first-need
    topic: Hit points
    says: On easy, a trap would find none to take. We roll them when needed.
  - id: r-least-hp
    topic: Least HP
    says: A frail novice could start at 0. We count no die as less than 1.
  - id: a-ageing
    topic: Ageing
    says: They give no amount. A month for each hit point is ours.
    mark: § our addition
  - id: a-waking
    topic: Waking
    says: They do not say how. The times, the 1 HP and the rule on sleep are ours.
    mark: § our addition
