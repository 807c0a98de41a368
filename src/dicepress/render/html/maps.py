"""A map as HTML: its drawing, with a badge on it for each key."""

from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from dicepress.drawing.maps import MapArtist
from dicepress.drawing.palette import Palette
from dicepress.manuscript.maps import Plot
from dicepress.publication.paper import MM, Size
from dicepress.render.context import Context, attribute
from dicepress.render.html.pictures import picture_url
from dicepress.render.pieces import EMPTY

_LARGEST_SQUARE = 9 * MM
_LARGEST_HEX = 26 * MM
_SMALLEST_ON_A_PHONE = {"plan": 10, "hexes": 36}
"""Pixels to a square or a hex. A map that would be smaller scrolls sideways."""
_BADGE_TYPE = (6.0, 10.0)
_MINI_EMS = 7.0
_MINI_PICTURE = 30 * MM


def _artist(plot: Plot, context: Context) -> MapArtist:
    palette = Palette(context.theme.tokens, context.geometry is None)
    return MapArtist(plot, context.theme, context.icons, palette)


class MapFigure:
    """Its margin has its title, scale and arrow."""

    def __init__(
        self, plot: Plot, context: Context, is_line_art: bool = False, has_margin: bool = True
    ) -> None:
        self.plot, self.context, self.is_line_art = plot, context, is_line_art
        self.artist = artist = _artist(plot, context)
        if char := artist.missing_glyph():
            hint = "put a font that has it in styles/fonts/, or use another character"
            message = f"the fonts have no glyph for {char}, on this map"
            context.report.add("missing-glyph", plot.span, message, hint)
        self.drawing = artist.drawing_with_margin(context.words["north"]) if has_margin else artist.drawing()
        largest = _LARGEST_SQUARE if artist.kind == "plan" else _LARGEST_HEX / artist.step
        self.natural = Size(self.drawing.size.real * largest, self.drawing.size.imag * largest)
        self.shape = self.natural.height / self.natural.width

    def html(self, points: float, css_width: str) -> Markup:
        """Badges are HTML, so that they are links, and stay legible on a phone."""
        plot, context, drawing, kind = self.plot, self.context, self.drawing, self.artist.kind
        badges = []
        for place, label, name, href in plot.badges:
            across, down = drawing.share_of(drawing.spots[place])
            href = href if context.has_links else ""
            badges.append({"label": label, "name": name, "href": href, "across": across, "down": down})
        share, (least, most), url = self.artist.badge_size / drawing.size.real, _BADGE_TYPE, self._url(points)
        art = context.html.image(url, plot.description) if url else drawing.svg(plot.description, plot.name)
        return context.templates.render(
            "map.html",
            kind=kind,
            art=art,
            badges=badges,
            width=css_width,
            least_width=round(_SMALLEST_ON_A_PHONE.get(kind, 0) * drawing.size.real / self.artist.step),
            badge_points=min(max(share * points, least - (kind == "hexes")), most),
            badge_share=100 * share,
        )

    def as_one_image(self, points: float, style: str, attributes: Markup = EMPTY) -> Markup:
        """With its badges drawn in, for a place whose size only the layout will know."""
        drawing = self.artist.with_badges(self.drawing, self._url(points))
        return drawing.svg(self.plot.description, self.plot.name, attribute("style", style) + attributes)

    def _url(self, points: float) -> str:
        source, size = self.plot.source, Size(points, points * self.shape)
        return picture_url(source, size, self.is_line_art, self.context) if isinstance(source, Path) else ""


def mini_map(plot: Plot, context: Context) -> Markup:
    assert plot.focus
    if isinstance(plot.source, Path):
        own = tuple(badge for badge in plot.badges if badge.place == plot.focus.place)
        art, ems = MapFigure(replace(plot, badges=own), context).html(_MINI_PICTURE, "100%"), _MINI_EMS
    else:
        drawing = _artist(plot, context).mini_drawing(plot.focus.place)
        art = drawing.svg(f"{context.words['map']}: {plot.focus.name}")
        ems = _MINI_EMS * min(1.2, (drawing.size.real / drawing.size.imag) ** 0.7)
    return context.html.div("mini-map", art, attribute("style", f"width: {ems:.2f}em"))
