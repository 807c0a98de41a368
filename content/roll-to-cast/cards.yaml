# Each system in brief, so that a player can cast from its card alone.
kind: casting-card
indexed: false
entries:
  - id: vancian-card
    title: Vancian, with Skills
    image: art/book.svg
    text: |
      Prepare spells as usual. They always work, but you must stand still to cast. A night's rest restores **one**,
      lowest first.

      **Read magic** at will.

      **Detect magic** within 60 feet by spending a turn.

      **Counter a spell** in place of acting, even if the foe acts first. Roll 2d6 + 3 + Wisdom + your level − theirs,
      and reach 10.

      **Upcast.** A spell works as if cast at the lowest level that could learn it, plus two caster levels† for each
      slot level above its own.

  - id: dice-pool-card
    title: The Dice Pool
    image: art/cauldron.svg
    text: |
      Your pool is **2 + level + Intelligence − armour** d6s, and a night's rest refills it. Roll as many as you dare,
      and add those that match no other.

      | Total‡ | The spell |
      |:-:|---|
      | ≤1 | Is lost, with a catastrophe |
      | 2-5 | Is lost |
      | 6-7 | Works next round |
      | 8+ | Works now |

      Matching dice **leave your pool**. Matching **1s**, or falling to 0 HP, is a catastrophe too. Matching **6s** stay: roll them
      again, add them, and take that much damage.

  - id: chainmail-card
    title: The Casting Check
    image: art/sorcerer.svg
    text: |
      Your bonus is level + Intelligence. Roll **2d6 + bonus − stress − armour**, +1 for each HP that you burn first.

      | Total‡ | The spell |
      |:-:|---|
      | ≤1 | Is lost, with a catastrophe |
      | 2-5 | Is lost; a catastrophe too, if stress exceeds bonus |
      | 6-7 | Works next round; +1 stress |
      | 8+ | Works now; +1 stress |

      On **odd doubles**, gain d4 stress and pay burnt HP twice. On **even doubles**, lose d4 stress. Each 4 rolls again
      and adds. A night's rest clears stress. Falling to 0 HP is a catastrophe.

  - id: turn-table-card
    title: The Turning Table
    image: art/skull.svg
    text: |
      Roll **2d6**, and reach your target.‡ It is [7](# "turn_target(1, 1)"), plus 2 for each spell level above the
      first, less 1 for each of your levels above the first. At 2 or less, you need not roll.

      A success or a fumble costs **1 HP for each level of the spell**.† If you reach the target plus 6, the spell is
      free.

      A **natural 2** is a fumble, so roll again. Reach the target (at least 3†), and the spell merely fails. Miss it,
      and there is a mishap.

  - id: first-stress-card
    title: Arcane Stress
    image: art/tower.svg
    text: |
      Prepare nothing. Roll **2d6 − stress**. Add 1 at each of levels 3, 5, 7 and 9. Subtract 1 for a spell of level 3
      or 4, and 2 for a higher one.†

      | Total‡ | The spell |
      |:-:|---|
      | ≤1 | Is a mishap; +1 stress |
      | 2-6 | Fails; +1 stress |
      | 7 | Works next round; +1 stress |
      | 8+ | Works now |

      Stress clears whenever you could otherwise prepare spells.

  - id: retain-card
    title: Save to Retain
    image: art/cage.svg
    text: |
      You have **one slot for each of your levels**, up to six.† A spell fills one for each of its own levels, and can
      be up to half your level, rounded up. As you cast, **save against magic** on a d20.

      | Save | The spell |
      |---|---|
      | Success | Works, and you keep it |
      | Failure | Works, and is gone until you prepare it again |
      | Natural 1 | Fails, with a mishap, and is gone† |

  - title: When It Goes Wrong
    image: art/shelf.svg
    text: |
      Roll once for a mishap or a **catastrophe**.

      ![[mishaps]]

      *On these cards, † follows our ruling and ‡ a table that we rebuilt.*
