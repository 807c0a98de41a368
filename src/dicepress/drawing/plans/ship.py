"""Draws a level as a deck plan: a hull, bulkheads with their corners cut, sliding hatches and airlocks."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from dicepress.drawing.canvas import Point, box, line, polygon
from dicepress.drawing.plans.floor import rings_of
from dicepress.drawing.plans.hull import bends_of, depth_of, hull_lines, threes, unit, widened
from dicepress.drawing.plans.interior import Interior, Opening
from dicepress.model.maps import plan as signs
from dicepress.model.maps.plan import Square

_HULL, _PLATING, _BULKHEAD, _CHAMFER, _HATCH = 0.68, 0.13, 0.16, 0.3, 0.7


class Ship(Interior):
    def draw(self, is_sample: bool = False) -> None:
        canvas, palette = self.canvas, self.palette
        if not is_sample:
            self._draw_hull()
        outlines = [self._chamfered(squares) for squares in self.parts()]
        # It shows between the cut corners, as the frames where bulkheads meet.
        canvas.fill([self._chamfered(self.compartments)], palette.ink)
        with canvas.within("".join(outlines)):
            self._flooring()
        secret_doors = (one.cut(1, 0, 0) for one in self.openings_of(signs.SECRET_DOOR))
        canvas.stroke([*outlines, *secret_doors], palette.ink, _BULKHEAD, is_sharp=True)
        self._gaps()
        self._windows()
        self._hatches()
        self._contents()

    @cached_property
    def _lines(self) -> list[list[Point]]:
        return hull_lines(self.compartments)

    @cached_property
    def _skin(self) -> list[list[Point]]:
        return [widened(ring, _HULL) for ring in self._lines]

    def _draw_hull(self) -> None:
        canvas, palette = self.canvas, self.palette
        skin = [polygon(*ring) for ring in self._skin]
        lining = [polygon(*widened(ring, _HULL - 0.2)) for ring in self._lines]
        canvas.fill(skin, self.floor_colour)
        canvas.fill(lining, palette.wash("map-shade", 26))
        with canvas.within("".join(lining)):
            canvas.stroke(self._hatching(set(self.compartments), 0.25), palette.wash("ink", 55), 0.025)
        canvas.stroke(lining, palette.ink, 0.035, is_sharp=True)
        canvas.stroke(skin, palette.ink, _PLATING, is_sharp=True)

    @cached_property
    def _square_corners(self) -> set[Point]:
        """The corners that must stay square, to leave room for an opening, stairs or a lift."""
        shown = (one for one in self.openings if one.sign != signs.SECRET_DOOR)
        jambs = {one.centre + one.outward * side for one in shown for side in (0.5j, -0.5j)}
        climbs = self.plan.squares_of(signs.CLIMBS)
        return jambs | {complex(*square) + corner for square in climbs for corner in (0, 1, 1j, 1 + 1j)}

    def _chamfered(self, squares: Iterable[Square]) -> str:
        def cut(ring: list[Point]) -> Iterator[Point]:
            for before, here, after in threes(bends_of(ring)):
                if ((after - here) / (here - before)).imag < 0 or here in self._square_corners:
                    yield here
                else:
                    yield from (here + unit(end - here) * _CHAMFER for end in (before, after))

        return "".join(polygon(*cut(ring)) for ring in rings_of(squares))

    def _depth(self, opening: Opening, centre: Point, width: float) -> float:
        """Of the hull beyond an opening, at its thickest."""
        sides = (centre + opening.outward * side * width for side in (-0.5j, 0.5j))
        return max(depth_of(self._skin, side, opening.outward) for side in sides)

    def _gaps(self) -> None:
        """One in the hull is a tube through it. With a hatch at each end, that is an airlock."""
        canvas, ink = self.canvas, self.palette.ink
        for sign in signs.PASSAGE + signs.BARS + signs.DOOR:
            for one, centre, count in self.runs_of(sign):
                width, outward = count - _BULKHEAD, one.outward
                if not one.is_outer:
                    canvas.fill([box(centre, _BULKHEAD + 0.02, width, outward)], self.floor_colour)
                    continue
                depth = self._depth(one, centre, count) + 0.14
                middle = centre + outward * depth / 2
                canvas.fill([box(middle, depth, count + _BULKHEAD, outward)], ink)
                tube = box(middle - outward * 0.04, depth + 0.1, width, outward)
                canvas.fill([tube], self.floor_colour)
                if sign == signs.DOOR:
                    stripes = (middle + outward * (n * 0.34j) for n in range(-3 * count - 9, 3 * count + 10))
                    slant = outward * (1 + 1j) * depth
                    with canvas.within(box(middle, depth, width, outward)):
                        canvas.stroke(
                            (line(at - slant, at + slant) for at in stripes), self.palette.accent, 0.1
                        )
                    self._hatch(centre + outward * depth, outward, count)
                else:
                    tip = centre + outward * (depth - 0.56)
                    self.arrow(tip, outward)

    def _hatches(self) -> None:
        for one, centre, count in self.runs_of(signs.DOOR):
            self._hatch(centre, one.outward, count)

    def _hatch(self, centre: Point, outward: complex, count: int) -> None:
        """Two leaves that meet on a slant, between the housings that they slide into."""
        canvas, ink, width = self.canvas, self.palette.ink, count - 1 + _HATCH
        housings = (
            box(centre + outward * side * (width + 0.14), 0.34, 0.17, outward) for side in (-0.5j, 0.5j)
        )
        canvas.fill(housings, ink)
        canvas.fill([box(centre, 0.2, width, outward)], self.floor_colour, ink, 0.045)
        seam = outward * (0.1 + 0.07j)
        canvas.stroke([line(centre - seam, centre + seam)], ink, 0.045)

    def _windows(self) -> None:
        canvas, ink = self.canvas, self.palette.ink
        for one, centre, count in self.runs_of(signs.WINDOW):
            width, outward = count - 1 + _HATCH, one.outward
            if one.is_outer:
                near = [centre + outward * side * width for side in (-0.5j, 0.5j)]
                far = [at + outward * depth_of(self._skin, at, outward) for at in (near[1], centre, near[0])]
                canvas.fill([polygon(*near, *far)], self.glass_colour, ink, 0.05)
            canvas.fill([box(centre, _BULKHEAD - 0.03, width, outward)], self.glass_colour, ink, 0.035)
