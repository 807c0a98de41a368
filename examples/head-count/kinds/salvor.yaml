name: Salvor
plural: Salvors
line: "Brawn {brawn} / Wits {wits} / Nerve {nerve}"
fields:
  trade: text
  brawn: {integer: 0..2}
  wits: {integer: 0..2}
  nerve: {integer: 0..2}
