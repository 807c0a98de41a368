# Try: dicepress roll new-adventurer, or dicepress roll "repeat(level_up(steel, 'practise'), 3)"
kind: procedure
entries:
  - title: New Adventurer
    makes: adventurer
    form: {chapter: making-a-character}
    steps:
      name: roll(names)
      strength: 3d6
      dexterity: 3d6
      constitution: 3d6
      intelligence: 3d6
      wisdom: 3d6
      charisma: 3d6
      path: roll(paths_table).entry
      path_name: path.word
      prototype: roll(path.prototypes).entry
      traits: prototype.traits
      talents: traits.at_first
      past: roll(backgrounds)
      background: past.background
      worn: lookup(armour, prototype.armour)
      armour_slots: "['chain armour', '(chain)'] if worn.slots == 2 else ['leather armour'] if worn.slots == 1 else []"
      possessions: "[path.weapon] + armour_slots + path.gear + ['a week of food'] + traits.kit + [past.and_you_have]"
      gold: 3d6 + lookup(armour, path.armour).cost - worn.cost
      level: 1
      hit_dice: 1
      hardiness: lookup(ability_modifiers, constitution).modifier
      extra_hp: hardiness + count(traits, 'bonus HP')
      version: roll(signatures)
      # Defense is worth 1, and so is the shield that comes with it.
      armour_class: worn.ac + 2 * count(traits, 'defense')
      blows: signed(count(traits, 'melee combat') + lookup(ability_modifiers, strength).modifier)
      shots: signed(count(traits, 'missile combat') + lookup(ability_modifiers, dexterity).modifier)
      first_spell: roll(first_spells).entry
      prepared: "[first_spell] if 'spells' in traits else []"
      second_spell: "[reroll(roll(first_spells).entry, [first_spell])] if 'spells' in traits else []"
      also_in_book: second_spell + ([read_magic] if 'scrolls' in traits else [])
      signature: "[version.discoverer, version.signature] if 'spells' in traits else []"
      wand: "[lookup(first_spells, d6 + 4).entry] if 'magical devices' in traits else []"
      scroll: "[roll(first_spells).entry] if 'scrolls' in traits else []"
      formula: "[lookup(first_spells, d4).entry] if 'alchemy' in traits else []"
      thrall: "[lookup(first_thralls, prototype.calling).line] if 'thrall-binding' in traits else []"
      followers: "thrall + (['Spear-carrier: 1 HD, AC 12, +0 to hit, d6'] if 'warband' in traits else [])"
      death: 13 if path.save == 'death' else 15
      wands: 15
      paralysis: 15
      breath: 13 if path.save == 'breath' else 15
      magic: 13 if path.save == 'magic' else 15

  - title: Level Up
    makes: advance
    inputs:
      path: entries('path')
      way: {range: [practise, roll, quest on-path, quest off-path], label: How you learn}
    state:
      level: {start: 1, range: 1..10}
      quests: {start: 0, range: 0..9, label: Off-path ranks}
    require: level < 10
    steps:
      new_level: level + 1
      hit_dice: min(new_level, 6)
      favoured_save: 13 - min(new_level - 1, 6)
      other_saves: 15 - min(new_level - 1, 6)
      rolled: two_traits(path) if way == 'roll' else []
      off_path_ranks: quests + (way == 'quest off-path')
      path_ranks: 3 + 2 * (level - off_path_ranks)
    next: {level: new_level, quests: off_path_ranks}
    form:
      chapter: advancement
      help: For a character who takes Hit Dice first, up to level 10.
      button: Gain a level
      show: [hit_dice, favoured_save, other_saves]
      outcome:
        - "You are now level {new_level}."
        - {when: new_level > 6, say: "You have all your Hit Dice, so take one step toward a better ability score."}
        - {when: new_level > 7, say: "Improve one save of your choice by 1. The saves above leave out such points."}
        - {when: way == 'practise', say: "Raise two path traits that you have. Rank 6 needs a quest."}
        - {when: way == 'roll', say: "Gain a rank in each of these: {rolled}."}
        - {when: way == 'roll' and level > 3, say: "You may re-roll a trait that is at rank 5, and must re-roll one at rank 6."}
        - {when: way == 'quest on-path', say: Gain a rank in each of the two path traits that you quested for.}
        - {when: way == 'quest off-path', say: Gain a rank in the one off-path trait that you quested for.}
      refusal: This form stops at level 10.

  - title: Two Traits
    form: false
    inputs: {path: entries('path')}
    steps:
      first: roll(path.table).entry
      second: reroll(roll(path.table).entry, [first])
      result: "[first, second]"
