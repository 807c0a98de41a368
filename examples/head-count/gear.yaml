kind: gear
entries:
  - {title: Cutting Torch, icon: flamer, uses: 3, does: "Opens any hatch, or deals 3 hits."}
  - {title: Shock Pads, icon: defibrilate, uses: 3, does: "Deal 1 hit and clear all Sync, or wake a sleeper with no roll."}
  - {title: Air Bottle, icon: gas-mask, uses: 2, does: "Lets a woken sleeper breathe until they reach the tug."}
  - {title: Heat Scope, icon: radar-sweep, does: "Shows warm bodies and cold ones through one wall."}
  - {title: Broken Radio, icon: pocket-radio, uses: 3, does: "Plays static. Nobody in the room marks Sync for ten minutes."}
  - {title: Pry Bar, icon: crowbar, does: "Adds 1 to a roll to force something, and deals 2 hits."}
