"""A PDF or a picture which knows where its sources fell."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from dicepress.diagnostics import Span
from dicepress.press.product import Product


class PlacedBlock(NamedTuple):
    """As much of a block as is in one column of a page. Pages count from 0, and points from the trim's top left."""

    span: Span
    page: int
    left: float
    top: float
    right: float
    bottom: float
    is_echo: bool = False
    """It only repeats what is printed elsewhere, as a line of the contents does."""


class PlacedLine(NamedTuple):
    """A line of a paragraph or of a cell, in the same points."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float


class NumberedLine(NamedTuple):
    """What a reader of a proof calls one line: all that is level in one column, from left to right."""

    number: int
    baseline: float
    parts: tuple[PlacedLine, ...]


@dataclass(frozen=True, kw_only=True)
class PagedProduct(Product):
    """`untrimmed` makes the same PDF with its bleed, if that has been cut off."""

    blocks: tuple[PlacedBlock, ...] = field(repr=False, compare=False)
    untrimmed: Callable[[], bytes] | None = field(default=None, repr=False, compare=False)
    lines_on: Callable[[int], list[NumberedLine]] | None = field(default=None, repr=False, compare=False)
    """Those of a page, in order, if the pages are in reading order."""
    anchors: Mapping[str, tuple[int, float]] = field(default_factory=dict, repr=False, compare=False)
    """The page of each id, and how many points down it is."""

    def page_of(self, place: Span, anchor: str) -> int:
        """Of a place that may be printed more than once, the page from an anchor's on."""
        first = self.anchors.get(anchor, (0, 0))[0]
        blocks = [
            one for one in self.blocks if one.page >= first and not one.is_echo and one.span.overlaps(place)
        ]
        holding = [one for one in blocks if one.span.encloses(place)] or blocks
        nearest = min(holding, key=lambda one: (one.span.end - one.span.start, one.page), default=None)
        return nearest.page if nearest else first
