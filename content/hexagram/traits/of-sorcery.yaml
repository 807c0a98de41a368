kind: trait
path: sorcery
entries:
  - title: Spells
    number: 1
    icon: book-aura
    kit: a spell book
    heaviest: None
    summary: T slots for prepared spells.
    at_first: "Spells 1: one slot. Save against magic to keep a spell as you cast it"
    text: |
      You have **T spell slots**, and a prepared spell fills one for each of its ranks. Your **spell capability** is the
      highest rank that you can prepare. It is half your level, rounded up, but never more than 6.[[r-spells|]]

      At level 3 it is [2](# "capability(3)"), so three slots could hold a spell of rank 2 and one of rank 1. A spell of
      rank 3 must wait for level [5](# "min(where(1..20, capability(it) >= 3))").

      **Preparing.** After a night's sleep, an hour with your book fills your slots afresh. Your first book holds two
      different spells of rank 1: roll d10 for each in the [[grimoire]], and start with either one prepared.[[a-preparing|]]

      **Casting** takes a round, and you cannot do it in armour.[[a-preparing|]] The spell works unless you roll a 1, but
      **save against magic** to see whether you keep it.

      | Save | The spell |
      |---|---|
      | **Success** | Works, and you keep it. |
      | **Failure** | Works, and is gone until you prepare it again. |
      | **Natural 1** | Fails, with a mishap. It is gone, too.[[r-spells\|]] |
      ^casting

      ![[mishaps]]

      > [!example] Kett casts twice
      > She needs 13. On her first Needle she rolls 17, and [keeps it](# "cast_a_spell(13, roll=17) == 'kept'"). On her second
      > she rolls 4: it still strikes, but her slot is then empty until she has slept and studied.

      ```odds
      title: A Sorcerer's Chance to Keep a Spell
      as: bars
      rows: {level: 1..7}
      show: cast_a_spell(13 - (level - 1)) == 'kept'
      ```

      **Signatures.** Each version of a spell bears its discoverer's name and a harmless side effect, such as a chill
      wind or a smell of struck flint. Write down both; for your first spells, roll on [[Signatures]].[[a-kit|]]
      Against the very version that you know, you have **+2 to save
      and to counter**, and take 1 less damage on each die. Sorcerers are therefore slow to teach.

      **New spells** come from books and scrolls, from Supplication, or from Magical Research. Copying one into your book
      takes a day for each rank.[[a-preparing|]]
    card: |
      You have **T slots**; a spell fills one a rank. Its rank can be up to half your level, rounded up. Prepare them in an
      hour, after sleep.

      Casting takes a round, unarmoured. Then **save against magic**.

      - **Success:** it works, and you keep it.
      - **Failure:** it works, and is gone.
      - **Natural 1:** it fails and is gone, with a mishap.

      Against a version that you know, you have +2 to save and counter, and take 1 less damage a die.

  - title: Aegis
    number: 2
    icon: magic-shield
    kit: an iron amulet
    summary: +T floating saves against magic, and counter-spells.
    at_first: "Aegis 1: +1 to saves against magic, or lend it; counter-spells"
    text: |
      You have a **floating +T** to saves against hostile magic, for yourself or for companions nearby. Two aegises do
      not stack.

      **Counter-spell.** Once a round, as a foe casts, save against magic. Add your spell capability, and subtract theirs.
      Add only the aegis that you have not lent or used this round.[[r-aegis|]]

      | Save | Their spell |
      |---|---|
      | **Natural 20** | Is stopped. You may rip it from their mind, and turn it on them. |
      | **Success** | Is stopped, but they keep it. Give up as many slots of your own spells, and they lose it. |
      | **Failure** | Works. |
      | **Natural 1** | Works, and you suffer a mishap as well. |
      ^countering
    card: |
      You have **+T to saves** against hostile magic, or may lend it to friends nearby.

      Once a round, **counter** a spell: save against magic, plus unused aegis, plus half your level less half theirs (each
      rounded up).

      - **Success** stops it. Give up as many slots, and they lose it too.
      - **Natural 20:** you may turn it on them.
      - **Natural 1:** it works, and you suffer a mishap.

  - title: Magical Devices
    number: 3
    icon: crystal-wand
    kit: a wand
    summary: Save +T to work enchanted things.
    at_first: "Magical Devices 1: save against magic +1 to work a charm or your wand"
    text: |
      Save against magic, **+T**, to understand or awaken an enchanted thing, be it a wand or a ring of standing stones. Each
      has its own terms: one save or a save at each use, perhaps a least rank, perhaps disaster on a failure or a curse for
      the untrained. You cannot make such things.[[r-devices|]]

      Your **first wand** casts one spell of rank 1, three times: roll d6 + 4 in the grimoire. Save at each use. A failure spends your
      action but no charge, and a 1 is a mishap.[[a-kit|]]

  - title: Scrolls
    number: 4
    icon: scroll-unfurled
    kit: a scroll
    summary: Inscribe spells of up to rank T.
    at_first: "Scrolls 1: write and read scrolls of rank 1; you know Read Magic"
    text: |
      You can cast all but the last word of a spell, and bind it into an object, which need not be paper. That takes
      **100 gp and one day** for each of its ranks, up to rank T.[[r-scrolls|]]

      Add *Read Magic* to your book. With no slots, you can still work it between sessions, at one day a scroll.

      Anyone with Spells or Scrolls can cast from a scroll that they have read. It takes a round, needs no save, and uses
      the scroll up. You start with one of rank 1: roll d10 in the grimoire.[[a-kit|]]

  - title: Alchemy
    number: 5
    icon: round-potion
    kit: a still and a formula
    summary: Brew spells of up to rank T as potions.
    at_first: "Alchemy 1: brew your formula for 100 gp and a day"
    text: |
      You can brew any spell that you know, of up to **rank T**, that affects only the drinker. That takes **100 gp and
      one day** for each of its ranks. Some formulae exist only as potions. You start with one formula of rank 1: roll
      d4 in the grimoire.[[a-kit|]]

      Anyone can use a potion, by draining the whole half pint. It takes **one turn** to work, too slow for a fight.
      Unless it was brewed just before this adventure, it has spoiled [1 time in 20](# "odds(d20 == 1)"): on a 1 on d20.

  - title: Magical Research
    number: 6
    icon: quill-ink
    kit: a blank folio
    summary: Invent spells of up to rank T.
    at_first: "Magical Research 1: invent a spell of rank 1 in a week, for 500 gp"
    text: |
      You can invent spells of up to **rank T**. Each bears your name, and a signature of its own.

      Agree on the effect and rank with the referee. Spend **500 gp and a week** for each rank, then save against magic, +T.
      If you fail, another week earns another try.[[a-research|]]

  - title: Banishment
    number: 7
    icon: holy-symbol
    kit: a holy symbol
    summary: Turn away Td6 Hit Dice of undead or demons.
    at_first: "Banishment 1: turn d6 HD of undead or demons, none above 3 HD"
    text: |
      Roll **T six-sided dice**. That many Hit Dice of undead or demons turn away, though none with more than **T + 2**. You
      get one try against each creature. One that is 5 Hit Dice under your limit, or more,[[r-banish|]] is destroyed or sent
      back where it came from.

      It takes your action, and those that turn keep away for a turn.[[r-banish|]]

      ```odds
      label: Rank
      columns: {rank: 1..6}
      show:
        Turns HD: banish(rank).largest
        Destroys HD: banish(rank).destroys if banish(rank).destroys > 0 else '—'
      ```

  - title: Thrall-binding
    number: 8
    icon: puppet
    kit: a thrall's formula
    summary: Command T Hit Dice of servants.
    at_first: "Thrall-binding 1: one thrall. Giving it an order takes your action"
    text: |
      Choose a kind of thrall, such as corpses, golems or imps. Each kind has small gifts and flaws. You must find or
      research the formula for each sort that you raise, but you start with one thrall and its formula.

      You control **T Hit Dice** in all,[[r-thralls|]] divided as you like, and each special ability counts as one. At rank 6
      that could be [three](# "6 / 2") thralls of 2 HD, or one of [5](# "6 - 1") HD that flies. Every thrall has **+T AC**, and
      they share **+T to hit** among them. The cost of raising one depends on its Hit Dice:

      ```odds
      label: HD
      columns: {hit_dice: 1..6}
      show:
        gp: thrall_cost(hit_dice)
      ```

      Any that you raise beyond your limit are free, and hate you.

      Giving orders in a fight takes your action, and thralls keep at their last order. With a save against magic you can
      seize a wild monster of your kind. No sorcery is more loathed, so hide it in towns.

      ![[first-thralls]]
    card: |
      You control **T Hit Dice** of thralls of one kind; each special ability counts as one. All have **+T AC**, and they share
      **+T to hit**.

      Raising one needs its formula, and 100 gp for 1 HD, doubled for each further HD. Any beyond your limit are free, and hate
      you.

      Orders take your action, and stand until changed. Save against magic to seize a wild monster of your kind.

  - title: Supplication
    number: 9
    icon: candle-skull
    kit: ritual components
    summary: Bargain for maps, answers and spells.
    at_first: "Supplication 1: your components buy one map, answer or spell"
    text: |
      Say whom you deal with: demons, saints, dead heroes or something stranger. That colours what they know. If you start
      with this trait, you have T × 100 gp of components, which cannot be sold. You may perform a ritual at any rank up to
      T.[[r-rituals|]]

      A **lesser ritual** takes 100 gp and one day for each rank, and wins one of these:

      - a **map** to a treasure of that rank, which is worth 1,000 gp a rank;[[a-maps|]]
      - an **answer**, to a harder question at a higher rank;
      - a **spell** of that rank.

      You may skimp, and pay half. Then save against magic to be safe from the power, which is seldom kind, and roll below
      to see how well it serves.

      A **greater ritual** takes 1,000 gp and one week for each rank, and brings the power bodily into the world. Save
      against magic to protect yourself; your companions must see to themselves. Then roll below. Sacrifices may help, but
      nothing is certain, and it leaves only when it pleases.

      ![[bargains]]

      ![[powers]]

      > [!example] Corvane skimps
      > Corvane has Supplication 2, and wants a map of rank 2. That should cost [200](# "2 * 100") gp and two days, but he pays
      > the Harbourmaster half. He needs 13 to save, and rolls 15, so the thing in the circle only looks at him. For the
      > bargain he rolls 4: it is [twisted](# "lookup(bargains, 4).position == 2"). The map is perfectly true, and has been
      > sold to someone else as well.
    card: |
      Bargain with a power, at any rank up to T.

      A **lesser ritual** (100 gp and a day a rank) wins a treasure map, an answer or a spell of that rank. At half price, save
      against magic to be safe, and roll its mood.

      A **greater ritual** (1,000 gp and a week a rank) brings it bodily. Save to protect yourself alone, and roll its mood.

      **Mood,** 2d6 + Charisma: 2 ruinous, 3-5 sly, 6-8 exact, 9-11 faithful, 12 generous.
