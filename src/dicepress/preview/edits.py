"""Finds what a save changed, and where that is printed."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from markupsafe import escape

from dicepress.diagnostics import SourceFile, Span
from dicepress.manuscript.outline.project import Project
from dicepress.press.paged import PlacedBlock
from dicepress.press.product import Product

Sources: TypeAlias = Mapping[str, SourceFile]


def sources_of(project: Project) -> Sources:
    return {entry.span.file.name: entry.span.file for entry in project.library.entries if entry.id}


def changes(before: Sources, after: Sources) -> list[Span]:
    """In each file that differs, the new text from the first difference to the last."""
    found = []
    only_renamed = {file.text for name, file in before.items() if name not in after}
    for name, file in after.items():
        old, new = before[name].text if name in before else "", file.text
        if old != new and (name in before or new not in only_renamed):
            start = _shared_length(old, new)
            same_ending = _shared_length(old[start:][::-1], new[start:][::-1])
            found.append(Span(file, start, len(new) - same_ending))
    return found


def _shared_length(one: str, other: str) -> int:
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def block_at(blocks: Sequence[PlacedBlock], edit: Span) -> PlacedBlock | None:
    """The innermost block that holds the start of the edit, or else the nearest in its file."""
    in_file = [block for block in blocks if block.span.file.name == edit.file.name]
    if not in_file:
        return None
    # An edit that adds a paragraph starts with the blank line before it.
    offset = edit.end - len(edit.text.lstrip())

    def distance(block: PlacedBlock) -> tuple[bool, int, int]:
        span = block.span
        is_whole_file = span.start == 0 and span.end == len(span.file.text)
        # A title stands for its whole file, but is only what changed if the edit is at the top.
        gap = offset if is_whole_file else max(0, span.start - offset, offset - span.end)
        return gap > 0, gap, span.end - span.start

    nearest = min(in_file, key=distance).span
    # A long paragraph is in several places, and the edit lies as far through them as through its text.
    places = [block for block in in_file if block.span == nearest]
    share = (offset - nearest.start) / max(1, nearest.end - nearest.start)
    depth = share * sum(place.bottom - place.top for place in places)
    for place in places:
        depth -= place.bottom - place.top
        if depth <= 0:
            return place
    return places[-1]


def web_page_at(products: Sequence[Product], file_name: str, line: int) -> dict[str, str] | None:
    """The path of the page that prints a line, and the `data-source` of its block there."""
    traced = re.compile(rf' data-source="{re.escape(escape(file_name))}:(\d+)"'.encode())
    pages = (product for product in products if product.path.endswith(".html"))
    candidates = [(int(start), page.path) for page in pages for start in traced.findall(page.content)]
    if not candidates:
        return None
    start, path = min(candidates, key=lambda found: (found[0] > line, abs(line - found[0])))
    return {"path": path, "source": f"{file_name}:{start}"}
