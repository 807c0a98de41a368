"""A point crawl and its key must agree, and every point must have a way in."""

from dicepress.diagnostics import Report
from dicepress.manuscript.outline.project import Project
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.flowcharts.routes import reached
from dicepress.model.maps.atlas import Map


def check_point_crawls(project: Project, report: Report) -> None:
    """A flowchart with no keys at all is only a diagram."""
    for map in project.library.atlas.maps.values():
        if isinstance(map.drawing, Flowchart) and map.keys and not map.is_players_copy:
            _check_keyed(map, map.drawing, report)
            _check_reachable(map, map.drawing, report)


def _check_keyed(map: Map, chart: Flowchart, report: Report) -> None:
    for id, node in chart.nodes.items():
        if node.words and not map.key_at(id):
            hint = f'put <!-- key: {id} --> above its heading; a mere fork in the road is written {id}((" "))'
            report.add("room-not-keyed", node.span, f"point '{id}' has no key", hint)


def _check_reachable(map: Map, chart: Flowchart, report: Report) -> None:
    entered = reached(chart, map.entrances, chart.links)
    joined = reached(chart, map.entrances, chart.links, obeys_arrows=False)
    for id, node in chart.nodes.items():
        if id not in entered and node.words:
            name = f"point '{id}'" + (f" ({key.name})" if (key := map.key_at(id)) else "")
            message = f"{name} cannot be reached from point '{map.entrances[0]}'"
            entrances = ", ".join((*map.entrances, id))
            otherwise = f"if it has its own way in, write entrance: [{entrances}] in the chart's front matter"
            if id in joined:
                hint = f"an arrow goes one way, so write --- or <--> for a road that goes both; {otherwise}"
                report.add("room-unreachable", node.span, f"{message}, but against an arrow", hint, "warning")
            else:
                report.add("room-unreachable", node.span, message, f"join it with a link; {otherwise}")
