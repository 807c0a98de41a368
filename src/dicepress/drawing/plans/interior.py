"""What a ship and a building share: compartments with thin walls between them, and the openings in those."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from dicepress.drawing.canvas import Point, box, dot, line
from dicepress.drawing.plans.floor import STANDING, Floor, centre_of, outline_of
from dicepress.model.maps import plan as signs
from dicepress.model.maps.plan import (
    FITTINGS,
    PASSAGE,
    STEPS,
    Square,
    ahead,
    bounds,
    opposite,
    patches,
    reached,
)

_AXES = (((1, 0), (-1, 0)), ((0, 1), (0, -1)))


class Opening(NamedTuple):
    """The edge of `square` that `step` crosses. Its `sign` is that of a passage, if nothing is fitted in it."""

    square: Square
    step: Square
    sign: str
    is_outer: bool

    @property
    def outward(self) -> complex:
        return complex(*self.step)

    @property
    def centre(self) -> Point:
        return centre_of(self.square) + self.outward / 2

    def cut(self, width: float, near: float, far: float) -> str:
        """A box across the edge, between two distances beyond it."""
        return box(self.centre + self.outward * (near + far) / 2, far - near, width, self.outward)


class Interior(Floor):
    @cached_property
    def compartments(self) -> dict[Square, Square]:
        """For each square that is drawn as floor, the first square of its room or its stretch of passage."""
        plan, tiles = self.plan, self.plan.tiles

        def onward(square: Square) -> Iterator[Square]:
            return (
                to for to, door in plan.steps[square] if not door and tiles[to].zone == tiles[square].zone
            )

        firsts: dict[Square, Square] = {}
        for square in sorted(tiles):
            if square not in firsts:
                firsts |= dict.fromkeys(reached([square], onward), square)
        floor = {square: first for square, first in firsts.items() if not tiles[square].is_in_wall}
        # Twice, since a wall that was partly taken up has a shorter side left over.
        for steps in _AXES * 2:
            self._close_gaps(floor, steps)
        return {square: first for square, first in firsts.items() if not self._faces_out(square)} | floor

    def _faces_out(self, square: Square) -> bool:
        facing = self.plan.tiles[square].facing
        return bool(facing and ahead(square, facing) not in self.plan.signs)

    def _close_gaps(self, floor: dict[Square, Square], steps: tuple[Square, Square]) -> None:
        """A gap of one square is only a wall, so a room takes it up: by a whole side, to keep its shape."""
        tiles = self.plan.tiles
        kept_clear = {
            ahead(at, tile.facing, count)
            for at, tile in tiles.items()
            if tile.facing and self._faces_out(at)
            for count in (0, 1)
        }
        kept_clear |= {at for at, tile in tiles.items() if tile.facing not in steps}
        kept_clear |= {ahead(at, step) for at, step in self.plan.ways_out.items()}
        choices = []
        for step in steps:
            edge = sorted((first, at) for at, first in floor.items() if ahead(at, step) not in floor)
            for first, squares in groupby(edge, key=lambda pair: pair[0]):
                for gap in patches(ahead(at, step) for _, at in squares):
                    beyond = [floor.get(ahead(at, step)) for at in gap]
                    covered = 1 - beyond.count(None) / len(beyond)
                    if covered >= 0.5 and first not in beyond and gap.isdisjoint(kept_clear):
                        # A secret room takes it first, so that the players' walls stand where the referee's do.
                        rank = first in self.known, -covered, tiles[first].zone == PASSAGE, step != steps[0]
                        choices.append((rank, sorted(gap), first))
        for _, taken, first in sorted(choices):
            if floor.keys().isdisjoint(taken):
                floor |= dict.fromkeys(taken, first)

    def parts(self) -> list[list[Square]]:
        found: dict[Square, list[Square]] = {}
        for square, first in sorted(self.compartments.items()):
            found.setdefault(first, []).append(square)
        return list(found.values())

    def marks(self) -> list[Point]:
        secret_doors = (one.centre for one in self.openings_of(signs.SECRET_DOOR))
        return [*map(centre_of, self.plan.squares_of(STANDING)), *secret_doors]

    def squares_in(self, letter: str) -> set[Square]:
        return {at for at, first in self.compartments.items() if self.plan.tiles[first].zone == letter}

    @cached_property
    def openings(self) -> list[Opening]:
        """Each once, from the side that a door opens into: the inside, and a room sooner than a passage."""
        plan, floor = self.plan, self.compartments
        found = [
            Opening(at, step, PASSAGE, False) for at, tile in plan.tiles.items() for step in tile.open_to
        ]
        found += [Opening(at, step, PASSAGE, True) for at, step in plan.ways_out.items()]
        # Of two that share an edge, the harder to pass is drawn.
        for sign in FITTINGS.replace(signs.SECRET_DOOR + signs.BARS, signs.BARS + signs.SECRET_DOOR):
            for square in plan.squares_of(sign):
                if step := plan.tiles[square].facing:
                    is_taken_from_the_front = floor.get(square) != floor.get(
                        ahead(square, step, -1), floor.get(square)
                    )
                    is_behind = plan.tiles[square].is_in_wall and is_taken_from_the_front
                    found.append(
                        Opening(ahead(square, step, -is_behind), step, sign, self._faces_out(square))
                    )
        edges = {one.centre: self._from_inside(one) for one in found if one.square in floor}
        return sorted(edges.values())

    def _from_inside(self, opening: Opening) -> Opening:
        if opening.is_outer:
            return opening
        other = ahead(opening.square, opening.step)
        turned = opening._replace(square=other, step=opposite(opening.step))

        def unfitness(one: Opening) -> tuple[bool, bool, int]:
            first = self.compartments.get(one.square)
            is_taken = self.plan.signs.get(one.square, PASSAGE) in STANDING
            return (
                is_taken,
                not first or self.plan.tiles[first].zone == PASSAGE,
                self.plan.signs.get(one.square) != one.sign,
            )

        return min(opening, turned, key=unfitness)

    def openings_of(self, sign: str) -> list[Opening]:
        return [one for one in self.openings if one.sign == sign]

    def is_beside_its_like(self, opening: Opening, side: int) -> bool:
        """Whether the next edge along the same wall has the same thing in it, and for the same room."""
        along = ahead(opening.square, (-opening.step[1], opening.step[0]), side)
        is_same_room = self.compartments.get(along) == self.compartments[opening.square]
        return is_same_room and opening._replace(square=along) in self._all_openings

    @cached_property
    def _all_openings(self) -> set[Opening]:
        return set(self.openings)

    def runs_of(self, sign: str, longest: int = signs.MAX_SIDE) -> Iterator[tuple[Opening, Point, int]]:
        """Those side by side as one: the first, the middle of them all, and how many there are."""
        for first in self.openings_of(sign):
            if not self.is_beside_its_like(first, -1):
                count, last = 1, first
                while self.is_beside_its_like(last, 1):
                    last = last._replace(square=ahead(last.square, (-last.step[1], last.step[0])))
                    count += 1
                for start in range(0, count, longest):
                    length = min(longest, count - start)
                    yield first, first.centre + first.outward * 1j * (start + (length - 1) / 2), length

    def _crowding(self, point: Point, bare: set[Square]) -> float:
        """A badge is a little wider than a square, and would hide a thin wall."""
        edges = (point + 0.6 * complex(*step) for step in STEPS.values())
        return 0.8 * sum((round(edge.real), round(edge.imag)) not in bare for edge in edges)

    def _swept(self) -> set[Square]:
        marked = self.openings_of(signs.SECRET_DOOR)
        return {square for one in marked for square in (one.square, ahead(one.square, one.step))}

    def _flooring(self) -> None:
        canvas, palette, floor = self.canvas, self.palette, self.compartments
        passages = [at for at, first in floor.items() if self.plan.tiles[first].zone == PASSAGE]
        canvas.fill([outline_of(floor)], self.floor_colour)
        canvas.fill([outline_of(passages)], self.passage_colour)
        self._water()
        canvas.stroke(self._grid(floor), palette.wash("ink", 24, "map-floor"), 0.02)
        self._stairs()

    @property
    def passage_colour(self) -> str:
        return self.palette.wash("map-shade", 13, "map-floor")

    @property
    def glass_colour(self) -> str:
        return self.palette.wash("map-water", 30, "map-floor")

    def _contents(self) -> None:
        bars = (
            one.centre + one.outward * 1j * at
            for one in self.openings_of(signs.BARS)
            for at in (-0.22, 0, 0.22)
        )
        self.canvas.stroke(map(dot, bars), self.palette.ink, 0.12)
        self._lifts()
        self._furniture()
        self._secret_marks(one.centre for one in self.openings_of(signs.SECRET_DOOR))

    def _hatching(self, squares: set[Square], gap: float) -> Iterator[str]:
        """Slanting lines that cover those squares and the next, to be clipped."""
        columns, rows = bounds(squares)
        corner, depth = complex(columns.start - 1, rows.start - 1), len(rows) + 2
        for index in range(round((len(columns) + 2 + depth) / gap)):
            yield line(corner + index * gap, corner + index * gap + depth * (-1 + 1j))
