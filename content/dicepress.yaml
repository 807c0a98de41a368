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
