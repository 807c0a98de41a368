"""`dicepress serve`: watches a project, and shows its pages in a browser."""
