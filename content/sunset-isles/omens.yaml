kind: omen
entries:
  - title: Three Full Moons
    number: 1
    summary: Tides, wolves and tempers all run high.
    text: |
      Red, White and Black are full together, and all that a full moon does is done eight times over. Boats float in the
      market. Every wolf is a werewolf, and every bite turns its victim.

      Roll **d12, not 2d6**, for reactions and morale,[[r-moons|]] so an extreme result comes
      `odds(d12 in [1, 2, 12])` of the time instead of `odds(2d6 in [2, 12])`. Half of the night's wilderness encounters
      use the daytime table.

  - title: Meteor Storm
    number: 2
    summary: Fire falls for d6 hours. Find a roof.
    text: |
      For **d6 hours** the sky burns, and it sounds like hail the size of fists. Herds, crops, boats and poor houses are
      wiped out.

      Each turn in the open, save against breath or take **d6 damage**. A shield will protect you once.[[r-meteors|]]
      Anyone who stays out for all of it faces `mean(meteor_storm_rolls())` saves, on average.

  - title: Eclipse
    number: 3
    summary: Chaos has the upper hand for 2d4 minutes.
    text: |
      It is utterly dark for **2d4 minutes**. Creatures of Chaos have advantage on every roll, and those of Law
      disadvantage.[[r-eclipse|]]

      Any rite to call up a demon or its like **cannot fail**. Food made in the dark is poison: whoever eats it must save
      against death.

  - title: The Killing Star
    number: 4
    summary: To see it is to want blood.
    text: |
      A star of too many colours shines for **d12 hours**. It is as likely to rise at dusk as to set at dawn.[[r-star|]]

      Whoever looks at it must **save against death**. Those who fail cannot rest while anything in sight is alive, until
      the star is gone.

  - title: Lights in the Sky
    number: 5
    summary: The dead dance, and the gods listen.
    text: |
      The spirits of the dead dance overhead. Divine spells are cast as if **one level higher**, and a prayer has a
      **1% chance for each level** of being granted.[[r-prayer|]]

      Anyone raised tonight comes back without weakness, but remembers the joy of their ancestors' company, and pines
      for it.

  - title: A Child Is Born
    number: 6
    summary: A comet points to the Chosen One.
    text: |
      The tail of a great comet points to where the **Chosen One** lies. The sages cannot agree on what the child was
      chosen for.

      The roads fill with false prophets, and with people selling things to them. Whoever finds the true child will find
      that it needs a retinue.
