dicepress: 1
title: Hexagram
subtitle: Steel · Guile · Sorcery
authors: [After Brendan Strejcek]
description: A fantasy adventure game of three paths, in which nothing counts higher than six.
lang: en
cover: {emblem: hexagram/emblem.svg}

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

      *Hexagram* is a way to make and grow adventurers for any old fantasy game: start as a knight, a thief or a
      witch, and let the dice and the road make you into someone stranger.
    contents: &hexagram
      - introduction
      - making-a-character
      - prototypes
      - advancement
      - difficulty
      - [steel, {kind: trait, where: "path == 'steel'", sort: number}]
      - [guile, {kind: trait, where: "path == 'guile'", sort: number}]
      - [sorcery, {kind: trait, where: "path == 'sorcery'", sort: number}]
      - credits
  site:
    format: site
    contents: *hexagram
  traits:
    format: cards
    title: Hexagram Traits
    card: poker
    sheet: a4
    back: {emblem: hexagram/emblem.svg, label: path.word}
    refers_to: hexagram
    contents: [{kind: trait, sort: [path.number, number]}]
  screen:
    format: screen
    page: a4-landscape
    refers_to: hexagram
    panels:
      - {title: The Paths, contents: [steel-traits, guile-traits, sorcery-traits]}
      - at-the-table
    players:
      - {title: Who Are You?, contents: [steel-prototypes, guile-prototypes, sorcery-prototypes, crossroads-prototypes]}
      - hexagram/screen-art.svg
