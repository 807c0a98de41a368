"""A PDF or a picture which knows where its sources fell."""

from collections.abc import Callable, Mapping, Sequence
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
        return block_at(blocks, place.start)[0].page if blocks else first


def block_at(blocks: Sequence[PlacedBlock], offset: int) -> tuple[PlacedBlock, float]:
    """The innermost block that holds the offset, or else the nearest; and about how far down its page that is."""

    def distance(block: PlacedBlock) -> tuple[bool, int, int]:
        span = block.span
        is_whole_file = span.start == 0 and span.end == len(span.file.text)
        # A title stands for its whole file, but is only what is meant at the top.
        gap = offset if is_whole_file else max(0, span.start - offset, offset - span.end)
        return gap > 0, gap, span.end - span.start

    nearest, copies = min(blocks, key=distance).span, dict[tuple[float, float, float], PlacedBlock]()
    # A copy of a card or a form has the block in the same place as the first.
    for block in blocks:
        if (block.span.start, block.span.end) == (nearest.start, nearest.end):
            copies.setdefault((block.left, block.top, block.bottom), block)
    # A long paragraph is in several places, and the offset lies as far through them as through its text.
    places = list(copies.values())
    share = max(0, offset - nearest.start) / max(1, nearest.end - nearest.start)
    depth = share * sum(place.bottom - place.top for place in places)
    for place in places:
        if depth <= place.bottom - place.top:
            return place, place.top + depth
        depth -= place.bottom - place.top
    return places[-1], places[-1].bottom
