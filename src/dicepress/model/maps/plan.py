"""FloorPlan: a dungeon, a ship or a building written as text, a character to a square."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from dicepress.diagnostics import Span

Square: TypeAlias = tuple[int, int]
"""Column and row, from the top left."""

MAX_SIDE = 100
LEVEL_ROWS = 2 * MAX_SIDE
"""All levels share one grid. Each starts so many rows below the last, so that none touches another."""
PASSAGE, DOOR, SECRET_DOOR, BARS, UP, DOWN, LIFT, WATER, TRAP, PILLAR, STATUE, RUBBLE, WINDOW = (
    ".+S=<>^~TO*:W"
)
DOORS = DOOR + SECRET_DOOR + BARS
FITTINGS = DOORS + WINDOW
CLIMBS = UP + DOWN + LIFT
SECRETS = SECRET_DOOR + TRAP
SIGNS = {
    PASSAGE: "a passage",
    DOOR: "a door",
    SECRET_DOOR: "a secret door",
    BARS: "bars",
    WINDOW: "a window",
    UP: "stairs up",
    DOWN: "stairs down",
    LIFT: "a lift",
    WATER: "water",
    TRAP: "a trap",
    PILLAR: "a pillar",
    STATUE: "a statue",
    RUBBLE: "rubble",
}
WORDS = {sign: name.removeprefix("a ").replace(" ", "_") for sign, name in SIGNS.items()}
"""The name of each sign's word."""
ROCK_WALLS, THIN_WALLS = ("built", "cave"), ("building", "ship")
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def ahead(square: Square, step: Square, count: int = 1) -> Square:
    return square[0] + step[0] * count, square[1] + step[1] * count


def opposite(step: Square) -> Square:
    return -step[0], -step[1]


def beside(square: Square) -> list[Square]:
    return [ahead(square, step) for step in STEPS.values()]


def reached(starts: Iterable[Square], onward: Callable[[Square], Iterable[Square]]) -> dict[Square, int]:
    """Each square that can be reached, and in how many steps."""
    found = dict.fromkeys(starts, 0)
    waiting = deque(found)
    while waiting:
        here = waiting.popleft()
        for square in onward(here):
            if square not in found:
                found[square] = found[here] + 1
                waiting.append(square)
    return found


def spread(starts: Iterable[Square], may_enter: Callable[[Square], bool]) -> set[Square]:
    return set(reached(starts, lambda square: filter(may_enter, beside(square))))


def patches(squares: Iterable[Square]) -> Iterator[set[Square]]:
    """The groups that touch, in reading order."""
    left = set(squares)
    for square in sorted(left, key=reading_order):
        if square in left:
            patch = spread([square], left.__contains__)
            left -= patch
            yield patch


def reading_order(square: Square) -> tuple[int, int]:
    return square[1], square[0]


def level_of(square: Square) -> int:
    return square[1] // LEVEL_ROWS


def bounds(squares: Iterable[Square]) -> tuple[range, range]:
    """The columns and the rows that they lie within."""
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
    return columns, rows


class Elsewhere(NamedTuple):
    """A level that is named, but not drawn. Its `side` is -1 above the others, and 1 below them."""

    name: str
    side: int


class Tile(NamedTuple):
    """A square among thin walls, which stand on its edges wherever its `zone` ends: a room's letter, or a passage.

    `open_to` has the steps that cross into another zone with no wall. A door or a window is on the edge that it is
    `facing`. One that `is_in_wall` was typed in a gap, and not on the floor of its zone.
    """

    zone: str
    open_to: tuple[Square, ...] = ()
    facing: Square | None = None
    is_in_wall: bool = False


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """`signs` holds every square that is not rock. `ways_out` are where passages and doors lead off the plan.

    `tiles` and `links` are settled once, as the plan is read, so that leaving a secret out cannot open a way.
    """

    signs: dict[Square, str]
    spans: dict[Square, Span] = field(default_factory=dict)
    ways_out: dict[Square, Square] = field(default_factory=dict)
    walls: str = "built"
    tiles: dict[Square, Tile] = field(default_factory=dict)
    """Empty unless the walls are thin."""
    levels: tuple[str, ...] = ()
    links: dict[Square, tuple[Square, ...]] = field(default_factory=dict)
    """Where stairs or a lift come out on other levels."""
    elsewhere: dict[Square, Elsewhere] = field(default_factory=dict)
    """Where stairs or a lift lead, if off the map."""
    in_view: int | None = None
    """The one level to draw, for a picture of its own."""

    @cached_property
    def size(self) -> Square:
        """Of a frame that would hold any of its levels."""
        return max(x for x, _ in self.signs) + 1, max(y % LEVEL_ROWS for _, y in self.signs) + 1

    @property
    def labels(self) -> list[str]:
        return [*self.levels, *sorted({place.name for place in self.elsewhere.values()})]

    @cached_property
    def rooms(self) -> dict[str, set[Square]]:
        """Each room's squares, with the water, stairs and so on that lie within its bounds."""
        lettered: dict[str, set[Square]] = {}
        for square, sign in self.signs.items():
            if (zone := self.tiles[square].zone if self.tiles else sign).islower():
                lettered.setdefault(zone, set()).add(square)
        return lettered if self.tiles else {one: self._furnished(floor) for one, floor in lettered.items()}

    def _furnished(self, floor: set[Square]) -> set[Square]:
        columns, rows = bounds(floor)

        def is_within(square: Square) -> bool:
            sign = self.signs.get(square, PASSAGE)
            is_furniture = sign in SIGNS and sign not in FITTINGS + PASSAGE
            return is_furniture and square[0] in columns and square[1] in rows

        return spread(floor, is_within)

    @cached_property
    def room_at(self) -> dict[Square, str]:
        return {square: letter for letter, squares in self.rooms.items() for square in squares}

    def squares_of(self, signs: str) -> list[Square]:
        return [square for square, sign in self.signs.items() if sign in signs]

    def word_at(self, square: Square) -> str:
        """The name of the word for what is there."""
        if self.walls == "ship" and self.signs[square] == DOOR:
            return "airlock" if square in self.ways_out else "hatch"
        return WORDS.get(self.signs[square], "")

    @property
    def legend_names(self) -> dict[str, str]:
        """Each way to write what it uses, with the name of that entry in its legend."""
        used = [(self.signs[at], self.word_at(at)) for at in self.squares_of("".join(SIGNS).lstrip(PASSAGE))]
        names = dict(sorted(used, key=lambda pair: pair[1])) | {word: word for _, word in used}
        return names | ({"way_out": "way_out"} if self.ways_out else {})

    def way_through(self, door: Square) -> Square | None:
        """The step that passes through a door; None if it has no floor on two opposite sides."""
        if self.tiles:
            return self.tiles[door].facing
        sides = {step: [ahead(door, step), ahead(door, step, -1)] for step in ((1, 0), (0, 1))}
        ways = [step for step, pair in sides.items() if all(side in self.signs for side in pair)]
        doors_beside = {step: sum(self.signs[side] in DOORS for side in sides[step]) for step in ways}
        return min(ways, key=doors_beside.__getitem__, default=None)

    @cached_property
    def steps(self) -> dict[Square, list[tuple[Square, Square | None]]]:
        """From each square: those of its level that one step leads to, each with the square of any door on the way."""
        return {square: list(self._steps_from(square)) for square in self.signs}

    def _steps_from(self, square: Square) -> Iterator[tuple[Square, Square | None]]:
        for step in STEPS.values():
            if (there := ahead(square, step)) not in self.signs:
                continue
            if not self.tiles:
                yield there, there if self.signs[there] in DOORS else None
                continue
            sides = ((square, step), (there, opposite(step)))
            fitted = [
                at for at, way in sides if self.signs[at] in FITTINGS and self.tiles[at].facing in (way, None)
            ]
            if fitted:
                # Of two that share an edge, the harder to pass decides.
                fitting = max(
                    fitted, key=lambda at: (DOOR + BARS + SECRET_DOOR + WINDOW).index(self.signs[at])
                )
                if self.signs[fitting] != WINDOW:
                    yield there, fitting
            elif self.tiles[square].zone == self.tiles[there].zone or step in self.tiles[square].open_to:
                yield there, None

    def walk(self, starts: Iterable[Square], shut: str = "") -> dict[Square, int]:
        """The steps to each square that can be walked to, on any level. `shut` has the doors that stop the way."""

        def onward(square: Square) -> Iterator[Square]:
            yield from (to for to, door in self.steps[square] if not door or self.signs[door] not in shut)
            yield from self.links.get(square, ())

        return reached(starts, onward)

    @cached_property
    def flights(self) -> list[set[Square]]:
        """Each flight of stairs, and each lift."""
        return [flight for sign in CLIMBS for flight in patches(self.squares_of(sign))]

    @cached_property
    def loose_flights(self) -> list[set[Square]]:
        """Those that lead off the plan, with nothing to say where."""
        return [one for one in self.flights if not self.changes_level(one) and not self._is_steps(one)]

    def changes_level(self, flight: set[Square]) -> bool:
        return any(square in self.links or square in self.elsewhere for square in flight)

    def _is_steps(self, flight: set[Square]) -> bool:
        """Stairs with floor at both ends only join two parts of one level."""
        landings = {square for step in flight for square, _ in self.steps[step]} - flight
        rooms = {self.room_at.get(square) for square in landings}
        is_in_a_room = len(rooms) == 1 and None not in rooms
        return self.signs[min(flight)] != LIFT and len(list(patches(landings))) > 1 and not is_in_a_room

    def entered_from(self, letters: Iterable[str]) -> list[Square]:
        """A square of each room: in its largest part, should a secret door divide it."""
        parts = (max(patches(self.rooms[letter]), key=len) for letter in letters if letter in self.rooms)
        return [min(part) for part in parts]

    def distances(self, entrances: Iterable[str]) -> dict[Square, int]:
        """The steps to each square from the way in, by which stairs know their top from their foot."""
        return self.walk(self.entered_from(entrances))

    def open_squares(self, entrances: Iterable[str]) -> set[Square]:
        """All that can be walked to without finding a secret door."""
        starts = self.entered_from(entrances) if self.rooms else [min(self.signs, key=reading_order)]
        known = set(self.walk(starts, shut=SECRET_DOOR))
        if self.levels:
            return known
        # Parts that only stairs lead to are open too, unless those stairs might be behind a secret door.
        doubtful = spread(self.squares_of(SECRET_DOOR), self.signs.__contains__) - known
        return known if doubtful & set(self.squares_of(CLIMBS)) else set(self.signs) - doubtful

    def for_players(self, entrances: Iterable[str]) -> "FloorPlan":
        """The plan as if its secrets had never been written, cut down to what is left."""
        known = self.open_squares(entrances)
        signs = {square: sign for square, sign in self.signs.items() if square in known}
        tiles = dict(self.tiles)
        for square, sign in list(signs.items()):
            tile = tiles.get(square)
            front = ahead(square, tile.facing) if tile and tile.facing else None
            if sign in SECRETS or (front in self.signs and front not in known):
                signs[square] = self.room_at.get(square, PASSAGE)
                # As floor, one that parts a passage would join it up.
                if tile and (tile.is_in_wall or (front in tiles and tiles[front].zone == tile.zone)):
                    del signs[square]
                elif tile:
                    tiles[square] = tile._replace(facing=None)
        # A level is as secret as its rooms, if the stairs or the lift lead to nothing else on it.
        shown = {level_of(square) for square, sign in signs.items() if sign not in CLIMBS}
        signs = {at: sign for at, sign in signs.items() if level_of(at) in shown or not shown}
        ways_out = {at: step for at, step in self.ways_out.items() if self.signs[at] != SECRET_DOOR}
        plan = replace(self, signs=signs or {min(self.signs): PASSAGE}, tiles=tiles, ways_out=ways_out)
        return plan.trimmed()

    def trimmed(self) -> "FloorPlan":
        """Moved to the top left, without the levels that have no squares."""
        left, top = min(x for x, _ in self.signs), min(y % LEVEL_ROWS for _, y in self.signs)
        kept = sorted(set(map(level_of, self.signs)))
        rises = {level: (level - index) * LEVEL_ROWS + top for index, level in enumerate(kept)}
        plan = self._moved({at: (at[0] - left, at[1] - rises[level_of(at)]) for at in self.signs})
        return replace(plan, levels=tuple(self.levels[level] for level in kept if self.levels))

    def level(self, index: int) -> "FloorPlan":
        """That level alone, where it lies in the grid."""
        plan = self._moved({square: square for square in self.signs if level_of(square) == index})
        links = {square: ends for square, ends in self.links.items() if square in plan.signs}
        return replace(plan, levels=self.levels[index : index + 1], links=links)

    def _moved(self, to: Mapping[Square, Square]) -> "FloorPlan":
        """What is not moved is dropped."""
        links = {at: tuple(to[end] for end in ends if end in to) for at, ends in self.links.items()}
        return replace(
            self,
            signs={to[at]: sign for at, sign in self.signs.items() if at in to},
            spans={to[at]: span for at, span in self.spans.items() if at in to},
            ways_out={to[at]: step for at, step in self.ways_out.items() if at in to},
            tiles={to[at]: tile for at, tile in self.tiles.items() if at in to},
            links={to[at]: ends for at, ends in links.items() if at in to and ends},
            elsewhere={to[at]: place for at, place in self.elsewhere.items() if at in to},
        )
