"""The outline of each shape of node, as a ring of points round its words."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from dicepress.drawing.canvas import Point, heading

_PADDING = 1.5 + 0.95j
_LID = 0.36


class Shape(NamedTuple):
    """About its centre. `details` are lines within it, and its words are `drop` below the centre."""

    ring: Sequence[Point]
    details: Sequence[Sequence[Point]] = ()
    drop: float = 0

    @property
    def size(self) -> Point:
        return 2 * complex(max(abs(one.real) for one in self.ring), max(abs(one.imag) for one in self.ring))


def shape_around(words: Point, name: str) -> Shape:
    """`words` is the size of the label."""
    if not words.real:
        is_round = name in ("circle", "double-circle", "text")
        return Shape(_oval(0.3, 0.3)) if is_round else shape_around(0.01 + 0.4j, name)
    x, y = (words + _PADDING).real / 2, (words + _PADDING).imag / 2
    slant = min(0.7, y * 0.55)
    match name:
        case "rounded":
            return Shape(rounded(complex(x, y), 0.55))
        case "stadium":
            return Shape(rounded(complex(x + 0.25 * y, y), min(y, x)))
        case "circle" | "double-circle":
            radius = abs(words) / 2 + 0.45
            inner = _oval(radius, radius)
            return Shape(inner) if name == "circle" else Shape(_oval(radius + 0.24, radius + 0.24), [inner])
        case "diamond":
            # Flatter than a square, which would be far larger than its words.
            slope = max(0.62, min(1, words.imag / words.real))
            across = words.real / 2 + 0.3 + (words.imag / 2 + 0.15) / slope
            return Shape([-across, -across * slope * 1j, across, across * slope * 1j])
        case "hexagon":
            x -= 0.3
            return Shape(
                [-x - slant, complex(-x, -y), complex(x, -y), x + slant, complex(x, y), complex(-x, y)]
            )
        case "subroutine":
            bars = [[complex(side, -y), complex(side, y)] for side in (0.1 - x, x - 0.1)]
            return Shape(rounded(complex(x + 0.25, y), 0), bars)
        case "cylinder":
            lid = _oval(x, _LID)
            near, far = lid[: len(lid) // 2 + 1], lid[len(lid) // 2 :]
            ring = [*(one + y * 1j for one in near), *(one - y * 1j for one in far)]
            return Shape(ring, [[one - y * 1j for one in near]], _LID)
        case "flag":
            return Shape(
                [
                    complex(-x - 0.3, -y),
                    complex(x + 0.3, -y),
                    complex(x + 0.3, y),
                    complex(-x - 0.3, y),
                    0.3 - x,
                ]
            )
        case "lean-right" | "lean-left" | "trapezoid" | "inv-trapezoid":
            left = slant / 2 if name in ("lean-right", "trapezoid") else -slant / 2
            right = slant / 2 if name in ("lean-right", "inv-trapezoid") else -slant / 2
            x += slant / 2 - 0.2
            return Shape(
                [complex(left - x, -y), complex(x + right, -y), complex(x - right, y), complex(-x - left, y)]
            )
    return Shape(rounded(complex(x, y), 0))


def rounded(half: Point, radius: float) -> list[Point]:
    """A box that reaches `half` each way from its centre."""
    inner = half - radius * (1 + 1j)
    corners = (inner, -inner.conjugate(), -inner, inner.conjugate())
    steps = range(9 if radius else 1)
    return [
        one + radius * heading(side / 4 + step / 32) for side, one in enumerate(corners) for step in steps
    ]


def _oval(across: float, down: float) -> list[Point]:
    turns = (step * math.tau / 56 for step in range(57))
    return [complex(across * math.cos(turn), down * math.sin(turn)) for turn in turns]


def is_inside(point: Point, ring: Sequence[Point]) -> bool:
    crossings = (
        (start.imag > point.imag) != (end.imag > point.imag)
        and point.real < start.real + (point.imag - start.imag) * (end - start).real / (end - start).imag
        for start, end in pairwise([*ring, ring[0]])
    )
    return sum(crossings) % 2 == 1


def leaving(path: Sequence[Point], ring: Sequence[Point]) -> list[Point]:
    """The path from where it first leaves an outline. One that never does is left whole."""
    index = next((index for index, point in enumerate(path) if not is_inside(point, ring)), 0)
    if not index:
        return list(path)
    within, without = path[index - 1], path[index]
    for _ in range(8):
        middle = (within + without) / 2
        within, without = (middle, without) if is_inside(middle, ring) else (within, middle)
    return [without, *path[index:]]


def clear_of(path: Sequence[Point], boxes: Sequence[tuple[Point, Point]]) -> list[list[Point]]:
    """The stretches of a path that are in none of the boxes, each of which is a centre and a size."""

    def is_clear(point: Point) -> bool:
        gaps = ((point - centre, size / 2 + 0.12 + 0.05j) for centre, size in boxes if size)
        return all(abs(gap.real) > half.real or abs(gap.imag) > half.imag for gap, half in gaps)

    points = list(path[:1])
    for start, end in pairwise(path):
        steps = 1 + int(abs(end - start) * 1.5)
        points += [start + (end - start) * step / steps for step in range(1, steps + 1)]
    runs = (list(run) for is_kept, run in groupby(points, is_clear) if is_kept)
    return [run for run in runs if len(run) > 1]


def shortened(path: Sequence[Point], length: float) -> list[Point]:
    """Without so much of its start."""
    for index, (start, end) in enumerate(pairwise(path), 1):
        if (step := abs(end - start)) > length:
            return [start + (end - start) * length / step, *path[index:]]
        length -= step
    return list(path[-1:])
