fields:
  rank: {integer: 1..6}
  lasts: text
  effect: text
  discoverer: {type: text, optional: true}
  signature: {type: text, optional: true}
derived:
  resist: {value: "2 * size(discoverer)", label: Bonus to resist, hidden: true}
rules:
  - require: size(discoverer) == size(signature)
    message: A named version has both a discoverer and a signature.
