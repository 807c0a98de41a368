"""Reports the layout requests that a format has no way to obey."""

from collections.abc import Set

from dicepress.diagnostics import Report
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.outline.project import Project
from dicepress.prose.marks import DIRECTIVES
from dicepress.prose.tree import Block, Break
from dicepress.publication.chapter_settings import LOOK_OF_A_CHAPTER


def check_requests(project: Project, report: Report) -> None:
    """Text that is also in a book may well have been arranged for that, so its requests are not faults elsewhere."""
    books = [outline for outline in project.outlines if outline.publication.format.is_bound]
    in_books = {item for book in books for item in book.in_full}
    for outline in project.outlines:
        if outline.publication.format.lacks:
            with report.about(outline.publication.name):
                _check(outline, in_books, report)


def _check(outline: Outline, in_books: Set[object], report: Report) -> None:
    for block in outline.printed:
        if isinstance(block, Block) and block not in in_books:
            _check_block(block, outline, report)
    for chapter in outline.chapters:
        settings = chapter.listed_settings if chapter.entries[0] in in_books else chapter.settings
        for key, span in settings.spans.items():
            if outline.publication.format.styles_chapters and key in (*LOOK_OF_A_CHAPTER, "accent"):
                continue
            message = (
                f"'{key}' is for a chapter of a booklet, and does nothing in '{outline.publication.name}'"
            )
            report.add("ignored-layout", span, message, "remove it, or set it on the publication")


def _check_block(block: Block, outline: Outline, report: Report) -> None:
    asked = {mark: block.span_of(mark) for mark in block.marks.written}
    if isinstance(block, Break):
        asked[block.kind] = block.span
    publication = outline.publication
    for mark in sorted(name for name in asked if DIRECTIVES[name].needs in publication.format.lacks):
        message = (
            f"'{mark}' cannot be obeyed in '{publication.name}', whose format is {publication.format.name}"
        )
        report.add(
            "ignored-layout", asked[mark], message, "remove the comment; the block is printed where it stands"
        )
