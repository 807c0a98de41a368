"""The line of a hull, faired round the squares of a deck."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from dicepress.drawing.canvas import Point
from dicepress.drawing.plans.floor import rings_of
from dicepress.model.maps.plan import Square

_NEAR = [(dx, dy) for dx in range(-3, 4) for dy in range(-3, 4)]
_LONGEST_FAIRING = 4.0
_SLIMMEST_FAIRING = 2.5
"""Its length over its depth."""


def hull_lines(floor: Collection[Square]) -> list[list[Point]]:
    """A clockwise ring for each part. It slopes across each step, and spans notches up to six squares wide.

    A secret room leaves such a notch in the players' plan.
    """
    near = {(x + dx, y + dy) for x, y in floor for dx, dy in _NEAR}
    closed = [(x, y) for x, y in near if all((x + dx, y + dy) in near for dx, dy in _NEAR)]
    rings = [bends_of(ring) for ring in rings_of(closed)]
    return [bends_of(list(_faired(ring))) for ring in rings if sum(map(_turn, threes(ring))) > 0]


def threes(ring: list[Point]) -> Iterator[tuple[Point, Point, Point]]:
    """Each point between its neighbours."""
    return zip([ring[-1], *ring[:-1]], ring, [*ring[1:], ring[0]], strict=True)


def _turn(three: tuple[Point, Point, Point]) -> float:
    """The sine of its angle, which is over 0 at a corner that points outwards."""
    before, here, after = three
    return (unit(after - here) / unit(here - before)).imag


def unit(way: complex) -> complex:
    return way / abs(way)


def bends_of(ring: list[Point]) -> list[Point]:
    apart = [here for _, here, after in threes(ring) if abs(after - here) > 1e-6]
    return [three[1] for three in threes(apart) if abs(_turn(three)) > 1e-6]


def _faired(ring: list[Point]) -> Iterator[Point]:
    inner = {three[1] for three in threes(ring) if _turn(three) < 0}
    for before, here, after in threes(ring):
        if here not in inner:
            yield here
            continue
        # A side between two inner corners is shared between them.
        reaches = [
            min(abs(end - here) / (3 if end in inner else 1), _LONGEST_FAIRING) for end in (before, after)
        ]
        for end, reach in zip((before, after), reaches, strict=True):
            yield here + unit(end - here) * min(reach, min(reaches) * _SLIMMEST_FAIRING)


def widened(ring: list[Point], distance: float) -> list[Point]:
    """Further out all round, with its sharp corners cut off."""
    points = []
    for before, here, after in threes(ring):
        came, goes = unit(here - before), unit(after - here)
        if _turn((before, here, after)) > 0.9:
            points += [
                here + (-1j * came + came * 0.1) * distance,
                here + (-1j * goes - goes * 0.1) * distance,
            ]
        else:
            points.append(here - 1j * (came + goes) / (1 + (goes / came).real) * distance)
    return points


def depth_of(rings: list[list[Point]], start: Point, outward: complex) -> float:
    """How far it is from a point within them to the outside, going that way."""
    depths = []
    for ring in rings:
        for one, other in pairwise((point - start) / outward for point in (*ring, ring[0])):
            if one.imag <= 0 < other.imag:
                depths.append(one.real - one.imag * (other - one).real / (other - one).imag)
    return min((depth for depth in depths if depth > 0), default=0)
