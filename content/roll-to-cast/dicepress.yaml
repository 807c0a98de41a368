dicepress: 1
title: Roll to Cast
subtitle: Six rival ways to work magic
authors: [After three old-school blogs]
description: Six spellcasting systems for old-school games, with the odds of each worked out.

publications:
  roll-to-cast:
    format: booklet
    sheet: a4
    alternatives: [casting]
    toc: false
    index: true
    back: Every one of these gives a wizard more to do, and more to fear. Pick one.
    contents: [choosing, vancian, dice-pool, chainmail, turn-table, first-stress, retain, compared, credits]
  casting-variants:
    format: cards
    card: tarot
    sheet: a4
    back: true
    alternatives: [casting]
    contents: [{kind: variant, sort: number}]
  casting-handout:
    format: handout
    page: a5
    sheet: a4
    refers_to: roll-to-cast
    contents: [pool-handout]
