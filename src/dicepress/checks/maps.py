"""A map and its key must agree, and every room must have a way in."""

from dicepress.diagnostics import Report
from dicepress.manuscript.outline.project import Project
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.maps.atlas import Atlas, Map
from dicepress.model.maps.plan import CLIMBS, DOORS, SIGNS, FloorPlan, patches, reading_order
from dicepress.prose.tree import Exits, Heading, markup_in


def check_maps(project: Project, report: Report) -> None:
    atlas = project.library.atlas
    for map in atlas.maps.values():
        if isinstance(map.drawing, FloorPlan) and not map.is_players_copy:
            _check_keyed(map, map.drawing, report)
            _check_doors(map.drawing, report)
            _check_reachable(map, map.drawing, report)
    for entry in project.library.entries:
        if any(word in entry.span.file.text for word in ("exits(", "mini-map")):
            for node in markup_in(entry.body):
                if isinstance(node, Exits):
                    _check_exits(node, atlas, report)
                elif isinstance(node, Heading) and node.marks.mini_map and node not in atlas.keys:
                    hint = "add its key, as in <!-- key: a, mini-map -->"
                    message = "this heading is on no map, so it gets no mini-map"
                    report.add("ignored-layout", node.span_of("mini-map"), message, hint)


def _check_keyed(map: Map, plan: FloorPlan, report: Report) -> None:
    """A plan with no keys at all is only a drawing."""
    for letter in plan.rooms if map.keys else ():
        if not map.key_at(letter):
            span = plan.spans[plan.squares_of(letter)[0]]
            hint = f"put <!-- key: {letter} --> above its heading, or draw it with dots, as a passage"
            report.add("room-not-keyed", span, f"room '{letter}' has no key", hint)


def _check_doors(plan: FloorPlan, report: Report) -> None:
    """Those in thin walls are checked as they are placed."""
    for square in plan.squares_of(DOORS) if not plan.tiles else ():
        if not plan.way_through(square):
            message = f"this leads nowhere: {SIGNS[plan.signs[square]]} must have floor on two opposite sides"
            hint = "line it up with what it joins; for a way in from outside, put a . beyond it"
            report.add("door-to-nowhere", plan.spans[square], message, hint)


def _check_reachable(map: Map, plan: FloorPlan, report: Report) -> None:
    """Stairs may come from another map, so they count as a way in. Levels must all be one place."""
    starts = plan.entered_from(map.entrances)
    if not plan.levels:
        starts += [*plan.squares_of(CLIMBS), *plan.ways_out]
    elif plan.loose_flights:
        # Those have been reported, and are the likely cause.
        return
    for island in patches(set(plan.signs).difference(plan.walk(starts))):
        firsts = {plan.signs[square]: square for square in sorted(island, key=reading_order, reverse=True)}
        for letter in sorted(filter(str.islower, firsts)):
            key = map.key_at(letter)
            name = f"room '{letter}'" + (f" ({key.name})" if key else "")
            part = "" if plan.rooms[letter] <= island else "this part of "
            message = f"{part}{name} cannot be reached from room '{map.entrances[0]}'"
            cure = "join it with a passage, a door or stairs (corners do not join)"
            if plan.tiles:
                cure = f"rooms that touch have a wall between them, so put + for a door on one '{letter}' by that wall"
            hint = (
                f"{cure}; if it has its own way in, write entrance: [{', '.join((*map.entrances, letter))}]"
            )
            report.add("room-unreachable", plan.spans[firsts[letter]], message, hint)


def _check_exits(node: Exits, atlas: Atlas, report: Report) -> None:
    key = atlas.key_over.get(node)
    if not key or not isinstance(atlas.map_of[key].drawing, FloorPlan | Flowchart | None):
        hint = "put it under a heading that has <!-- key: a -->, after a plan or a flowchart"
        report.add(
            "stray-directive", node.span, "exits() is in no room of a plan, so it prints as code", hint
        )
