"""Where hexes lie."""

import math
from collections.abc import Iterable

from dicepress.drawing.canvas import Point, heading, polygon, rings
from dicepress.model.maps.hexes import Coordinate, HexMap

HEX_HEIGHT = math.sqrt(3)
_MARGIN = 0.2


def _lattice(place: Coordinate) -> Point:
    """In half sides across and half heights down, so that corners are whole numbers."""
    return complex(3 * place[0], 2 * place[1] + 1 - place[0] % 2)


def _true(point: Point) -> Point:
    return complex(point.real / 2, point.imag * HEX_HEIGHT / 2)


def centre_of(place: Coordinate) -> Point:
    return _true(_lattice(place))


def place_at(point: Point) -> Coordinate:
    columns = (math.floor(point.real / 1.5), math.floor(point.real / 1.5) + 1)
    near = ((column, round(point.imag / HEX_HEIGHT - (1 - column % 2) / 2)) for column in columns)
    return min(near, key=lambda place: abs(centre_of(place) - point))


def neighbours(place: Coordinate) -> list[Coordinate]:
    return [place_at(centre_of(place) + heading(side / 6 + 0.25) * HEX_HEIGHT) for side in range(6)]


def rings_of(places: Iterable[Coordinate]) -> list[list[Point]]:
    corners = (-1 - 1j, 1 - 1j, 2, 1 + 1j, -1 + 1j, -2)
    return [
        list(map(_true, ring)) for ring in rings([_lattice(at) + one for one in corners] for at in places)
    ]


def outline_of(places: Iterable[Coordinate]) -> str:
    return "".join(polygon(*ring) for ring in rings_of(places))


def bounds_of(map: HexMap) -> tuple[Point, Point]:
    centres = [centre_of(place) for place in map.hexes]
    reach = complex(1 + _MARGIN, HEX_HEIGHT / 2 + _MARGIN)
    corner = complex(min(at.real for at in centres), min(at.imag for at in centres)) - reach
    return corner, complex(max(at.real for at in centres), max(at.imag for at in centres)) + reach - corner
