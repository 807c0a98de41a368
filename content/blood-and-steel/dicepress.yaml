dicepress: 1
title: Blood and Steel
subtitle: House rules for blows and wounds
authors: [After three old-school blogs]
description: Hit points, injuries, attacks, ammunition and skills for old-school games.
theme: punk
colours: {accent: "#c4161c", cover: "#000000", cover_text: "#ffffff", card_back: "#000000"}

publications:
  blood-and-steel:
    format: booklet
    sheet: a4
    columns: 2
    type_size: 10pt
    spot_art: art/spots
    cover: art/cover.svg
    alternatives: [zero hit points]
    back:
      image: art/back.svg
      text: Hit points are luck and breath. This is what happens when they run out.
    contents: [hit-points, injuries, dismemberment, healing, skills, challenges, ammunition, monsters, credits]

  injuries:
    format: cards
    sheet: a4
    colour_by: severity
    palette: {rule: "#555555", death: "#000000", wound: "#c4161c", shock: "#555555", luck: "#555555"}
    split: false
    back: {emblem: art/emblem.svg, words: Injury}
    contents: [{kind: injury-card}, injury-table]

  gm-screen:
    format: screen
    page: a4-landscape
    refers_to: blood-and-steel
    panels:
      - {title: Blows, contents: [screen/blows]}
      - {title: "At 0 HP: Injuries", contents: [screen/wounds]}
      - {title: "Or, at 0 HP: the Death Table", contents: [screen/death]}
      - {title: Around the Fight, contents: [screen/around]}
    players:
      - art/duel.svg
      - {title: Your Options, contents: [screen/options]}
      - {title: Your Chances, contents: [screen/chances]}
      - art/dragon.svg
