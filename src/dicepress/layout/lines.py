"""The lines of text on a page, and the numbers by which a proof and the editor know them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dicepress.press.paged import NumberedLine, PlacedLine

LEAST_PITCH = 6.0
"""Lines that stand side by side share a number if their baselines are closer than this many points."""


class Lane(NamedTuple):
    """A strip of a page whose lines are read from top to bottom: a column, the margin's notes, or all the rest.

    Its lines are as they were laid out. Only a proof and the editor want them moved to where they were bound.
    """

    page: int
    left: float
    right: float
    lines: list[tuple[str, float, float, float, float, float]]
    """As the fields of a `PlacedLine`."""
    column: int = 0
    columns: int = 1
    top: float = 0
    """Of its set of columns."""
    is_margin: bool = False
    shift: tuple[float, float] = (0, 0)
    scale: float = 1

    def placed(self, text: str, *lengths: float) -> PlacedLine:
        x, y = self.shift
        return PlacedLine(
            text, *((at + by) * self.scale for at, by in zip(lengths, (x, y, x, y, y), strict=True))
        )

    @property
    def edges(self) -> tuple[float, float]:
        return (self.left + self.shift[0]) * self.scale, (self.right + self.shift[0]) * self.scale


def numbered(lanes: Sequence[Lane]) -> list[list[NumberedLine]]:
    """For each lane of one page. The count runs down the page, column by column, and then down the margin."""
    levels = [(index, level) for index, lane in enumerate(lanes) for level in _levels(lane)]

    def reading_order(index: int, level: list[PlacedLine]) -> tuple[bool, float, int, float]:
        lane, down = lanes[index], level[0].baseline
        start = (lane.top + lane.shift[1]) * lane.scale if lane.columns > 1 else down
        return lane.is_margin, start, lane.column, down

    found: list[list[NumberedLine]] = [[] for _ in lanes]
    for number, (index, level) in enumerate(sorted(levels, key=lambda pair: reading_order(*pair)), 1):
        across = tuple(sorted(level, key=lambda line: line.left))
        found[index].append(NumberedLine(number, level[0].baseline, across))
    return found


def _levels(lane: Lane) -> list[list[PlacedLine]]:
    """Its lines, with those side by side together. The first of each has the baseline on which the number stands."""
    lines = sorted((lane.placed(*line) for line in lane.lines), key=lambda line: line.baseline)
    levels: list[list[PlacedLine]] = []
    for line in lines:
        if levels and line.baseline - levels[-1][0].baseline < LEAST_PITCH * lane.scale:
            levels[-1].append(line)
        else:
            levels.append([line])
    # A reader takes the nearest number.
    for upper, lower in pairwise(levels):
        while upper[-1].baseline > (upper[0].baseline + lower[0].baseline) / 2:
            lower.append(upper.pop())
    return levels
