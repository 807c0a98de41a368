"""A map block as a figure: the drawing, with a badge on it for each key."""

from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.drawing.canvas import UNIT, Canvas, MapDrawing, line
from dicepress.drawing.maps import MapView
from dicepress.model.maps.atlas import Key, Picture, point_of
from dicepress.model.maps.hexes import HexMap
from dicepress.prose.tree import Listing
from dicepress.publication.paper import MM, Size
from dicepress.render.arrange.placement import Frame, Placement, Placer, placement_of
from dicepress.render.assets import Treatment
from dicepress.render.context import attribute
from dicepress.render.html import blocks
from dicepress.render.html.pictures import natural_size, placed
from dicepress.render.pieces import EMPTY, Piece

if TYPE_CHECKING:
    from dicepress.render.html.entries import Flow

_LARGEST_SQUARE = 9 * MM
_LARGEST_HEX = 26 * MM
_SMALLEST_ON_A_PHONE = {"plan": 10, "hexes": 36}
"""Pixels to a square or a hex. A map that would be smaller scrolls sideways."""
_PICTURE_STEPS = 26
"""An author's picture is taken to be so many squares wide, to size its badges."""
_EMS_FOR_HEADINGS = 8
"""Room for a chapter's title and a heading under it."""
_BADGE_TYPE = (6.0, 10.0)


def map_block(flow: "Flow", block: Listing) -> list[Piece]:
    rendering = flow.rendering
    map = rendering.library.atlas.maps.get(block)
    if map is None:
        return blocks.listing(flow, block)
    view = MapView(map, rendering)
    if view.source is None:
        # A draft must not print the plan instead, secrets and all.
        return [Piece(Markup('<p class="absent">{}</p>').format(rendering.words["map"]))]
    placement = placement_of(block)
    if "mini-map" in block.marks:
        hint = "put it before each heading that is to have one, as in <!-- key: a, mini-map -->"
        rendering.report.add("ignored-layout", block.span_of("mini-map"), "a map has no mini-map", hint)
    if placement.bleeds:
        message = "a map does not bleed, since the trim would cut into it"
        rendering.report.add("ignored-layout", block.span_of("bleed"), message, "leave 'bleed' out")
    figure = MapFigure(view, placement.is_line_art)
    has_pages = bool(rendering.geometry and rendering.geometry.flows)
    # Unless it is given a size or a side, a map spans the columns.
    is_wide = placement.is_wide or not (
        placement.width or placement.position in ("left", "right") or flow.depth
    )
    placement = replace(placement, bleeds=False, is_wide=is_wide)
    caption = flow.inlines.phrase([map.title]) if isinstance(view.source, Picture) and map.title else EMPTY
    if placement.position == "full-page" and has_pages and not flow.depth:
        return [_own_page(flow, figure, caption, flow.attributes(block))]
    if placement.position == "full-page":
        placement = replace(placement, position="")
    is_stretched = placement.position in ("fill", "full-spread") and rendering.assets.is_for_pdf and has_pages

    def draw(frame: Frame, attributes: Markup) -> Markup:
        if is_stretched and placement.position == "fill" and rendering.geometry:
            # A map is of no use in a gap that would do for a picture, and takes the next page instead.
            least = min(frame.height, rendering.geometry.depth * 0.4)
            return figure.as_one_image(frame.width, f"width: 100%; height: {least:.2f}pt", attributes)
        if is_stretched:
            return figure.as_one_image(frame.width, frame.style, attributes)
        width = min(frame.width, frame.height / figure.shape)
        is_beside_text = placement.position in ("left", "right")
        return figure.html(width, "100%" if is_beside_text else _css_width(flow, placement, width))

    return [placed(flow, placement, figure.natural, draw, caption, flow.attributes(block))]


def _css_width(flow: "Flow", placement: Placement, points: float) -> str:
    return Placer(flow.rendering, replace(placement, spans={})).css_width(points)


def _own_page(flow: "Flow", figure: "MapFigure", caption: Markup, attributes: Markup) -> Piece:
    """Within the margins, where a picture would run to the edges."""
    geometry = flow.rendering.geometry
    assert geometry
    depth = geometry.depth - geometry.type_size * (3 if caption else 1)
    if flow.follows_heading:
        depth -= geometry.type_size * _EMS_FOR_HEADINGS
    width = min(geometry.measure, depth / figure.shape)
    is_for_pdf = flow.rendering.assets.is_for_pdf
    html = Markup('<figure class="picture map-page{}"{}{}>{}{}</figure>').format(
        " headed" if flow.follows_heading else "",
        attribute("style", f"padding-top: {(depth - width * figure.shape) / 2:.1f}pt" if is_for_pdf else ""),
        attributes,
        figure.html(width, f"{width:.2f}pt" if is_for_pdf else "100%"),
        Markup("<figcaption>{}</figcaption>").format(caption) if caption else EMPTY,
    )
    return Piece(html, is_wide=True, role="picture", is_placed=True)


class MapFigure:
    """`drawing` replaces the usual one, with its title, scale and arrow."""

    def __init__(self, view: MapView, is_line_art: bool = False, drawing: MapDrawing | None = None) -> None:
        self.view, self.is_line_art, source = view, is_line_art, view.source
        if isinstance(source, Picture):
            self.kind, size = "image", natural_size(source.path)
            extent = complex(1, size.height / size.width) * _PICTURE_STEPS
            points = {key.place: point_of(key.place) or (0, 0) for key in view.keys}
            spots = {
                place: complex(x * extent.real, y * extent.imag) / 100 for place, (x, y) in points.items()
            }
            self.drawing, largest = MapDrawing(Canvas(), 0, extent, spots), _LARGEST_HEX
        else:
            self.kind = "hexes" if isinstance(source, HexMap) else "plan"
            self.drawing = drawing or view.drawing_with_margin()
            largest = _LARGEST_HEX / view.step if self.kind == "hexes" else _LARGEST_SQUARE
        self.natural = Size(self.drawing.size.real * largest, self.drawing.size.imag * largest)
        self.shape = self.natural.height / self.natural.width

    def html(self, points: float, css_width: str, keys: list[Key] | None = None) -> Markup:
        """Badges are HTML, so that they are links, and stay legible on a phone."""
        view, drawing = self.view, self.drawing
        rendering = view.rendering
        badges = []
        for key in view.keys if keys is None else keys:
            across, down = drawing.share_of(drawing.spots[key.place])
            href = rendering.links.href(key.heading, rendering.chapter) if rendering.has_links else ""
            badges.append(
                {"label": key.label, "name": key.name, "href": href, "across": across, "down": down}
            )
        share = self._badge_size / drawing.size.real
        least, most = _BADGE_TYPE
        return rendering.templates.render(
            "map.html",
            kind=self.kind,
            art=self._art(points),
            badges=badges,
            width=css_width,
            least_width=round(_SMALLEST_ON_A_PHONE.get(self.kind, 0) * drawing.size.real / view.step),
            badge_points=min(max(share * points, least - (self.kind == "hexes")), most),
            badge_share=100 * share,
        )

    @property
    def _badge_size(self) -> float:
        """The type size of a badge, in the drawing's measure."""
        return 0.27 if self.kind == "hexes" else 0.72

    def _art(self, points: float) -> Markup:
        if self.kind != "image":
            return self.drawing.svg(self.view.description, self.view.name)
        return Markup('<img src="{}" alt="{}">').format(self._url(points), self.view.description)

    def _url(self, points: float) -> str:
        rendering, source = self.view.rendering, self.view.source
        assert isinstance(source, Picture)
        paper = rendering.theme.tokens.get("paper", "") if self.is_line_art else ""
        return rendering.assets.url(
            source.path, Treatment(points, points * self.shape, self.is_line_art, paper)
        )

    def as_one_image(self, points: float, style: str, attributes: Markup = EMPTY) -> Markup:
        """With its badges drawn in, for a place whose size only the layout will know."""
        canvas, palette = Canvas(list(self.drawing.canvas.elements)), self.view.palette
        if self.kind == "image":
            extent = self.drawing.size * UNIT
            image = Markup('<image href="{}" width="{:.0f}" height="{:.0f}"/>')
            canvas.elements.append(image.format(self._url(points), extent.real, extent.imag))
        face, size = self.view.face(), max(self._badge_size, self.drawing.size.real / 60)
        for key in self.view.keys:
            spot, spare = (
                self.drawing.spots[key.place],
                max(0.01, face.width_of(key.label, size) / 2 - size * 0.45),
            )
            pill = [line(spot - spare, spot + spare)]
            canvas.stroke(pill, palette.paper, size * 1.65)
            canvas.stroke(pill, palette.accent, size * 1.45)
            canvas.fill([face.outline(key.label, spot + size * 0.31j, size)], palette.paper)
        return replace(self.drawing, canvas=canvas).svg(
            self.view.description, self.view.name, attribute("style", style) + attributes
        )
