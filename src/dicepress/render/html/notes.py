"""Footnotes: at the foot of the page where that can be done, or else at the chapter's end."""

from collections.abc import Sequence

from markupsafe import Markup

from dicepress.manuscript.phrases import Note
from dicepress.prose.tree import Paragraph, walk
from dicepress.prose.typography import Typesetter
from dicepress.publication.paper import MM, Size
from dicepress.render.arrange.arranging import tight
from dicepress.render.context import Context, attribute
from dicepress.render.pieces import EMPTY, Piece

_LARGEST_PICTURE = Size(45 * MM, 30 * MM)


def call(note: Note, context: Context, setter: Typesetter) -> Markup:
    if not context.has_notes:
        return EMPTY
    if not note.blocks or not _sets_at_foot(note, context):
        return context.html.note_call(note.number, note.anchor if context.has_links and note.blocks else "")
    inner = context.with_pictures_within(_LARGEST_PICTURE)
    paragraphs = [inner.phrase(block.children) for block in note.blocks if isinstance(block, Paragraph)]
    text = context.html.footnote(note.number, paragraphs, context.at(note.blocks[0].span))
    return context.html.note_call(note.number) + text


def end_notes(notes: Sequence[Note], context: Context) -> list[Piece]:
    context, items = context.with_pictures_within(_LARGEST_PICTURE), []
    for note in notes:
        if not _sets_at_foot(note, context):
            anchor = attribute("id", note.anchor if context.has_links else "")
            attributes = anchor + context.at(note.blocks[0].span)
            items.append(context.html.end_note(note.number, tight(note.blocks, context), attributes))
    return [Piece(context.html.div("notes", EMPTY.join(items)))] if items else []


def _sets_at_foot(note: Note, context: Context) -> bool:
    """Browsers have no page foot, and WeasyPrint can fail on footnotes in columns."""
    is_text = all(isinstance(block, Paragraph) for block in note.blocks)
    is_simple = is_text and not any(isinstance(inner, Note) for inner in walk(note.blocks))
    has_foot = context.assets.is_for_pdf and context.geometry and context.geometry.has_footnotes
    return bool(has_foot and is_simple)
