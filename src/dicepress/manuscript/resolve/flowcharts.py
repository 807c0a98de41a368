"""Where a flowchart's points lead: to each other, for `exits()`, and to their keys and pages."""

import re
from collections.abc import Iterator

from dicepress.manuscript.maps import Badge
from dicepress.manuscript.phrases import Destination, Way
from dicepress.manuscript.resolve.maps import destination_at, label_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.flowcharts.routes import exits_from
from dicepress.model.maps.atlas import Map

_SECRET_FIRST = re.compile(r"(?i)^(secret): *(.+)")
"""An exit has a colon of its own."""


def ways_from(point: str, chart: Flowchart, map: Map, resolver: Resolver) -> list[Way]:
    """In the order that they are written. Those with the same words share them."""
    places: dict[tuple[str, bool], dict[str, Destination]] = {}
    routes = exits_from(chart, point) if point in chart.nodes else ()
    for route, end in sorted(routes, key=lambda found: chart.links.index(found[0][0])):
        words = ", ".join(_SECRET_FIRST.sub(r"\2 (\1)", link.words) for link in route if link.words)
        is_secret = any(part.secret_because for part in (*route, chart.named(end)))
        places.setdefault((words, is_secret), {})[end] = _destination(end, chart, map, resolver)
    return [
        Way("", resolver.phrase([words]) if words else [], list(ends.values()), is_secret)
        for (words, is_secret), ends in places.items()
    ]


def _destination(id: str, chart: Flowchart, map: Map, resolver: Resolver) -> Destination:
    return destination_at(map.key_at(id), resolver) or Destination(resolver.phrase([chart.named(id).words]))


def links_on(chart: Flowchart, map: Map, resolver: Resolver) -> Iterator[Badge]:
    """Each node that leads to a key or, by Obsidian's `internal-link`, to a page that these readers have."""
    outline = resolver.outline
    for id, node in chart.nodes.items():
        key = None if map.is_players_copy else map.key_at(id)
        target = key.target if key else map.pages.get(id)
        if target and outline.may_show(target) and (href := resolver.href(target.home)):
            yield Badge(
                id, label_of(target.block, outline) if key else "", key.name if key else node.words, href
            )
