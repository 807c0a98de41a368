"""A room's ways out, found by walking its plan."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dicepress.model.maps.plan import (
    DOORS,
    DOWN,
    SECRET_DOOR,
    STEPS,
    UP,
    WATER,
    WORDS,
    FloorPlan,
    Square,
    ahead,
    level_of,
    patches,
    reading_order,
)

_WAYS = ("secret_door", "bars", "airlock", "hatch", "door", "stairs_up", "stairs_down", "water")
"""A route between rooms is named for the first of these that lies on it."""
_MOST_ROOMS_BEYOND = 3
"""Stairs that lead to more are only said to lead to their level."""


@dataclass(frozen=True)
class Exit:
    """`direction`, `way`, `end` and `climb` name words. It leads to a `room`, or else to an `end` off the map.

    One that leads to another `level` has a `climb`, and need have neither.
    """

    direction: str
    way: str
    room: str = ""
    end: str = ""
    climb: str = ""
    level: str = ""


def exits_of(plan: FloorPlan, letter: str, entrances: Iterable[str]) -> list[Exit]:
    """Clockwise from the north, and then the stairs and lifts that stand in the room."""
    floor = plan.rooms.get(letter, set())
    walker = _Walker(plan, floor, plan.distances(entrances))
    found: list[Exit] = []
    for direction, step in STEPS.items():
        doors = {
            there: door
            for square in floor
            for there, door in plan.steps[square]
            if there == ahead(square, step) and there not in floor
        }
        for opening in patches(doors):
            starts = [(square, walker.passing(doors[square])) for square in sorted(opening)]
            leads = [replace(one, direction=direction) for one in walker.beyond(starts)]
            if plan.tiles or plan.levels:
                # A corridor may serve a dozen rooms, so those that are reached the same way are listed together.
                ways = [(one.way, one.level) for one in leads]
                leads.sort(key=lambda one: (bool(one.level), ways.index((one.way, one.level))))
            found += leads
        outer_doors = (square for square in sorted(floor) if plan.ways_out.get(square) == step)
        found += (
            Exit(direction, "".join(walker.passing(at) - {"passage"}), end="way_out") for at in outer_doors
        )
    for flight in plan.flights:
        if flight <= floor and flight in plan.loose_flights:
            found.append(Exit("", "", end=plan.word_at(min(flight))))
        for square in sorted(flight & floor, key=reading_order):
            found += walker.climbs(square, "")
    return list(dict.fromkeys(found))


@dataclass
class _Walker:
    """`floor` is that of the room that is being left."""

    plan: FloorPlan
    floor: set[Square]
    distances: dict[Square, int]

    def passing(self, door: Square | None) -> frozenset[str]:
        return frozenset([self.plan.word_at(door)] if door else [])

    def beyond(self, starts: list[tuple[Square, frozenset[str]]], may_climb: bool = True) -> Iterator[Exit]:
        """The nearest route to each place. Every square comes with the words for what was passed to reach it."""
        plan = self.plan
        ends = {square: plan.word_at(square) for flight in plan.loose_flights for square in flight}
        ends |= dict.fromkeys(plan.ways_out, "way_out")
        stairwells = {square for flight in plan.flights if plan.changes_level(flight) for square in flight}
        reached: set[str] = set()
        seen = set(self.floor)
        # What needs a secret door waits until every open route has been tried.
        waiting = deque(start for start in starts if WORDS[SECRET_DOOR] not in start[1])
        hidden = deque(start for start in starts if WORDS[SECRET_DOOR] in start[1])
        while waiting or hidden:
            square, passed = (waiting or hidden).popleft()
            if square in seen:
                continue
            seen.add(square)
            room, sign = plan.room_at.get(square, ""), plan.signs[square]
            end = "" if room else ends.get(square, "")
            is_outer_door = bool(end) and sign in DOORS
            route = passed | self.passing(square if is_outer_door else None)
            way = next((name for name in _WAYS if name in route), "passage")
            if (room or end) and (room or end) not in reached:
                reached.add(room or end)
                is_at_hand = end and way == "passage" and (not passed or end == "way_out")
                yield Exit("", "" if is_at_hand else way, room, end)
            if room or (end and not is_outer_door):
                continue
            if may_climb:
                yield from self.climbs(square, "" if way == "passage" else way)
            for there, door in plan.steps[square]:
                # Stairs are written as they are met on the way in.
                is_returning = self.distances.get(there, 0) < self.distances.get(square, 0)
                met = {UP: DOWN, DOWN: UP}.get(sign, sign) if is_returning else sign
                is_on_route = met in UP + DOWN + WATER and square not in stairwells
                onward = passed | self.passing(door) | {WORDS[met] if is_on_route else "passage"}
                (hidden if door and plan.signs[door] == SECRET_DOOR else waiting).append((there, onward))

    def climbs(self, square: Square, way: str) -> Iterator[Exit]:
        """Where the stairs or the lift on that square lead, if to another level."""
        plan = self.plan
        if square in plan.elsewhere:
            yield Exit("", way, climb=plan.word_at(square), level=plan.elsewhere[square].name)
        for landing in plan.links.get(square, ()):
            arrival = Exit("", way, climb=plan.word_at(square), level=plan.levels[level_of(landing)])
            places = list(self.beyond([(landing, frozenset())], may_climb=False))
            if not 0 < len(places) <= _MOST_ROOMS_BEYOND:
                yield arrival
                continue
            for place in places:
                is_secret = place.way == WORDS[SECRET_DOOR]
                yield replace(arrival, way=place.way if is_secret else way, room=place.room, end=place.end)
