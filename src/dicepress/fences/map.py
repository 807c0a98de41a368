"""A `map` block. The atlas reads it with the keys that follow it, since references lead to those."""

from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from dicepress.fences.fence import Fence
from dicepress.manuscript.blocks import MapBlock, Missing
from dicepress.manuscript.maps import Badge
from dicepress.manuscript.resolve.flowcharts import links_on
from dicepress.manuscript.resolve.maps import label_of, plot_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.model.fences import Surroundings
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.maps.atlas import Map
from dicepress.model.maps.plan import FloorPlan
from dicepress.prose.tree import Block, Listing
from dicepress.publication.paper import Size, millimetres, parse_length
from dicepress.render.arrange.placement import EDGES, SIDES, Frame, Placer, position_of
from dicepress.render.context import Context, attribute
from dicepress.render.html.maps.drawn import MapFigure, has_areas
from dicepress.render.html.maps.flowcharts import fits_a_column
from dicepress.render.html.pictures import placed
from dicepress.render.pieces import Piece

_EMS_FOR_HEADINGS = 8
"""Room for a chapter's title and a heading under it."""
_TALLEST = 0.8
"""Of the text's depth, as for a picture."""
_TALLEST_WITH_LEGEND = 0.9
_TALLEST_ON_A_SCREEN = 600
_GUTTER = 8
_LEAST_SHARE = 0.6
"""A map keeps this much of its width, however long its legend is, and to close any gap."""


class MapFence(Fence[Map, MapBlock]):
    node = MapBlock

    def read(self, listing: Listing, around: Surroundings) -> Map | None:
        map = around.atlas.maps.get(listing)
        if map and map.is_code:
            return None
        if map and listing.marks.mini_map:
            hint = "put it before each heading that is to have one, as in <!-- key: a, mini-map -->"
            around.report.add("ignored-layout", listing.span_of("mini-map"), "a map has no mini-map", hint)
        if map and listing.marks.bleed:
            message = "a map does not bleed, since the trim would cut into it"
            around.report.add("ignored-layout", listing.span_of("bleed"), message, "leave 'bleed' out")
        return map

    def resolve(self, map: Map, listing: Listing, resolver: Resolver, /) -> Block:
        if not (plot := plot_of(resolver, map)):
            # A draft must not print the plan instead, secrets and all.
            return Missing(listing.span, resolver.outline.publication.words["map"])
        words = plot.title if isinstance(plot.source, Path) else plot.credit
        caption = resolver.phrase([words]) if words else ()
        if isinstance(plot.source, Flowchart):
            return MapBlock(listing.span, plot, caption, list(links_on(plot.source, map, resolver)))
        return MapBlock(listing.span, plot, caption, () if plot.badges else _links(map, resolver))

    def write(self, block: MapBlock, context: Context) -> list[Piece]:
        marks, position = block.marks, position_of(block.marks)
        caption, attributes = context.phrase(block.caption), context.attributes(block)
        if position == "full-page" and context.has_pages and not context.is_nested:
            return [_own_page(block, caption, attributes, context)]
        # Unless it is given a size or a side, a map spans the columns.
        is_wide = marks.wide or not (
            marks.width or position in SIDES or context.is_nested or fits_a_column(block.plot, context)
        )
        placer = Placer(context, replace(marks, full_page=False, bleed=False, wide=is_wide))
        room = _room(placer)
        figure = _figure(block, placer, room)
        is_stretched = position in ("fill", "full-spread") and context.assets.is_for_pdf and context.has_pages

        def draw(frame: Frame, extra: Markup) -> Markup:
            if is_stretched:
                return _stretched(figure, placer, frame, extra)
            if context.assets.is_for_pdf:
                return _on_paper(figure, placer, frame)
            width = min(frame.width, frame.height / figure.shape)
            if not (placer.width or placer.height or position in SIDES):
                width = max(width, min(figure.largest.width, room.width, room.height / figure.shape))
            css_width = "100%" if position in SIDES else placer.css_width(width)
            anchor = block.id if has_areas(context) else None
            legend = figure.legend.html(placer.room)
            return figure.html([width] * 3, css_width, legend, anchor=anchor, links=block.links)

        piece = placed(placer, figure.modest, draw, caption, attributes)
        least = parse_length(placer.width) or figure.least_legible
        return [replace(piece, least_width=min(least, room.width))]


FENCE = MapFence()


def _links(map: Map, resolver: Resolver) -> list[Badge]:
    """Players get no badges on a hex map, but they do see each open key's hex in its heading."""
    keys = (key for key in map.keys if key.place and not key.is_secret and not map.is_players_copy)
    numbered = (key for key in keys if label_of(key.heading, resolver.outline))
    links = (Badge(key.place, key.label, key.name, resolver.href(key.heading)) for key in numbered)
    return [link for link in links if link.href]


def _room(placer: Placer) -> Size:
    """Levels and flowcharts are arranged to suit it."""
    width = placer.box_width()
    if placer.height:
        # An endless strip is cut to the height that is granted.
        return Size(width, placer.frame(Size(1, 1e6)).height)
    return Size(width, placer.geometry.depth * _TALLEST if placer.geometry else _TALLEST_ON_A_SCREEN)


def _figure(block: MapBlock, placer: Placer, room: Size) -> MapFigure:
    """Levels go side by side if, one above another, they would be too tall for the width that was asked for."""
    source = block.plot.source
    shares = (1, 0.6, 0.3) if placer.width and isinstance(source, FloorPlan) and source.levels else (1,)
    for share in shares:
        figure = MapFigure(
            block.plot, placer.context, Size(room.width, room.height * share), block.marks.line_art
        )
        if room.width * figure.shape <= room.height:
            break
    return figure


def _on_paper(figure: MapFigure, placer: Placer, frame: Frame) -> Markup:
    """At its modest size, the map and its legend together keep within the `frame`."""
    assert placer.geometry
    legend, shape, page = figure.legend, figure.shape, placer.geometry.depth
    room = frame.width if placer.position in SIDES else placer.room
    is_sized = placer.width or placer.height or placer.position in (*SIDES, *EDGES)
    most = min(frame.width if is_sized else min(figure.largest.width, room), page * _TALLEST / shape)
    most = min(most, frame.height / shape) if placer.height else most
    modest = min(most, frame.width, frame.height / shape)
    is_beside = most + legend.widest + _GUTTER <= room and legend.depth(0) <= modest * shape
    if not is_beside:
        depth, tallest = legend.depth(room), frame.height if placer.height else page * _TALLEST_WITH_LEGEND
        most = max(most * _LEAST_SHARE, min(most, (tallest - depth) / shape))
        height = min(frame.height, frame.width * figure.modest.height / figure.modest.width)
        modest = min(most, max(modest * _LEAST_SHARE, min(modest, (height - depth) / shape)))
    # Pixels were chosen for a screen, and 100% asks only for all the room that there is.
    is_binding = placer.width not in ("", "100%") and not placer.width.endswith("px")
    squeezed = modest if is_binding else 0
    # Nothing grows on a card or a panel, and a chart's type does not give way to its legend.
    if is_binding or (placer.width and not placer.context.has_pages) or figure.measures.kind == "chart":
        modest = most
    if is_binding and placer.geometry.flows and most < placer.box_width() - 1:
        message = f"this map is so tall that there is room for a width of only {millimetres(most)}"
        hint = "leave 'width' or 'height' out" if placer.height else "ask for less, or use <!-- full-page -->"
        placer.refuse("width", message, hint)
    least = modest if is_sized else min(modest, max(modest * _LEAST_SHARE, figure.least_legible))
    listed = legend.html(legend.widest if is_beside else room)
    return figure.html((least, modest, most), legend=listed, legend_is_beside=is_beside, squeezed=squeezed)


def _stretched(figure: MapFigure, placer: Placer, frame: Frame, attributes: Markup) -> Markup:
    geometry = placer.geometry
    assert geometry
    depth, legend = figure.legend.depth(geometry.measure), figure.legend.html(geometry.measure)
    if placer.position == "fill":
        # A map is of no use in a gap that would do for a picture, and takes the next page instead.
        height = min(frame.height, geometry.depth * 0.4)
        style = f"width: 100%; height: {max(height - depth, height * _LEAST_SHARE):.2f}pt"
    else:
        foot = depth + geometry.bottom + placer.overrun if depth else 0
        style = f"width: {frame.width:.2f}pt; height: {frame.height - foot:.2f}pt"
    return figure.as_one_image(frame.width, style, attributes) + legend


def _own_page(block: MapBlock, caption: Markup, attributes: Markup, context: Context) -> Piece:
    """Within the margins, where a picture would run to the edges."""
    geometry, is_for_pdf = context.geometry, context.assets.is_for_pdf
    assert geometry
    ems = (3 if caption else 1) + (_EMS_FOR_HEADINGS if context.under_heading else 0)
    room = Size(geometry.measure, geometry.depth - geometry.type_size * ems)
    figure = MapFigure(block.plot, context, room, block.marks.line_art)
    depth = max(room.height - figure.legend.depth(room.width), room.height * _LEAST_SHARE)
    width = min(room.width, depth / figure.shape)
    padding = (depth - width * figure.shape) / 2
    style = attribute("style", f"padding-top: {padding:.1f}pt" if is_for_pdf else "")
    drawing = figure.html([width] * 3, "" if is_for_pdf else "100%", figure.legend.html(room.width))
    classes = "picture map-page headed" if context.under_heading else "picture map-page"
    html = context.html.figure(drawing, caption, style + attributes, classes)
    return Piece(html, is_wide=True, role="picture", is_placed=True)
