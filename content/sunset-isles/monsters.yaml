kind: monster
entries:
  - title: Monstrous Turducken
    ac: 7 [12]
    hd: 3, in each of three pools
    thac0: 17 [+2]
    attacks: 3 beaks (d6 each) and claws (2d6)
    move: 120′ (40′)
    text: It attacks and saves as a monster of 3 Hit Dice, and never checks morale.[[r-turducken|]]

  - title: The Slaverer
    ac: 6 [13]
    hd: 4
    hp: 18
    attacks: Bite (2d4)
    thac0: 16 [+3]
    move: 90′ (30′), crawling or swimming
    save: As a fighter of level 4
    morale: 9
    text: A hound the length of a boat, hairless and blind. It hunts by ear, and a flame holds it back for the first round of a fight.
