"""Two manuscripts side by side: an older edition and a newer, or an original and its translation."""
