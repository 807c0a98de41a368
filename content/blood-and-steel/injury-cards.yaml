# The rest of the deck is the Injury Table's own rows.
kind: injury-card
indexed: false
severity: Rule
entries:
  - title: The Injury Roll
    icon: rolling-dices
    text: |
      At 0 HP, roll **2d6**, less the damage past 0, and take that card. Each later hit is a new roll, less all its damage.

      Each **save** is against death. Binding takes a round.[[r-limb|]] Results 3 to 7 are **wounds**: each costs
      1 HP of a night's healing.

      † marks our ruling on *The Robgoblin*'s table.
  - title: Roll Hit Location
    icon: targeted
    text: "![[hit-location]]"
  - title: Roll Paralysis
    icon: spinal-coil
    text: |
      It takes both movement and feeling.

      ![[paralysis]]
