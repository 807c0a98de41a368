"""Walks a flowchart: what can be reached, and what players may know."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dicepress.model.flowcharts.chart import Flowchart, Link


def _ways_from(chart: Flowchart, node: str) -> Iterator[tuple[Link, str]]:
    """Each link by which it can be left, with the node or group that it leads to. An arrow goes one way."""
    here = (node, *chart.around(node))
    for link in chart.links:
        if link.line != "invisible" and link.start in here:
            yield link, link.end
        elif link.line != "invisible" and link.end in here and not link.is_one_way:
            yield link, link.start


def reached(
    chart: Flowchart, starts: Iterable[str], links: Iterable[Link], obeys_arrows: bool = True
) -> set[str]:
    """The nodes that `links` lead to. A link to a group leads to all that are in it."""
    onward: dict[str, set[str]] = defaultdict(set)
    for link in (link for link in links if link.line != "invisible"):
        is_one_way = obeys_arrows and link.is_one_way
        for start, end in [(link.start, link.end), (link.end, link.start)][: 1 if is_one_way else 2]:
            for node in chart.members[start]:
                onward[node].update(chart.members[end])
    found = set(starts)
    waiting = list(found)
    while waiting:
        new = onward[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def for_players(chart: Flowchart, entrances: Sequence[str]) -> Flowchart:
    """The chart as if its secrets, and all that lies only behind them, had never been written.

    Only a point crawl has `entrances`.
    """
    if not chart.has_secrets:
        return chart
    marked = {id for id in chart.members if chart.named(id).secret_because}
    secret = {node for id in marked for node in chart.members[id]}
    links = [link for link in chart.links if not link.secret_because]
    open_part = _only(chart, chart.nodes.keys() - secret, links)
    beyond = set(secret)
    for link in (link for link in chart.links if link.secret_because):
        beyond.update(chart.members[link.end], () if link.is_one_way else chart.members[link.start])
    # What no secret leads to lies behind none: each of several clues may point at one hidden culprit.
    free = chart.nodes.keys() - reached(chart, beyond, chart.links)
    starts = set(_ways_in(chart, entrances)) - secret
    if entrances:
        # But a place that is joined to the rest only by a secret is behind it, whichever way its arrows point.
        free &= reached(open_part, starts, open_part.links, obeys_arrows=False)
    return _only(chart, reached(open_part, starts | free, open_part.links), links)


def _ways_in(chart: Flowchart, entrances: Sequence[str]) -> Iterator[str]:
    """The entrances, and for each separate piece of the chart that has none, its first node."""
    yield from entrances
    entered = reached(chart, entrances, chart.links, obeys_arrows=False)
    for node in chart.nodes:
        if node not in entered:
            yield node
            entered |= reached(chart, [node], chart.links, obeys_arrows=False)


def _only(chart: Flowchart, kept: set[str], links: list[Link]) -> Flowchart:
    """It has no summary, which may tell of what is left out."""
    nodes = {id: node for id, node in chart.nodes.items() if id in kept}
    groups = {id: group for id, group in chart.groups.items() if kept.intersection(chart.members[id])}
    ids = {*nodes, *groups}
    return Flowchart(
        chart.direction, nodes, tuple(one for one in links if {one.start, one.end} <= ids), groups
    )


def exits_from(chart: Flowchart, node: str) -> Iterator[tuple[list[Link], str]]:
    """Each route to another point or group, which runs on through any node that has no words, as at a fork."""
    waiting: list[tuple[list[Link], str]] = [([], node)]
    forks: set[str] = set()
    for route, here in waiting:
        for link, end in _ways_from(chart, here):
            if end in chart.groups or chart.nodes[end].words:
                if not route or end != node:
                    yield [*route, link], end
            elif end not in forks:
                forks.add(end)
                waiting.append(([*route, link], end))
