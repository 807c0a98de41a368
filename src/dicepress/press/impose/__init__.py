"""Pages to sheets: folding, cutting and joining."""
