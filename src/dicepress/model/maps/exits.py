"""A room's ways out, found by walking its plan."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dicepress.model.maps.plan import DOWN, SECRET_DOOR, STEPS, UP, WAYS, FloorPlan, Square, beside, patches


@dataclass(frozen=True)
class Exit:
    """`direction`, `way` and `end` name words. It leads to a `room`, or else to an `end` off the map."""

    direction: str
    way: str
    room: str = ""
    end: str = ""


def exits_of(plan: FloorPlan, letter: str, entrances: Iterable[str]) -> list[Exit]:
    """Clockwise from the north, and then the stairs that stand in the room."""
    floor = plan.rooms.get(letter, set())
    distances = plan.distances(entrances)
    found: list[Exit] = []
    for direction, (dx, dy) in STEPS.items():
        outside = {(x + dx, y + dy) for x, y in floor} - floor
        for opening in patches(square for square in outside if square in plan.signs):
            found += _beyond(plan, floor, opening, direction, distances)
    for flight in _flights_off_the_map(plan):
        if flight <= floor:
            found.append(Exit("", "", end=WAYS[plan.signs[min(flight)]]))
    return list(dict.fromkeys(found))


def _beyond(
    plan: FloorPlan, floor: set[Square], opening: set[Square], direction: str, distances: dict[Square, int]
) -> Iterator[Exit]:
    ends = {square: WAYS[plan.signs[square]] for flight in _flights_off_the_map(plan) for square in flight}
    ends |= dict.fromkeys(plan.ways_out, "way_out")
    reached: set[str] = set()
    seen = set(opening)
    waiting = deque((square, "") for square in sorted(opening))
    # What needs a secret door waits until every open route has been tried.
    hidden: deque[tuple[Square, str]] = deque()
    while waiting or hidden:
        square, passed = (waiting or hidden).popleft()
        room, sign = plan.room_at.get(square, ""), plan.signs[square]
        if place := room or ends.get(square, ""):
            if place not in reached:
                reached.add(place)
                way = next((name for one, name in WAYS.items() if one in passed), "passage")
                is_at_hand = not room and way == "passage" and (not passed or place == "way_out")
                yield Exit(direction, "" if is_at_hand else way, room, "" if room else place)
            continue
        for step in beside(square):
            if step in plan.signs and step not in seen and step not in floor:
                seen.add(step)
                # Stairs are written as they are met on the way in.
                is_returning = distances.get(step, 0) < distances.get(square, 0)
                met = {UP: DOWN, DOWN: UP}.get(sign, sign) if is_returning else sign
                (hidden if plan.signs[step] == SECRET_DOOR else waiting).append((step, passed + met))


def _flights_off_the_map(plan: FloorPlan) -> Iterator[set[Square]]:
    """Stairs with floor at both ends only join two parts of this plan."""
    for sign in (UP, DOWN):
        for flight in patches(plan.squares_of(sign)):
            landings = {square for step in flight for square in beside(step) if square in plan.signs} - flight
            rooms = {plan.room_at.get(square) for square in landings}
            if len(list(patches(landings))) < 2 or (len(rooms) == 1 and None not in rooms):
                yield flight
