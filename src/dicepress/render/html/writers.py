"""What writes each kind of node. A new kind is a function in a file of its own, and a line here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from dicepress.fences import map as map_figure
from dicepress.prose import tree
from dicepress.prose.typography import Typesetter
from dicepress.render import stat_lines
from dicepress.render.html import blanks, blocks, notes, pictures
from dicepress.render.html import headings as keys
from dicepress.render.html import inlines as spans
from dicepress.render.html import mentions as references
from dicepress.render.pieces import Piece
from dicepress.render.tables import writing as figures

if TYPE_CHECKING:
    from dicepress.render.html.entries import Flow
    from dicepress.render.inlines import InlineWriter

BLOCKS: dict[type[tree.Block], Callable[["Flow", Any], list[Piece]]] = {
    tree.Paragraph: blocks.paragraph,
    tree.Heading: keys.heading,
    tree.ItemList: blocks.item_list,
    tree.Quote: blocks.callout,
    tree.Listing: blocks.listing,
    tree.Rule: blocks.rule,
    tree.Break: blocks.page_break,
    tree.Embed: blocks.embed,
    tree.Grid: figures.grid,
    tree.Figure: pictures.figure,
}

FENCES: dict[str, Callable[["Flow", tree.Listing], list[Piece]]] = {
    "odds": figures.odds_block,
    "map": map_figure.map_block,
}
"""By the language of a fenced block. Any other is printed as code."""

INLINES: dict[type, Callable[["InlineWriter", Any, Typesetter], Markup]] = {
    tree.Styled: spans.styled,
    tree.Code: spans.code,
    tree.Link: spans.link,
    tree.Computed: spans.computed,
    tree.Claim: spans.claim,
    tree.Blank: blanks.blank_html,
    tree.Inset: spans.inset,
    tree.Icon: spans.icon,
    tree.Stats: stat_lines.stat_line,
    tree.Exits: keys.exits,
    tree.Reference: references.reference,
    tree.Footnote: notes.call,
    tree.Image: pictures.inline_image,
}
