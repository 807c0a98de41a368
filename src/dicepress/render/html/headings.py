"""A keyed heading, its mini-map, and a room's exits."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.drawing.maps import MapView, label_of
from dicepress.fences.map import MapFigure
from dicepress.model.maps.atlas import Key, Map, Picture
from dicepress.model.maps.exits import Exit, exits_of
from dicepress.model.maps.hexes import coordinate_of
from dicepress.model.maps.plan import STEPS, FloorPlan
from dicepress.prose.tree import Exits, Heading, Inline
from dicepress.prose.typography import Typesetter
from dicepress.publication.paper import MM
from dicepress.render.html import blocks
from dicepress.render.pieces import EMPTY, Piece

if TYPE_CHECKING:
    from dicepress.render.html.entries import Flow
    from dicepress.render.inlines import InlineWriter

_MINI_EMS = 7.0
_MINI_PICTURE = 30 * MM
_TURNS = {"right": 1, "down": 2, "left": 3}


def heading(flow: "Flow", block: Heading) -> list[Piece]:
    rendering = flow.rendering
    key = rendering.library.atlas.keys.get(block)
    if key is None:
        return blocks.heading(flow, block)
    label = label_of(block, rendering.outline)
    title: Sequence[Inline] = block.children
    if key.is_numbered_by_hand and label:
        title = _without_number(title, key)
        label = label if title is not block.children else ""
    # The stop is for the contents and the bookmarks, which have no badge.
    stop = EMPTY if coordinate_of(label) else Markup('<span class="key-stop">.</span>')
    number = Markup('<span class="key-badge">{}</span>{} ').format(label, stop) if label else EMPTY
    head = flow.heading(flow.level_of(block), title, rendering.claim(block), block.span, number=number)
    view = MapView(rendering.library.atlas.map_of[key], rendering)
    if "mini-map" not in block.marks or not key.place or view.source is None:
        return [head]
    flow.follows_heading = False
    return [head, Piece(_mini_map(view, key), leads_on=True)]


def _without_number(title: Sequence[Inline], key: Key) -> Sequence[Inline]:
    match title:
        case [str() as text, *rest] if text.startswith(key.label):
            return [text.removeprefix(key.label).lstrip(".:) -–—"), *rest]
    return title


def _mini_map(view: MapView, key: Key) -> Markup:
    if isinstance(view.source, Picture):
        art, ems = MapFigure(view).html(_MINI_PICTURE, "100%", [key] if key in view.keys else []), _MINI_EMS
    else:
        drawing = view.mini_drawing(key)
        art = drawing.svg(f"{view.rendering.words['map']}: {key.name}")
        ems = _MINI_EMS * min(1.2, (drawing.size.real / drawing.size.imag) ** 0.7)
    return Markup('<div class="mini-map" style="width: {:.2f}em">{}</div>').format(ems, art)


def exits(inlines: "InlineWriter", node: Exits, setter: Typesetter) -> Markup:
    """From the plan that these readers get, so that the players' has no secret door to leave out."""
    rendering = inlines.rendering
    key = rendering.library.atlas.key_over.get(node)
    map = rendering.library.atlas.map_of[key] if key else None
    plan = MapView(map, rendering).source if map else None
    if not key or not map or not isinstance(plan, FloorPlan):
        return Markup("<code>exits()</code>")
    words = rendering.words
    found = [
        {
            "direction": words[_true_direction(direction, map)] if direction else "",
            "way": words[way] if way else "",
            "is_secret": way == "secret_door",
            "places": [_place(inlines, one, map) for one in group],
        }
        for (direction, way), group in groupby(
            exits_of(plan, key.place, map.entrances), key=lambda one: (one.direction, one.way)
        )
    ]
    setter.follow(".")
    return Markup(rendering.templates.render("exits.html", exits=found).strip())


def _true_direction(direction: str, map: Map) -> str:
    """The plan's top is north unless the map says otherwise."""
    names = list(STEPS)
    return names[(names.index(direction) - _TURNS.get(map.north, 0)) % len(names)]


def _place(inlines: "InlineWriter", exit: Exit, map: Map) -> dict[str, object]:
    rendering = inlines.rendering
    key = map.key_at(exit.room) if exit.room else None
    if not key or not rendering.outline.may_show(key.target):
        return {"name": rendering.words[exit.end] if exit.end else "", "label": "", "href": ""}
    return {
        "name": inlines.phrase([key.name]),
        "label": label_of(key.heading, rendering.outline),
        "href": rendering.links.href(key.heading, rendering.chapter) if rendering.has_links else "",
    }
