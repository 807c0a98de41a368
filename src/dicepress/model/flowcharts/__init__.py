"""Flowcharts, as Mermaid writes them: point crawls, factions and webs of clues."""
