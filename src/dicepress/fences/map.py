"""A `map` block. The atlas reads it with the keys that follow it, since references lead to those."""

from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from dicepress.fences.fence import Fence
from dicepress.manuscript.blocks import MapBlock, Missing
from dicepress.manuscript.resolve.maps import plot_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.model.fences import Surroundings
from dicepress.model.maps.atlas import Map
from dicepress.prose.tree import Block, Listing
from dicepress.render.arrange.placement import SIDES, Frame, Placer, position_of
from dicepress.render.context import Context, attribute
from dicepress.render.html.maps import MapFigure
from dicepress.render.html.pictures import placed
from dicepress.render.pieces import Piece

_EMS_FOR_HEADINGS = 8
"""Room for a chapter's title and a heading under it."""


class MapFence(Fence[Map, MapBlock]):
    node = MapBlock

    def read(self, listing: Listing, around: Surroundings) -> Map | None:
        map = around.atlas.maps.get(listing)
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
        has_caption = isinstance(plot.source, Path) and plot.title
        return MapBlock(listing.span, plot, resolver.phrase([plot.title]) if has_caption else ())

    def write(self, block: MapBlock, context: Context) -> list[Piece]:
        marks, position, geometry = block.marks, position_of(block.marks), context.geometry
        figure, caption = MapFigure(block.plot, context, marks.line_art), context.phrase(block.caption)
        if position == "full-page" and context.has_pages and not context.is_nested:
            return [_own_page(figure, caption, context.attributes(block), context)]
        # Unless it is given a size or a side, a map spans the columns.
        is_wide = marks.wide or not (marks.width or position in SIDES or context.is_nested)
        placer = Placer(context, replace(marks, full_page=False, bleed=False, wide=is_wide))
        is_stretched = position in ("fill", "full-spread") and context.assets.is_for_pdf and context.has_pages

        def draw(frame: Frame, attributes: Markup) -> Markup:
            if is_stretched and position == "fill" and geometry:
                # A map is of no use in a gap that would do for a picture, and takes the next page instead.
                least = min(frame.height, geometry.depth * 0.4)
                return figure.as_one_image(frame.width, f"width: 100%; height: {least:.2f}pt", attributes)
            if is_stretched:
                return figure.as_one_image(frame.width, frame.style, attributes)
            width = min(frame.width, frame.height / figure.shape)
            return figure.html(width, "100%" if position in SIDES else placer.css_width(width))

        return [placed(placer, figure.natural, draw, caption, context.attributes(block))]


FENCE = MapFence()


def _own_page(figure: MapFigure, caption: Markup, attributes: Markup, context: Context) -> Piece:
    """Within the margins, where a picture would run to the edges."""
    geometry, is_for_pdf = context.geometry, context.assets.is_for_pdf
    assert geometry
    ems = (3 if caption else 1) + (_EMS_FOR_HEADINGS if context.under_heading else 0)
    depth = geometry.depth - geometry.type_size * ems
    width = min(geometry.measure, depth / figure.shape)
    style = attribute(
        "style", f"padding-top: {(depth - width * figure.shape) / 2:.1f}pt" if is_for_pdf else ""
    )
    drawing = figure.html(width, f"{width:.2f}pt" if is_for_pdf else "100%")
    classes = "picture map-page headed" if context.under_heading else "picture map-page"
    html = context.html.figure(drawing, caption, style + attributes, classes)
    return Piece(html, is_wide=True, role="picture", is_placed=True)
