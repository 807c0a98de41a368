"""How a page reaches its pictures and fonts: on disk for the PDF, inlined for one HTML file, copied for a site."""

import hashlib
import math
from dataclasses import dataclass
from pathlib import Path

from dicepress.pictures.inspection import is_printed_as_pixels
from dicepress.pictures.preparing import Retouch, data_address, is_lost_on_dark, retouched
from dicepress.publication.paper import INCH
from dicepress.publication.publication import Publication
from dicepress.publication.shared import PPI
from dicepress.render.geometry import Geometry
from dicepress.source.cache import WRITTEN_OUT, Cache, digest
from dicepress.source.names import slug
from dicepress.theme.colours import BLACK, WHITE, contrast, is_dark, rgb_of
from dicepress.theme.fonts import FONT_SUFFIXES, web_font

PRINT_PPI = 300
SCREEN_PPI = 192
"""Two pixels to each of CSS's, for a sharp screen."""
_WIDEST_ON_SCREEN = 10 * INCH
_LEAST_SEEN = 2


@dataclass(frozen=True)
class Treatment:
    """The size at which a picture is shown, in points. With none, it may cover the page.

    `paper` is the colour that it stands on.
    """

    width: float = 0
    height: float = 0
    line_art: bool = False
    paper: str = ""


AS_IT_IS = Treatment()


def as_emblem_on(ground: str) -> Treatment:
    """An emblem keeps its ink on any ground where black can be made out, such as a red."""
    return Treatment(paper=ground) if contrast(BLACK, rgb_of(ground) or WHITE) < _LEAST_SEEN else AS_IT_IS


class Assets:
    """Files on disk, whose addresses tell the layout worker how to retouch them.

    `text` is set once the pages are written, so that fonts can be cut down to it.
    """

    is_for_pdf = True

    def __init__(self) -> None:
        self.text = ""
        self.cache = Cache()
        self._ppi = PRINT_PPI if self.is_for_pdf else SCREEN_PPI
        self._page = (0.0, 0.0) if self.is_for_pdf else (_WIDEST_ON_SCREEN, 0.0)

    def prepare(self, publication: Publication, cache: Cache, geometry: Geometry | None) -> None:
        self.cache = cache
        self._ppi = publication[PPI] or self._ppi
        if geometry and self.is_for_pdf:
            beyond = 2 * max(geometry.bleed, 2)
            self._page = (geometry.width + beyond, geometry.height + beyond)

    def url(self, path: Path, treatment: Treatment = AS_IT_IS) -> str:
        if path.name.startswith(WRITTEN_OUT):
            # It lies outside the project, where a layout may not read.
            return data_address(*self._content(path, treatment, ""))
        query = "" if path.suffix.lower() in FONT_SUFFIXES else self._retouch(path, treatment).query
        return f"{path.as_uri()}?{query}" if query else path.as_uri()

    def _retouch(self, path: Path, treatment: Treatment) -> Retouch:
        size = (treatment.width, treatment.height) if treatment.width or treatment.height else self._page
        is_drawing = path.suffix.lower() == ".svg"
        is_reversed = is_dark(treatment.paper) and (treatment.line_art or is_lost_on_dark(path, self.cache))
        has_pixels = is_reversed or not is_drawing or (self.is_for_pdf and is_printed_as_pixels(path))
        width, height = (math.ceil(side / INCH * self._ppi) if has_pixels else 0 for side in size)
        paper = treatment.paper if is_drawing and treatment.line_art and not is_reversed else ""
        return Retouch(width, height, treatment.line_art, paper, self.is_for_pdf, is_reversed)

    def _content(self, path: Path, treatment: Treatment, flavor: str) -> tuple[str, bytes]:
        data = path.read_bytes()
        if path.suffix.lower() in FONT_SUFFIXES:
            key = digest(data, self.text, flavor)
            return f".{flavor}", self.cache.remembered(key, lambda: web_font(path, self.text, flavor))
        suffix, data = retouched(data, self._retouch(path, treatment), self.cache)
        # What could not be read as a picture could not be cleaned either.
        return (suffix, data) if suffix else (path.suffix.lower(), b"")


class InlinedAssets(Assets):
    is_for_pdf = False

    def url(self, path: Path, treatment: Treatment = AS_IT_IS) -> str:
        return data_address(*self._content(path, treatment, "woff"))


class CopiedAssets(Assets):
    is_for_pdf = False

    def __init__(self) -> None:
        super().__init__()
        self.files: dict[str, bytes] = {}

    def url(self, path: Path, treatment: Treatment = AS_IT_IS) -> str:
        suffix, data = self._content(path, treatment, "woff2")
        name = f"assets/{slug(path.stem)}-{hashlib.sha256(data).hexdigest()[:8]}{suffix}"
        self.files[name] = data
        return name
