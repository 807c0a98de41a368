"""What stands over a map's drawing: a badge for each key and, on a site, an area to tap for each place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicepress.drawing.canvas import UNIT, MapDrawing, extent_of
from dicepress.drawing.maps import MapArtist
from dicepress.manuscript.blocks import place_anchor
from dicepress.manuscript.maps import Badge
from dicepress.render.context import Context
from dicepress.render.html.maps.legend import words_for

_MOST_TAB_STOPS = 120
"""On a map of more places than this, the Tab key passes over those that have no key and no name."""


@dataclass(frozen=True)
class Area:
    """`bounds` are percentages of the map: left, top, width and height."""

    id: str
    outline: str
    view_box: str
    bounds: tuple[float, float, float, float]
    is_tab_stop: bool


@dataclass(frozen=True)
class Place:
    """`spot` is where its badge is, if it has one, in percentages across and down."""

    label: str
    name: str
    href: str
    spot: tuple[float, float] | None
    area: Area | None


def places_on(
    drawing: MapDrawing, artist: MapArtist, context: Context, anchor: str | None, links: Sequence[Badge]
) -> Iterator[Place]:
    """With no `anchor` there are no areas, and with an empty one they have no ids. `links` have no badges."""
    plot = artist.plot
    keyed = {badge.place: badge for badge in (*plot.badges, *links)}
    badged = {badge.place for badge in plot.badges}
    unkeyed = {} if anchor is None else artist.unkeyed_places
    for place in dict.fromkeys((*keyed, *unkeyed)):
        symbols, labels = unkeyed.get(place, ((), ()))
        what = ", ".join(filter(None, (words_for(name, plot, context) for name in symbols)))
        told = Badge(place, place, ": ".join(filter(None, (what, ", ".join(labels)))), "")
        _, label, name, href = keyed.get(place, told)
        area = None
        if anchor is not None and place in drawing.areas:
            is_tab_stop = place in keyed or bool(labels) or len(unkeyed) <= _MOST_TAB_STOPS
            id = context.anchor(place_anchor(anchor, label)) if anchor and place in keyed else ""
            area = _area(drawing, place, id, is_tab_stop)
        spot = drawing.share_of(drawing.spots[place]) if place in badged else None
        yield Place(label, context.language.punctuated(name), href if context.has_links else "", spot, area)


def _area(drawing: MapDrawing, place: str, id: str, is_tab_stop: bool) -> Area:
    outline = drawing.areas[place]
    corner, size = extent_of(outline)
    view_box = " ".join(f"{length * UNIT:.0f}" for length in (corner.real, corner.imag, size.real, size.imag))
    bounds = (*drawing.share_of(corner), *drawing.share_of(drawing.corner + size))
    return Area(id, outline, view_box, bounds, is_tab_stop)
