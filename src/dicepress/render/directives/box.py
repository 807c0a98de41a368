"""`left`, `right` and `width`: text or a table in a narrower box, which may float."""

from dataclasses import replace

from dicepress.prose.tree import Block
from dicepress.render.arrange.boxes import NARROWEST_BOX, Write, needs_box, share_of_page, wrapped
from dicepress.render.arrange.placement import Placer
from dicepress.render.context import Context
from dicepress.render.pieces import Piece

_WIDEST_TABLE_BESIDE_TEXT = 0.6
_TALLEST_FLOAT = 0.9
"""Of the page's lines."""


def obey(block: Block, context: Context, write: Write) -> list[Piece]:
    if not needs_box(block):
        return write(block, context)
    placer, geometry = Placer(replace(context, is_nested=False), block.marks), context.geometry
    side, width = placer.position, placer.box_width()
    if side and geometry and share_of_page(block, geometry.narrowed(width)) > _TALLEST_FLOAT:
        hint = "make it wider or shorter, or use <!-- row: 1 1 -->"
        placer.refuse(side, "this is too tall to stand beside the text", hint)
        return write(block, context)
    if not (pieces := write(block, context.narrowed(width))):
        return []
    table = pieces[-1].slim
    if table and geometry and side and not placer.width:
        needed = table.characters * geometry.character_width
        if needed <= placer.room * _WIDEST_TABLE_BESIDE_TEXT:
            width = max(needed, NARROWEST_BOX)
            pieces[-1] = replace(pieces[-1], html=table.html())
    classes = ("sized" if placer.width else "", side, "keep" if block.marks.keep else "")
    box = wrapped(pieces, context, " ".join(filter(None, classes)), f"width: {placer.css_width(width)}")
    return [replace(box, is_wide=placer.is_wide, leads_on=False, floats=placer.floating(width))]
