"""Completions and hovers. They read the text as it stands, but take names from the last analysis."""
