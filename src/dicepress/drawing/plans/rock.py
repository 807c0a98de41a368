"""The rock round a dungeon's walls, in each of the manners that a theme can ask for."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from random import Random

from dicepress.drawing.canvas import Canvas, Point, blob, dot, heading, line, polygon
from dicepress.drawing.palette import Palette
from dicepress.model.maps.plan import FloorPlan, Square, bounds

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
_TUFTS_PER_SQUARE = 2
_HATCH_GAP = 0.135


class Rock:
    """It is seeded from nothing but its own squares, so the players' map owes nothing to what it leaves out."""

    def __init__(self, plan: FloorPlan, is_cave: bool) -> None:
        self.plan, self.is_cave = plan, is_cave
        self.random = Random(len(plan.signs))

    def draw(self, canvas: Canvas, palette: Palette) -> None:
        if palette.rock == "stipple":
            self._stipple(canvas, palette)
        elif palette.rock == "solid":
            self._solid(canvas, palette)
        else:
            canvas.stroke(self._hatching(), palette.ink, 0.038)

    @cached_property
    def _floor_near(self) -> dict[Square, list[Square]]:
        """Each square that needs rock drawn in it, with the floor beside it. A cave's wall cuts into its floor."""
        signs, (columns, rows) = self.plan.signs, bounds(self.plan.signs)
        near: dict[Square, list[Square]] = defaultdict(list)
        for x, y in sorted(signs):
            for dx, dy in _AROUND:
                near[x + dx, y + dy].append((x, y))
        beyond = {(x + dx, y + dy) for (x, y), (dx, dy) in self.plan.ways_out.items()}
        outside = {
            (x + dx, y + dy)
            for x, y in beyond
            for dx, dy in _AROUND
            if x + dx not in columns or y + dy not in rows
        }
        return {
            square: floor
            for square, floor in near.items()
            if square not in outside
            and square not in self.plan.ways_out
            and (square not in signs or (self.is_cave and len(floor) < len(_AROUND)))
        }

    def _depth(self, point: Point) -> float:
        """How far into the rock it lies; over 1 where no rock is drawn."""
        floor = self._floor_near.get((math.floor(point.real), math.floor(point.imag)), ())
        gaps = ((abs(point.real - x - 0.5) - 0.5, abs(point.imag - y - 0.5) - 0.5) for x, y in floor)
        return min((math.hypot(max(0, across), max(0, down)) for across, down in gaps), default=2)

    def _scattered(self, per_side: int, scatter: float) -> Iterator[tuple[Square, Point]]:
        """Points on a fine grid, each shaken within its own cell."""
        for x, y in self._floor_near:
            for column in range(x * per_side, (x + 1) * per_side):
                for row in range(y * per_side, (y + 1) * per_side):
                    shake = complex(self.random.random() - 0.5, self.random.random() - 0.5) * scatter
                    yield (column, row), (complex(column + 0.5, row + 0.5) + shake) / per_side

    def _hatching(self) -> Iterator[str]:
        """Tufts of parallel strokes, each at its own angle and stopping where the next tuft begins."""
        seeds = dict(self._scattered(_TUFTS_PER_SQUARE, 0.8))
        drawn = {
            cell: seed for cell, seed in seeds.items() if self._depth(seed) < self.random.uniform(0.48, 0.7)
        }
        for (column, row), seed in drawn.items():
            others = [drawn.get((column + dx, row + dy)) for dx, dy in _AROUND if dx or dy]
            fences = [other - seed for other in others if other is not None]
            along = heading((column + 2 * row) * 0.19 + self.random.uniform(-0.06, 0.06))
            for step in range(-2, 3):
                offset = along * 1j * step * _HATCH_GAP
                reach = 0.33 - 0.03 * step**2
                low, high = -reach * self.random.uniform(0.7, 1.1), reach * self.random.uniform(0.7, 1.1)
                for fence in fences:
                    room = abs(fence) ** 2 / 2 - (offset * fence.conjugate()).real
                    rate = (along * fence.conjugate()).real or 1e-9
                    low, high = (low, min(high, room / rate)) if rate > 0 else (max(low, room / rate), high)
                if high - low > 0.09:
                    tremor = heading(self.random.uniform(-0.008, 0.008))
                    yield line(seed + offset + along * low, seed + offset + along * tremor * high)

    def _stipple(self, canvas: Canvas, palette: Palette) -> None:
        """A brush's wash, then a pen's dots and pebbles."""
        seeds = [(point, self._depth(point)) for _, point in self._scattered(3, 0.9)]
        for reach, percent in ((0.52, 20), (0.26, 42)):
            dabs = (dot(point) for point, depth in seeds if depth < reach)
            canvas.stroke(dabs, palette.wash("map-earth", percent), 0.72)
        sizes: dict[float, list[str]] = defaultdict(list)
        for _, point in self._scattered(7, 1):
            depth = self._depth(point)
            if self.random.random() < 1.25 * max(0, 1 - depth / 0.9) ** 2 and (depth > 0.08 or self.is_cave):
                sizes[0.052 if self.random.random() > depth * 2 else 0.034].append(dot(point))
        for size, dots in sorted(sizes.items()):
            canvas.stroke(dots, palette.ink, size)
        pebbles = [
            blob(stone(point, self.random.uniform(0.09, 0.2), self.random))
            for point, depth in seeds
            if 0.16 < depth < 0.4 and self.random.random() < 0.2
        ]
        canvas.fill(pebbles, palette.wash("map-earth", 14), palette.ink, 0.028)

    def _solid(self, canvas: Canvas, palette: Palette) -> None:
        """Torn black paper that breaks up into a photocopier's dots."""
        canvas.stroke(
            (dot(point) for _, point in self._scattered(3, 0) if self._depth(point) < 0.2), palette.ink, 0.5
        )
        shards = (
            polygon(*stone(point, self.random.uniform(0.26, 0.36), self.random))
            for _, point in self._scattered(3, 0.6)
            if self._depth(point) < 0.22
        )
        canvas.fill(shards, palette.ink)
        sizes: dict[float, list[str]] = defaultdict(list)
        for (column, row), point in self._scattered(8, 0):
            if (column + row) % 2 and 0.28 < (depth := self._depth(point)) < 0.95:
                sizes[round((1.08 - depth) * 8) / 36].append(dot(point))
        for size, dots in sorted(sizes.items()):
            canvas.stroke(dots, palette.ink, size)


def stone(centre: Point, radius: float, random: Random) -> list[Point]:
    start = random.random()
    return [centre + heading(start + corner / 5) * radius * random.uniform(0.7, 1.25) for corner in range(5)]
