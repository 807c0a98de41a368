"""The table of fenced blocks. Each is read and written by the file of its name in `fences/`; any other is code."""

from typing import NamedTuple


class FenceType(NamedTuple):
    """`marked_as` is the kind of block whose directives it takes. A plan `may_hold_secrets` with no marker."""

    help: str
    marked_as: str = "code block"
    may_hold_secrets: bool = False


FENCES = {
    "map": FenceType("A floor plan or a hex map, drawn from text.", "map", may_hold_secrets=True),
    "mermaid": FenceType("A flowchart: a point crawl, factions or clues.", "map", may_hold_secrets=True),
    "text-mapper": FenceType("A hex map written for Obsidian's Text Mapper.", "map", may_hold_secrets=True),
    "odds": FenceType("A table or a chart of exact odds."),
    "statblock": FenceType("A monster written for Obsidian's Fantasy Statblocks."),
}
CODE = FenceType("Printed as it is written.")
