"""Tries each picture's size against its page without writing the page, so that `check` can report it."""

from dicepress.manuscript.blocks import Illustration
from dicepress.manuscript.manuscript import Chapter
from dicepress.publication.paper import Size
from dicepress.render.arrange.placement import Placer
from dicepress.render.context import Context


def check_sizes(chapter: Chapter, context: Context) -> None:
    """The room in a row, a box or an embed is known only as it is written, so those are left to the build."""
    for block in (block for article in chapter.articles for block in article.body):
        if isinstance(block, Illustration) and block.picture.path and not context.publication.omits_art:
            # No refusal depends on the picture's own shape.
            Placer(context, block.marks).frame(Size(1, 1))
