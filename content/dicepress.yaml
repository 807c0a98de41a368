dicepress: 1
title: The dicepress Library
subtitle: Four books of old-school rules
description: Unofficial editions of games and house rules from three blogs, with every number checked.
include: [hexagram, roll-to-cast, blood-and-steel, sunset-isles]

publications:
  site:
    format: site
    audience: referee
    alternatives: [casting, zero hit points]
    contents:
      - publication: hexagram
      - publication: roll-to-cast
      - publication: blood-and-steel
      - publication: sunset-isles
    downloads:
      - hexagram
      - hexagram-ebook
      - hexagram-screen
      - character-sheet
      - pregens
      - prototypes
      - traits
      - spells
      - roll-to-cast
      - casting-handout
      - casting-variants
      - blood-and-steel
      - gm-screen
      - injuries
      - sunset-isles
      - sunset-isles-ebook
      - omens
      - tunnels
