"""Footnotes, numbered by chapter: at the foot of the page where that can be done, or else at the chapter's end."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.prose.tree import Footnote, Paragraph, walk
from dicepress.prose.typography import Typesetter
from dicepress.publication.paper import MM, Size
from dicepress.render.context import Rendering, attribute
from dicepress.render.pieces import EMPTY, Piece

if TYPE_CHECKING:
    from dicepress.render.inlines import InlineWriter

_LARGEST_PICTURE = Size(45 * MM, 30 * MM)


def call(inlines: "InlineWriter", node: Footnote, setter: Typesetter) -> Markup:
    rendering = inlines.rendering
    if not inlines.has_notes:
        return EMPTY
    if not node.blocks:
        cited = (
            number
            for number, note in enumerate(rendering.footnotes, 1)
            if note.label == node.label and note.span.file is node.span.file
        )
        return Markup('<sup class="call">{}</sup>').format(next(cited, f"[{node.label}]"))
    rendering.footnotes.append(node)
    number = len(rendering.footnotes)
    sign = Markup('<sup class="call">{}</sup>')
    if not _sets_at_foot(rendering, node):
        anchor = _anchor(rendering, number)
        return sign.format(Markup('<a href="#{}">{}</a>').format(anchor, number) if anchor else number)
    inlines = inlines.with_pictures_within(_LARGEST_PICTURE)
    text = Markup("<br>").join(inlines.phrase(p.children) for p in node.blocks if isinstance(p, Paragraph))
    note = Markup('<span class="footnote"{}><b>{}</b> {}</span>')
    return sign.format(number) + note.format(rendering.at(node.blocks[0].span), number, text)


def end_notes(inlines: "InlineWriter") -> list[Piece]:
    """A note may cite another, so the list can grow while it is written."""
    rendering, items = inlines.rendering, []
    inlines = inlines.with_pictures_within(_LARGEST_PICTURE)
    for number, note in enumerate(rendering.footnotes, 1):
        if not _sets_at_foot(rendering, note):
            attributes = attribute("id", _anchor(rendering, number)) + rendering.at(note.blocks[0].span)
            item = Markup('<div class="note"{}><b>{}</b> {}</div>')
            items.append(item.format(attributes, number, inlines.tight(note.blocks)))
    return [Piece(Markup('<div class="notes">{}</div>').format(EMPTY.join(items)))] if items else []


def _anchor(rendering: Rendering, number: int) -> str:
    """In a book, the chapter's own anchor keeps its notes apart from those of other chapters."""
    chapter = rendering.chapter
    if not rendering.has_links:
        return ""
    if chapter is None or rendering.links.pages:
        return f"note-{number}"
    home = rendering.links.href(chapter if chapter.title else chapter.entries[0]).lstrip("#")
    return f"note-{number}-{home}"


def _sets_at_foot(rendering: Rendering, note: Footnote) -> bool:
    """Browsers have no page foot, and WeasyPrint can fail on footnotes in columns."""
    geometry = rendering.geometry
    is_simple = all(isinstance(block, Paragraph) for block in note.blocks) and not any(
        isinstance(inner, Footnote) for inner in walk(note.blocks)
    )
    return bool(rendering.assets.is_for_pdf and geometry and geometry.has_footnotes and is_simple)
