"""Blocks side by side."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from dicepress.manuscript.blocks import Abreast
from dicepress.prose.tree import Quote
from dicepress.publication.paper import MM
from dicepress.render.arrange.arranging import obeyed
from dicepress.render.arrange.boxes import NARROWEST_BOX, share_of_page
from dicepress.render.arrange.placement import SCREEN_MEASURE
from dicepress.render.context import Context
from dicepress.render.pieces import Piece, joined

ROW_GAP = 4 * MM
_TALLEST_WHOLE_ROW = 0.85
"""A taller one starts where it stands and runs on, or it would leave a title alone on the page before."""


def abreast(row: Abreast, context: Context) -> list[Piece]:
    geometry, gaps = context.geometry, ROW_GAP * (len(row.cells) - 1)
    width, is_wide = SCREEN_MEASURE, row.is_wide
    if geometry:
        is_wide = is_wide or (geometry.column_width - gaps) * min(row.shares) < NARROWEST_BOX
        width = geometry.measure if is_wide else geometry.column_width
    cells, firsts, is_tall = [], [], False
    for share, blocks in zip(row.shares, row.cells, strict=True):
        inner = context.narrowed((width - gaps) * share)
        pieces = [piece for block in blocks for piece in obeyed(block, inner)]
        cells.append(((width - gaps) * share, joined(pieces)))
        firsts += pieces[:1]
        if (box := inner.geometry) and box.flows:
            is_tall |= sum(share_of_page(block, box) for block in blocks) > _TALLEST_WHOLE_ROW
    # Boxes are stretched to one height, which costs more to lay out than text does.
    are_boxes = all(len(blocks) == 1 and isinstance(blocks[0], Quote) for blocks in row.cells)
    kind = "tall" if is_tall else "boxes" if are_boxes else ""
    return [replace(row_of(cells, firsts[0], context, kind), is_wide=is_wide)] if firsts else []


def row_of(cells: Sequence[tuple[float, Markup]], first: Piece, context: Context, kind: str = "") -> Piece:
    """Each cell is a width and its HTML. The row stands for its `first` piece, in the contents and at page breaks."""
    whole = sum(width for width, _ in cells) + ROW_GAP * (len(cells) - 1)
    html = context.html.row(
        kind, [(width / whole * 100, html) for width, html in cells], ROW_GAP / whole * 100
    )
    return Piece(html, level=first.level, role="row", marks=first.marks, span=first.span)
