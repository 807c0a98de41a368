"""The geometry of the seal on a cover that has no art. Each title gets its own."""

import math
import zlib
from dataclasses import dataclass

_STARS = [(5, 2), (7, 2), (7, 3), (8, 3), (9, 2), (9, 4), (10, 3), (11, 4), (12, 5)]
_PIPS = {
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


@dataclass(frozen=True)
class Seal:
    """SVG path data and points, within 100 of the centre. The die fits inside `hub`."""

    ticks: str
    star: str
    frame: str
    studs: list[tuple[float, float]]
    hub: float
    pips: list[tuple[int, int]]


def seal_for(title: str) -> Seal:
    seed = zlib.crc32(title.encode())
    points, step = _STARS[seed % len(_STARS)]
    marks = points * (96 // points)
    ticks = [
        _line(_at(96, n / marks), _at(88 if n % (marks // points) == 0 else 92.5, n / marks))
        for n in range(marks)
    ]
    corners = [_at(80, n / points) for n in range(points)]

    def chords(skip: int) -> str:
        return "".join(_line(corner, corners[(n + skip) % points]) for n, corner in enumerate(corners))

    return Seal("".join(ticks), chords(step), chords(1), corners, 30, _PIPS[3 + seed // 16 % 4])


def _at(radius: float, turn: float) -> tuple[float, float]:
    return round(radius * math.sin(turn * math.tau), 2), round(-radius * math.cos(turn * math.tau), 2)


def _line(start: tuple[float, float], end: tuple[float, float]) -> str:
    return f"M{start[0]} {start[1]}L{end[0]} {end[1]}"
