"""The form for dicepress.yaml, the list of chapters, and the changes that they make to its text."""
