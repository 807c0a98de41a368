"""Markdown, as GitHub and Obsidian read it, to a tree whose every node knows its place in the file."""
