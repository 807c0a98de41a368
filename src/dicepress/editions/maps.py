"""A map's parts: its rooms and their exits, its hexes and routes, or its links."""

import re
from collections.abc import Iterator, Mapping

from dicepress.editions.part import Part, content_of
from dicepress.manuscript.maps import Plot
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.maps.atlas import Atlas
from dicepress.model.maps.exits import Exit, exits_of
from dicepress.model.maps.hexes import HexMap, Route, written
from dicepress.model.maps.plan import SECRET_DOOR, FloorPlan
from dicepress.source.cache import digest

_ICON = re.compile(r"icon\((.*)\)")


def map_parts(plot: Plot, words: Mapping[str, str]) -> Part:
    source, span, own_words = plot.source, plot.span, {**words, **(plot.legend or {})}
    names = {badge.place: f"{badge.label} {badge.name}".strip() for badge in plot.badges}
    if isinstance(source, FloorPlan):
        parts = [*_rooms(source, plot, names, own_words), Part("drawing", span, name=_shape_of(source))]
        parts[-1].is_secret = bool(source.squares_of(SECRET_DOOR))
    elif isinstance(source, HexMap):
        parts = list(_hexes(source, plot, own_words))
    elif isinstance(source, Flowchart):
        parts = [
            Part("text", span, words=line, is_secret=source.has_secrets, has_place=False)
            for line in source.in_words()
        ]
    else:
        parts = [Part("room", span, title, place) for place, title in names.items()]
        parts.append(Part("drawing", span, name=content_of(source)))
    parts += [Part("field", span, name="scale", words=plot.scale)] if plot.scale else []
    return Part("map", span, plot.title or words["map"], plot.stem, parts=parts, plot=plot)


def hidden_on(atlas: Atlas) -> set[tuple[str, str]]:
    """The name of each part of a map that has a secret, and what that is."""
    hidden: set[tuple[str, str]] = set()
    for map in atlas.maps.values():
        if isinstance(drawing := map.drawing, HexMap):
            marks = ((place, mark) for place, one in drawing.hexes.items() for mark in one.landmarks)
            hidden |= {(written(at), f"{mark.word} {mark.label}") for at, mark in marks if mark.is_secret}
            hidden |= {(_name_of(route), str(route.stops)) for route in drawing.routes if route.is_secret}
        elif isinstance(drawing, FloorPlan):
            exits = ((key.place, exit) for key in map.keys for exit in exits_of(drawing, key.place, ()))
            hidden |= {(letter, exit.direction) for letter, exit in exits if exit.way == "secret_door"}
    return hidden


def _name_of(route: Route) -> str:
    return f"{route.kind} {route.label}"


def _rooms(plan: FloorPlan, plot: Plot, names: dict[str, str], words: Mapping[str, str]) -> Iterator[Part]:
    def told(exit: Exit) -> str:
        way = (words.get(name, name) for name in (exit.direction, exit.way, exit.climb, exit.end) if name)
        return ", ".join(filter(None, (*way, exit.level, names.get(exit.room))))

    for letter, title in names.items():
        exits = exits_of(plan, letter, plot.entrances)
        has_secret = any(exit.way == "secret_door" for exit in exits)
        yield Part("room", plot.span, title, letter, "; ".join(map(told, exits)), is_secret=has_secret)


def _shape_of(plan: FloorPlan) -> str:
    """The letters of its rooms are not printed, so they do not count."""
    letters: dict[str, int] = {}
    squares = sorted(plan.signs.items())
    return digest(
        [(at, letters.setdefault(sign, len(letters)) if sign.islower() else sign) for at, sign in squares]
    )


def _hexes(map: HexMap, plot: Plot, words: Mapping[str, str]) -> Iterator[Part]:
    hidden = {written(place) for place in map.hexes if map.hides(place)}
    for number, (things, labels) in map.contents.items():
        contents = ", ".join([*(words.get(thing, _ICON.sub(r"[\1]", thing)) for thing in things), *labels])
        yield Part("room", plot.span, number, number, contents, is_secret=number in hidden)
    for route in map.routes:
        title = " ".join(filter(None, (words.get(route.kind, route.kind), route.label)))
        stops = " ".join(written(stop) for stop in route.stops)
        yield Part("field", route.span, title, _name_of(route), stops, is_secret=route.is_secret)
