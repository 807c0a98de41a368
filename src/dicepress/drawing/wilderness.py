"""Draws a HexMap: ground, water, grid, routes, terrain, landmarks and labels, in that order.

A hex measures 1 from its centre to a corner.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from textwrap import wrap

from dicepress.drawing import symbols
from dicepress.drawing.canvas import (
    UNIT,
    Canvas,
    MapDrawing,
    Point,
    blob,
    curve,
    heading,
    line,
    polygon,
    rings,
    smoothed,
)
from dicepress.drawing.lettering import Typeface, face_of, figures
from dicepress.drawing.palette import Palette
from dicepress.drawing.symbols import Maker, Paint
from dicepress.model.maps.hexes import Coordinate, Hex, HexMap, Landmark, Route, written
from dicepress.theme.styles import Theme

HEX_HEIGHT = math.sqrt(3)
_MARGIN = 0.2
_CROWDED = 300
"""On a map of more hexes than this, each is small, and gets fewer and larger symbols."""
_WET = ("water", "ocean")
_GROUNDS = {
    "white": ("ink", 0),
    "light-grey": ("ink", 8),
    "grey": ("ink", 16),
    "dark-grey": ("ink", 28),
    "rock": ("map-shade", 14),
    "sand": ("map-earth", 20),
    "dust": ("map-earth", 12),
    "light-soil": ("map-earth", 18),
    "soil": ("map-earth", 30),
    "dark-soil": ("map-earth", 45),
    "light-green": ("map-wood", 11),
    "green": ("map-wood", 24),
    "dark-green": ("map-wood", 36),
    "blue-green": ("map-marsh", 24),
}
"""Each as a wash of one of the theme's colours."""


@dataclass(frozen=True)
class _Cover:
    """A terrain's usual ground, and its symbols, each with a size and the points on which it stands."""

    ground: str
    stands: tuple[tuple[Maker, float, tuple[Point, ...]], ...] = ()


_ONE = (0.25j,)
_THREE = (-0.36 + 0.08j, 0.34 - 0.02j, 0.02 + 0.52j)
_FIVE = (-0.42 - 0.18j, 0.38 - 0.22j, 0.14j, -0.36 + 0.52j, 0.4 + 0.48j)
_MANY = (
    *(-0.38 - 0.2j, 0.01 - 0.15j, 0.4 - 0.2j),
    *(-0.62 + 0.2j, -0.2 + 0.25j, 0.21 + 0.23j, 0.62 + 0.2j),
    *(-0.36 + 0.65j, 0.01 + 0.7j, 0.37 + 0.63j),
)
_SKIRT = (-0.4 + 0.62j, 0.72j, 0.4 + 0.6j)
_HILLS = (symbols.hill, 0.62, (-0.3 - 0.02j, 0.32 + 0.16j, -0.12 + 0.55j))
_LOW_HILLS = (symbols.hill, 0.64, (-0.28 + 0.02j, 0.3 + 0.14j))
_PEAK = (symbols.mountain, 0.95, (0.4j,))
_PEAKS = (symbols.mountain, 0.7, (-0.35 + 0.16j, 0.36 + 0.2j, 0.66j))
_COVERS = {
    "": _Cover("dust"),
    "empty": _Cover("white"),
    "grass": _Cover("light-green", ((symbols.tuft, 0.2, _FIVE),)),
    "fields": _Cover("light-soil", ((symbols.field, 0.34, _FIVE),)),
    "bush": _Cover("light-green", ((symbols.bush, 0.28, _ONE),)),
    "bushes": _Cover("light-green", ((symbols.bush, 0.25, _THREE),)),
    "brushland": _Cover("dust", ((symbols.bush, 0.22, _FIVE),)),
    "tree": _Cover("light-green", ((symbols.tree, 0.48, _ONE),)),
    "trees": _Cover("light-green", ((symbols.tree, 0.4, _THREE),)),
    "forest": _Cover("green", ((symbols.tree, 0.39, _MANY),)),
    "fir": _Cover("light-green", ((symbols.fir, 0.48, _ONE),)),
    "firs": _Cover("light-green", ((symbols.fir, 0.42, _THREE),)),
    "fir-forest": _Cover("green", ((symbols.fir, 0.38, _MANY),)),
    "hill": _Cover("light-soil", (_LOW_HILLS,)),
    "hills": _Cover("light-soil", (_HILLS,)),
    "mountain": _Cover("rock", (_PEAK,)),
    "mountains": _Cover("rock", (_PEAKS,)),
    "marsh": _Cover("blue-green", ((symbols.reeds, 0.22, _THREE),)),
    "swamp": _Cover("blue-green", ((symbols.reeds, 0.23, _FIVE),)),
    "desert": _Cover("sand", ((symbols.dune, 0.42, _THREE),)),
    "lake": _Cover("light-green"),
    **{
        f"{wood}-{height}": _Cover(ground, (stand, (tree, 0.33, _SKIRT)))
        for wood, tree in (("forest", symbols.tree), ("fir", symbols.fir))
        for height, ground, stand in (
            ("hill", "green", _LOW_HILLS),
            ("mountain", "rock", _PEAK),
            ("mountains", "rock", _PEAKS),
        )
    },
}
_SEA = _Cover("dust", ((symbols.swell, 0.36, (-0.2 - 0.15j, 0.2 + 0.3j)),))
DrawIcon = Callable[[Landmark, Point, float, str], str]
"""Draws a landmark's icon on a point, in SVG units, at a size and in a colour."""


def draw_hexes(map: HexMap, badged: set[str], palette: Palette, theme: Theme, icon: DrawIcon) -> MapDrawing:
    """A hex that is `badged` gets its number from its badge."""
    wilderness = _Wilderness(map, palette, theme, icon)
    wilderness.draw(badged)
    spots = {written(place): _centre(place) - 0.68j for place in map.hexes}
    return MapDrawing(wilderness.canvas, *_bounds(map), spots)


def draw_mini_hexes(map: HexMap, marked: str, palette: Palette) -> MapDrawing:
    canvas, (corner, size) = Canvas(), _bounds(map)
    _paint_ground(map, canvas, palette)
    canvas.fill(
        [_outline(place for place, one in map.hexes.items() if one.ground in _WET)],
        palette.wash("map-water", 34),
    )
    canvas.stroke([_outline(map.hexes)], palette.ink, size.real / 110)
    canvas.fill([_outline(place for place in map.hexes if written(place) == marked)], palette.accent)
    return MapDrawing(canvas, corner, size)


def _lattice(place: Coordinate) -> Point:
    """In half sides across and half heights down, so that corners are whole numbers."""
    return complex(3 * place[0], 2 * place[1] + 1 - place[0] % 2)


def _true(point: Point) -> Point:
    return complex(point.real / 2, point.imag * HEX_HEIGHT / 2)


def _centre(place: Coordinate) -> Point:
    return _true(_lattice(place))


def _place_at(point: Point) -> Coordinate:
    columns = (math.floor(point.real / 1.5), math.floor(point.real / 1.5) + 1)
    near = ((column, round(point.imag / HEX_HEIGHT - (1 - column % 2) / 2)) for column in columns)
    return min(near, key=lambda place: abs(_centre(place) - point))


def _neighbours(place: Coordinate) -> list[Coordinate]:
    return [_place_at(_centre(place) + heading(side / 6 + 0.25) * HEX_HEIGHT) for side in range(6)]


def _rings_of(places: Iterable[Coordinate]) -> list[list[Point]]:
    corners = (-1 - 1j, 1 - 1j, 2, 1 + 1j, -1 + 1j, -2)
    return [
        list(map(_true, ring)) for ring in rings([_lattice(at) + one for one in corners] for at in places)
    ]


def _outline(places: Iterable[Coordinate]) -> str:
    return "".join(polygon(*ring) for ring in _rings_of(places))


def _bounds(map: HexMap) -> tuple[Point, Point]:
    centres = [_centre(place) for place in map.hexes]
    reach = complex(1 + _MARGIN, HEX_HEIGHT / 2 + _MARGIN)
    corner = complex(min(at.real for at in centres), min(at.imag for at in centres)) - reach
    return corner, complex(max(at.real for at in centres), max(at.imag for at in centres)) + reach - corner


def _cover_of(one: Hex) -> _Cover:
    return _SEA if one.ground in _WET and one.terrain in ("", "empty", "lake") else _COVERS[one.terrain]


def _ground_of(one: Hex) -> str:
    """Under water, it is what shows along the shore."""
    return one.ground if one.ground in _GROUNDS else _cover_of(one).ground


def _paint_ground(map: HexMap, canvas: Canvas, palette: Palette) -> None:
    by_ground: dict[str, list[Coordinate]] = defaultdict(list)
    for place, one in map.hexes.items():
        by_ground[_ground_of(one)].append(place)
    for ground, places in sorted(by_ground.items()):
        canvas.fill([_outline(places)], palette.wash(*_GROUNDS[ground]))


class _Wilderness:
    def __init__(self, map: HexMap, palette: Palette, theme: Theme, icon: DrawIcon) -> None:
        self.map, self.palette, self.icon, self.canvas = map, palette, icon, Canvas()
        self.upright, self.italic = face_of(theme, "font-body"), face_of(theme, "font-body", is_italic=True)
        self.taken: dict[Coordinate, list[tuple[Point, float]]] = defaultdict(list)
        """Circles that the terrain keeps out of."""
        self.labels: list[tuple[str, str]] = []
        self.label_size = 0.36 if len(map.hexes) < 80 else 0.44 if len(map.hexes) < _CROWDED else 0.6
        self.water_pen = palette.wash("map-water", 68, "ink")
        self.paints = _paints(palette, self.water_pen)

    def draw(self, badged: set[str]) -> None:
        canvas, palette, hexes = self.canvas, self.palette, self.map.hexes
        edge = _outline(hexes)
        courses = [(route, self._course(route)) for route in self.map.routes]
        _paint_ground(self.map, canvas, palette)
        with canvas.within(edge):
            self._water([points for route, points in courses if route.kind == "river"])
            canvas.stroke(self._grid(), palette.wash("ink", 52), 0.016)
            for route, points in sorted(courses, key=lambda course: course[0].kind == "road"):
                self._route(route, points)
        canvas.stroke([edge], palette.ink, 0.11 if palette.rock == "solid" else 0.05)
        for place in hexes:
            self._name(place)
        self._terrain()
        self._numbers([place for place in hexes if written(place) not in badged])
        for place, one in hexes.items():
            self._landmarks(place, [mark for mark in one.landmarks if mark.name])
        canvas.stroke((outline for outline, _ in self.labels), palette.paper, self.label_size * 0.3)
        for outline, colour in self.labels:
            canvas.fill([outline], colour)

    def _numbers(self, places: list[Coordinate]) -> None:
        """One that a route or a peak runs under gets a halo in the colour of its ground."""
        height = self.label_size * 0.4
        strokes = {
            at: "".join(figures(written(at), _centre(at) - (0.79 - height / 2) * 1j, height)) for at in places
        }
        halos: dict[str, list[str]] = defaultdict(list)
        for place, shape in strokes.items():
            one = self.map.hexes[place]
            if one.ground not in _WET and (self.taken[place] or "mountain" in one.terrain):
                halos[_ground_of(one)].append(shape)
        for ground, shapes in sorted(halos.items()):
            self.canvas.stroke(shapes, self.palette.wash(*_GROUNDS[ground]), 0.1)
        self.canvas.stroke(strokes.values(), self.palette.wash("ink", 80), height / 7)

    def _grid(self) -> Iterator[str]:
        for place in self.map.hexes:
            yield line(*(_centre(place) + heading(corner / 6) for corner in range(3, 7)))

    def _course(self, route: Route) -> list[Point]:
        """Through every hex between its stops. A river keeps to one side of the towns, and wanders."""
        places = [route.stops[0]]
        for stop in route.stops[1:]:
            start, end = _centre(places[-1]), _centre(stop)
            while places[-1] != stop:
                nearer = (
                    at
                    for at in _neighbours(places[-1])
                    if abs(_centre(at) - end) < abs(_centre(places[-1]) - end) - 0.5
                )
                places.append(min(nearer, key=lambda at: abs(((_centre(at) - start) / (end - start)).imag)))
        is_river = route.kind in ("river", "canyon")
        # Each hex and each crossing has its own seed, so routes that share a stretch run together.
        points = [self._waypoint(places[0], is_river)]
        for before, after in pairwise(places):
            low, high = sorted((before, after))
            random = Random(f"{low}{high}{is_river}")
            start, end = self._waypoint(low, is_river), self._waypoint(high, is_river)
            swing = random.choice((-1, 1)) * (0.17 if is_river else 0.06)
            bends = [
                start + (end - start) * complex(step / 4, swing * side * random.uniform(0.4, 1.1))
                for step, side in ((1, 1), (2, -0.7), (3, 0.6 if is_river else -1))
            ]
            points += [*(bends if low == before else bends[::-1]), self._waypoint(after, is_river)]
        for _ in range(2):
            cut = (point for a, b in pairwise(points) for point in ((3 * a + b) / 4, (a + 3 * b) / 4))
            points = [points[0], *cut, points[-1]]
        for point in points[::2]:
            self._take(point, 0.05)
        return points

    def _waypoint(self, place: Coordinate, is_river: bool) -> Point:
        one = self.map.hexes.get(place, Hex())
        if is_river and one.terrain != "lake" and one.ground not in _WET:
            return _centre(place) - 0.42 + 0.2j
        return _centre(place) + 0.15j

    def _take(self, point: Point, radius: float) -> None:
        self.taken[_place_at(point)].append((point, radius))

    def _shore(self, grounds: tuple[str, ...], passes: int) -> str:
        """Water at the edge of the map goes on beyond it."""
        hexes = self.map.hexes
        wet = {place for place, one in hexes.items() if one.ground in grounds}
        wet |= {beyond for place in wet for beyond in _neighbours(place) if beyond not in hexes}
        random, shores = Random(len(wet)), []
        for ring in _rings_of(wet):
            fine = [a + (b - a) * step / 3 for a, b in pairwise([*ring, ring[0]]) for step in range(3)]
            shores.append(blob([at + heading(random.random()) * 0.085 for at in smoothed(fine, passes)]))
        return "".join(shores)

    def _water(self, rivers: list[list[Point]]) -> None:
        """All the banks go down before any water, so that rivers open into each other and into the sea."""
        canvas, palette = self.canvas, self.palette
        shallow = palette.wash("map-water", 30)
        shore = self._shore(_WET, 3)
        for place, one in self.map.hexes.items():
            if one.terrain == "lake" and one.ground not in _WET:
                random = Random(written(place))
                reaches = (heading(step / 10) * random.uniform(0.42, 0.72) for step in range(10))
                shore += blob([_centre(place) + 0.08j + complex(at.real, at.imag * 0.8) for at in reaches])
        reaches_by_width: dict[float, list[str]] = defaultdict(list)
        for points in rivers:
            for first in range(0, len(points) - 1, 8):
                width = round(min(0.13, 0.03 + first * 0.0011), 2)
                reaches_by_width[width].append(line(*points[first : first + 9]))
        canvas.stroke([shore], self.water_pen, 0.075)
        for width, lines in reaches_by_width.items():
            canvas.stroke(lines, self.water_pen, width + 0.055)
        for width, lines in reaches_by_width.items():
            canvas.stroke(lines, shallow, width)
        if shore:
            canvas.fill([shore], palette.wash("map-water", 32))
            with canvas.within(shore):
                canvas.fill([self._shore(("ocean",), 8)], palette.wash("map-water", 42))
                for width, percent in ((0.5, 60), (0.47, 27), (0.22, 75), (0.19, 22)):
                    canvas.stroke([shore], palette.wash("map-water", percent), width)

    def _route(self, route: Route, points: list[Point]) -> None:
        canvas, palette, shape = self.canvas, self.palette, [curve(points[::2] + points[-1:])]
        if route.kind == "road":
            canvas.stroke(shape, palette.ink, 0.11)
            canvas.stroke(shape, palette.wash("map-earth", 25), 0.058)
        elif route.kind == "trail":
            canvas.stroke(shape, palette.ink, 0.042, (0.1, 0.11))
        elif route.kind == "border":
            canvas.stroke(shape, palette.accent, 0.055, (0.24, 0.12, 0.01, 0.12))
        elif route.kind == "canyon":
            canvas.stroke(shape, palette.ink, 0.26, (0.025, 0.06), is_sharp=True)
            canvas.stroke(shape, palette.ink, 0.08)
        if route.label:
            before, middle, after = (points[round((len(points) - 1) * share)] for share in (0.4, 0.5, 0.6))
            turn = (after - before) / abs(after - before) if after != before else 1
            turn = -turn if turn.real < 0 else turn
            colour = self.water_pen if route.kind == "river" else palette.ink
            self._label(route.label, middle - 0.24j * turn, self.italic, colour, turn)

    def _name(self, place: Coordinate) -> None:
        one, centre = self.map.hexes[place], _centre(place)
        is_built = any(mark.name for mark in one.landmarks)
        if is_built:
            self._take(centre - 0.08j, 0.4)
        is_wet = one.ground in _WET or one.terrain == "lake"
        lines = [part for mark in one.landmarks for part in wrap(mark.label, 13, break_long_words=False)]
        leading = self.label_size * 0.95
        if is_built or (_cover_of(one).stands and not is_wet):
            first = 0.32 + self.label_size * 0.75
        else:
            first = self.label_size * 0.4 - leading * (len(lines) - 1) / 2
        face = self.upright if is_built else self.italic
        for index, text in enumerate(lines):
            colour = self.water_pen if is_wet and not is_built else self.palette.ink
            self._label(text, centre + (first + index * leading) * 1j, face, colour)

    def _label(self, text: str, baseline: Point, face: Typeface, colour: str, turn: complex = 1) -> None:
        size, (corner, extent) = self.label_size, _bounds(self.map)
        half = face.width_of(text, size) / 2
        across = min(max(baseline.real, corner.real + half + 0.1), (corner + extent).real - half - 0.1)
        baseline = complex(across, min(baseline.imag, (corner + extent).imag - size * 0.4))
        self.labels.append((face.outline(text, baseline, size, turn), colour))
        for step in range(-3, 4):
            self._take(baseline + complex(half * step / 3.5, -size * 0.3) * turn, size * 0.3)

    def _terrain(self) -> None:
        """The nth symbol from the back in every hex is painted at once, so that the nearer overlap the farther."""
        layers: dict[int, dict[Paint, list[str]]] = defaultdict(lambda: defaultdict(list))
        is_crowded = len(self.map.hexes) > _CROWDED
        for place, one in self.map.hexes.items():
            random, stands = Random(written(place)), []
            for make, size, feet in _cover_of(one).stands:
                if is_crowded and len(feet) > len(_THREE):
                    size, feet = size * 1.3, _THREE
                for foot in feet:
                    at = _centre(place) + foot + heading(random.random()) * 0.05
                    stands.append((at, size * random.uniform(0.9, 1.1), make))
            # However little room there is, one symbol stays to say what the terrain is.
            clear = [stand for stand in stands if self._clearance(place, *stand[:2]) > 0]
            if stands and not clear and not any(mark.name for mark in one.landmarks):
                clear = [max(stands, key=lambda stand: self._clearance(place, *stand[:2]))]
            for index, (at, size, make) in enumerate(sorted(clear, key=lambda stand: stand[0].imag)):
                for paint, shape in make(at, size, random):
                    layers[index][paint].append(shape)
        for _, layer in sorted(layers.items()):
            for paint in ("slope", "crop", "shade", "leaf", "needle", "pen", "fine", "ripple"):
                self.canvas.fill(layer[paint], *self.paints[paint])

    def _clearance(self, place: Coordinate, foot: Point, size: float) -> float:
        middle, reach = foot - 0.35j * size, min(size * 0.42, 0.2)
        return min((abs(middle - other) - reach - radius for other, radius in self.taken[place]), default=1)

    def _landmarks(self, place: Coordinate, marks: list[Landmark]) -> None:
        for index, mark in enumerate(marks):
            foot = _centre(place) + 0.24j + (index - (len(marks) - 1) / 2) * 0.62
            if mark.is_icon:
                self.canvas.elements.append(
                    self.icon(mark, (foot - 0.3j) * UNIT, 0.85 * UNIT, self.palette.ink)
                )
                continue
            symbol = symbols.landmark(mark.name, foot)
            self.canvas.stroke((shape for _, shape in symbol), self.palette.paper, 0.13)
            for paint, shape in symbol:
                self.canvas.fill([shape], *self.paints[paint])


def _paints(palette: Palette, water_pen: str) -> dict[Paint, tuple[str, str, float]]:
    """The fill of each, and the colour and the width of its line."""
    ink, wash, is_stark = palette.ink, palette.wash, palette.rock == "solid"
    return {
        "wall": (palette.paper, ink, 0.032),
        "roof": (palette.accent, ink, 0.028),
        "leaf": (palette.paper if is_stark else wash("map-wood", 46), ink, 0.028),
        "needle": (ink if is_stark else wash("map-wood", 75), ink, 0.024),
        "slope": (wash("map-earth", 0 if is_stark else 8), "", 0),
        "crop": (wash("map-earth", 0 if is_stark else 46), "", 0),
        "shade": (ink if is_stark else wash("map-shade", 48), "", 0),
        "dark": (ink, "", 0),
        "pen": ("none", ink, 0.036),
        "fine": ("none", ink, 0.02),
        "ripple": ("none", water_pen, 0.024),
    }
