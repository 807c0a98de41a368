"""A map as a drawing, in a theme's inks and fonts."""

from dataclasses import dataclass, replace
from pathlib import Path

from markupsafe import Markup

from dicepress.drawing.canvas import UNIT, Canvas, MapDrawing, Point, line
from dicepress.drawing.dungeon import draw_mini_plan, draw_plan
from dicepress.drawing.lettering import face_of
from dicepress.drawing.margin import with_margin
from dicepress.drawing.palette import Palette
from dicepress.drawing.wilderness import HEX_HEIGHT, draw_hexes, draw_mini_hexes
from dicepress.manuscript.maps import Plot
from dicepress.model.maps.hexes import HexMap, Landmark
from dicepress.model.maps.plan import FloorPlan
from dicepress.model.maps.points import point_of
from dicepress.pictures.icons import Icons
from dicepress.pictures.inspection import pixel_size
from dicepress.theme.styles import Theme

_PICTURE_STEPS = 26
"""An author's picture is taken to be so many squares wide, to size its badges."""


@dataclass(frozen=True)
class MapArtist:
    plot: Plot
    theme: Theme
    icons: Icons
    palette: Palette

    @property
    def kind(self) -> str:
        source = self.plot.source
        return "image" if isinstance(source, Path) else "hexes" if isinstance(source, HexMap) else "plan"

    @property
    def step(self) -> float:
        """The height of one square or hex in the drawing."""
        return HEX_HEIGHT if self.kind == "hexes" else 1

    @property
    def badge_size(self) -> float:
        """Of its type, in the drawing's measure."""
        return 0.27 if self.kind == "hexes" else 0.72

    def drawing(self) -> MapDrawing:
        """For an author's picture, it is empty and only says where the badges go."""
        plot, places = self.plot, [badge.place for badge in self.plot.badges]
        if isinstance(plot.source, FloorPlan):
            return draw_plan(plot.source, plot.entrances, plot.walls == "cave", self.palette)
        if isinstance(plot.source, HexMap):
            return draw_hexes(plot.source, set(places), self.palette, self.theme, self._icon)
        width, height = pixel_size(plot.source)
        extent = complex(1, height / width) * _PICTURE_STEPS
        points = {place: point_of(place) or (0, 0) for place in places}
        spots = {place: complex(x * extent.real, y * extent.imag) / 100 for place, (x, y) in points.items()}
        return MapDrawing(Canvas(), 0, extent, spots)

    def drawing_with_margin(self, north: str) -> MapDrawing:
        if self.kind == "image":
            return self.drawing()
        return with_margin(self.drawing(), self.plot, self.step, north[:1].upper(), self.palette, self.theme)

    def mini_drawing(self, place: str) -> MapDrawing:
        source = self.plot.source
        if isinstance(source, FloorPlan):
            return draw_mini_plan(source, place, self.palette)
        assert isinstance(source, HexMap)
        return draw_mini_hexes(source, place, self.palette)

    def with_badges(self, drawing: MapDrawing, picture_url: str) -> MapDrawing:
        canvas, palette = Canvas(list(drawing.canvas.elements)), self.palette
        if picture_url:
            image = Markup('<image href="{}" width="{:.0f}" height="{:.0f}"/>')
            canvas.elements.append(
                image.format(picture_url, drawing.size.real * UNIT, drawing.size.imag * UNIT)
            )
        face, size = face_of(self.theme, "font-sans"), max(self.badge_size, drawing.size.real / 60)
        for badge in self.plot.badges:
            spot = drawing.spots[badge.place]
            spare = max(0.01, face.width_of(badge.label, size) / 2 - size * 0.45)
            pill = [line(spot - spare, spot + spare)]
            canvas.stroke(pill, palette.paper, size * 1.65)
            canvas.stroke(pill, palette.accent, size * 1.45)
            canvas.fill([face.outline(badge.label, spot + size * 0.31j, size)], palette.paper)
        return replace(drawing, canvas=canvas)

    def missing_glyph(self) -> str:
        """The first character of its lettering that no font has."""
        plot = self.plot
        labels = plot.source.labels if isinstance(plot.source, HexMap) else []
        letters = "" if self.kind == "image" else "".join("".join((plot.title, plot.scale, *labels)).split())
        return next((char for char in letters if not self.theme.has_glyph(char)), "")

    def _icon(self, mark: Landmark, centre: Point, size: float, colour: str) -> str:
        icon = self.icons.find(mark.name, mark.span)
        return str(icon.placed(centre.real, centre.imag, size, colour)) if icon else ""
