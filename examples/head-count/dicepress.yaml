dicepress: 1
title: Head Count
subtitle: A salvage job for three or four
authors: [The dicepress project]
description: The ice hauler Long Patience has a crew of five. Her air plant says that six are breathing.
theme: terminal
exclude: [README.md]
margins: {top: 13mm, bottom: 17mm, inner: 12mm, outer: 35mm}
boxes:
  small-print: {size: 7pt, ink: muted, space_above: 4mm}
  scrawl: {font: Caveat, size: 170%, line_spacing: 1.05, ground: "#fff6d6", border: none, tilt: -1}

publications:
  adventure:
    format: booklet
    audience: referee
    toc: false
    index: false
    contents:
      - job
      - rules
      - truth
      - clues
      - ship
      - aboard
      - endings
      - kit
    back: back
  crew:
    format: cards
    audience: players
    colour_by: trade
    back: {words: Crew}
    contents: [{kind: salvor}]
  gear:
    format: cards
    audience: players
    back: {words: Gear, seal: horizon}
    contents: [{kind: gear}]
  handout:
    format: handout
    audience: players
    page: a5
    contents: [handout]
  site:
    format: site
    audience: players
    contents: [job, rules, deck-plan, {kind: salvor, title: The Crew}, {kind: gear, title: The Locker}]
    downloads: [crew]
