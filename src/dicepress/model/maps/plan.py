"""FloorPlan: a dungeon written as text, a character to a square."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from dicepress.diagnostics import Report, Span, listing

Square: TypeAlias = tuple[int, int]
"""Column and row, from the top left."""

MAX_SIDE = 100
PASSAGE, DOOR, SECRET_DOOR, BARS, UP, DOWN, WATER, TRAP, PILLAR, STATUE, RUBBLE = ".+S=<>~TO*:"
DOORS = DOOR + SECRET_DOOR + BARS
SECRETS = SECRET_DOOR + TRAP
SIGNS = {
    PASSAGE: "a passage",
    DOOR: "a door",
    SECRET_DOOR: "a secret door",
    BARS: "bars",
    UP: "stairs up",
    DOWN: "stairs down",
    WATER: "water",
    TRAP: "a trap",
    PILLAR: "a pillar",
    STATUE: "a statue",
    RUBBLE: "rubble",
}
WAYS = {
    SECRET_DOOR: "secret_door",
    BARS: "bars",
    DOOR: "door",
    UP: "stairs_up",
    DOWN: "stairs_down",
    WATER: "water",
}
"""A route between rooms is named for the first of these that lies on it."""
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_ROCK = " #\u00a0"
_LOOK_ALIKES = {"$": SECRET_DOOR, "D": DOOR, "/": DOOR, "'": DOOR, "0": PILLAR, "^": TRAP, "≈": WATER}
_LOOK_ALIKES |= dict.fromkeys(",·…-|_", PASSAGE)
_WIDEST_WAY_OUT = 3


def beside(square: Square) -> list[Square]:
    return [(square[0] + across, square[1] + down) for across, down in STEPS.values()]


def spread(starts: Iterable[Square], may_enter: Callable[[Square], bool]) -> set[Square]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        for square in beside(waiting.pop()):
            if square not in found and may_enter(square):
                found.add(square)
                waiting.append(square)
    return found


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


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """`signs` holds every square that is not rock. `ways_out` are where passages run off the edge."""

    signs: dict[Square, str]
    spans: dict[Square, Span]
    ways_out: dict[Square, Square]

    @cached_property
    def size(self) -> Square:
        return max(x for x, _ in self.signs) + 1, max(y for _, y in self.signs) + 1

    @cached_property
    def rooms(self) -> dict[str, set[Square]]:
        """Each room's squares, with the water, stairs and so on that lie within its bounds."""
        lettered: dict[str, set[Square]] = {}
        for square, sign in self.signs.items():
            if sign.islower():
                lettered.setdefault(sign, set()).add(square)
        return {letter: self._furnished(floor) for letter, floor in lettered.items()}

    def _furnished(self, floor: set[Square]) -> set[Square]:
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*floor, strict=True))

        def is_within(square: Square) -> bool:
            sign = self.signs.get(square, PASSAGE)
            return (
                sign in SIGNS and sign not in DOORS + PASSAGE and square[0] in columns and square[1] in rows
            )

        return spread(floor, is_within)

    @cached_property
    def room_at(self) -> dict[Square, str]:
        return {square: letter for letter, squares in self.rooms.items() for square in squares}

    def squares_of(self, signs: str) -> list[Square]:
        return [square for square, sign in self.signs.items() if sign in signs]

    def way_through(self, door: Square) -> Square | None:
        """The step that passes through a door; None if it has no floor on two opposite sides."""
        x, y = door
        sides = {(dx, dy): [(x + dx, y + dy), (x - dx, y - dy)] for dx, dy in ((1, 0), (0, 1))}
        ways = [step for step, pair in sides.items() if all(side in self.signs for side in pair)]
        doors_beside = {step: sum(self.signs[side] in DOORS for side in sides[step]) for step in ways}
        return min(ways, key=doors_beside.__getitem__, default=None)

    def entered_from(self, letters: Iterable[str]) -> list[Square]:
        """A square of each room: in its largest part, should a secret door divide it."""
        parts = (max(patches(self.rooms[letter]), key=len) for letter in letters if letter in self.rooms)
        return [min(part) for part in parts]

    def distances(self, entrances: Iterable[str]) -> dict[Square, int]:
        """The steps to each square from the way in, by which stairs know their top from their foot."""
        found = dict.fromkeys(self.entered_from(entrances), 0)
        waiting = deque(found)
        while waiting:
            here = waiting.popleft()
            for square in beside(here):
                if square in self.signs and square not in found:
                    found[square] = found[here] + 1
                    waiting.append(square)
        return found

    def open_squares(self, entrances: Iterable[str]) -> set[Square]:
        """All that can be walked to without finding a secret door."""
        starts = self.entered_from(entrances) if self.rooms else [min(self.signs, key=reading_order)]
        known = spread(starts, lambda square: self.signs.get(square, SECRET_DOOR) != SECRET_DOOR)
        # Parts that only stairs lead to are open too, unless those stairs might be behind a secret door.
        doubtful = spread(self.squares_of(SECRET_DOOR), self.signs.__contains__) - known
        return known if doubtful & set(self.squares_of(UP + DOWN)) else set(self.signs) - doubtful

    def for_players(self, entrances: Iterable[str]) -> "FloorPlan":
        """The plan as if its secrets had never been written, cut down to what is left."""
        known = self.open_squares(entrances)
        signs = {square: sign for square, sign in self.signs.items() if square in known}
        for square, sign in signs.items():
            if sign in SECRETS:
                signs[square] = self.room_at.get(square, PASSAGE)
        return _trimmed(signs, self.spans, self.ways_out)


def read_plan(lines: list[Span], at: Span, report: Report) -> FloorPlan | None:
    signs: dict[Square, str] = {}
    spans: dict[Square, Span] = {}
    for row, line in enumerate(lines):
        if "\t" in line.text.rstrip():
            hint = "use spaces, since a tab is a different width in every editor"
            report.add("bad-value", line, "this line of the plan has a tab in it", hint)
            return None
        for column, sign in enumerate(line.text.rstrip()):
            if sign in _ROCK:
                continue
            span = spans[column, row] = Span(line.file, line.start + column, line.start + column + 1)
            is_known = sign in SIGNS or sign.islower()
            signs[column, row] = sign if is_known else _report_sign(sign, span, lines, report)
    if not signs:
        hint = "draw it on the lines below, indented: a small letter for each square of a room"
        report.add("bad-value", at, "this plan is empty", hint)
        return None
    plan = _trimmed(signs, spans, {})
    if max(plan.size) > MAX_SIDE:
        message = (
            f"this plan is {plan.size[0]} by {plan.size[1]} squares, and the most is {MAX_SIDE} each way"
        )
        report.add("limit-exceeded", at, message, "split it into several maps")
        return None
    return FloorPlan(plan.signs, plan.spans, _ways_out(plan))


def _report_sign(sign: str, span: Span, lines: list[Span], report: Report) -> str:
    """Returns the likeliest meaning, so that one slip makes one message."""
    if sign.isupper() and (sign not in _LOOK_ALIKES or any(sign.lower() in line.text for line in lines)):
        meant, hint = sign.lower(), f"did you mean '{sign.lower()}'? A room is a small letter"
    elif meant := _LOOK_ALIKES.get(sign, ""):
        hint = f"did you mean '{meant}', {SIGNS[meant]}? Walls draw themselves, and rock is a space"
    else:
        meant = PASSAGE
        hint = "use a small letter for a room, " + listing((f"{k} for {v}" for k, v in SIGNS.items()), "or")
    report.add_once("bad-value", span, f"'{sign}' means nothing in a plan", hint)
    return meant


def _trimmed(
    signs: dict[Square, str], spans: dict[Square, Span], ways_out: dict[Square, Square]
) -> FloorPlan:
    left, top = min(x for x, _ in signs), min(y for _, y in signs)
    moved = {square: (square[0] - left, square[1] - top) for square in signs}
    return FloorPlan(
        {moved[square]: sign for square, sign in signs.items()},
        {moved[square]: spans[square] for square in signs},
        {moved[square]: step for square, step in ways_out.items() if square in signs},
    )


def _ways_out(plan: FloorPlan) -> dict[Square, Square]:
    """A passage is open where it heads straight off the plan, and not where it only runs along the edge."""
    width, height = plan.size
    found: dict[Square, Square] = {}
    for dx, dy in STEPS.values():
        edge = [(x, y) for x, y in plan.signs if not (0 <= x + dx < width and 0 <= y + dy < height)]
        for mouth in patches(edge):
            heads_out = all(plan.signs[x, y] == PASSAGE and (x - dx, y - dy) in plan.signs for x, y in mouth)
            if heads_out and len(mouth) <= _WIDEST_WAY_OUT:
                found |= dict.fromkeys(mouth, (dx, dy))
    return found
