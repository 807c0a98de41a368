"""`full-page`, for what is not itself a picture. Text keeps the page's margins; an embedded picture does not."""

from dataclasses import replace

from dicepress.prose.tree import Block, Heading
from dicepress.render.arrange.boxes import Write, needs_box, wrapped
from dicepress.render.context import Context
from dicepress.render.pieces import Piece


def obey(block: Block, context: Context, write: Write) -> list[Piece]:
    pieces = write(block, context)
    if not pieces or pieces[0].is_placed or isinstance(block, Heading) or needs_box(block):
        return pieces
    is_picture = pieces[-1].role == "picture" and not any(piece.level for piece in pieces)
    box = wrapped(pieces, context, "full-page" if is_picture else "own-page")
    return [replace(box, role="full-page", is_placed=is_picture, is_wide=True)]
