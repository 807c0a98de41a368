kind: page
mark: ‡ rebuilt
entries:
  - title: Casting Targets
    text: |
      ```odds
      label: Spell
      rows: {spell: 1..6}
      columns: {caster_level: 1..12}
      show: >-
        'A' if turn_target(caster_level, spell) == 2
        else '—' if turn_target(caster_level, spell) > 12 else turn_target(caster_level, spell)
      ```
  - title: Free Targets
    text: |
      ```odds
      label: Spell
      rows: {spell: 1..6}
      columns: {caster_level: 1..12}
      show: "'—' if turn_target(caster_level, spell).free > 12 else turn_target(caster_level, spell).free"
      ```
