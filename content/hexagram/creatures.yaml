kind: creature
entries:
  - {title: Wrecker, icon: pirate-hook, sort: person, haunt: wilds, hd: 1, ac: 12, weapon: boathook, damage: d6, morale: 7, number: d6,
     wants: "Salvage that someone else has carried.",
     text: "There are no ships left to lure, so they move the marker posts instead, and wait by the quick mud. They would rather rob you twice than kill you once."}
  - {title: Strand Hound, icon: wolf-howl, sort: beast, haunt: wilds, hd: 1, ac: 11, weapon: bite, damage: d6, morale: 7, number: 2d6,
     wants: "Fish, which it has only heard about.",
     text: "A seal that has grown legs, and resents them. It moves 60 feet, and has **+2 to hit** anyone whom another hound has bitten this round. While anyone sings, the pack sits and listens, unless it is attacked."}
  - {title: Salt Pilgrim, icon: cowled, sort: undead, haunt: wilds, hd: 1, ac: 13, weapon: embrace, damage: d6, morale: 12, number: 3d6,
     wants: "To be told which way the sea went.",
     text: "The drowned, dried white, walking after the water at 20 feet a round. They attack only someone who blocks their way or is wet with brine. A skinful of **fresh water**, thrown as an attack, does 2d6 damage to one."}
  - {title: Dry Eel, icon: eel, sort: beast, haunt: wilds, hd: 2, ac: 12, weapon: bite, damage: d6, morale: 8, number: d3,
     wants: "Anything that walks with a steady beat.",
     text: "It swims under the sand with a ripple like wind, and surprises on [4-in-6](# \"odds(d6 <= 4)\"). Its bite is also **poison**: save against death, or take 2d6 more. It cannot find you while you stand still, or are on stone."}
  - {title: Sky Nettle, icon: jellyfish, sort: beast, haunt: wilds, hd: 2, ac: 10, weapon: sting, damage: d3, morale: 12, number: d6,
     wants: "Nothing. It goes where the wind does.",
     text: "A jellyfish as big as a haystack, adrift 30 feet up. Whoever it stings saves against **paralysis**, or goes limp for a turn and is hauled up 10 feet a round. Any fire kills it. When it dies, they fall."}
  - {title: Toll Heron, icon: heron, sort: beast, haunt: wilds, hd: 3, ac: 12, weapon: beak, damage: d6, morale: 8, number: "1",
     wants: "One piece of news from each traveller.",
     text: "Twelve feet tall, it stands at a ford and speaks like a magistrate. It flies, strikes from 15 feet away, and **knows a lie** when it hears one. It attacks only those who lie or push past, and keeps any promise to the letter."}
  - {title: Figurehead, icon: mermaid, sort: construct, haunt: wilds, hd: 3, ac: 14, weapon: oak fist, damage: d6, morale: 10, number: "1",
     wants: "To go at the front of something again.",
     text: "She has torn free of her wreck, and drags herself along at 20 feet a round. Fire does her double damage. Lash her to your cart, and you are **never lost**, but roll d6 each dawn: on a 1, she picks the road."}
  - {title: Kelp Wife, icon: algae, sort: plant, haunt: wilds, hd: 4, ac: 11, weapon: fronds, damage: d6, morale: 9, number: "1",
     wants: "To be watered, and asked about her day.",
     text: "From afar, a woman hanging out washing. The washing is her too. If angered, she attacks **everyone within 20 feet** each round, but cannot move. Arrows and spears do her only 1 damage."}
  - {title: Hermit House, icon: crab, sort: beast, haunt: wilds, hd: 5, ac: 16, weapon: claw, damage: 2d6, morale: 7, number: "1",
     wants: "A larger house. It has seen your village.",
     text: "A crab that wears a cottage, and keeps a lamp in the window to draw guests. Its AC is 10 to anyone **inside**, where its claw cannot reach. The last owner's d6 × 50 gp are still under the hearth."}
  - {title: The Stranded, icon: sperm-whale, sort: undead, haunt: wilds, hd: 6, ac: 12, weapon: flukes, damage: 2d6, morale: 10, number: "1",
     wants: "Its bones carried to deep water.",
     text: "A whale's ghost, swimming where the water was. Only magic, or a weapon of bone, can hurt it. Once a fight it **sings** for d6 + 6 rounds, in place of attacking. All within 60 feet save against magic, or are [[fighting#Other Harm|drowning]] until it stops or they get away."}

  - {title: Net Hag, icon: fishing-net, sort: spirit, haunt: wilds, hd: 2, ac: 13, weapon: cast, damage: d3, morale: 9, number: d3,
     wants: "To be hauled in full, just once.",
     text: "A lost net that never stopped fishing, and rolls over the flats like tumbleweed. Whoever it hits saves against paralysis, or is **tangled**, and cannot move or act until a friend spends a round cutting them out. Only blades and fire hurt it."}
  - {title: Tide Priest, icon: sun-priest, sort: person, haunt: wilds, hd: 3, ac: 10, weapon: oar, damage: d6, morale: 10, number: "1",
     wants: "Everyone to say sorry to the sea.",
     text: "He carries a bucket of the true ocean, and d6 salt pilgrims follow it. He casts [[Landsick]] and [[Lull]], with a spell capability of 2. Spill the bucket, as you would disarm him, and his flock turns on him."}

  - {title: Coin Crab, icon: crab-claw, sort: beast, haunt: ruins, hd: 1, ac: 14, weapon: pinch, damage: d3, morale: 6, number: 2d6,
     wants: "To be richer than the other crabs.",
     text: "It is as big as a hat, and plates its shell with 2d6 gp. When it hits, it may **cut a purse** of up to 200 coins in place of doing damage, and run up the wall with it."}
  - {title: Drowned Clerk, icon: stamper, sort: undead, haunt: ruins, hd: 1, ac: 11, weapon: stamp, damage: d6, morale: 12, number: d6,
     wants: "The proper form, in duplicate.",
     text: "Nobody told it to go home. Hand it **any paper with writing on**, and it must spend a round reading. It obeys any written order that bears an official seal, however unlikely."}
  - {title: Bilge Imp, icon: imp, sort: demon, haunt: ruins, hd: 1, ac: 12, weapon: auger, damage: d6, morale: 6, number: d6,
     wants: "To be there when it sinks.",
     text: "The spirit of slow leaks. It can pass through any hole that water can. When it hits, it may **bore through** its victim's flask, lantern or waterskin in place of doing damage, which ruins it."}
  - {title: Barnacled Guard, icon: black-knight-helm, sort: undead, haunt: ruins, hd: 2, ac: 16, weapon: halberd, damage: d6, morale: 12, number: d3,
     wants: "To be relieved by an officer.",
     text: "The armour is full of shellfish, and they remember the drill. It moves 20 feet, **acts last** whoever wins initiative, and never goes out of sight of its post."}
  - {title: Inkling, icon: octopus, sort: person, haunt: ruins, hd: 2, ac: 12, weapon: penknives, damage: d6, morale: 6, number: "1",
     wants: "A book that it has not read.",
     text: "An octopus that spent its life in a sunken library. It talks by writing on its skin. It casts [[Sea Fret]] and [[Undertow]], with a spell capability of 1, and will teach either for a spell that is new to it."}
  - {title: Lantern Widow, icon: angler-fish, sort: beast, haunt: ruins, hd: 3, ac: 12, weapon: jaws, damage: 2d6, morale: 8, number: "1",
     wants: "You to come a little closer.",
     text: "Down the passage, someone with a lamp is waving. That is her lure; the rest of the passage is her mouth. She **surprises** anyone who walks up to it, but moves only 10 feet a round."}
  - {title: Empty Diver, icon: diving-helmet, sort: construct, haunt: ruins, hd: 3, ac: 16, weapon: gauntlet, damage: d6, morale: 12, number: d3,
     wants: "An occupant, whom it can rescue.",
     text: "A brass suit, trailing its hose. Whoever it hits saves against paralysis, or is **shut inside**, helpless. It then stops fighting, and marches them toward dry land for a day. A barehanded hit on AC 12 knots the hose: it faints for a turn, and falls open."}
  - {title: Pearl Mother, icon: oyster-pearl, sort: beast, haunt: ruins, hd: 4, ac: 16, weapon: snap, damage: 2d6, morale: 12, number: "1",
     wants: "Something irritating to work on.",
     text: "An oyster the size of a bed, who cannot move. She gapes, at AC 10, until she is hurt or someone reaches for her pearl. That is worth **d6 × 100 gp**, but on [1-in-6](# \"odds(d6 == 1)\") is huge, and holds a [[late sleeper]] instead."}
  - {title: Leftover, icon: big-wave, sort: spirit, haunt: ruins, hd: 5, ac: 10, weapon: breaker, damage: d6, morale: 9, number: "1",
     wants: "To be let out, and shown the way downhill.",
     text: "A roomful of sea that was shut in when the rest left. It stands upright, with fish in it. A weapon does it only 1 damage, but fire or a sack of sand does d6. Whoever it hits saves against breath, or is **swallowed** and starts to drown. Getting out takes an action and a Strength check."}
  - {title: Bailiff of the Deep, icon: squid-head, sort: demon, haunt: ruins, hd: 6, ac: 14, weapon: anchor, damage: 2d6, morale: 11, number: "1",
     wants: "One thing returned to the sea, with interest.",
     text: "All salvage is theft, and it has the list. It always gives **a day's notice**. After that it can step out of any salt water, even tears. Whoever it hits cannot leave its side until it is paid or beaten."}
  - {title: Ship Worm, icon: worm-mouth, sort: beast, haunt: ruins, hd: 2, ac: 11, weapon: rasp, damage: d6, morale: 7, number: d6,
     wants: "Well-seasoned oak.",
     text: "Long as an oar, it ran out of ships and has gone on to stone. If its damage die shows 5 or 6, it also **eats something wooden** that its victim holds. Its tunnels are just wide enough to crawl through."}
  - {title: Late Sleeper, icon: sleepy, sort: person, haunt: ruins, hd: 4, ac: 14, weapon: cane, damage: d6, morale: 8, number: "1",
     wants: "Breakfast, and then the rent.",
     text: "A noble of the old world, just hatched from a pearl, who owns everything that you can see. She carries an **engine** (roll d6 among the [[treasure|relics]]), and never fails to work it. Constructs obey her on sight."}
