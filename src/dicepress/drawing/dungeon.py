"""Draws a FloorPlan: rock, walls, floor, water and grid, and then what stands on the floor."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, pairwise
from random import Random

from dicepress.drawing.canvas import (
    Canvas,
    MapDrawing,
    Point,
    blob,
    box,
    circle,
    curve,
    dot,
    heading,
    line,
    polygon,
    rings,
    smoothed,
)
from dicepress.drawing.palette import Palette
from dicepress.drawing.rock import Rock, stone
from dicepress.model.maps import plan as signs
from dicepress.model.maps.plan import FloorPlan, Square, beside, patches

WALL = 0.16
_MIDDLE = 0.5 + 0.5j


def draw_plan(plan: FloorPlan, entrances: Iterable[str], is_cave: bool, palette: Palette) -> MapDrawing:
    """With one square of margin, so that a virtual tabletop's grid lines up."""
    dungeon = _Dungeon(plan, is_cave, palette)
    dungeon.draw(plan.distances(entrances))
    spots = {letter: _spot(plan, letter) for letter in plan.rooms}
    return MapDrawing(dungeon.canvas, -1 - 1j, complex(*plan.size) + 2 + 2j, spots)


def draw_mini_plan(plan: FloorPlan, letter: str, palette: Palette) -> MapDrawing:
    canvas = Canvas()
    weight = max(plan.size) / 110
    canvas.fill([_outline(plan.signs)], palette.wash("ink", 9), palette.ink, weight)
    canvas.fill([_outline(plan.rooms.get(letter, ()))], palette.accent, palette.ink, weight)
    return MapDrawing(canvas, -weight * (1 + 1j), complex(*plan.size) + 2 * weight * (1 + 1j))


def _rings_of(squares: Iterable[Square]) -> list[list[Point]]:
    return rings([complex(*square) + corner for corner in (0, 1, 1 + 1j, 1j)] for square in squares)


def _outline(squares: Iterable[Square]) -> str:
    return "".join(polygon(*_corners(ring)) for ring in _rings_of(squares))


def _corners(points: list[Point]) -> list[Point]:
    """Without the points that lie on a straight run."""
    bends = (b for a, b, c in zip(points, points[1:], points[2:], strict=False) if b - a != c - b)
    return [points[0], *bends, points[-1]]


def _spot(plan: FloorPlan, letter: str) -> Point:
    """The bare floor nearest to the room's middle: a square's centre, or a point where two or four meet."""
    bare = set(plan.squares_of(letter))
    middle = sum(complex(*square) for square in plan.rooms[letter]) / len(plan.rooms[letter])
    choices = [
        complex(x + dx / 2, y + dy / 2)
        for x, y in sorted(bare)
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1))
        if {(x + dx, y), (x, y + dy), (x + dx, y + dy)} <= bare
    ]
    return min(choices, key=lambda point: abs(point - middle)) + _MIDDLE


class _Dungeon:
    def __init__(self, plan: FloorPlan, is_cave: bool, palette: Palette) -> None:
        self.plan, self.is_cave, self.palette = plan, is_cave, palette
        self.canvas, self.random = Canvas(), Random(len(plan.signs))
        self.floor_colour = palette.wash("map-floor", 100)

    def draw(self, distances: dict[Square, int]) -> None:
        canvas, palette = self.canvas, self.palette
        floor = "".join(polygon(*_corners([point for point, _ in ring])) for ring in self._edges)
        Rock(self.plan, self.is_cave).draw(canvas, palette)
        # The floor covers the inner half of the stroke, so that every square stays whole.
        canvas.stroke(self._walls(0), palette.ink, 2 * WALL, is_sharp=not self.is_cave)
        canvas.fill([floor], self.floor_colour)
        with canvas.within(floor):
            shade = palette.wash("map-shade", 24, "map-floor")
            canvas.stroke(self._walls(0.07 + 0.07j), shade, 0.2, is_sharp=not self.is_cave)
            self._water()
            canvas.stroke(self._grid(), palette.wash("ink", 38, "map-floor"), 0.024)
            self._stairs(distances)
        self._doors()
        self._furniture()
        self._ways_out()

    @cached_property
    def _edges(self) -> list[list[tuple[Point, bool]]]:
        """The floor's outlines. Each point says whether a wall runs on from it, or the open end of a passage."""
        mouths = {complex(*at) + _MIDDLE + complex(*step) / 2 for at, step in self.plan.ways_out.items()}
        frames = {complex(*at) + _MIDDLE for at in self.plan.squares_of(signs.DOORS)}
        found = []
        for ring in _rings_of(self.plan.signs):
            points = []
            for before, here, after in zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False):
                middle = (here + after) / 2
                is_wall = middle not in mouths
                if not self.is_cave:
                    points.append((here, is_wall))
                    continue
                is_pinned = not is_wall or (before + here) / 2 in mouths
                is_framed = middle + (after - here) * 0.5j in frames
                points.append((here if is_pinned else self._rough((before + 4 * here + after) / 6), is_wall))
                for share in (0.34, 0.66) if is_wall else ():
                    point = here + (after - here) * share
                    points.append((point if is_framed else self._rough(point), True))
            found.append(points)
        return found

    def _rough(self, point: Point) -> Point:
        return point + heading(self.random.random()) * self.random.uniform(0.03, 0.12)

    def _walls(self, shift: Point) -> Iterator[str]:
        for ring in self._edges:
            gap = next((index for index, (_, is_wall) in enumerate(ring) if not is_wall), None)
            if gap is None:
                yield polygon(*(point + shift for point in _corners([point for point, _ in ring])))
                continue
            turned = [*ring[gap:], *ring[: gap + 1]]
            for is_wall, run in groupby(pairwise(turned), key=lambda edge: edge[0][1]):
                edges = list(run)
                if is_wall:
                    points = [edges[0][0][0], *(end for _, (end, _) in edges)]
                    yield line(*(point + shift for point in _corners(points)))

    def _grid(self) -> Iterator[str]:
        """The edges between squares of floor, each straight run as one line."""
        floor = {complex(*square) for square in self.plan.signs}
        for along, across in ((1, 1j), (1j, 1)):
            edges = {corner for corner in floor if corner - across in floor}
            for start in sorted(edges, key=lambda corner: (corner.imag, corner.real)):
                if start - along not in edges:
                    end = start + along
                    while end in edges:
                        end += along
                    yield line(start, end)

    def _water(self) -> None:
        """A pool is drawn on half squares, and half a square into the rock, so that it laps the walls."""
        canvas, palette = self.canvas, self.palette
        squares = self.plan.squares_of(signs.WATER)
        if not squares:
            return
        wet = {
            (column, row)
            for x, y in squares
            for column in range(2 * x - 1, 2 * x + 3)
            for row in range(2 * y - 1, 2 * y + 3)
            if self.plan.signs.get((column // 2, row // 2), signs.WATER) == signs.WATER
        }
        shore = "".join(
            blob([self._rough(point) / 2 for point in smoothed(ring, 2)]) for ring in _rings_of(wet)
        )
        deep, pen = palette.wash("map-water", 34, "map-floor"), palette.wash("map-water", 85, "ink")
        canvas.fill([shore], deep)
        with canvas.within(shore):
            canvas.stroke([shore], pen, 0.36)
            canvas.stroke([shore], palette.wash("map-water", 17, "map-floor"), 0.325)
        canvas.stroke([shore], palette.ink, 0.04)
        open_water = [at for at in squares if all(self.plan.signs.get(one, "~") == "~" for one in beside(at))]
        canvas.stroke((wave(self._rough(complex(*at) + _MIDDLE), 0.5) for at in open_water), pen, 0.03)

    def _stairs(self, distances: dict[Square, int]) -> None:
        """Treads grow shorter as they go down."""
        beds, treads = [], []
        for sign in (signs.UP, signs.DOWN):
            for flight in patches(self.plan.squares_of(sign)):
                landings = [
                    (distances.get(landing, 0), landing, step)
                    for step in flight
                    for landing in beside(step)
                    if landing in self.plan.signs and landing not in flight
                ]
                _, landing, step = min(landings, default=(0, (0, 0), (0, 1)))
                onward = complex(*step) - complex(*landing)
                centres = [(complex(*square) + _MIDDLE) / onward for square in flight]
                along, across = [at.real for at in centres], [at.imag for at in centres]
                length, width = max(along) - min(along) + 1, max(across) - min(across) + 1
                start = complex(min(along) - 0.5, min(across) + width / 2 - 0.5)
                beds.append(_outline(flight))
                count = round(length * 5)
                for index in range(count):
                    share = (index + 0.5) / count
                    half = width * (0.46 - 0.36 * (share if sign == signs.DOWN else 1 - share))
                    middle = start + share * length
                    treads.append(line((middle - half * 1j) * onward, (middle + half * 1j) * onward))
        self.canvas.fill(beds, self.floor_colour, self.palette.ink, 0.035)
        self.canvas.stroke(treads, self.palette.ink, 0.065, is_sharp=True)

    def _doors(self) -> None:
        canvas, ink = self.canvas, self.palette.ink
        jambs, leaves, bars, secrets = [], [], [], []
        for square in self.plan.squares_of(signs.DOORS):
            centre, sign = complex(*square) + _MIDDLE, self.plan.signs[square]
            across = complex(*(self.plan.way_through(square) or (1, 0))) * 1j
            if sign == signs.SECRET_DOOR:
                jambs.append(box(centre, 1.04, WALL * 1.3, across))
                secrets.append(centre)
                continue
            jambs += [box(centre + across * side * 0.43, 0.2, 0.24, across) for side in (-1, 1)]
            if sign == signs.DOOR:
                leaves.append(box(centre, 0.68, 0.32, across))
            else:
                bars += [dot(centre + across * offset) for offset in (-0.2, 0, 0.2)]
        canvas.fill(jambs, ink)
        canvas.fill(leaves, self.floor_colour, ink, 0.06)
        canvas.stroke(bars, ink, 0.12)
        upper = (0.19 - 0.2j, 0.12 - 0.32j, -0.2 - 0.32j, -0.2 - 0.06j)
        lower = (0.2 + 0.06j, 0.2 + 0.32j, -0.12 + 0.32j, -0.2 + 0.19j)
        letters = [curve([centre + bend for bend in upper + lower]) for centre in secrets]
        canvas.stroke(letters, self.floor_colour, 0.26)
        canvas.stroke(letters, self.palette.accent, 0.11)

    def _furniture(self) -> None:
        canvas, palette, random = self.canvas, self.palette, self.random

        def centres(sign: str) -> list[Point]:
            return [complex(*square) + _MIDDLE for square in self.plan.squares_of(sign)]

        shade = palette.wash("map-shade", 24, "map-floor")
        canvas.fill((circle(at + 0.1 + 0.1j, 0.29) for at in centres(signs.PILLAR + signs.STATUE)), shade)
        canvas.fill((circle(at, 0.26) for at in centres(signs.PILLAR)), palette.ink)
        canvas.fill((circle(at, 0.35) for at in centres(signs.STATUE)), self.floor_colour, palette.ink, 0.05)
        star = [heading(point / 10 - 0.25) * (0.12 if point % 2 else 0.3) for point in range(10)]
        canvas.fill((polygon(*(at + point for point in star)) for at in centres(signs.STATUE)), palette.ink)
        for at in centres(signs.TRAP):
            cross = [line(at - arm, at + arm) for arm in (0.3 + 0.3j, 0.3 - 0.3j)]
            canvas.stroke([box(at, 0.6, 0.6), *cross], palette.accent, 0.055)
        for radius, count in ((0.05, 5), (0.1, 3), (0.17, 1)):
            heap = (
                polygon(
                    *stone(at + heading(random.random()) * random.uniform(0.1, 0.47 - radius), radius, random)
                )
                for at in centres(signs.RUBBLE) * count
            )
            canvas.fill(heap, self.floor_colour, palette.ink, 0.03)

    def _ways_out(self) -> None:
        arrows = []
        for mouth in patches(self.plan.ways_out):
            outward = complex(*self.plan.ways_out[min(mouth)])
            tip = sum(complex(*square) for square in mouth) / len(mouth) + _MIDDLE + outward * 0.66
            arrows.append(
                polygon(*(tip + outward * point for point in (0, 0.56 + 0.28j, 0.42, 0.56 - 0.28j)))
            )
        self.canvas.fill(arrows, self.palette.accent)


def wave(centre: Point, width: float) -> str:
    return curve([centre + complex(step / 6 - 0.5, 0.09 if step % 2 else -0.05) * width for step in range(7)])
