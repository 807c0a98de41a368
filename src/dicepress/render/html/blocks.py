"""The plain kinds of block as HTML."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.prose import tree
from dicepress.prose.tree import Inline, Styled, plain_text
from dicepress.render.context import attribute
from dicepress.render.html.pictures import icon_as_picture
from dicepress.render.pieces import EMPTY, Piece
from dicepress.source.names import slug, title_from

if TYPE_CHECKING:
    from dicepress.render.html.entries import Flow

_NAMED_CALLOUTS = ("note", "example", "warning", "tip", "referee_only")
_LINES_KEPT_WHOLE = 10
_INITIAL = re.compile(r"[\"'“‘«¿¡]?[^\W\d_][\u0300-\u036f]*")


def paragraph(flow: "Flow", block: tree.Paragraph) -> list[Piece]:
    if drawn := icon_as_picture(flow, block):
        return [drawn]
    children, initial = list(block.children), EMPTY
    role = _role_of(children)
    if flow.wants_initial and not flow.depth and role != "lede" and not flow.rendering.embed_depth:
        flow.wants_initial = False
        letter, children = _without_initial(children)
        if letter:
            initial = Markup('<span class="drop-cap">{}</span>').format(flow.inlines.phrase([letter]))
            role = f"{role} opening".strip()
    # The line under a chapter's title stands over both columns.
    is_wide = role == "lede" and flow.follows_heading and flow.level == 1 and not flow.depth
    role += " standfirst" if is_wide else ""
    classes = f' class="{role}"' if role else ""
    html = Markup(f"<p{classes}{flow.attributes(block)}>{initial}{flow.inlines.phrase(children)}</p>\n")
    return [Piece(html, is_wide)]


def _role_of(children: Sequence[Inline]) -> str:
    only = children[0].tag if len(children) == 1 and isinstance(children[0], Styled) else ""
    if only == "em":
        return "lede"
    return "lead-in" if only == "strong" or plain_text(children).endswith(":") else ""


def _without_initial(children: list[Inline]) -> tuple[str, list[Inline]]:
    """The first letter, with any quote mark before it, and the rest."""
    match children:
        case [str() as text, *rest] if found := _INITIAL.match(text):
            return found[0], [text[found.end() :], *rest]
        case [Styled() as first, *rest]:
            letter, inside = _without_initial(list(first.children))
            return letter, [Styled(first.tag, inside), *rest]
    return "", children


def heading(flow: "Flow", block: tree.Heading) -> list[Piece]:
    rendering = flow.rendering
    return [flow.heading(flow.level_of(block), block.children, rendering.claim(block), block.span)]


def item_list(flow: "Flow", block: tree.ItemList) -> list[Piece]:
    attributes, write = flow.attributes(block), flow.inlines.tight if block.tight else flow.html
    start, numbers = block.items[0].number, [item.number for item in block.items]
    # A number that comes twice, as in 1. on every line, asks for counting. Any others are the author's own.
    is_counted = (
        start is None or len(set(numbers)) < len(numbers) or numbers == [*range(start, start + len(numbers))]
    )
    inside = ""
    for item in block.items:
        number = "" if is_counted else attribute("value", str(item.number))
        inside += f"<li{number}{flow.rendering.at(item.span)}>{write(item.blocks)}</li>"
    if start is None:
        return [Piece(Markup(f"<ul{attributes}>{inside}</ul>\n"))]
    numbering = "" if start == 1 else f' start="{start}"'
    return [Piece(Markup(f"<ol{numbering}{attributes}>{inside}</ol>\n"))]


def callout(flow: "Flow", block: tree.Quote) -> list[Piece]:
    rendering, attributes = flow.rendering, flow.attributes(block)
    level, body = flow.level, flow.html(block.blocks)
    flow.level = level
    named = block.kind.replace("referee", "referee_only")
    html = rendering.templates.render(
        "callout.html",
        body=body,
        attributes=attributes,
        is_short=len(plain_text(block.blocks)) < rendering.room.characters * _LINES_KEPT_WHOLE,
        kind=slug(block.kind),
        label=rendering.words[named] if named in _NAMED_CALLOUTS else title_from(block.kind),
        title=flow.inlines.phrase(block.title),
    )
    return [Piece(html)]


def listing(flow: "Flow", block: tree.Listing) -> list[Piece]:
    return [Piece(Markup("<pre{}><code>{}</code></pre>\n").format(flow.attributes(block), block.text))]


def rule(flow: "Flow", block: tree.Rule) -> list[Piece]:
    return [Piece(Markup("<hr{}>\n").format(flow.attributes(block)))]


def page_break(flow: "Flow", block: tree.Break) -> list[Piece]:
    html = Markup('<div class="break {}"></div>').format(block.kind)
    return [Piece(html, is_wide=block.kind != "column", role="break", marks={block.kind: ""})]


def embed(flow: "Flow", block: tree.Embed) -> list[Piece]:
    return flow.embed(block)
