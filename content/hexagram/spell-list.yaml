kind: spell
mark: § our addition
entries:
  - {title: Read Magic, rank: 1, lasts: 1 turn, effect: "You can read a scroll, a spell book or a rune."}
  - {title: Borrowed Dawn, rank: 1, lasts: 6 turns, effect: "A thing that you touch sheds daylight for 30 feet. Tomorrow, your eyes open an hour late."}
  - {title: Needle, rank: 1, lasts: An instant, effect: "A sliver of cold strikes one creature in sight for d6 damage."}
  - {title: Stubborn Door, rank: 1, lasts: 2d6 turns, effect: "A door, lid or knot stays as it is. Only smashing it will serve."}
  - {title: Lull, rank: 2, lasts: 1 turn, effect: "Up to 2d6 Hit Dice of creatures, weakest first, save against magic or sleep."}
  - {title: Thin Step, rank: 2, lasts: 1 turn, effect: "You weigh as much as a leaf, and can cross water or drift down a cliff."}
  - {title: Stitch, rank: 2, lasts: An instant, effect: "A creature that you touch regains 2d6 HP. In the hard modes, this ages it."}
  - {title: Kiln, rank: 3, lasts: An instant, effect: "A space 20 feet across, in sight, roars with heat: 4d6 damage, or half on a save against breath."}
  - {title: Ask the Bones, rank: 3, lasts: 3 questions, effect: "A corpse answers truly, from what it knew in life."}
  - {title: Elsewhere, rank: 4, lasts: An instant, effect: "You and all that you carry stand at any spot in sight, or any that you touched today."}
  - {title: Usurp, rank: 5, lasts: 1 day, effect: "One creature saves against magic, or takes you for its rightful lord."}
  - {title: Recall the Flood, rank: 6, lasts: 1 hour, effect: "For a bowshot all round, the sea stands where it once stood, with all that swam in it."}
