"""Keeps a title readable where it stands straight on a picture."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dicepress.pictures.preparing import data_address, thumbnail
from dicepress.source.cache import Cache, digest
from dicepress.theme.colours import BLACK, WHITE, Rgb, contrast, mixed

_READABLE = 6
"""A ratio of contrast. Words need more on a picture than on plain paper."""
_WORTH_A_COLOUR = 0.25
"""How much more shade is accepted so that words can keep their own colours."""
_ROWS = 96
_FADE, _VEIL_ROWS = 0.2, 1000
_STRAY_SHARE = 0.02
"""Of the lightest and of the darkest pixels, such as stars, which do not hinder reading."""


class Shade(NamedTuple):
    """`veil` is laid over the picture, with this `opacity`, behind words in `ink`."""

    opacity: float
    ink: Rgb
    veil: Rgb
    keeps_colours: bool

    def picture(self, top: float, foot: float) -> str:
        """Full between two heights, from 0 to 1. It runs on to an edge that is near, and otherwise fades.

        It is an address to stretch over the page, since some PDF readers cut a gradient of transparency short.
        """
        from PIL import Image

        top, foot = (0 if top < _FADE else top), (1 if foot > 1 - _FADE else foot)
        column, file = Image.new("RGBA", (1, _VEIL_ROWS)), io.BytesIO()
        for row in range(_VEIL_ROWS):
            away = min(1, max(0, top - row / _VEIL_ROWS, row / _VEIL_ROWS - foot) / _FADE)
            opacity = self.opacity * math.cos(away * math.pi / 2) ** 2
            column.putpixel((0, row), tuple(round(part * 255) for part in (*self.veil, opacity)))
        column.save(file, "PNG")
        return data_address(".png", file.getvalue())


def extremes_of(path: Path, shape: float, top: float, foot: float, ground: Rgb, cache: Cache) -> list[Rgb]:
    """The darkest and lightest colours between two heights, from 0 to 1, of a page that the picture fills."""

    def measure() -> list[Rgb]:
        from PIL import ImageOps

        width = max(1, round(_ROWS / shape))
        page = ImageOps.fit(thumbnail(path, 256), (width, _ROWS))
        data = page.crop((0, int(top * _ROWS), width, int(foot * _ROWS) + 1)).tobytes()
        pixels = [[part / 255 for part in data[at : at + 4]] for at in range(0, len(data), 4)]
        seen = [mixed(tuple(pixel[:3]), ground, pixel[3]) for pixel in pixels]
        seen.sort(key=lambda colour: contrast(colour, BLACK))
        strays = int(len(seen) * _STRAY_SHARE)
        return [seen[strays], seen[-1 - strays]]

    return cache.shared(digest("extremes", path.read_bytes(), repr((shape, top, foot, ground))), measure)


def shade_for(extremes: Sequence[Rgb], ink: Rgb, ground: Rgb, others: Sequence[Rgb]) -> Shade:
    """Some words have `others` for colours. To spare the picture they may lose them, and ink and ground may swap."""

    def needed(ink: Rgb, veil: Rgb, kept: Sequence[Rgb] = ()) -> Shade:
        def is_readable(colour: Rgb, opacity: float) -> bool:
            dark, light = (mixed(veil, under, opacity) for under in extremes)
            is_between = contrast(dark, WHITE) > contrast(colour, WHITE) > contrast(light, WHITE)
            least = min(_READABLE, contrast(colour, veil) * 0.8)
            return not is_between and min(contrast(colour, dark), contrast(colour, light)) >= least

        steps = (step / 20 for step in range(21))
        enough = (step for step in steps if all(is_readable(colour, step) for colour in (ink, *kept)))
        return Shade(next(enough, 1), ink, veil, bool(kept))

    plain = min(needed(ink, ground), needed(ground, ink), key=lambda shade: shade.opacity)
    coloured = needed(ink, ground, others)
    return coloured if others and coloured.opacity <= plain.opacity + _WORTH_A_COLOUR else plain
