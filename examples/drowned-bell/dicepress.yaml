dicepress: 1
title: The Drowned Bell
subtitle: An adventure between two tides
authors: [The dicepress project]
description: The sea has let go of Saint Orrin's chapel for one night. Something down there is still ringing.
theme: parchment
colours: {accent: "#1d5566", cover: "#12303b"}
cover: art/cover.svg

publications:
  adventure:
    format: booklet
    audience: referee
    sheet: a4
    shop: mixam
    back: Three hours until the tide turns. For three to five new characters, in any old-school game.
    contents:
      - tides
      - chapel
      - {kind: monster}
      - flotsam
      - {kind: item, title: Treasure}
  treasure:
    format: cards
    sheet: a4
    back: true
    copies: copies
    contents: [{kind: item}]
  screen:
    format: screen
    audience: referee
    refers_to: adventure
    panels:
      - {title: The Drowned Bell, contents: [tides#the-tide, wanderers, {kind: monster}]}
  letter:
    format: handout
    audience: players
    page: a5
    type_size: 13pt
    contents: [letter]
  site:
    format: site
    audience: players
    contents: [tides, letter]
    downloads: [letter]
