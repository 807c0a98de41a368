"""What one publication shows of a map: the referee's version, or the players'."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from dicepress.drawing.canvas import MapDrawing, Point
from dicepress.drawing.dungeon import draw_mini_plan, draw_plan
from dicepress.drawing.lettering import Typeface, face_of
from dicepress.drawing.margin import with_margin
from dicepress.drawing.palette import Palette
from dicepress.drawing.wilderness import HEX_HEIGHT, HexTools, draw_hexes, draw_mini_hexes
from dicepress.manuscript.outline.outline import Outline
from dicepress.model.maps.atlas import Key, Map, Picture
from dicepress.model.maps.hexes import HexMap, Landmark
from dicepress.model.maps.plan import FloorPlan
from dicepress.prose.tree import Block
from dicepress.render.context import Rendering


def _is_for_players(map: Map, outline: Outline) -> bool:
    """A publication that names no audience has been reported if the map has secrets, and is otherwise shown all."""
    if map.is_players_copy:
        return True
    return not outline.shows_secrets and (outline.publication.audience is not None or map.has_secrets)


def label_of(heading: Block | None, outline: Outline) -> str:
    """The number that these readers see by a keyed heading. A hex's is on every map."""
    atlas = outline.library.atlas
    key = atlas.keys.get(heading) if heading else None
    if not key:
        return ""
    map = atlas.map_of[key]
    is_shown = not _is_for_players(map, outline) or map.shows_players_keys or isinstance(map.drawing, HexMap)
    return key.label if is_shown else ""


@dataclass(frozen=True)
class MapView:
    map: Map
    rendering: Rendering

    @property
    def source(self) -> FloorPlan | HexMap | Picture | None:
        is_for_players = _is_for_players(self.map, self.rendering.outline)
        return self.map.players_drawing if is_for_players else self.map.drawing

    @cached_property
    def keys(self) -> list[Key]:
        """Those that get a badge."""
        keys = [key for key in self.map.keys if key.place]
        if not _is_for_players(self.map, self.rendering.outline):
            return keys
        return [key for key in keys if self.map.shows_players_keys and not key.is_secret]

    @property
    def name(self) -> str:
        """For the ids in its drawing. It owes nothing to a secret map that comes before it."""
        map, outline = self.map, self.rendering.outline
        blocks = (block for block, other in outline.library.atlas.maps.items() if other.entry is map.entry)
        shown = [outline.library.atlas.maps[block] for block in blocks if block in outline.in_full]
        page = hashlib.sha256(map.entry.span.place.encode()).hexdigest()[:6]
        return f"map-{page}-{shown.index(map) if map in shown else ''}"

    @property
    def step(self) -> float:
        """The height of one square or hex in the drawing."""
        return HEX_HEIGHT if isinstance(self.source, HexMap) else 1

    @property
    def palette(self) -> Palette:
        return Palette(self.rendering.theme.tokens, is_live=self.rendering.geometry is None)

    @property
    def description(self) -> str:
        if self.map.is_players_copy:
            # Its original may be in a secret page, and the players are given only the picture.
            return self.map.title or self.rendering.words["map"]
        names = [f"{key.label} {key.name}" for key in self.keys]
        keyed = {key.name for key in self.keys}
        names += [label for label in self._labels if label not in keyed]
        subject = self.map.title or self.rendering.words["map"]
        return ": ".join(filter(None, (subject, ", ".join(filter(None, names)))))

    def face(self, token: str = "font-sans", is_italic: bool = False) -> Typeface:
        return face_of(self.rendering.theme, token, is_italic=is_italic)

    def drawing(self) -> MapDrawing:
        source = self.source
        self._check_glyphs()
        if isinstance(source, FloorPlan):
            return draw_plan(source, self.map.entrances, self.map.walls == "cave", self.palette)
        assert isinstance(source, HexMap)
        tools = HexTools(self.palette, self.face("font-body"), self.face("font-body", True), self._icon)
        return draw_hexes(source, {key.place for key in self.keys}, tools)

    def drawing_with_margin(self) -> MapDrawing:
        north = self.rendering.words["north"][:1].upper()
        display = self.face("font-display")
        return with_margin(
            self.drawing(), self.map, self.step, north, self.palette, display, self.face("font-body")
        )

    def mini_drawing(self, key: Key) -> MapDrawing:
        source = self.source
        if isinstance(source, FloorPlan):
            return draw_mini_plan(source, key.place, self.palette)
        assert isinstance(source, HexMap)
        return draw_mini_hexes(source, key.place, self.palette)

    def _check_glyphs(self) -> None:
        coverage = self.rendering.theme.coverage
        for char in dict.fromkeys("".join((self.map.title, self.map.scale, *self._labels))):
            if not char.isspace() and not any(ord(char) in characters for characters in coverage):
                hint = "put a font that has it in styles/fonts/, or use another character"
                message = f"the fonts have no glyph for {char}, on this map"
                self.rendering.report.add("missing-glyph", self.map.span, message, hint)
                return

    @property
    def _labels(self) -> list[str]:
        if not isinstance(self.source, HexMap):
            return []
        marks = (mark for one in self.source.hexes.values() for mark in one.landmarks)
        return [*(mark.label for mark in marks), *(route.label for route in self.source.routes)]

    def _icon(self, mark: Landmark, centre: Point, size: float, colour: str) -> str:
        icon = self.rendering.icons.find(mark.name, mark.span)
        return str(icon.placed(centre.real, centre.imag, size, colour)) if icon else ""
