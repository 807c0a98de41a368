dicepress: 1
title: My Zine
theme: old-school

publications:
  zine:
    format: booklet
    page: a5            # for US paper, use half-letter, and sheet: letter
    sheet: a4
    toc: false
    contents:
      - first-page
