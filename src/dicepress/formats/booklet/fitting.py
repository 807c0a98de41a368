"""Sets a part closer, to keep it to its page or spread, or to save a last page that is nearly empty.

Its maps then take what room is left.
"""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dicepress.diagnostics import Report, counted
from dicepress.formats.booklet.parts import Part
from dicepress.formats.map_growth import can_grow, growth_trials
from dicepress.layout.task import Layout, PageUse
from dicepress.publication.paper import MM

CLOSEST = 3
NEARLY_EMPTY = 0.22
"""The share of a page below which a last page is worth trying to save."""
_QUICK_TO_RETRY = 3
_SAVED_AT_MOST = (0.0, 0.14, 0.25)
"""The share of its length that a part could lose at each step but the last."""


class Length(NamedTuple):
    """`filled` is how many points of the last page are used, and `fills` the same for every page."""

    pages: int
    filled: float
    fills: tuple[float, ...]

    @classmethod
    def of(cls, pages: Sequence[PageUse]) -> "Length":
        return cls(len(pages), pages[-1].filled, tuple(page.filled for page in pages))


@dataclass(frozen=True)
class Pagination:
    """`parts` are as they were fitted, and `pages` has those of each that prints anything."""

    parts: list[Part]
    pages: dict[Part, range]
    layout: Layout

    def length_of(self, part: Part) -> Length:
        return Length.of([self.layout.pages[page] for page in self.pages[part]])


Trials = Generator[Part, Length, None]
"""Yields a part, and is sent its length. The last that it yields is the one to print."""


def trials_of(part: Part) -> Trials:
    length = yield part
    if part.is_settled:
        return
    part, length = yield from _fitted(part, length)
    overflows = part.fit and length.pages > part.fit.pages
    if not overflows and any(can_grow(piece.html) for piece in part.pieces):
        # In a spread, a map that leaves a gap may be meant to face it.
        growths = growth_trials(length.fills, part.geometry.depth, may_shrink=not part.fit)
        try:
            part = replace(part, map_growth=next(growths))
            while True:
                part = replace(part, map_growth=growths.send((yield part).fills))
        except StopIteration as done:
            if done.value != part.map_growth:
                yield replace(part, map_growth=done.value)


def _fitted(part: Part, length: Length) -> Generator[Part, Length, tuple[Part, Length]]:
    if part.fit:
        most = part.fit.pages
        excess = 1 - most / max(1.0, length.pages - 1 + length.filled / part.geometry.depth)
        for closeness in range(part.closeness + 1, CLOSEST + 1):
            is_hopeful = closeness == CLOSEST or excess < _SAVED_AT_MOST[closeness]
            if length.pages > most and is_hopeful:
                part = replace(part, closeness=closeness)
                length = yield part
        if length.pages > 1 and most == 2 and part.side != "verso":
            part = replace(part, side="verso")
            length = yield part
    elif _ends_in_a_stub(part, length):
        closer = yield replace(part, closeness=1)
        if closer.pages < length.pages:
            return replace(part, closeness=1), closer
        yield part
    return part, length


def _ends_in_a_stub(part: Part, length: Length) -> bool:
    share = NEARLY_EMPTY * (2 if length.pages <= _QUICK_TO_RETRY else 1)
    has_text = part.role in ("chapter", "contents", "index")
    is_stub = length.pages > 1 and length.filled < part.geometry.depth * share
    return has_text and not part.closeness and is_stub


def check_fit(part: Part, length: Length, book: str, report: Report) -> None:
    if not part.fit or length.pages <= part.fit.pages:
        return
    whole_pages = length.pages - part.fit.pages - 1
    lines = math.ceil(length.filled / part.geometry.depth * part.geometry.lines)
    excess = f"{length.filled / MM:.0f} mm ({counted(lines, 'line')} across the page)"
    if whole_pages:
        excess = f"{counted(whole_pages, 'page')} and {length.filled / MM:.0f} mm"
    room = "spread" if part.fit.pages == 2 else "page"
    message = f"this runs {excess} past its {room} in '{book}', even when it is set closer"
    hint = "cut some text, or make a picture smaller"
    if part.role == "chapter":
        hint += ", or try two columns" if part.geometry.columns == 1 else ""
        hint += ", or allow it two pages with <!-- fit: spread -->" if part.fit.pages == 1 else ""
    report.add("overflow", part.fit.span, message, hint)
