kind: term
entries:
  - title: Diegetic
    text: >-
      Inside the world of the game, where a character could know of it. A teacher, a map and a rumour are diegetic.
  - title: Extradiegetic
    text: Outside that world, and for the players alone to weigh, like the music in a film.
  - title: Trait
    text: >-
      Something that a character can get better at. **Learned** traits belong to the paths, and are what this book
      means by the bare word.
  - title: Inherent trait
    retired: [intrinsic]
    text: One that everybody has, such as Hit Dice.
  - title: Rank
    retired: [trait level, spell level]
    text: >-
      The measure of a trait, from 0 to 6. Spells have ranks too; only characters have levels.
  - title: T
    text: Your rank in the trait that you are reading. At rank 3, "+T to hit" is +3.
  - title: Path
    text: A family of traits that suits one broad way of facing danger. You follow one.
  - title: Path trait
    text: A learned trait on your own path.
  - title: Off-path trait
    retired: [non-path]
    text: A learned trait on either of the other paths. It comes slowly, and stops at rank 5.
  - title: Prototype
    text: A ready-made set of starting traits, for a narrow archetype such as the knight.
  - title: Save
    text: >-
      A saving throw: roll d20, add any bonus, and reach your number. Your **best save** is the lowest of your five
      numbers, and your **worst save** the highest.
  - title: Floating bonus
    text: One that you may keep, or lend to companions close by.
  - title: Round, turn
    text: A round is one exchange in a fight. A turn is ten minutes of exploring.
