"""The small pictures of a hex map. Each stands on a point, and is a list of shapes with the way to paint each."""

from collections.abc import Callable
from random import Random
from typing import Literal, TypeAlias

from dicepress.drawing.canvas import Point, arcs, box, curve, dot, heading, line, polygon
from dicepress.drawing.plans.floor import wave

Paint: TypeAlias = Literal[
    "wall", "leaf", "needle", "slope", "crop", "roof", "shade", "dark", "pen", "fine", "ripple"
]
Symbol: TypeAlias = list[tuple[Paint, str]]
Maker: TypeAlias = Callable[[Point, float, Random], Symbol]


def _placed(foot: Point, size: float, *points: Point) -> list[Point]:
    return [foot + point * size for point in points]


def tree(foot: Point, size: float, random: Random) -> Symbol:
    centre, start = foot - 0.62j * size, random.random()
    lobes = [centre + heading(start + step / 12) * size * (0.62 if step % 2 else 0.38) for step in range(13)]
    shadow = arcs(*_placed(centre, size, 0.26, 0.24 + 0.24j, 0.25j))
    return [("leaf", arcs(*lobes) + "Z"), ("pen", line(foot, foot - 0.3j * size)), ("fine", shadow)]


def fir(foot: Point, size: float, random: Random) -> Symbol:
    right = [0.2 - 0.78j, 0.1 - 0.8j, 0.31 - 0.46j, 0.17 - 0.49j, 0.4 - 0.15j]
    tip = complex(random.uniform(-0.04, 0.04), -1.25)
    outline = _placed(foot, size, tip, *right, *(-point.conjugate() for point in reversed(right)))
    return [("needle", polygon(*outline)), ("pen", line(foot, foot - 0.15j * size))]


def mountain(foot: Point, size: float, random: Random) -> Symbol:
    def near(point: Point) -> Point:
        return foot + (point + complex(random.uniform(-0.05, 0.05), random.uniform(-0.04, 0.04))) * size

    left = [near(point) for point in (-0.62, -0.38 - 0.36j, -0.27 - 0.42j)]
    peak = near(-0.92j)
    right = [near(point) for point in (0.2 - 0.58j, 0.32 - 0.52j, 0.64)]
    ridge = [near(point) for point in (0.16 + 0.06j, -0.02 - 0.22j, 0.08 - 0.42j, -0.04 - 0.6j)]
    crack = line(near(-0.2 - 0.32j), near(-0.3 - 0.08j))
    return [
        ("slope", polygon(*left, peak, *right, ridge[0])),
        ("shade", polygon(peak, *right, *ridge)),
        ("pen", line(*left, peak, *right)),
        ("fine", line(*ridge, peak) + crack),
    ]


def hill(foot: Point, size: float, random: Random) -> Symbol:
    top = complex(random.uniform(-0.08, 0.08), random.uniform(-0.62, -0.5))
    brow = curve(_placed(foot, size, -0.62, top - 0.25, top + 0.2, 0.62))
    strokes = (
        line(*_placed(foot, size, complex(x, y), complex(x - 0.07, -0.03)))
        for x, y in ((0.14, -0.3), (0.27, -0.24), (0.4, -0.14))
    )
    return [("slope", brow + "Z"), ("pen", brow), ("fine", "".join(strokes))]


def bush(foot: Point, size: float, random: Random) -> Symbol:
    lobes = _placed(foot, size, -0.5, -0.72 - 0.5j, -0.24 - 0.44j, -1j, 0.26 - 0.44j, 0.72 - 0.5j, 0.5)
    return [("leaf", arcs(*lobes) + "Z")]


def tuft(foot: Point, size: float, random: Random) -> Symbol:
    blades = (
        line(*_placed(foot, size, lean * 0.4, complex(lean, abs(lean) * 0.6 - 0.7)))
        for lean in (-0.42, 0, 0.42)
    )
    return [("fine", "".join(blades))]


def reeds(foot: Point, size: float, random: Random) -> Symbol:
    pools = line(*_placed(foot, size, -0.8 + 0.08j, 0.8 + 0.08j)) + line(
        *_placed(foot, size, -0.3 + 0.3j, 0.5 + 0.3j)
    )
    stems = (
        line(*_placed(foot, size, lean * 0.5, complex(lean, abs(lean) - 0.9)))
        for lean in (-0.5, -0.22, 0, 0.22, 0.5)
    )
    return [("fine", "".join(stems)), ("ripple", pools)]


def dune(foot: Point, size: float, random: Random) -> Symbol:
    crest = arcs(*_placed(foot, size, -0.7, -0.25 - 0.08j, 0.05 - 0.36j, 0.3 - 0.05j, 0.7))
    grains = (
        dot(point) for point in _placed(foot, size, 0.05 - 0.12j, 0.2 + 0.04j, -0.1 + 0.06j, 0.4 + 0.14j)
    )
    return [("fine", crest), ("pen", "".join(grains))]


def field(foot: Point, size: float, random: Random) -> Symbol:
    turn = heading(random.choice((-0.04, 0.2)) + random.uniform(-0.02, 0.02)) * size
    centre = foot - 0.3j * size
    furrows = (
        line(centre + complex(-0.42, row) * turn, centre + complex(0.42, row) * turn)
        for row in (-0.33, -0.11, 0.11, 0.33)
    )
    return [("crop", box(centre, 1, 0.92, turn)), ("fine", "".join(furrows))]


def swell(foot: Point, size: float, random: Random) -> Symbol:
    return [("ripple", wave(foot, size))]


def _house(foot: Point, size: float) -> Symbol:
    return [
        ("wall", polygon(*_placed(foot, size, -0.42, -0.42 - 0.5j, 0.42 - 0.5j, 0.42))),
        ("roof", polygon(*_placed(foot, size, -0.56 - 0.48j, -0.28 - 0.95j, 0.28 - 0.95j, 0.56 - 0.48j))),
        ("dark", polygon(*_placed(foot, size, -0.09, -0.09 - 0.3j, 0.09 - 0.3j, 0.09))),
    ]


def _battlement(foot: Point, width: float, height: float, merlons: int) -> Symbol:
    step, top = width / (2 * merlons - 1), []
    for index in range(2 * merlons - 1):
        left = complex(index * step - width / 2, -height + (0.06 if index % 2 else 0))
        top += [left, left + step]
    return [("wall", polygon(*_placed(foot, 1, -width / 2, *top, width / 2)))]


def _spire(foot: Point, width: float, height: float) -> Symbol:
    half, eaves = width / 2, -height * 1j
    return [
        ("wall", polygon(*_placed(foot, 1, -half * 1.15, eaves - half, eaves + half, half * 1.15))),
        ("roof", polygon(*_placed(foot + eaves, half, -1.5, -2.8j, 1.5))),
        ("pen", line(foot + eaves * 0.8, foot + eaves * 0.64)),
    ]


def _gate(foot: Point, size: float) -> Symbol:
    return [("dark", curve(_placed(foot, size, -0.4, -0.42 - 1j, 0.42 - 1j, 0.4)) + "Z")]


def _flag(foot: Point) -> Symbol:
    return [
        ("pen", line(foot, foot - 0.3j)),
        ("roof", polygon(*_placed(foot, 1, -0.3j, 0.22 - 0.24j, -0.17j))),
    ]


def landmark(name: str, foot: Point) -> Symbol:
    """In the order in which it is painted."""

    def houses(*places: Point) -> Symbol:
        return [part for place in places for part in _house(foot + place, 0.31)]

    def shape(paint: Paint, *points: Point) -> Symbol:
        return [(paint, polygon(*_placed(foot, 1, *points)))]

    match name:
        case "thorp":
            return _house(foot, 0.42)
        case "village":
            return houses(-0.24j, -0.26 - 0.02j, 0.24 + 0.03j)
        case "town":
            return _spire(foot - 0.14j, 0.17, 0.38) + houses(
                -0.3 - 0.14j, 0.32 - 0.12j, -0.16 + 0.06j, 0.2 + 0.08j
            )
        case "large-town" | "city":
            spires = _spire(foot - 0.1j, 0.17, 0.46) + (
                _spire(foot + 0.2 - 0.1j, 0.13, 0.36) if name == "city" else []
            )
            wall = _battlement(foot + 0.06j, 0.86, 0.25, 7) + _gate(foot + 0.06j, 0.17)
            towers = [part for x in (-0.46, 0.46) for part in _battlement(foot + x + 0.07j, 0.18, 0.4, 2)]
            return spires + houses(-0.24 - 0.18j, 0.26 - 0.1j) + wall + (towers if name == "city" else [])
        case "tower":
            return _spire(foot, 0.21, 0.46) + _gate(foot, 0.14)
        case "keep":
            return _flag(foot - 0.42j) + _battlement(foot, 0.44, 0.48, 3) + _gate(foot, 0.22)
        case "castle":
            towers = [part for x in (-0.33, 0.33) for part in _spire(foot + x, 0.17, 0.4)]
            donjon = _flag(foot - 0.46j) + _battlement(foot, 0.27, 0.52, 3)
            return donjon + _battlement(foot, 0.62, 0.28, 5) + towers + _gate(foot, 0.19)
        case "shrine" | "law":
            columns = "".join(line(foot + x, foot + x - 0.3j) for x in (-0.12, 0, 0.12))
            hall = shape("wall", -0.24, -0.24 - 0.3j, 0.24 - 0.3j, 0.24) + shape(
                "roof", -0.32 - 0.3j, -0.54j, 0.32 - 0.3j
            )
            return [*hall, ("pen", columns + line(foot - 0.32, foot + 0.32))]
        case "chaos":
            return shape(
                "dark", *(heading(point / 16) * (0.11 if point % 2 else 0.33) - 0.26j for point in range(16))
            )
        case "ruin":
            broken = (-0.17 - 0.55j, -0.15 - 0.42j, -0.04 - 0.42j, 0.02 - 0.26j, 0.12 - 0.28j)
            wall = shape("wall", -0.3, -0.3 - 0.55j, *broken, 0.16)
            stump = shape("wall", 0.23, 0.23 - 0.3j, 0.36 - 0.2j, 0.36)
            return [*wall, *stump, *_gate(foot - 0.1, 0.2), ("pen", line(foot - 0.42, foot + 0.46))]
        case "cave":
            crag = shape("wall", -0.44, -0.33 - 0.3j, -0.12 - 0.5j, 0.1 - 0.46j, 0.32 - 0.3j, 0.44)
            return crag + _gate(foot, 0.32)
    uprights: Symbol = []
    for x in (-0.17, 0.17):
        uprights += shape("wall", x - 0.08, x - 0.06 - 0.36j, x + 0.06 - 0.36j, x + 0.08)
    lintel = shape("wall", -0.31 - 0.35j, -0.29 - 0.48j, 0.3 - 0.5j, 0.31 - 0.37j)
    return [*uprights, *lintel, ("pen", line(foot - 0.38, foot + 0.38))]
