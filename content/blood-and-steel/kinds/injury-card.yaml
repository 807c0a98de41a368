# A card of rules that goes with the Injury Table's rows, so that a player needs no book.
fields:
  severity: {choice: [Rule]}
