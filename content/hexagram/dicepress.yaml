dicepress: 1
title: Hexagram
subtitle: Steel · Guile · Sorcery
authors: [After Brendan Strejcek]
description: A fantasy adventure game of three paths, in which nothing counts higher than six.
cover: {emblem: emblem.svg}

publications:
  hexagram:
    format: booklet
    page: a5
    sheet: a4
    spreads: true
    credits: |
      Designed by **Brendan Strejcek**, in drafts published on his blog *Necropraxis*.

      An unofficial edition, which has not been playtested. The wording and art are by the dicepress authors, under
      the CC BY 4.0 licence. [[credits|Our rulings]] are listed at the back.
    back: |
      Three paths. [Twenty-nine](# "size(entries('trait'))") traits. Six ranks in each, and not one more.

      Start as a knight, a thief or a witch, and let the dice and the road make you into someone stranger.
    contents:
      - introduction
      - making-a-character
      - prototypes
      - outfitting
      - advancement
      - fighting
      - difficulty
      - [steel, {kind: trait, where: "path == 'steel'", sort: number}]
      - [guile, {kind: trait, where: "path == 'guile'", sort: number}]
      - [sorcery, {kind: trait, where: "path == 'sorcery'", sort: number}]
      - grimoire
      - character-sheet
      - credits

  traits:
    format: cards
    sheet: a4
    back: {emblem: emblem.svg, label: path.word}
    refers_to: hexagram
    contents: [{kind: trait, sort: [path.number, number]}]
  prototypes:
    format: cards
    sheet: a4
    back: {emblem: emblem.svg, label: "'Prototype'"}
    contents: [{kind: prototype}]
  spells:
    format: cards
    sheet: a4
    back: {emblem: emblem.svg, label: "'Spell'"}
    contents: [{kind: spell, sort: rank}]

  hexagram-screen:
    format: screen
    refers_to: hexagram
    panels:
      - {title: The Paths, contents: [steel-traits, guile-traits, sorcery-traits]}
      - at-the-table
    players:
      - {title: "Who Are You?", contents: [steel-prototypes, guile-prototypes, sorcery-prototypes, crossroads-prototypes]}
      - screen-art.svg

  character-sheet: {format: handout, page: a5, sheet: a4, contents: [character-sheet]}
  pregens:
    format: handout
    page: a5
    sheet: a4
    contents: [character-sheet]
    fill: {roll: new_adventurer, count: 6, seed: 198}
