"""Compares a map with its translation: its exits, hexes, routes or links, whatever they are called."""

from collections.abc import Iterator
from typing import NamedTuple

from dicepress.editions.translation.findings import Findings
from dicepress.manuscript.maps import Plot
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.maps.exits import exits_of
from dicepress.model.maps.hexes import HexMap, written
from dicepress.model.maps.plan import FloorPlan, Square

_MOST_SQUARES_APART = 6


class _Fact(NamedTuple):
    """Those `about` the same places are reported as one: a door is an exit of two rooms."""

    about: frozenset[str]
    words: str
    is_secret: bool = False


def compare_layouts(old: Plot, new: Plot, findings: Findings, minds_secrets: bool) -> None:
    ours, theirs = _places(old), _places(new)
    # Letters and ids are not printed, so a translator may have changed them.
    is_renamed = len(ours) == len(theirs) and set(ours) != set(theirs)
    before = list(_facts(old, {}))
    after = list(_facts(new, dict(zip(theirs, ours, strict=True)) if is_renamed else {}))
    gone, added = _beyond(before, after), _beyond(after, before)
    for about in gone | added:
        was, now = gone.get(about), added.get(about)
        if was and now and was.is_secret and not now.is_secret and minds_secrets:
            findings.leak(old.span, new.span, was.words)
        elif was and now:
            message = f"this map has {_told(now)} where {old.span.place} has {_told(was)}"
            findings.differs(old.span, new.span, message)
        elif was:
            findings.differs(old.span, new.span, f"this map lacks {was.words}, which {old.span.place} has")
        elif now:
            findings.differs(old.span, new.span, f"this map has {now.words}, and {old.span.place} does not")
    redrawn = {square for square, _ in _squares(old) ^ _squares(new)}
    # A door that has changed accounts for one square, and a room for all of its own.
    if redrawn and (not gone | added or len(gone | added) < len(redrawn) <= _MOST_SQUARES_APART):
        findings.differs(old.span, new.span, f"this plan is not drawn as the one at {old.span.place} is")


def _told(fact: _Fact) -> str:
    return f"{fact.words}{', as a secret,' if fact.is_secret and 'secret' not in fact.words else ''}"


def _beyond(these: list[_Fact], those: list[_Fact]) -> dict[frozenset[str], _Fact]:
    known = set(those)
    return {fact.about: fact for fact in reversed(these) if fact not in known}


def _places(plot: Plot) -> list[str]:
    if isinstance(plot.source, FloorPlan):
        rooms = plot.source.rooms
        return sorted(rooms, key=lambda letter: min(rooms[letter]))
    return [*plot.source.nodes, *plot.source.groups] if isinstance(plot.source, Flowchart) else []


def _squares(plot: Plot) -> set[tuple[Square, str]]:
    signs = plot.source.signs if isinstance(plot.source, FloorPlan) else {}
    return {(square, "" if sign.islower() else sign) for square, sign in signs.items()}


def _facts(plot: Plot, renamed: dict[str, str]) -> Iterator[_Fact]:
    source, name = plot.source, {place: place for place in _places(plot)} | renamed
    if isinstance(source, FloorPlan):
        for letter in source.rooms:
            for exit in exits_of(source, letter, plot.entrances):
                start, end = name[letter], name.get(exit.room, exit.end)
                way = (exit.way or exit.climb or "way").replace("_", " ")
                words = f"the {way} {exit.direction or exit.climb} from {start}{f' to {end}' * bool(end)}"
                yield _Fact(frozenset((start, end)), words, exit.way == "secret_door")
    elif isinstance(source, HexMap):
        hidden = {written(place) for place in source.hexes if source.hides(place)}
        for number, (things, _) in source.contents.items():
            yield _Fact(frozenset([number]), f"hex {number} ({', '.join(things)})", number in hidden)
        for route in source.routes:
            stops = [written(stop) for stop in route.stops]
            about = frozenset((route.kind, stops[0], stops[-1]))
            yield _Fact(about, f"the {route.kind} {'-'.join(stops)}", route.is_secret)
    elif isinstance(source, Flowchart):
        for id in name:
            yield _Fact(frozenset([name[id]]), f"the node {name[id]}", bool(source.named(id).secret_because))
        for link in source.links:
            ends = name[link.start], name[link.end]
            words = f"the link {' → '.join(ends) if link.is_one_way else ' — '.join(sorted(ends))}"
            yield _Fact(frozenset((*ends, "")), words, bool(link.secret_because))
    else:
        for badge in plot.badges:
            yield _Fact(frozenset([badge.label]), f"the key {badge.label}")
