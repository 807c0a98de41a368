kind: ruling
mark: † our ruling
indexed: false
entries:
  - id: a-drain
    topic: Energy drain
    says: >-
      The post gives no amount, so the Hit Die is ours, and so is death at a maximum of 0.
    mark: § our addition
  - id: r-critical
    topic: Critical hits
    says: >-
      They roll with no penalty while hit points remain.
  - id: r-wounds
    topic: Wounds
    says: >-
      Only the results from 3 to 7 slow your healing.
  - id: r-mortal
    topic: Mortal wounds
    says: >-
      The post gives no time to heal. It is 5d6 weeks, or 4d6 for a slow death.
  - id: r-limb
    topic: Bleeding
    says: >-
      Binding takes a round, and you wake a turn later. Only arms and legs are severed.
  - id: r-bones
    topic: Broken bones
    says: >-
      The post gives them no effect, so the penalties are ours.
  - id: r-bare-head
    topic: Bare heads
    says: >-
      On an 8, a bare head is knocked out as well as broken, so that a helmet is never worse.
  - id: r-surge
    topic: Adrenaline
    says: >-
      The penalty counts the rounds since the surge. Dropping back to 0 HP needs no new roll.
  - id: r-paralysis
    topic: Paralysis
    says: >-
      The post gives no time. It is permanent, and a wound for 3d6 weeks.
  - id: r-shield
    topic: Shields
    says: >-
      The post only names the rule. A splintered shield cancels one blow, before any injury roll.
  - id: r-death-die
    topic: Death Table
    says: >-
      Its die is a d20. Sleep restores hit points and Hit Dice, and starts the count again.
  - id: r-rest
    topic: Rest
    says: >-
      Good rest and nursing add separately.
  - id: r-magic
    topic: Healing magic
    says: >-
      It stops the count until death, but leaves the wound.
  - id: r-skills
    topic: Skills
    says: >-
      The post offers 7 or 8 for a 3-in-6 chance. We take 8.
  - id: r-thief
    topic: Thieves
    says: >-
      The post uses Dyson Logos's table, which we have not seen. All but Climb +5 is ours.
  - id: r-attack
    topic: Attack totals
    says: >-
      Classes other than fighters add Target 20's fractions of their level, rounded down.
  - id: r-tricks
    topic: Tricks
    says: >-
      The post only names them, so their effects are ours.
  - id: r-stances
    topic: Stances
    says: >-
      Aggressive gives two whole results. Opposite stances cancel, and like ones add nothing.
  - id: r-ammo
    topic: Ammunition
    says: >-
      With a penalty, a total below 1 also empties the quiver.
  - id: r-volley
    topic: Volleys
    says: >-
      The post gives the bonus no size. It is +2.
