"""Sets a part closer, to keep it to its page or spread, or to save a last page that is nearly empty.

Its maps then take what room is left.
"""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dicepress.diagnostics import Report, Span, counted
from dicepress.formats.booklet.parts import Closeness, Goal, Part
from dicepress.formats.map_growth import can_grow, growth_trials
from dicepress.layout.task import Layout, PageUse
from dicepress.publication.paper import MM
from dicepress.render.arrange.placement import can_shrink

NEARLY_EMPTY = 0.22
"""The share of a page below which a last page is worth trying to save."""
_QUICK_TO_RETRY = 3
_SAVED_AT_MOST = {
    Closeness.FEWEST_LINES: 0.04,
    Closeness.SNUG: 0.1,
    Closeness.SHRUNK: 0.15,
    Closeness.OFF_GRID: 0.08,
    Closeness.TIGHT: 0.14,
    Closeness.TIGHTEST: 0.14,
}
"""The share of its length that a part could lose at each step. Each trial is a layout, so none is made in vain."""
_WIDOW = 3
"""In ems: the two lines that go over for want of room for one, which are a large share of a small page."""
_SMALLER_TYPE = 0.95
_CLOSEST_LEADING = 1.14
"""These two are as in closer.css."""


class Length(NamedTuple):
    """`fills` is how far down each page is used, in points, and `needs` how much of that its contents need."""

    fills: tuple[float, ...]
    needs: tuple[float, ...]

    @classmethod
    def of(cls, pages: Sequence[PageUse]) -> "Length":
        return cls(tuple(page.filled for page in pages), tuple(page.needed for page in pages))

    @property
    def pages(self) -> int:
        return len(self.fills)

    def share_to_lose(self, pages: int, depth: float) -> float:
        """At the least, since closer setting may also close the gaps at the feet of pages."""
        return 1 - pages * depth / max(1.0, sum(self.needs))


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
        growths = growth_trials(length.fills, part.geometry.depth, part.map_growth, may_shrink=not part.fit)
        try:
            part = replace(part, map_growth=next(growths))
            while True:
                part = replace(part, map_growth=growths.send((yield part).fills))
        except StopIteration as done:
            if done.value != part.map_growth:
                yield replace(part, map_growth=done.value)


def _fitted(part: Part, length: Length) -> Generator[Part, Length, tuple[Part, Length]]:
    if part.fit:
        part, length = yield from _closer(part, length, Goal(part.fit.pages, Closeness.TIGHTEST))
    if goal := part.goal or _without_stub(part, length):
        closer, shorter = yield from _closer(part, length, goal)
        if shorter.pages <= goal.pages:
            part, length = closer, shorter
        elif closer is not part:
            yield part
    if part.fit and part.fit.pages == 2 and length.pages > 1 and part.side != "verso":
        part = replace(part, side="verso")
        length = yield part
    return part, length


def _closer(part: Part, length: Length, goal: Goal) -> Generator[Part, Length, tuple[Part, Length]]:
    """At the first step that reaches the goal, or else at the last that was worth a trial."""
    has_maps = any(can_grow(piece.html) for piece in part.pieces)
    has_pictures = has_maps or any(can_shrink(piece.html) for piece in part.pieces)
    within_reach = 0.0
    for step, saving in _SAVED_AT_MOST.items():
        if length.pages <= goal.pages or step > goal.closest:
            break
        if step <= part.closeness or (step == Closeness.SHRUNK and not has_pictures):
            continue
        within_reach += saving
        # A broken promise is reported with what is left over at the very last step.
        is_last_resort = part.fit and step == goal.closest
        left_over = sum(length.needs[goal.pages :])
        is_hopeful = length.share_to_lose(goal.pages, part.geometry.depth) < within_reach
        if is_last_resort or is_hopeful or left_over < _WIDOW * part.geometry.type_size:
            growth = -1 if has_maps and step >= Closeness.SHRUNK else 0
            # A whole table may have gone over for want of a line.
            excess = min(left_over, saving * goal.pages * part.geometry.depth)
            part = replace(part, closeness=step, map_growth=growth, excess=excess)
            length, within_reach = (yield part), 0.0
    return part, length


def can_lose_pages(part: Part, length: Length) -> bool:
    return part.role in ("chapter", "contents", "index") and length.pages > 1


def _without_stub(part: Part, length: Length) -> Goal | None:
    """A nearly empty page is not worth leaving the book's grid for."""
    share = NEARLY_EMPTY * (2 if length.pages <= _QUICK_TO_RETRY else 1)
    is_stub = can_lose_pages(part, length) and length.fills[-1] < part.geometry.depth * share
    return Goal(length.pages - 1, Closeness.SHRUNK) if is_stub and not part.fit else None


def check_fit(part: Part, length: Length, book: str, report: Report) -> None:
    if not part.fit:
        return
    room = "spread" if part.fit.pages == 2 else "page"
    others = ", or make a picture smaller"
    if part.role == "chapter":
        others += ", or try two columns" if part.geometry.columns == 1 else ""
        others += ", or allow it two pages with <!-- fit: spread -->" if part.fit.pages == 1 else ""
    if length.pages <= part.fit.pages:
        check_type_size(part, part.fit.span, f"to keep to its {room} in '{book}', this", others, report)
        return
    excess = in_lines(length.needs[-1], part)
    if whole_pages := length.pages - part.fit.pages - 1:
        excess = f"{counted(whole_pages, 'page')} and {length.needs[-1] / MM:.0f} mm"
    message = f"this runs {excess} past its {room} in '{book}', even when it is set closer"
    report.add("overflow", part.fit.span, message, f"cut some text{others}")


def check_type_size(part: Part, span: Span, subject: str, other_remedies: str, report: Report) -> None:
    if part.closeness == Closeness.TIGHTEST:
        usual = part.geometry.type_size
        message = f"{subject} is set in {round(usual * _SMALLER_TYPE, 1):g} pt type instead of {usual:g} pt"
        report.add("smaller-type", span, message, f"cut about {in_lines(part.excess, part)}{other_remedies}")


def in_lines(depth: float, part: Part) -> str:
    """The lines are of the closest setting, so that to cut as many is enough."""
    lines = math.ceil(depth / (part.geometry.type_size * _SMALLER_TYPE * _CLOSEST_LEADING))
    return f"{depth / MM:.0f} mm ({counted(lines, 'line')} across the page)"
