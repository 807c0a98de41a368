"""A run of blocks as pieces: each written, made to obey its directives, and kept clear of the floats before it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module

from markupsafe import Markup

from dicepress.manuscript.blocks import Fenced, Illustration
from dicepress.prose.marks import DIRECTIVES
from dicepress.prose.tree import Block, Break, Listing, Paragraph, Quote
from dicepress.render.arrange.boxes import Write, wrapped
from dicepress.render.arrange.margin_notes import is_margin_note, margin_note, with_notes_beside
from dicepress.render.context import Context
from dicepress.render.pieces import Piece, joined

_MOST_ABREAST = 0.64
"""Of the column, for two floats with text between them."""


def arranged(blocks: Sequence[Block], context: Context) -> list[Piece]:
    pieces: list[Piece] = []
    for block in blocks:
        before = pieces[-1] if pieces else None
        if before and _would_leave_a_blank_page(block, before, context):
            continue
        if context.is_nested and block.marks.wide:
            _refuse_wide(block, context)
        if is_margin_note(block):
            pieces += margin_note(block, context, before, obeyed)
            continue
        written = obeyed(block, context)
        if written and before and before.floats and _is_plain_box(block):
            # A box keeps clear of the float, where its border would run on underneath.
            margin = f"margin-{before.floats.side}: calc({before.floats.width} + 0.9rem)"
            written = [wrapped(written, context, "beside", margin)]
        pieces += [wrapped(written, context, "apart")] if _crowds_the_text(written, pieces) else written
        if written and not written[-1].is_afloat:
            level = written[-1].level if written[-1].leads_on else 0
            context = context if level == context.under_heading else replace(context, under_heading=level)
    return with_notes_beside(pieces, context)


def nested(blocks: Sequence[Block], context: Context) -> Markup:
    """Blocks inside something else, where nothing can span the columns."""
    geometry = context.geometry
    geometry = geometry.narrowed(geometry.column_width) if geometry and geometry.columns > 1 else geometry
    return joined(arranged(blocks, replace(context, geometry=geometry, is_nested=True, picture_limit=None)))


def tight(blocks: Sequence[Block], context: Context) -> Markup:
    """Blocks in a cell or a list item, where a first paragraph needs no box of its own."""
    match blocks:
        case [Paragraph(id="") as only]:
            return context.phrase(only.children)
        case [Illustration(id="") as only] if context.picture_limit and not (only.marks or only.caption):
            return context.phrase([only.picture])
        case [Paragraph(id="") as first, *rest] if not any(isinstance(block, Paragraph) for block in rest):
            return context.phrase(first.children) + nested(rest, context)
    return nested(blocks, context)


def obeyed(block: Block, context: Context) -> list[Piece]:
    if not block.marks:
        return _written(block, context)
    write: Write = _written
    files = (directive.obeyed_by for name, directive in DIRECTIVES.items() if name in block.marks.written)
    for file in dict.fromkeys(filter(None, files)):
        write = partial(import_module(f"dicepress.render.directives.{file}").obey, write=write)
    return write(block, context)


def _written(block: Block, context: Context) -> list[Piece]:
    pieces = context.writers.blocks[type(block)](block, context)
    if pieces:
        pieces[0] = replace(pieces[0], marks=block.marks | pieces[0].marks, span=block.span)
    return pieces


def _is_plain_box(block: Block) -> bool:
    return isinstance(block, Quote | Listing | Fenced) and not block.marks


def _would_leave_a_blank_page(block: Block, before: Piece, context: Context) -> bool:
    is_page_break = isinstance(block, Break) and block.kind == "page"
    return is_page_break and before.ends_page and context.has_pages and not context.is_nested


def _refuse_wide(block: Block, context: Context) -> None:
    if context.has_pages and context.geometry and context.geometry.whole.columns > 1:
        message = "nothing inside a box or a list can run across the columns"
        hint = "move it out, or put <!-- wide --> before the block that holds it"
        context.report.add("ignored-layout", block.span_of("wide"), message, hint)


def _crowds_the_text(pieces: list[Piece], earlier: list[Piece]) -> bool:
    """Whether a float would leave only a sliver of text between itself and one on the other side."""
    if not pieces or not (floats := pieces[0].floats):
        return False
    facing = (one.floats for one in reversed(earlier) if one.floats and one.floats.side != floats.side)
    other = next(facing, None)
    return bool(other and other.share + floats.share > _MOST_ABREAST)
