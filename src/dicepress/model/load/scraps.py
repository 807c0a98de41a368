"""Reads only the edited blocks of a page, against the library as it was, which is far quicker than loading again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicepress.diagnostics import Report, Span
from dicepress.model.entry import Entry
from dicepress.model.library import Library, Resolutions
from dicepress.model.load.linking import with_page
from dicepress.model.tables.from_markdown import tables_in
from dicepress.model.tables.grids import tidied
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.blocks.rules import parse_markdown
from dicepress.prose.tree import Block, Exits, Heading, Listing, walk
from dicepress.source.files import Folder


@dataclass(frozen=True)
class Scrap:
    """`blocks` take the place of `page.body[start:stop]`, and `library` knows what they refer to."""

    start: int
    stop: int
    blocks: list[Block]
    library: Library


def scrap_of(page: Entry, edit: Span, library: Library, folder: Folder) -> Scrap | None:
    """`edit` is the changed text of the page's file. None if it may bear on more than its own blocks."""
    old_text, new_text, body = page.span.file.text, edit.file.text, page.body
    growth = len(new_text) - len(old_text)
    if not body or edit.start < body[0].span.start:
        return None
    # Text typed between two blocks may join either, so both are read again.
    start = max(index for index, block in enumerate(body) if block.span.start <= edit.start)
    stop = next(
        (index + 1 for index, block in enumerate(body) if block.span.end >= edit.end - growth), len(body)
    )
    # A heading may hand its layout comments on to the block after it.
    while start and isinstance(body[start - 1], Heading):
        start -= 1
    opening = (
        body[start - 1].span.end if start else page.heading.span.end if page.heading else body[0].span.start
    )
    closing = body[stop - 1].span.end + growth if stop < len(body) else len(new_text)
    # Footnotes and links may be defined further down.
    has_definitions = "[^" in new_text[opening:closing] or "][" in new_text[opening:closing]
    file = replace(edit.file, stated_as=page.span.file.stated_as)
    text = Span(file, opening, len(new_text) if has_definitions else closing)

    report = Report()
    parsed = parse_markdown(text.text, text, report, library.line_breaks)
    blocks = tidied([block for block in parsed if block.span.start < closing], report)
    if report.doubts or _needs_whole_project(blocks):
        return None
    linked, scrap = with_page(library, blocks, page.span, ImageFinder(folder, report), report)
    # A picture that is new to the book may lie in a secret folder.
    if not set(linked.images.values()) <= set(library.images.values()):
        return None
    # A table may take its dice from the headings above it.
    above = [block for block in body[:start] if isinstance(block, Heading)]
    whole = replace(scrap, title=page.title, body=[*above, *blocks])
    whole.scope = page.scope
    tables = {table.block: table for table in tables_in(whole, report) if table.block}
    return None if report.failed else Scrap(start, stop, blocks, linked.including(Resolutions(tables=tables)))


def _needs_whole_project(blocks: Sequence[Block]) -> bool:
    """Maps and their keys are read together, and whether odds are secret depends on every entry."""
    return any(
        isinstance(node, Listing | Exits) or (isinstance(node, Block) and node.marks.key)
        for node in walk(blocks)
    )
