"""A heading, with its key, its sign and its mini-map."""

from dataclasses import replace

from markupsafe import Markup

from dicepress.manuscript.blocks import Title, place_anchor
from dicepress.manuscript.phrases import Note
from dicepress.model.maps.hexes import coordinate_of
from dicepress.prose.tree import Icon, Tally, walk
from dicepress.publication.paper import MM, Size
from dicepress.render.context import Context
from dicepress.render.html.maps.drawn import has_areas, mini_map
from dicepress.render.pieces import EMPTY, Piece

_SIGN = Size(30 * MM, 10 * MM)


def heading(title: Title, context: Context) -> list[Piece]:
    at = context.at(title.span) if title.is_written else context.from_setting("contents")
    # A picture beside words is a sign, but one that is the whole title is a logo.
    has_words = any(isinstance(node, str) and node.strip() for node in title.children)
    text = (context.with_pictures_within(_SIGN) if has_words else context).phrase(title.children)
    is_plain = not any(isinstance(node, Note | Icon | Tally) for node in walk(title.children))
    sign = EMPTY
    if title.sign and context.icons.has(title.sign.name):
        sign = context.html.span("sign", context.icons.draw(title.sign.name, title.sign.span))
    html = context.templates.render(
        "heading.html",
        level=min(title.level, 6),
        title=_key(title, context) + sign + text,
        words=_stripped(_key(title, context) + text, context) if is_plain else words_of(title, context),
        anchor=context.anchor(title.id),
        at=at,
        tags=title.tags,
    )
    role = "title" if title.level == 1 else "heading"
    head = Piece(html, is_wide=title.level == 1, leads_on=True, level=title.level, role=role)
    return [head, Piece(mini_map(title.mini_map, context), leads_on=True)] if title.mini_map else [head]


def words_of(title: Title, context: Context) -> str:
    """For the contents and the bookmarks."""
    wordy = [node for node in title.children if not isinstance(node, Icon | Tally)]
    return _stripped(_key(title, context) + replace(context, has_notes=False).phrase(wordy), context)


def _stripped(html: Markup, context: Context) -> str:
    """`striptags` makes every space an ordinary one, but spares an entity."""
    spaces = "" if context.language.is_english else "\u00a0\u202f"
    return Markup(html.translate({ord(space): f"&#{ord(space)};" for space in spaces})).striptags()


def _key(title: Title, context: Context) -> Markup:
    if not title.key:
        return EMPTY
    href = title.map_href if context.has_links else ""
    href = place_anchor(href, title.key) if href and has_areas(context) else href
    return context.html.key(title.key, not coordinate_of(title.key), href, context.words["show_on_map"])
