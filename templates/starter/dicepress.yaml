dicepress: 1
title: Ember Roads
subtitle: A small game of long walks
authors: [Your Name]
lang: en

# Each publication picks from your files. Delete those that you do not need.
publications:
  zine:
    format: booklet
    page: a5            # or half-letter, a4, letter, 6x9in ...
    sheet: a4           # also lay it out for a home printer; with half-letter pages, use letter
    contents:           # each line starts a new page; a [list] runs on
      - rules
      - [road, {kind: creature}]
  site:
    format: site
    contents: [rules, [road, {kind: creature}]]

  # More to try: remove the # at the start of a line.
  # pocket: {format: minizine, sheet: a4, contents: [rules, road, {kind: creature}], back: Keep it lit.}
  # deck: {format: cards, card: poker, sheet: a4, back: true, contents: [{kind: creature}, weather]}
  # screen: {format: screen, page: a4-landscape, panels: [[rules, weather, meetings]], refers_to: zine}
  # sheet: {format: handout, page: a5, sheet: a4, contents: [traveller]}
  # pregens: {format: handout, page: a5, sheet: a4, contents: [traveller], fill: {roll: new_traveller, count: 4, seed: 1}}
  # shop: {format: booklet, page: 6x9in, shop: lulu, contents: [rules, [road, {kind: creature}]], back: Keep it lit.}
