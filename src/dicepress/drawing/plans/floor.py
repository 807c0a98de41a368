"""What is drawn the same way whatever the walls: the grid, water, stairs, lifts and furniture."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from itertools import count as count_from
from random import Random

from dicepress.drawing.canvas import (
    Canvas,
    Point,
    blob,
    box,
    circle,
    curve,
    heading,
    line,
    polygon,
    rings,
    smoothed,
)
from dicepress.drawing.palette import Palette
from dicepress.drawing.plans.rock import stone
from dicepress.model.maps import plan as signs
from dicepress.model.maps.plan import FloorPlan, Square, ahead, beside, bounds, patches

MIDDLE = 0.5 + 0.5j
_POINTER = (0.19j, 0.21 - 0.15j, -0.21 - 0.15j)
STANDING = signs.CLIMBS + signs.TRAP + signs.PILLAR + signs.STATUE


def centre_of(square: Square) -> Point:
    return complex(*square) + MIDDLE


def rings_of(squares: Iterable[Square]) -> list[list[Point]]:
    return rings([complex(*square) + corner for corner in (0, 1, 1 + 1j, 1j)] for square in squares)


def outline_of(squares: Iterable[Square]) -> str:
    return "".join(polygon(*corners_of(ring)) for ring in rings_of(squares))


def corners_of(points: list[Point]) -> list[Point]:
    """Without the points that lie on a straight run."""
    bends = (b for a, b, c in zip(points, points[1:], points[2:], strict=False) if b - a != c - b)
    return [points[0], *bends, points[-1]]


class Floor(ABC):
    """Draws one level. `distances` are from the way in, and `known` is what lies behind no secret door."""

    def __init__(
        self, plan: FloorPlan, palette: Palette, distances: dict[Square, int], known: Collection[Square]
    ) -> None:
        self.plan, self.palette, self.distances, self.known = plan, palette, distances, known
        self.canvas, self.random = Canvas(), Random(len(plan.signs))
        self.floor_colour = palette.wash("map-floor", 100)

    @abstractmethod
    def draw(self, is_sample: bool = False) -> None:
        """A sample, for the legend, has no rock or hull round it."""

    def parts(self) -> list[list[Square]]:
        """The pieces of floor that have a wall round them."""
        return [list(self.plan.signs)]

    def marks(self) -> list[Point]:
        """The middle of each sign that a badge must not cover."""
        return [centre_of(square) for square in self.plan.squares_of(STANDING + signs.DOORS)]

    def squares_in(self, letter: str) -> set[Square]:
        """Those that are drawn as the room's."""
        return self.plan.rooms[letter]

    def spot(self, letter: str) -> Point:
        """The bare floor nearest to the room's middle: a square's centre, or a point where two or four meet."""
        squares = self.squares_in(letter)
        bare = {
            square for square in squares if self.plan.signs.get(square, letter) in letter + signs.FITTINGS
        }
        bare = bare - self._swept() or bare or squares
        middle = sum(complex(*square) for square in squares) / len(squares)
        choices = [
            complex(x + dx / 2, y + dy / 2)
            for x, y in sorted(bare)
            for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1))
            if {(x + dx, y), (x, y + dy), (x + dx, y + dy)} <= bare
        ]
        return min(choices, key=lambda point: abs(point - middle) + self._crowding(point, bare)) + MIDDLE

    def _crowding(self, point: Point, bare: set[Square]) -> float:
        """How much further from the middle a badge would go, to avoid that place."""
        return 0

    def _swept(self) -> set[Square]:
        """Bare floor that is drawn on all the same."""
        return set()

    def _rough(self, point: Point) -> Point:
        return point + heading(self.random.random()) * self.random.uniform(0.03, 0.12)

    def _grid(self, squares: Iterable[Square]) -> Iterator[str]:
        """The edges between squares of floor, each straight run as one line."""
        floor = {complex(*square) for square in squares}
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
            blob([self._rough(point) / 2 for point in smoothed(ring, 2)]) for ring in rings_of(wet)
        )
        deep, pen = palette.wash("map-water", 34, "map-floor"), palette.wash("map-water", 85, "ink")
        canvas.fill([shore], deep)
        with canvas.within(shore):
            canvas.stroke([shore], pen, 0.36)
            canvas.stroke([shore], palette.wash("map-water", 17, "map-floor"), 0.325)
        canvas.stroke([shore], palette.ink, 0.04)
        open_water = [at for at in squares if all(self.plan.signs.get(one, "~") == "~" for one in beside(at))]
        canvas.stroke((wave(self._rough(centre_of(at)), 0.5) for at in open_water), pen, 0.03)

    def _stairs(self) -> None:
        """Treads grow shorter as they go down. Stairs to another level also point to it, as a lift does."""
        beds, treads, pointers = [], [], []
        for sign in (signs.UP, signs.DOWN):
            for flight in patches(self.plan.squares_of(sign)):
                landing, step = self._landing(flight)
                onward = complex(*step) - complex(*landing)
                centres = [centre_of(square) / onward for square in flight]
                along, across = [at.real for at in centres], [at.imag for at in centres]
                length, width = max(along) - min(along) + 1, max(across) - min(across) + 1
                start = complex(min(along) - 0.5, min(across) + width / 2 - 0.5)
                beds.append(outline_of(flight))
                if self.plan.changes_level(flight):
                    centre, way = (start + length / 2) * onward, 1 if sign == signs.DOWN else -1
                    pointers.append(polygon(*(centre + point * way for point in _POINTER)))
                count = round(length * 5)
                for index in range(count):
                    share = (index + 0.5) / count
                    half = width * (0.46 - 0.36 * (share if sign == signs.DOWN else 1 - share))
                    middle = start + share * length
                    treads.append(line((middle - half * 1j) * onward, (middle + half * 1j) * onward))
        self.canvas.fill(beds, self.floor_colour, self.palette.ink, 0.035)
        self.canvas.stroke(treads, self.palette.ink, 0.065, is_sharp=True)
        self.canvas.stroke(pointers, self.floor_colour, 0.1)
        self.canvas.fill(pointers, self.palette.accent)

    def _landing(self, flight: set[Square]) -> tuple[Square, Square]:
        """The square from which a flight is climbed, and its first step."""
        pairs = [(to, step) for step in flight for to, _ in self.plan.steps[step] if to not in flight]
        if not self.plan.changes_level(flight):
            return min(
                pairs, key=lambda pair: (self.distances.get(pair[0], 0), pair), default=((0, 0), (0, 1))
            )

        def awkwardness(pair: tuple[Square, Square]) -> tuple[int, bool, tuple[Square, Square]]:
            """One between levels is climbed along its length, and towards a wall."""
            landing, step = pair
            onward = step[0] - landing[0], step[1] - landing[1]
            length = next(count for count in count_from(1) if ahead(step, onward, count) not in flight)
            return -length, (ahead(step, onward, length), ahead(step, onward, length - 1)) in pairs, pair

        return min(pairs, key=awkwardness, default=((0, 0), (0, 1)))

    def _lifts(self) -> None:
        canvas, ink = self.canvas, self.palette.ink
        for lift in patches(self.plan.squares_of(signs.LIFT)):
            columns, rows = bounds(lift)
            centre = centre_of((columns.start, rows.start)) + complex(len(columns) - 1, len(rows) - 1) / 2
            size = min(len(columns), len(rows)) ** 0.7
            canvas.fill([box(centre, len(columns) - 0.26, len(rows) - 0.26)], self.floor_colour, ink, 0.055)
            arrow = [size * point for point in (0.27j, 0.2 + 0.05j, -0.2 + 0.05j)]
            canvas.fill((polygon(*(centre + point * way for point in arrow)) for way in (1, -1)), ink)

    def _secret_marks(self, centres: Iterable[Point]) -> None:
        upper = (0.19 - 0.2j, 0.12 - 0.32j, -0.2 - 0.32j, -0.2 - 0.06j)
        lower = (0.2 + 0.06j, 0.2 + 0.32j, -0.12 + 0.32j, -0.2 + 0.19j)
        letters = [curve([centre + bend for bend in upper + lower]) for centre in centres]
        self.canvas.stroke(letters, self.floor_colour, 0.26)
        self.canvas.stroke(letters, self.palette.accent, 0.11)

    def _furniture(self) -> None:
        canvas, palette, random = self.canvas, self.palette, self.random

        def centres(sign: str) -> list[Point]:
            return [centre_of(square) for square in self.plan.squares_of(sign)]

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

    def arrow(self, tip: Point, outward: complex) -> None:
        points = (tip + outward * point for point in (0, 0.56 + 0.28j, 0.42, 0.56 - 0.28j))
        self.canvas.fill([polygon(*points)], self.palette.accent)


def wave(centre: Point, width: float) -> str:
    return curve([centre + complex(step / 6 - 0.5, 0.09 if step % 2 else -0.05) * width for step in range(7)])
