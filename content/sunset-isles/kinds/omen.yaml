fields:
  number: {integer: 1..6}
  summary: text
