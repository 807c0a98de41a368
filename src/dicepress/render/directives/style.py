"""`style`: classes for a project's own style sheet."""

from dicepress.prose.tree import Block
from dicepress.render.arrange.boxes import Write, wrapped
from dicepress.render.context import Context
from dicepress.render.pieces import Piece


def obey(block: Block, context: Context, write: Write) -> list[Piece]:
    pieces = write(block, context)
    return pieces and [wrapped(pieces, context, f"styled {block.marks.style}")]
