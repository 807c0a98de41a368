dicepress: 1
title: Blood and Steel
subtitle: House rules for blows and wounds
authors: [After three old-school blogs]
description: Hit points, injuries, attacks, ammunition and skills for old-school games.

publications:
  blood-and-steel:
    format: booklet
    sheet: a4
    alternatives: [zero hit points]
    back: Hit points are luck and breath. This is what happens when they run out.
    contents: [hit-points, injuries, healing, dismemberment, challenges, ammunition, skills, monsters, credits]
  injuries:
    format: cards
    sheet: a4
    back: {label: "'Injury'"}
    refers_to: blood-and-steel
    contents: [injury-table]
