"""A whole plan as one drawing: its levels at one scale, each under its name, and a sample of each sign."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

from dicepress.diagnostics import Report
from dicepress.drawing.canvas import UNIT, Canvas, MapDrawing, Point, line, polygon
from dicepress.drawing.lettering import Typeface
from dicepress.drawing.palette import Palette
from dicepress.drawing.plans.building import Building
from dicepress.drawing.plans.dungeon import Dungeon
from dicepress.drawing.plans.floor import Floor, outline_of
from dicepress.drawing.plans.ship import Ship
from dicepress.model.maps.partitions import partitioned
from dicepress.model.maps.plan import (
    FITTINGS,
    LEVEL_ROWS,
    PASSAGE,
    SIGNS,
    WINDOW,
    FloorPlan,
    Square,
    ahead,
    bounds,
    level_of,
)

_MANNERS: dict[str, type[Floor]] = {"built": Dungeon, "cave": Dungeon, "building": Building, "ship": Ship}
_NAME_ROOM = 1.9
"""The height kept for a level's name, in ems."""
_NEARLY = 0.82
_BEYOND = 0.8
"""The size of the name of a place off the map, in ems."""


def draw_plan(
    plan: FloorPlan, entrances: Sequence[str], palette: Palette, face: Typeface, room: Point = 1 + 1j
) -> MapDrawing:
    """`room` is its place's width and height, in squares at their largest. `face` is for the levels' names."""
    distances, known = plan.distances(entrances), plan.open_squares(entrances)
    canvas, spots, areas, marks = Canvas(), dict[str, Point](), dict[str, str](), list[Point]()
    if plan.levels and plan.in_view is None:
        levels = [plan.level(index) for index in range(len(plan.levels))]
        sheet = _best_sheet(levels, face, room)
        sheet.name_levels(canvas, palette)
        shifts, corner, size = sheet.shifts, 0j, sheet.size
    else:
        # With one square of margin, so that a virtual tabletop's grid lines up, and its levels with each other.
        index = plan.in_view or 0
        levels, shifts = [plan.level(index)], [(0, -index * LEVEL_ROWS)]
        corner, size = -1 - 1j, complex(*plan.size) + 2 + 2j
    for level, shift in zip(levels, shifts, strict=True):
        floor = _MANNERS[plan.walls](level, palette, distances, known)
        floor.draw()
        with _moved(canvas, shift):
            canvas.elements += floor.canvas.elements
        marks += (mark + complex(*shift) for mark in floor.marks())
        for letter in level.rooms:
            spots[letter] = floor.spot(letter) + complex(*shift)
            areas[letter] = outline_of(ahead(square, shift) for square in floor.squares_in(letter))
    return MapDrawing(canvas, corner, size, spots, areas, dict(_samples(plan, palette)), signs=marks)


@contextmanager
def _moved(canvas: Canvas, shift: Square) -> Iterator[None]:
    canvas.elements.append(f'<g transform="translate({shift[0] * UNIT} {shift[1] * UNIT})">')
    yield
    canvas.elements.append("</g>")


class _Sheet:
    """Levels in rows of so many `across`. Those in one row or column are in register, so that stairs line up."""

    def __init__(self, levels: list[FloorPlan], across: int, face: Typeface) -> None:
        self.levels, self.across, self.face = levels, across, face
        squares = [[(x, y % LEVEL_ROWS) for x, y in level.signs] for level in levels]

        def extent(group: Iterable[list[Square]], axis: int) -> range:
            return bounds(square for level in group for square in level)[axis]

        columns = [extent(squares[index::across], 0) for index in range(across)]
        rows = [extent(squares[first : first + across], 1) for first in range(0, len(levels), across)]
        # The names print at much the same size under any plan.
        self.em = max(0.4, sum(len(one) + 2 for one in columns) / 32, sum(len(one) + 4 for one in rows) / 36)
        self.name_room = math.ceil(self.em * _NAME_ROOM - 0.5)
        self.widths = [
            max(len(column) + 2, *(math.ceil(self._name_width(one)) for one in levels[index::across]))
            for index, column in enumerate(columns)
        ]
        self.lefts = [0, *accumulate(width + 1 for width in self.widths)]
        self.tops = [0, *accumulate(self.name_room + len(row) + 3 for row in rows)]
        self.size = complex(self.lefts[-1] - 1, self.tops[-1] - 1)
        self.shifts = []
        for index in range(len(levels)):
            row, column = divmod(index, across)
            left = self.lefts[column] + (self.widths[column] - len(columns[column])) // 2
            top = self.tops[row] + self.name_room + 1
            self.shifts.append((left - columns[column].start, top - rows[row].start - index * LEVEL_ROWS))

    def _name_width(self, level: FloorPlan) -> float:
        beyond = (self._width_beyond(name) + self.em / 2 for name, _ in sorted(set(level.elsewhere.values())))
        return self.face.width_of(level.levels[0], self.em) + sum(beyond) + 0.4

    def _width_beyond(self, name: str) -> float:
        return self.face.width_of(name, self.em * _BEYOND) + self.em * _BEYOND

    def name_levels(self, canvas: Canvas, palette: Palette) -> None:
        """Each name starts a rule, which ends at any place off the map that the level leads to."""
        em, small = self.em, self.em * _BEYOND
        for index, level in enumerate(self.levels):
            row, column = divmod(index, self.across)
            start = complex(self.lefts[column] + 0.2, self.tops[row] + em * 0.9)
            end, width = start + self.widths[column] - 0.4, self.face.width_of(level.levels[0], em)
            canvas.fill([self.face.outline(level.levels[0], start + width / 2, em)], palette.ink)
            for name, rise in sorted(set(level.elsewhere.values())):
                left = end - self._width_beyond(name)
                pointer = (
                    left + small * (point - 0.35j)
                    for point in (-0.3j * rise, 0.7 - 0.3j * rise, 0.35 + 0.3j * rise)
                )
                canvas.fill([polygon(*pointer)], palette.accent)
                canvas.fill([self.face.outline(name, (left + small + end) / 2, small)], palette.ink)
                end = left - em / 2
            if (end - start).real > width + em:
                canvas.stroke(
                    [line(start + width + em * (0.5 - 0.3j), end - 0.3j * em)], palette.accent, em / 18
                )


def _best_sheet(levels: list[FloorPlan], face: Typeface, room: Point) -> _Sheet:
    """Of those whose squares would be nearly the largest, the one that leaves the most of its page for text."""
    sheets = [_Sheet(levels, across, face) for across in range(1, len(levels) + 1)]
    scales = {sheet: min(1, room.real / sheet.size.real, room.imag / sheet.size.imag) for sheet in sheets}
    large = (sheet for sheet in sheets if scales[sheet] >= _NEARLY * max(scales.values()))
    return min(large, key=lambda sheet: (sheet.size.imag, sheet.size.real))


def _samples(plan: FloorPlan, palette: Palette) -> Iterator[tuple[str, MapDrawing]]:
    """Each is a tiny plan, cut down to the square in its middle."""
    used = {plan.word_at(at): at for sign in SIGNS if sign != PASSAGE for at in plan.squares_of(sign)}
    for word, square in used.items():
        sign = plan.signs[square]
        if sign not in FITTINGS:
            rows, centre = ("aaa", f"a{sign}a", "aaa"), 1.5 + 1.5j
        elif not plan.tiles:
            rows, centre = ("", f".{sign}.", ""), 1.5 + 1.5j
        elif word == "airlock" or sign == WINDOW:
            rows, centre = ("", f"a{sign}a", "aaa"), 1.5 + (0.6j if plan.walls == "ship" else 0.85j)
        else:
            rows, centre = ("bbb", f"a{sign}a", "aaa"), 1.5 + (1.3j if word == "door" else 1j)
        yield word, _sample(rows, centre, plan, palette)
    # An airlock needs no arrow.
    if any(plan.word_at(at) not in ("airlock", "secret_door") for at in plan.ways_out):
        floor = Dungeon(plan, palette, {}, ())
        floor.arrow(0.28, -1)
        yield "way_out", MapDrawing(floor.canvas, -0.5 - 0.5j, 1 + 1j)


def _sample(rows: Sequence[str], centre: Point, like: FloorPlan, palette: Palette) -> MapDrawing:
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    plan = FloorPlan(signs, walls=like.walls, links={(1, 1): ()} if like.links or like.elsewhere else {})
    floor = _MANNERS[plan.walls](partitioned(plan, Report()) if like.tiles else plan, palette, {}, signs)
    floor.draw(is_sample=True)
    size = 1.3 + 1.3j if signs[1, 1] in FITTINGS else 1.04 + 1.04j
    return MapDrawing(floor.canvas, centre - size / 2, size)


def draw_mini_plan(plan: FloorPlan, letter: str, palette: Palette, face: Typeface) -> MapDrawing:
    """The room's own level, under its name."""
    level = plan.level(level_of(min(plan.rooms.get(letter, plan.signs))))
    floor = _MANNERS[plan.walls](level, palette, {}, level.signs)
    parts = floor.parts()
    columns, rows = bounds(square for part in parts for square in part)
    corner, size = complex(columns.start, rows.start), complex(len(columns), len(rows))
    canvas, weight = Canvas(), max(size.real, size.imag) / 110
    canvas.fill(map(outline_of, parts), palette.wash("ink", 9), palette.ink, weight)
    own = floor.squares_in(letter) if letter in level.rooms else ()
    canvas.fill([outline_of(own)], palette.accent, palette.ink, weight)
    for name in level.levels:
        em = max(size.real, size.imag) / 8.5
        em = min(em, 1.5 * size.real / face.width_of(name, 1)) if size.real > size.imag else em
        spare = max(0, face.width_of(name, em) - size.real)
        canvas.fill([face.outline(name, corner + size.real / 2 - 0.45j * em, em)], palette.ink)
        corner, size = corner - complex(spare / 2, 1.3 * em), size + complex(spare, 1.3 * em)
    return MapDrawing(canvas, corner - weight * (1 + 1j), size + 2 * weight * (1 + 1j))
