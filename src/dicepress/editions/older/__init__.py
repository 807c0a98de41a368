"""Older editions: in a folder, marked in the editor, or in git."""
