"""Draws a level as an architect would: solid outer walls, thin partitions, and doors with their swing."""

from collections.abc import Iterator
from functools import cached_property

from dicepress.drawing.canvas import arcs, box, heading, line
from dicepress.drawing.plans.floor import centre_of, outline_of
from dicepress.drawing.plans.interior import Interior, Opening
from dicepress.model.maps import plan as signs
from dicepress.model.maps.plan import STEPS, Square, ahead, bounds, patches

_OUTER_WALL, _PARTITION, _DOORWAY = 0.3, 0.11, 0.78


class Building(Interior):
    def draw(self, is_sample: bool = False) -> None:
        canvas, palette, floor = self.canvas, self.palette, self.compartments
        # The floor covers the inner half of the stroke, so that every square stays whole.
        canvas.stroke([outline_of({*floor, *self._masonry})], palette.ink, 2 * _OUTER_WALL, is_sharp=True)
        if self._masonry:
            canvas.fill([outline_of(self._masonry)], self.floor_colour)
            with canvas.within(outline_of(self._masonry)):
                canvas.stroke(self._hatching(self._masonry, 0.25), palette.ink, 0.03)
        with canvas.within(outline_of(floor)):
            self._flooring()
        canvas.fill(self._partitions(), palette.ink)
        self._outer_openings()
        self._doors()
        self._windows()
        self._contents()

    @cached_property
    def _masonry(self) -> set[Square]:
        """What the rooms enclose, unless a door or a window shows it to be a courtyard."""
        floor = self.compartments
        columns, rows = bounds(floor)
        outdoors = {ahead(one.square, one.step) for one in self.openings if one.is_outer}
        outdoors.add((columns.start - 1, rows.start - 1))
        around = (
            (x, y)
            for x in range(columns.start - 1, columns.stop + 1)
            for y in range(rows.start - 1, rows.stop + 1)
        )
        voids = patches(square for square in around if square not in floor)
        return {square for void in voids if void.isdisjoint(outdoors) for square in void}

    def _partitions(self) -> Iterator[str]:
        floor = self.compartments
        gaps = {one.centre: one for one in self.openings if one.sign != signs.SECRET_DOOR}
        fitted = {one.centre for one in self.openings}
        for square, first in sorted(floor.items()):
            for step in STEPS.values():
                there, outward = ahead(square, step), complex(*step)
                centre = centre_of(square) + outward / 2
                is_divided = there in floor and there > square and (floor[there] != first or centre in fitted)
                if not is_divided and there not in self._masonry:
                    continue
                if centre not in gaps:
                    yield box(centre, _PARTITION, 1 + _PARTITION, outward)
                    continue
                for side, reach in zip((-1, 1), self._span(gaps[centre]), strict=True):
                    if reach < 0.5:
                        length, along = 0.5 + _PARTITION / 2 - reach, gaps[centre].outward * 1j * side
                        yield box(centre + along * (reach + length / 2), _PARTITION, length, outward)

    def _span(self, opening: Opening) -> tuple[float, float]:
        """How far the gap reaches to each side of its middle."""
        half = 0.5 - _PARTITION / 2 if opening.sign == signs.PASSAGE else _DOORWAY / 2
        before, after = (0.5 if self.is_beside_its_like(opening, side) else half for side in (-1, 1))
        return before, after

    def _outer_openings(self) -> None:
        cuts, sills = [], []
        for sign in signs.PASSAGE + signs.DOOR + signs.BARS:
            for one, centre, count in self.runs_of(sign):
                if one.is_outer:
                    width = count - (0 if sign == signs.PASSAGE else 1 - _DOORWAY)
                    cuts.append(
                        box(centre + one.outward * _OUTER_WALL / 2, _OUTER_WALL + 0.03, width, one.outward)
                    )
                    edge, across = centre + one.outward * (_OUTER_WALL - 0.015), one.outward * 0.5j * width
                    sills += [line(edge - across, edge + across)] if sign == signs.DOOR else []
                    self.arrow(centre + one.outward * (_OUTER_WALL + 0.1), one.outward)
        self.canvas.fill(cuts, self.floor_colour)
        self.canvas.stroke(sills, self.palette.ink, 0.03, is_sharp=True)

    def _doors(self) -> None:
        leaves, swings = [], []
        for door, centre, count in self.runs_of(signs.DOOR, longest=2):
            inward, along = -door.outward, door.outward * 1j
            half = (count - 1 + _DOORWAY) / 2
            for side in (-1, 1) if count == 2 else (self._hinge_side(door),):
                hinge, width = centre + along * side * (half - 0.03), 2 * half / count - 0.03
                shut = -along * side
                leaves.append(line(hinge, hinge + inward * width))
                # Each eighth of a circle is one curve, whose control lies where its tangents meet.
                turn = heading((inward / shut).imag / 16)
                points = (hinge + shut * turn**n * width * (1.082 if n % 2 else 1) for n in range(5))
                swings.append(arcs(*points))
        self.canvas.stroke(swings, self.palette.ink, 0.028)
        self.canvas.stroke(leaves, self.palette.ink, 0.06, is_sharp=True)

    def _hinge_side(self, door: Opening) -> int:
        """A door opens against the nearer wall."""
        floor, along = self.compartments, (-door.step[1], door.step[0])
        for count in range(1, signs.MAX_SIDE):
            for side in (-1, 1):
                if floor.get(ahead(door.square, along, side * count)) != floor[door.square]:
                    return side
        return 1

    def _swept(self) -> set[Square]:
        return super()._swept() | {door.square for door in self.openings_of(signs.DOOR)}

    def _windows(self) -> None:
        frames, panes = [], []
        for one, centre, count in self.runs_of(signs.WINDOW):
            depth = _OUTER_WALL - 0.035 if one.is_outer else 0.16
            middle = centre + one.outward * _OUTER_WALL / 2 * one.is_outer
            width = count - 1 + _DOORWAY
            frames.append(box(middle, depth, width, one.outward))
            panes.append(line(middle - one.outward * 0.5j * width, middle + one.outward * 0.5j * width))
        self.canvas.fill(frames, self.glass_colour, self.palette.ink, 0.035)
        self.canvas.stroke(panes, self.palette.ink, 0.03)
