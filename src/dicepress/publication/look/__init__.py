"""The settings that change a publication's look without CSS."""
