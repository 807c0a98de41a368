"""`wide`: a block across all the columns."""

from dataclasses import replace

from dicepress.prose.tree import Block
from dicepress.render.arrange.boxes import Write
from dicepress.render.context import Context
from dicepress.render.pieces import Piece


def obey(block: Block, context: Context, write: Write) -> list[Piece]:
    return [replace(piece, is_wide=True) for piece in write(block, context)]
