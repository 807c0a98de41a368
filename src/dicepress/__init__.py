"""dicepress: write a game once, get checked booklets and a rules site."""
