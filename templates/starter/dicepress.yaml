dicepress: 1
title: Ember Roads
subtitle: A small game of long walks
authors: [Your Name]
lang: en

# Each publication picks from your files. Add as many as you like.
publications:
  zine:
    format: booklet
    page: a5            # or half-letter, a4, letter, 6x9in ...
    contents:           # each line starts a new page; a [list] runs on
      - rules
      - [road, {kind: creature}]
  site:
    format: site
