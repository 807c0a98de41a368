"""Changes to the author's text, which an editor is asked to make. Nothing here writes a file."""
