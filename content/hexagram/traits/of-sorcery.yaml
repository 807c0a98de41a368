kind: trait
path: sorcery
entries:
  - title: Spells
    number: 1
    kit: a book of two spells
    summary: T slots for prepared spells. Save to keep a spell as you cast it.
    text: |
      You have **T slots**, and a prepared spell fills one for each of its ranks. Your **spell capability**, the highest
      rank that you can prepare, is half your level, rounded up, to a limit of 6.[[r-spells|]] At level 3 it is
      [2](# "capability(3)"), so three slots could hold a spell of rank 2 and one of rank 1. A spell of rank 3 must wait
      for level [5](# "min(where(1..20, capability(it) >= 3))").

      When you cast, **save against magic**:

      | Save | The spell |
      |---|---|
      | **Success** | Works, and you keep it. |
      | **Failure** | Works, and is gone until you prepare it again. |
      | **Natural 1** | Fails and is gone, and you suffer one of the [[mishaps]]. |
      ^casting

      ```odds
      title: Chance to Keep a Spell, on the Path of Sorcery
      as: bars
      rows: {level: 1..7}
      show: cast_a_spell(13 - (level - 1)) == 'kept'
      ```

      **Signatures.** Each version of a spell bears its discoverer's name and a harmless side effect, such as a chill
      wind or a smell of struck flint. Write down both. Against the very version that you know, you have **+2 to save
      and to counter**, and take 1 less damage on each die. Sorcerers are therefore slow to teach.

      New spells come from books and scrolls, from [[supplication]], or from your own [[magical research]].

  - title: Aegis
    number: 2
    kit: an iron amulet
    summary: +T floating bonus to saves against magic. Counter-spells.
    text: |
      You have a **floating +T** to saves against hostile magic, for yourself or for companions nearby. Two aegises do
      not stack.

      **Counter-spell.** Once a round, as a foe casts, save against magic. Add your spell capability, subtract theirs,
      and add any points of aegis that you have not spent.[[r-aegis|]]

      | Save | Their spell |
      |---|---|
      | **Natural 20** | Is countered, and you may rip it from their mind and turn it on them. |
      | **Success** | Is countered, but they keep it. Give up as many slots of your own prepared spells, and they lose it. |
      | **Failure** | Works. |
      | **Natural 1** | Works, and you suffer a mishap as well. |
      ^countering

  - title: Magical Devices
    number: 3
    kit: a wand with one charge
    summary: Save against magic +T to work enchanted things.
    text: >-
      Save against magic, +T, to understand or awaken an enchanted thing, be it a wand or a ring of standing stones.[[r-devices|]]
      Each has its own terms: one save or a save at each use, perhaps a least rank, perhaps disaster on a failure or
      a curse for the untrained.

  - title: Scrolls
    number: 4
    kit: a scroll of rank 1
    summary: Inscribe spells of up to rank T, and read them.
    text: |
      You can cast all but the last word of a spell of up to **rank T**, and bind it into an object.[[r-scrolls|]] That takes
      **100 gp and one day** for each of the spell's ranks. Decide what your scrolls look like: they need not be paper.

      Add *read magic*, of rank 1, to your book. If you have no slots, you can still work it as a rite between sessions,
      at one day a scroll.

  - title: Alchemy
    number: 5
    kit: a still and a formula
    summary: Brew spells of up to rank T as potions for anyone.
    text: |
      You can brew any spell that you know, of up to **rank T**, that affects only the drinker. That takes **100 gp and
      one day** for each of its ranks. You start with one formula,[[r-scrolls|]] and may find others that exist only as potions.

      Anyone can use a potion, by draining the whole half pint. It takes **one turn** to work, too slow for a fight.
      Unless it was brewed just before this adventure, it has spoiled on a 1 on d20, or
      [1 time in 20](# "odds(d20 == 1)").

  - title: Magical Research
    number: 6
    kit: a blank folio
    summary: Invent spells of up to rank T.
    text: >-
      You can invent spells of up to **rank T**. Each bears your name and a signature of its own. The author left this
      trait as a draft, so agree on the time and cost with your referee.

  - title: Banishment
    number: 7
    kit: a holy symbol
    summary: Turn away Td6 Hit Dice of undead or demons.
    text: |
      Roll **Td6**. That many Hit Dice of undead or demons turn away, though none with more than **T + 2**. A creature at
      least 5 Hit Dice under that limit is destroyed, or sent back where it came from.[[r-banish|]] You get one try against each.

      ```odds
      columns: {rank: 1..6}
      show:
        Largest turned (HD): banish(rank).largest
        Largest destroyed (HD): banish(rank).destroys if banish(rank).destroys > 0 else '—'
        Average total (HD): banish(rank)
      ```

  - title: Thrall-binding
    number: 8
    kit: a thrall
    summary: Command T Hit Dice of summoned or made servants.
    text: |
      Choose a kind of thrall, such as corpses, golems or imps. Each kind has small gifts and flaws: the dead ignore
      charms, but dread holy water. You must find or research the formula for each sort that you raise.

      You control **T Hit Dice** in all, divided as you like, and each special ability counts as one.[[r-thralls|]] At rank 6 that
      could be [three](# "6 / 2") thralls of 2 HD, or one of [5](# "6 - 1") HD that flies. Every thrall has **+T AC**, and
      they share **+T to hit** among them.

      ```odds
      label: Thrall's HD
      columns: {hit_dice: 1..6}
      show:
        Cost to raise (gp): thrall_cost(hit_dice)
      ```

      Giving orders in a fight takes your action, and thralls keep at their last order. Any that you raise beyond your
      limit are free, and hate you. With a save against magic you can seize a wild monster of your kind. No sorcery is
      more loathed, so hide it in towns.

  - title: Supplication
    number: 9
    kit: ritual components
    summary: Bargain with otherworldly powers for maps, answers and spells.
    text: |
      Say whom you deal with: demons, saints, dead heroes or something stranger. That colours what they know. Perform
      each ritual at **any rank up to T**.[[r-rituals|]] If you start with this trait, you have T × 100 gp of components, which cannot
      be sold.

      A **lesser ritual** takes 100 gp and one day for each rank, and wins one of these:

      - a **map** to a treasure of that rank, worth 1,000 gp a rank;[[a-maps|]]
      - an **answer**, to a harder question at a higher rank (the referee may roll for [[reactions|its reaction]]);
      - a **spell** of that rank.

      You may skimp, and pay half. Then save against magic to be safe from the power, which is seldom kind, and make a
      reaction roll with Charisma to see how well it serves.

      A **greater ritual** takes 1,000 gp and one week for each rank, and brings the power bodily into the world. Save
      against magic to protect yourself; your companions must see to themselves. A reaction roll decides what it will
      do for you. Sacrifices may help, but nothing is certain, and it leaves only when it pleases.
