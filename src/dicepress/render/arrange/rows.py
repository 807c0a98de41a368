"""Blocks side by side."""

from collections.abc import Sequence

from markupsafe import Markup

from dicepress.publication.paper import MM
from dicepress.render.pieces import Piece

ROW_GAP = 4 * MM


def row_of(
    cells: Sequence[tuple[float, Markup]], first: Piece, is_wide: bool = False, kind: str = ""
) -> Piece:
    """Each cell is a width and its HTML. The row stands for its `first` piece, in the contents and at page breaks."""
    whole = sum(width for width, _ in cells) + ROW_GAP * (len(cells) - 1)
    gap = Markup('<div class="gap" style="width: {:.2f}%"></div>').format(ROW_GAP / whole * 100)
    cell = Markup('<div class="cell" style="width: {:.2f}%">{}</div>')
    inside = gap.join(cell.format(width / whole * 100, html) for width, html in cells)
    html = Markup('<div class="{}">{}</div>').format(f"row {kind}".strip(), inside)
    return Piece(html, is_wide, level=first.level, role="row", marks=first.marks, span=first.span)
