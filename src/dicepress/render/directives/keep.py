"""`keep`: a block that no page or column may split."""

from dicepress.prose.tree import Block, Heading
from dicepress.render.arrange.boxes import Write, needs_box, wrapped
from dicepress.render.context import Context
from dicepress.render.pieces import Piece


def obey(block: Block, context: Context, write: Write) -> list[Piece]:
    pieces = write(block, context)
    is_whole = isinstance(block, Heading) or needs_box(block) or block.marks.full_page
    return pieces if not pieces or pieces[0].is_placed or is_whole else [wrapped(pieces, context, "keep")]
