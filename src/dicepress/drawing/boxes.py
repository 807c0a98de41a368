"""Rectangles on a map, by which its labels and badges keep clear of one another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product

from dicepress.drawing.canvas import Point, heading

_CELL = 2
_TOUCHING = 1e-6
_RINGS_FOR_SIGNS = 5
_RINGS = 40
"""A badge moves by steps of a fifth of its height. It goes only so far to spare a sign, lest it leave its room."""


@dataclass(frozen=True)
class Box:
    centre: Point
    size: Point
    turn: complex = 1

    @property
    def corner(self) -> Point:
        """The top left, of one that is not turned."""
        return self.centre - self.size / 2

    def deepened(self, above: float, below: float) -> "Box":
        return Box(self.centre + (below - above) / 2 * 1j, self.size + (above + below) * 1j)

    def overlaps(self, other: "Box") -> bool:
        """They are apart if their shadows are, along some side of either."""
        return all(
            abs(((other.centre - self.centre) / axis).real)
            < self._reach(axis) + other._reach(axis) - _TOUCHING
            for axis in (self.turn, self.turn * 1j, other.turn, other.turn * 1j)
        )

    def moved_into(self, bounds: "Box") -> "Box":
        offset = self.centre - bounds.centre
        across, down = (max(0, bounds._reach(axis) - self._reach(axis)) for axis in (1, 1j))
        within = complex(min(max(offset.real, -across), across), min(max(offset.imag, -down), down))
        return self if within == offset else replace(self, centre=bounds.centre + within)

    def is_within(self, bounds: "Box") -> bool:
        offset = self.centre - bounds.centre
        return all(
            abs((offset / axis).real) + self._reach(axis) <= bounds._reach(axis) + _TOUCHING
            for axis in (1, 1j)
        )

    def _reach(self, axis: complex) -> float:
        slant = self.turn / axis
        return (abs(slant.real) * self.size.real + abs(slant.imag) * self.size.imag) / 2

    def cells(self) -> Iterator[tuple[int, int]]:
        sides = ((self.centre.real, self._reach(1)), (self.centre.imag, self._reach(1j)))
        columns, rows = (
            range(math.floor((at - reach) / _CELL), math.floor((at + reach) / _CELL) + 1)
            for at, reach in sides
        )
        return product(columns, rows)


class Crowd:
    """Boxes, filed by where they lie, since a map may have thousands."""

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._cells: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for cell in box.cells():
            self._cells[cell].append(box)

    def under(self, box: Box) -> set[Box]:
        return {other for cell in box.cells() for other in self._cells.get(cell, ()) if box.overlaps(other)}


def parted(badges: Mapping[str, Box], signs: Iterable[Box], bounds: Box) -> dict[str, Box]:
    """Each badge as near to its spot as it can be, within the bounds, and clear of the signs and the others."""
    drawn, taken, placed = Crowd(signs), Crowd(), {}
    for place, wanted in badges.items():
        near = (box for box in _around(wanted, bounds, _RINGS_FOR_SIGNS) if not drawn.under(box))
        choices = (box for boxes in (near, _around(wanted, bounds, _RINGS)) for box in boxes)
        placed[place] = next((box for box in choices if not taken.under(box)), wanted)
        taken.add(placed[place])
    return placed


def _around(box: Box, bounds: Box, rings: int) -> Iterator[Box]:
    yield box.moved_into(bounds)
    for ring, step in product(range(1, rings + 1), (0, 4, 2, 6, 1, 3, 5, 7)):
        centre = box.centre + heading(step / 8) * ring * box.size.imag / 5
        yield replace(box, centre=centre).moved_into(bounds)
