fields:
  path: {ref: path}
  number: {integer: 1..12}
  summary: text
  kit: text
