kind: ruling
mark: † our ruling
indexed: false
entries:
  - id: r-counter
    topic: Counter-spell
    says: >-
      The skill stays +3 at every level. A monster uses its Hit Dice.
  - id: r-upcast
    topic: Upcasting
    says: >-
      The two levels that each step adds are caster levels.
  - id: r-recovery
    topic: Recovery
    says: >-
      The comparison with a fighter assumes good rest.
  - id: r-pool-size
    topic: Pool size
    says: >-
      It stops at 0.
  - id: r-memory
    topic: Spells held
    says: >-
      A caster with a pool prepares as many as one who makes checks.
  - id: r-sixes
    topic: Backlash
    says: >-
      The dice that replace 6s simply add, so a total can pass 21.
  - id: r-one-catastrophe
    topic: Catastrophes
    says: >-
      One casting causes at most one.
  - id: r-extra-dice
    topic: Extra dice
    says: >-
      Only kept dice match. If all match, drop the highest. Spellburn is cancelled last, and always hurts.
  - id: r-untrained
    topic: Non-casters
    says: >-
      The post leaves Intelligence to the referee. They do not add it.
  - id: r-prepared
    topic: Prepared spells
    says: >-
      Their number uses the Intelligence bonus, not the score, and is at least 1.
  - id: r-failures
    topic: Failures
    says: >-
      Both kinds lose the spell. A major one is always a catastrophe; a minor one goes by the stress before the roll.
  - id: r-burn
    topic: Spellburn
    says: >-
      Backlash doubles its cost, not its bonus.
  - id: r-surges
    topic: Wild surges
    says: >-
      Only the two kept dice count. Opposite conditions cancel.
  - id: r-cost
    topic: Cost
    says: >-
      One HP a spell level, on a success or a fumble. A free spell is free in any colour.
  - id: r-fumble
    topic: Fumbles
    says: >-
      An automatic spell confirms against 3. A second 2 is not rolled again.
  - id: r-complexity
    topic: Complexity
    says: >-
      It goes by the spell's level, two levels to a step.
  - id: r-retain
    topic: Slots
    says: >-
      They follow your level, in place of a Hexagram trait.
  - id: r-mishap
    topic: Mishaps
    says: >-
      A natural 1 also loses the spell.
