"""A map as HTML: its drawing, the places on it, and its legend."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from dicepress.drawing.canvas import MapDrawing
from dicepress.drawing.maps import MapArtist
from dicepress.drawing.margin import spare_depth, with_margin
from dicepress.drawing.palette import Palette
from dicepress.manuscript.maps import Badge, Plot
from dicepress.publication.paper import MM, Size
from dicepress.render.arrange.arranging import LEAST_MEASURE
from dicepress.render.arrange.placement import SCREEN_MEASURE
from dicepress.render.context import Context, attribute
from dicepress.render.html.maps.flowcharts import check_type_size, laying_out, with_modest_type
from dicepress.render.html.maps.legend import MapLegend
from dicepress.render.html.maps.places import places_on
from dicepress.render.html.pictures import picture_url
from dicepress.render.pieces import EMPTY

_LARGEST_BADGE = 10.0
_PIXELS_FOR_A_POINT = 1.5
"""Of a badge's least type. A map whose badges would be smaller on a phone scrolls sideways."""
_MINI_EMS = 7.0
_MINI_GUTTER = 0.6
_LEAST_MINI = 0.7
"""Of its usual width. Where even that would crush the text, it stands under its heading."""
_MINI_PICTURE = 30 * MM


def _artist(plot: Plot, context: Context) -> MapArtist:
    palette = Palette(context.theme.tokens, context.theme.styling.is_site)
    return MapArtist(plot, context.theme, context.icons, palette)


def has_areas(context: Context) -> bool:
    """An e-reader turns the page at a tap, and cannot be trusted with the styles."""
    return context.theme.styling.is_site


class MapFigure:
    """Its margin has its title, scale and arrow. `room` is the most that it could be given."""

    def __init__(
        self, plot: Plot, context: Context, room: Size, is_line_art: bool = False, has_margin: bool = True
    ) -> None:
        self.plot, self.context, self.is_line_art = plot, context, is_line_art
        self.artist = artist = replace(_artist(plot, context), room=complex(room.width, room.height))
        if char := artist.missing_glyph():
            hint = "put a font that has it in styles/fonts/, or use another character"
            message = f"the fonts have no glyph for {char}, on this map"
            context.report.add("missing-glyph", plot.span, message, hint)
        self.measures = artist.measures
        self._has_margin = has_margin and not isinstance(plot.source, Path)
        with laying_out(plot, context):
            bare = artist.drawing()
        self.drawing = self._with_margin(bare)
        self.legend = MapLegend(plot, bare.legend, context)
        self.shape = self.drawing.size.imag / self.drawing.size.real
        spare = spare_depth(bare, plot, self.measures) if self._has_margin else 0
        width, height, modest = self.drawing.size.real, self.drawing.size.imag, self.measures.modest
        self.modest = Size(width * modest, (height + spare) * modest)
        """What it may take, with its legend, however full its pages are."""
        self.largest = Size(width * self.measures.largest, height * self.measures.largest)

    @property
    def least_legible(self) -> float:
        """The width at which its badges, which are in scale with its signs and its words, near their least size."""
        return 1.15 * self.measures.least_badge * self.drawing.size.real / self.measures.badge

    def html(
        self,
        widths: Sequence[float],
        css_width: str = "",
        legend: Markup = EMPTY,
        legend_is_beside: bool = False,
        anchor: str | None = None,
        links: Sequence[Badge] = (),
        squeezed: float = 0,
    ) -> Markup:
        """`widths` are its least, its modest and its largest, in points. Badges are HTML, so that they are links.

        It is `squeezed` only when its page is too full.
        """
        plot, context = self.plot, self.context
        artist, drawing = self._printed_at(widths[1])
        units = drawing.size.real
        # Drawn again, it may be a little deeper, and must still keep to its place.
        narrowing = min(1, self.drawing.size.imag / drawing.size.imag)
        least, modest, most = (width * narrowing for width in widths)
        share, url = artist.badge_size / units, self._url(most)
        if context.geometry is None and not has_areas(context):
            # An e-reader lists the badges' links under the drawing, which must show them too.
            drawing = artist.with_badges(drawing, "")
        badges = (share * least, share * modest, max(share * modest, self.measures.badge / units * most))
        description = context.language.punctuated(plot.description)
        art = context.html.image(url, description) if url else drawing.svg(description, plot.name)
        return context.templates.render(
            "map.html",
            kind=self.measures.kind,
            art=art,
            places=list(places_on(drawing, artist, context, anchor, links)),
            sought=" · ".join(filter(None, artist.labels)) if has_areas(context) else "",
            legend=legend,
            legend_is_beside=legend_is_beside,
            width=css_width or _growing(least, modest, most),
            squeezed=squeezed,
            least_width=round(self.measures.least_badge * _PIXELS_FOR_A_POINT / share),
            badge_size=_growing(*(min(size, _LARGEST_BADGE) for size in badges)),
            badge_share=100 * share,
        )

    def as_one_image(self, points: float, style: str, attributes: Markup = EMPTY) -> Markup:
        """With its badges drawn in, for a place whose size only the layout will know."""
        artist, drawing = self._printed_at(points)
        drawing = artist.with_badges(drawing, self._url(points))
        return drawing.svg(self.plot.description, self.plot.name, attribute("style", style) + attributes)

    def _printed_at(self, points: float) -> tuple[MapArtist, MapDrawing]:
        """A badge has a least size on paper, so a small map is drawn again with more room for them."""
        check_type_size(self.plot, points / self.drawing.size.real, self.context)
        least = self.measures.least_badge * self.drawing.size.real / points
        if not (self.context.assets.is_for_pdf and self.plot.badges and least > self.artist.badge_size):
            return self.artist, with_modest_type(self.plot, self.drawing, points if self._has_margin else 0)
        artist = replace(self.artist, enlarged_badge=least)
        return artist, self._with_margin(artist.drawing())

    def _with_margin(self, drawing: MapDrawing) -> MapDrawing:
        if not self._has_margin:
            return drawing
        north, artist = self.context.words["north"][:1].upper(), self.artist
        return with_margin(drawing, self.plot, self.measures, north, artist.palette, artist.theme)

    def _url(self, points: float) -> str:
        source, size = self.plot.source, Size(points, points * self.shape)
        return picture_url(source, size, self.is_line_art, self.context) if isinstance(source, Path) else ""


def _growing(least: float, modest: float, most: float) -> str:
    """A length in CSS. The format sets the growth, once it knows what room its pages have."""
    if most - least < 0.02 * modest:
        return f"{modest:.2f}pt"
    less, more = (f"{bound}(0, var(--map-growth, 0))" for bound in ("min", "max"))
    return f"calc({modest:.2f}pt + {modest - least:.2f}pt * {less} + {most - modest:.2f}pt * {more})"


def mini_map(plot: Plot, context: Context) -> Markup:
    assert plot.focus
    if isinstance(plot.source, Path):
        own = tuple(badge for badge in plot.badges if badge.place == plot.focus.place)
        figure = MapFigure(replace(plot, badges=own), context, Size(_MINI_PICTURE, _MINI_PICTURE))
        art, ems = figure.html([_MINI_PICTURE] * 3, "100%"), _MINI_EMS
    else:
        # A flowchart runs the way that it does in a map's usual place.
        page = context.geometry and context.geometry.whole
        room = complex(page.measure, page.depth * 0.8) if page else complex(SCREEN_MEASURE)
        with laying_out(plot, context):
            drawing = replace(_artist(plot, context), room=room).mini_drawing(plot.focus.place)
        art = drawing.svg(f"{context.words['map']}: {plot.focus.name}")
        ems = _MINI_EMS * min(1.2, (drawing.size.real / drawing.size.imag) ** 0.7)
    classes = "mini-map"
    if context.geometry and context.assets.is_for_pdf:
        column = context.geometry.column_width / context.geometry.type_size
        beside = column - LEAST_MEASURE - _MINI_GUTTER
        if beside < ems * _LEAST_MINI:
            classes, beside = "mini-map alone", column
        ems = min(ems, beside)
    return context.html.div(classes, art, attribute("style", f"width: {ems:.2f}em"))
