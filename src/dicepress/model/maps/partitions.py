"""Settles where the thin walls of a ship or a building stand, and which of them each door and window is in."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from dicepress.diagnostics import Report
from dicepress.model.maps.plan import (
    CLIMBS,
    FITTINGS,
    MAX_SIDE,
    PASSAGE,
    SIGNS,
    STEPS,
    TRAP,
    WINDOW,
    FloorPlan,
    Square,
    Tile,
    ahead,
    beside,
    bounds,
    opposite,
    spread,
)

_WIDEST_OPENING = 2
_OUTSIDE, _GAP, _FITTING = "outside", "gap", "fitting"
"""What may be beside a square, if not the floor of a zone."""


def partitioned(plan: FloorPlan, report: Report) -> FloorPlan:
    builder = _Builder(plan, report)
    tiles = {at: builder.tile(at) for at in plan.signs}
    doors = [(at, tile.facing) for at, tile in tiles.items() if tile.facing and plan.signs[at] != WINDOW]
    doors_out = {at: step for at, step in (*doors, *builder.doorways) if ahead(at, step) not in tiles}
    for square, step in (*builder.doorways, *_passage_ends(plan.signs, tiles)):
        if (there := ahead(square, step)) in tiles:
            for at, way in ((square, step), (there, opposite(step))):
                tiles[at] = tiles[at]._replace(open_to=(*tiles[at].open_to, way))
    return replace(plan, tiles=tiles, ways_out=plan.ways_out | doors_out)


def _passage_ends(signs: dict[Square, str], tiles: dict[Square, Tile]) -> Iterator[tuple[Square, Square]]:
    """A passage opens into a room that it ends at, and is walled off from one that it runs past."""
    passages = {at for at, tile in tiles.items() if tile.zone == PASSAGE}
    for step in STEPS.values():
        for run in _runs(passages, step):
            faced = [ahead(at, step) for at in run]
            rooms = {tiles[at].zone if at in tiles else PASSAGE for at in faced}
            is_alcove = all(signs[at] not in PASSAGE + TRAP + CLIMBS for at in run)
            is_end = len(rooms) == 1 and PASSAGE not in rooms and (len(run) <= _WIDEST_OPENING or is_alcove)
            if is_end and all(signs[at] not in FITTINGS for at in (*run, *faced)):
                yield from ((at, step) for at in run)


def _runs(squares: set[Square], step: Square) -> Iterator[list[Square]]:
    """The unbroken lines of them that lie across that step."""
    along, back = _sideways(step)
    for square in sorted(squares):
        if ahead(square, back) not in squares:
            yield list(takewhile(squares.__contains__, (ahead(square, along, n) for n in range(MAX_SIDE))))


def _sideways(step: Square) -> tuple[Square, Square]:
    return (step[1], step[0]), (-step[1], -step[0])


def _is_floor(side: str) -> bool:
    return len(side) == 1


class _Builder:
    def __init__(self, plan: FloorPlan, report: Report) -> None:
        self.plan, self.signs, self.report = plan, plan.signs, report
        self.zones = {at: PASSAGE for at, sign in self.signs.items() if sign not in FITTINGS}
        # A small room in the crook of a large one keeps what stands in it.
        for letter in sorted(plan.rooms, key=lambda letter: -len(plan.rooms[letter])):
            self.zones |= dict.fromkeys(self._with_fittings(plan.rooms[letter]), letter)
        self.doorways = list(self._doorways())
        self.zones |= {at: self.zones[ahead(at, step, -1)] for at, step in self.doorways}

    def _doorways(self) -> Iterator[tuple[Square, Square]]:
        """Dots among a room's letters, by its wall, are a gap in that wall."""
        dots = set(self.plan.squares_of(PASSAGE))
        for step in STEPS.values():
            along, back = _sideways(step)
            for run in _runs(dots, step):
                room, *others = {self._side(at, opposite(step)) for at in run}
                ends = self._side(run[0], back), self._side(run[-1], along)
                is_among = room.islower() and _is_floor(room) and not others and room in ends
                if is_among and len(run) <= _WIDEST_OPENING + 1 and {PASSAGE, _FITTING}.isdisjoint(ends):
                    fronts = {self._side(at, step) for at in run}
                    is_outer = fronts == {_OUTSIDE} and ends == (room, room)
                    if is_outer or all(_is_floor(front) and front != room for front in fronts):
                        yield from ((at, step) for at in run)

    def _with_fittings(self, floor: set[Square]) -> set[Square]:
        """With the doors and windows that were typed among a room's letters, and not in a gap beside them."""
        columns, rows = bounds(floor)
        near = spread(
            floor, lambda at: self.signs.get(at, PASSAGE) in FITTINGS and at[0] in columns and at[1] in rows
        )

        def is_among(square: Square) -> bool:
            north, east, south, west = (at in near for at in beside(square))
            is_bridge = sum(at in self.signs for at in beside(square)) == 2 and north == south
            is_bridge = is_bridge and len(columns) > 1 and len(rows) > 1
            return north + east + south + west > 1 and not is_bridge

        return floor | set(filter(is_among, near - floor))

    def _side(self, square: Square, step: Square) -> str:
        there = ahead(square, step)
        if there in self.signs:
            return self.zones.get(there, _FITTING)
        # A hull closes over whatever lies between two parts of a ship.
        clear = MAX_SIDE if self.plan.walls == "ship" else 1
        is_clear = all(ahead(there, step, count + 1) not in self.signs for count in range(clear))
        is_slit = all(ahead(there, way) in self.signs for way in _sideways(step))
        return _OUTSIDE if is_clear and not is_slit else _GAP

    def tile(self, square: Square) -> Tile:
        sign = self.signs[square]
        if sign not in FITTINGS:
            return Tile(self.zones[square])
        ranked = sorted(self._on_floor(square) if square in self.zones else self._in_gap(square))
        best = [(joined, tile) for rank, joined, tile in ranked if rank == ranked[0][0]]
        choices = sorted({joined for joined, _ in best})
        if len(choices) == 1:
            # In an outer corner, one at the end of a row is in that end.
            return min((tile for _, tile in best), key=lambda tile: tile.facing not in _sideways((0, 1)))
        if choices:
            either = ", or ".join(" and ".join(map(_described, joined)) for joined in choices)
            message = f"this is in a corner: {SIGNS[sign]} here could join {either}"
            hint = "move it one square along the wall that it is in"
        else:
            message = (
                f"this leads nowhere: {SIGNS[sign]} must be in a wall, with floor or the outside beyond it"
            )
            hint = "put it on a room's last square before what it opens onto, or in a gap of one square between them"
        self.report.add("door-to-nowhere", self.plan.spans[square], message, hint)
        return Tile(self.zones.get(square, PASSAGE))

    def _on_floor(self, square: Square) -> Iterator[tuple[tuple[int, bool], tuple[str, ...], Tile]]:
        """Each wall that it might be in: with a rank, the likeliest lowest, and the zones that it would join."""
        zone, is_window = self.zones[square], self.signs[square] == WINDOW
        for step in STEPS.values():
            front = self._side(square, step)
            if front not in (zone, _GAP):
                rank = {_OUTSIDE: -1 if is_window else 3, PASSAGE: 0, _FITTING: 2}.get(front, 1)
                is_sideways = self._side(square, opposite(step)) != zone
                yield (rank, is_sideways), (zone, front), Tile(zone, facing=step)

    def _in_gap(self, square: Square) -> Iterator[tuple[tuple[int, bool], tuple[str, ...], Tile]]:
        """The same for one that is typed between rooms, in a passage, or outside a room's wall."""
        is_window = self.signs[square] == WINDOW
        for step in STEPS.values():
            back, front = self._side(square, opposite(step)), self._side(square, step)
            if not _is_floor(back) or front == _GAP or (front == PASSAGE and back != PASSAGE):
                continue
            flanks = [self._side(square, way) for way in _sideways(step)]
            is_across = back == PASSAGE and PASSAGE not in flanks
            is_flanked = all(map(_is_floor, flanks))
            is_head_on = self._side(ahead(square, step, -1), opposite(step)) in (PASSAGE, _FITTING)
            if front == _OUTSIDE:
                rank = -1 if is_window else 2 if is_across and is_flanked and is_head_on else 6
            elif front == back:
                rank = 0 if is_across else 5
            else:
                rank = 4 if front == _FITTING else 1 if back == PASSAGE else 3
            is_in_wall = back not in flanks and not (is_flanked and (is_across or front == _OUTSIDE))
            yield (rank, False), tuple(sorted((back, front))), Tile(back, (), step, is_in_wall)


def _described(side: str) -> str:
    return {PASSAGE: "the passage", _OUTSIDE: "the outside", _FITTING: "the next door"}.get(side, f"'{side}'")
