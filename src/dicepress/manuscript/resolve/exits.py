"""What `exits()` prints."""

from itertools import groupby

from dicepress.manuscript.phrases import Destination, Verbatim, Way, WaysOut
from dicepress.manuscript.resolve.flowcharts import ways_from
from dicepress.manuscript.resolve.maps import destination_at, source_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.maps.atlas import Map
from dicepress.model.maps.exits import Exit, exits_of
from dicepress.model.maps.plan import STEPS, FloorPlan
from dicepress.prose.tree import Code, Exits, Inline

_TURNS = {"right": 1, "down": 2, "left": 3}


def ways_out(resolver: Resolver, node: Exits) -> list[Inline]:
    """From the plan that these readers get, so that the players' has no secret door to leave out."""
    atlas = resolver.library.atlas
    key = atlas.key_over.get(node)
    map = atlas.map_of[key] if key else None
    plan = source_of(map, resolver.outline) if map else None
    if key and map and isinstance(plan, Flowchart):
        return [WaysOut(ways_from(key.place, plan, map, resolver))]
    if not key or not map or not isinstance(plan, FloorPlan):
        return [Code("exits()")]
    ways = []
    exits = exits_of(plan, key.place, map.entrances)
    for (direction, words), same in groupby(exits, lambda one: (one.direction, _passed(resolver, one, map))):
        group = list(same)
        places = [_destination(resolver, one, map) for one in group]
        direction = direction and _true_direction(direction, map)
        ways.append(Way(direction, [Verbatim(words)] if words else [], places, group[0].way == "secret_door"))
    return [WaysOut(ways)]


def _word(resolver: Resolver, name: str, map: Map) -> str:
    """The author's, if the legend renames it."""
    return (map.legend or {}).get(name) or resolver.outline.publication.words[name]


def _passed(resolver: Resolver, exit: Exit, map: Map) -> str:
    """As in "door, lift (Hold)". With nothing else to lead to, the level is the destination."""
    words = ", ".join(_word(resolver, name, map) for name in (exit.way, exit.climb) if name)
    return f"{words} ({exit.level})" if exit.level and (exit.room or exit.end) else words


def _true_direction(direction: str, map: Map) -> str:
    """The plan's top is north unless the map says otherwise."""
    names = list(STEPS)
    return names[(names.index(direction) - _TURNS.get(map.north, 0)) % len(names)]


def _destination(resolver: Resolver, exit: Exit, map: Map) -> Destination:
    if keyed := destination_at(map.key_at(exit.room) if exit.room else None, resolver):
        return keyed
    name = _word(resolver, exit.end, map) if exit.end else "" if exit.room else exit.level
    return Destination([Verbatim(name)] if name else [])
