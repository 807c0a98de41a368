"""What one publication shows of a map and its keys: the referee's version, or the players'."""

import hashlib
from itertools import groupby
from pathlib import Path

from dicepress.manuscript.maps import Badge, Plot
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.phrases import Destination, Verbatim, Way, WaysOut
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.model.maps.atlas import Map, Picture
from dicepress.model.maps.exits import Exit, exits_of
from dicepress.model.maps.hexes import HexMap
from dicepress.model.maps.plan import STEPS, FloorPlan
from dicepress.prose.tree import Block, Code, Exits, Inline
from dicepress.publication.audience import AUDIENCE
from dicepress.source.names import slug

_TURNS = {"right": 1, "down": 2, "left": 3}


def _is_for_players(map: Map, outline: Outline) -> bool:
    """A publication that names no audience has been reported if the map has secrets, and is otherwise shown all."""
    if map.is_players_copy:
        return True
    return not outline.shows_secrets and (outline.publication[AUDIENCE] is not None or map.has_secrets)


def _source_of(map: Map, outline: Outline) -> FloorPlan | HexMap | Path | None:
    drawing = map.players_drawing if _is_for_players(map, outline) else map.drawing
    return drawing.path if isinstance(drawing, Picture) else drawing


def label_of(heading: Block | None, outline: Outline) -> str:
    """The number that these readers see by a keyed heading. A hex's is on every map."""
    atlas = outline.library.atlas
    key = atlas.keys.get(heading) if heading else None
    if not key:
        return ""
    map = atlas.map_of[key]
    is_shown = not _is_for_players(map, outline) or map.shows_players_keys or isinstance(map.drawing, HexMap)
    return key.label if is_shown else ""


def plot_of(resolver: Resolver, map: Map) -> Plot | None:
    outline = resolver.outline
    if (source := _source_of(map, outline)) is None:
        return None
    keys = [key for key in map.keys if key.place]
    if _is_for_players(map, outline):
        keys = [key for key in keys if map.shows_players_keys and not key.is_secret]
    badges = tuple(Badge(key.place, key.label, key.name, resolver.href(key.heading)) for key in keys)
    names = [f"{key.label} {key.name}" for key in keys]
    labels = source.labels if isinstance(source, HexMap) else []
    names += [label for label in labels if label and all(label != key.name for key in keys)]
    # The original of a copy may be in a secret page, and the players are given only the picture.
    listed = "" if map.is_players_copy else ", ".join(names)
    description = ": ".join(filter(None, (map.title or outline.publication.words["map"], listed)))
    rooms = source.rooms if isinstance(source, FloorPlan) else {}
    entrances = tuple(room for room in map.entrances if room in rooms)
    name, stem = _name_of(map, outline), slug(map.title or map.entry.id) or "map"
    return Plot(
        source,
        map.span,
        name,
        stem,
        description,
        badges,
        map.title,
        map.scale,
        map.north,
        map.walls,
        entrances,
    )


def _name_of(map: Map, outline: Outline) -> str:
    """It owes nothing to a secret map that comes before it."""
    maps = outline.library.atlas.maps.items()
    shown = [other for block, other in maps if other.entry is map.entry and block in outline.in_full]
    page = hashlib.sha256(map.entry.span.place.encode()).hexdigest()[:6]
    return f"map-{page}-{shown.index(map) if map in shown else ''}"


def ways_out(resolver: Resolver, node: Exits) -> list[Inline]:
    """From the plan that these readers get, so that the players' has no secret door to leave out."""
    atlas = resolver.library.atlas
    key = atlas.key_over.get(node)
    map = atlas.map_of[key] if key else None
    plan = _source_of(map, resolver.outline) if map else None
    if not key or not map or not isinstance(plan, FloorPlan):
        return [Code("exits()")]
    groups = groupby(exits_of(plan, key.place, map.entrances), key=lambda one: (one.direction, one.way))
    ways = []
    for (direction, way), group in groups:
        places = [_destination(resolver, one, map) for one in group]
        ways.append(Way(direction and _true_direction(direction, map), way, places))
    return [WaysOut(ways)]


def _true_direction(direction: str, map: Map) -> str:
    """The plan's top is north unless the map says otherwise."""
    names = list(STEPS)
    return names[(names.index(direction) - _TURNS.get(map.north, 0)) % len(names)]


def _destination(resolver: Resolver, exit: Exit, map: Map) -> Destination:
    outline, key = resolver.outline, map.key_at(exit.room) if exit.room else None
    if not key or not outline.may_show(key.target):
        return Destination([Verbatim(outline.publication.words[exit.end])] if exit.end else [])
    label, href = label_of(key.heading, outline), resolver.href(key.heading)
    return Destination(resolver.phrase([key.name]), label, href)
