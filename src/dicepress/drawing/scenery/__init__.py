"""Scenes for covers that have no picture. Each title gets its own, in the colours of its theme."""
