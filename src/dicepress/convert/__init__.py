"""Other tools' files, read into sources."""
