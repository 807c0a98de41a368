"""`style`: one of the project's boxes, or classes for its own style sheet."""

from dataclasses import replace

from dicepress.prose.tree import Block
from dicepress.publication.shared import BOXES
from dicepress.render.arrange.boxes import Write, wrapped
from dicepress.render.context import Context
from dicepress.render.pieces import Piece
from dicepress.source.names import slug


def obey(block: Block, context: Context, write: Write) -> list[Piece]:
    names, theme = block.marks.style.split(), context.theme
    boxes = [name for name in map(slug, names) if name in context.publication[BOXES]]
    for name in boxes:
        theme = theme.within(name)
    pieces = write(block, replace(context, theme=theme))
    classes = ["styled", *names, *(f"box-{name}" for name in boxes)]
    return pieces and [wrapped(pieces, context, " ".join(classes))]
