kind: omen
entries:
  - title: Three Full Moons
    number: 1
    icon: dice-six-faces-one
    summary: Tides and tempers rise.
    text: |
      ![A wolf howls at three moons](art/moons.svg)

      All that a full moon does is done eightfold. Boats float in the market. Every wolf is a werewolf, and every bite turns
      its victim.

      Roll **d12, not 2d6**, for reactions and morale, and read a 1 as a 2.[[r-moons|]] Half of the night's wilderness
      encounters use the daytime table.

  - title: Meteor Storm
    number: 2
    icon: dice-six-faces-two
    summary: Find a roof.
    text: |
      ![Meteors fall on a village](art/meteors.svg)

      For **d6 hours** the sky burns, and it sounds like hail the size of fists. Herds, crops, boats and poor houses are
      wiped out.

      For every ten minutes in the open, save against breath or take **d6 damage**. A shield cancels the damage just
      once.[[r-meteors|]]

  - title: Eclipse
    number: 3
    icon: dice-six-faces-three
    summary: Chaos has its moment.
    text: |
      ![A black sun over standing stones](art/eclipse.svg)

      It is utterly dark for **2d4 minutes**. Creatures of Chaos roll twice and keep the better, and those of Law the
      worse.[[r-eclipse|]]

      Any rite to call up a demon or its like **cannot fail**. Whoever eats food made in the dark must save against
      death, or be helpless for a day.[[r-eclipse|]]

  - title: The Killing Star
    number: 4
    icon: dice-six-faces-four
    summary: To see it is to want blood.
    text: |
      ![A jagged star over raised weapons](art/star.svg)

      A star of too many colours shines for **d12 hours**. Toss a coin: on heads they begin at dusk, and on tails
      they end at dawn.[[r-star|]]

      Whoever looks at it must **save against death**, or fall into a **murderous rage** until the star is gone. They thirst
      for blood, and cannot rest while anything in sight is alive.

  - title: Lights in the Sky
    number: 5
    icon: dice-six-faces-five
    summary: The gods listen.
    text: |
      ![Curtains of light over mountains](art/lights.svg)

      The spirits of the dead dance overhead. Divine spells are cast as if **one level higher**. A prayer may be granted: the
      chance is **1% for each level** of the one who prays.[[r-prayer|]]

      Anyone raised tonight comes back without weakness, but pines for the joy of their ancestors' company.

  - title: A Child Is Born
    number: 6
    icon: dice-six-faces-six
    summary: Follow the comet.
    text: |
      ![Travellers follow a comet to a hut](art/comet.svg)

      The tail of a great comet points to where the **Chosen One** lies. The sages cannot agree on what the child was
      chosen for.

      The roads fill with false prophets, and with people selling things to them. Whoever finds the true child will find
      that it needs a retinue.
