"""The cells of a pipe table's lines."""

import re
from itertools import pairwise

from dicepress.prose.lines import SourceLine

_ALIGNS = {(True, True): "center", (True, False): "left", (False, True): "right", (False, False): ""}


def cells_of(line: SourceLine) -> list[SourceLine]:
    """A bar inside `[[id|label]]` belongs to the link, as in Obsidian."""
    row = line.stripped()
    bars = [found.start() for found in re.finditer(r"\\.|\[\[[^\[\]]*\]\]|\|", row.text) if found[0] == "|"]
    edges = [-1, *bars, len(row.text)]
    cells = [row.stripped(left + 1, right) for left, right in pairwise(edges)]
    if bars and bars[0] == 0:
        cells.pop(0)
    if bars and bars[-1] == len(row.text) - 1 and len(cells) > 1:
        cells.pop()
    if "\\|" not in row.text:
        return cells
    return [SourceLine(cell.text.replace("\\|", "|"), cell.span) for cell in cells]


def aligns_of(line: SourceLine) -> list[str]:
    """Each column's alignment, if this is the line of dashes under a header."""
    if "|" not in line.text or line.text.strip(" \t|:-"):
        return []
    cells = [cell.text for cell in cells_of(line)]
    # A blank cell is a slip only under a header; among other blanks and lone dashes it is a row.
    if not all(cells) and not any("---" in cell for cell in cells):
        return []
    if not all(re.fullmatch("(:?-+:?)?", cell) for cell in cells):
        return []
    return [_ALIGNS[cell.startswith(":"), cell.endswith(":")] for cell in cells]
