"""The block structure of Markdown, line by line. `rules.RULES` lists what reads it."""
