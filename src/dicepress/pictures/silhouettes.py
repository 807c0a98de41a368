"""Where the ink of a picture begins and ends, band by band, for text to follow."""

from pathlib import Path
from typing import TYPE_CHECKING

from dicepress.pictures import svg
from dicepress.pictures.inspection import pixel_size
from dicepress.pictures.line_art import white_as_clear
from dicepress.pictures.preparing import opened
from dicepress.pictures.versions import once_per_version

if TYPE_CHECKING:
    from PIL import Image

_SAMPLES = 200
"""Across the picture."""
_FAINTEST_INK = 24


def ink_edges(path: Path, bands: int) -> list[tuple[float, float]]:
    """The left and right edge of each band, from 0 to 1. A band with no ink is (1, 0)."""
    mask = _mask(path)
    edges = []
    for band in range(bands):
        top, bottom = band * mask.height // bands, (band + 1) * mask.height // bands
        box = mask.crop((0, top, mask.width, bottom + 1)).getbbox()
        edges.append((box[0] / mask.width, box[2] / mask.width) if box else (1.0, 0.0))
    return edges


@once_per_version
def is_opaque(path: Path) -> bool:
    """Whether it is all pixels, and none of them is transparent."""
    if path.suffix.lower() == ".svg":
        return False
    image = opened(path.read_bytes(), (_SAMPLES, _SAMPLES))
    return not image.has_transparency_data or image.convert("RGBA").getchannel("A").getextrema()[0] == 255


@once_per_version
def _mask(path: Path) -> "Image.Image":
    from PIL import Image

    width, height = pixel_size(path)
    size = (_SAMPLES, max(1, min(10 * _SAMPLES, round(_SAMPLES * height / width))))
    data = path.read_bytes()
    if path.suffix.lower() == ".svg":
        drawing = svg.cleaned(data)
        for rectangle in drawing.root.iter("rect"):
            if rectangle.get("fill", "").lower() in svg.WHITES:
                rectangle.set("fill", "none")  # It is the paper.
        try:
            data = drawing.png(*size)
        except ValueError:
            # What resvg cannot draw has no outline to follow, which the caller reports.
            return Image.new("L", size, 255)
    image = opened(data, size).convert("RGBA").resize(size)
    if image.getchannel("A").getextrema()[0] == 255:
        image = white_as_clear(image)
    return image.getchannel("A").point(lambda alpha: 255 if alpha > _FAINTEST_INK else 0)
