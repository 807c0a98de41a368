name: Threat
plural: Threats
line: "Target {target} / Harm {harm} / Hits {hits}"
fields:
  target: {integer: 6..12}
  harm: {integer: 0..4}
  hits: {integer: 1..12}
