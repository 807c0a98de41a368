"""`dicepress app`: a start page in the browser, from which projects are made and opened with no terminal."""
