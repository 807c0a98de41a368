kind: monster
audience: referee
entries:
  - title: Reliquary Crab
    type: Vain scavenger
    hd: 2
    ac: 17
    move: 20′
    morale: 6
    attacks: Two claws, 1d4 each
    wants: A finer shell
    text: It lives in a silver casket, with the saint's finger still inside. Turned over, it has AC 10.
  - title: Ringer
    type: Dutiful dead
    hd: 3
    ac: 13
    move: 30′
    morale: 12
    attacks: Rope, 1d6, and save or be hauled up
    wants: To be relieved
    text: He has been deaf for a century, so speak with your hands.
  - title: Eel Bride
    type: Thing from the deep
    hd: 5
    ac: 14
    move: Swim 60′
    morale: 9
    attacks: Bite, 1d10, or song
    wants: A full table
    text: Whoever hears her **song** must save or sit down to dine. The bell frees them, and costs her a turn.
