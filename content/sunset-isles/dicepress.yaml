dicepress: 1
title: The Sunset Isles
subtitle: Wizards, omens and one bird
authors: [After The Robgoblin, Death & Dismemberment]
description: Notes on a kingdom where magic is a matter of class, and the King does not die.

publications:
  sunset-isles:
    format: booklet
    sheet: a4
    toc: false
    index: false
    back: The King has always been the King. It is rude to ask how.
    contents: [[practitioners, the-king], [skies, {kind: omen, sort: number}, tunnels], turducken, credits]
  sunset-isles-6x9:
    format: booklet
    page: 6x9in
    shop: lulu
    index: false
    back: The King has always been the King. It is rude to ask how.
    contents: [publication: sunset-isles]
  omens:
    format: minizine
    type_size: 11pt
    title: Omens
    subtitle: Six things in the sky
    authors: []
    sheet: a4
    refers_to: sunset-isles
    back: |
      Roll a d6, and look up.

      After *The Robgoblin*. Unofficial, and not playtested. † is our ruling.
    contents: [three-full-moons, meteor-storm, eclipse, the-killing-star, lights-in-the-sky, a-child-is-born]
