"""Takes the paper out of a drawing, so that it can stand on any ground."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_PAPER_WHITE = 244
"""Scanned paper is never quite white."""
_LIGHTEST_INK = 80
_MOST_HIGHLIGHTS = 0.03


def white_as_clear(image: "Image") -> "Image":
    """The ink that would look the same on white paper, with all of the paper taken out of it."""
    from PIL import Image, ImageChops

    on_white = Image.new("RGBA", image.size, "white")
    on_white.alpha_composite(image.convert("RGBA"))
    bands = on_white.convert("RGB").point(lambda level: min(255, level * 255 // _PAPER_WHITE)).split()
    white = ImageChops.darker(ImageChops.darker(bands[0], bands[1]), bands[2])
    premultiplied = [ImageChops.subtract(band, white) for band in bands]
    return Image.merge("RGBa", (*premultiplied, ImageChops.invert(white))).convert("RGBA")


def is_all_dark(image: "Image") -> bool:
    """Whether it is dark ink on nothing."""
    alpha = image.getchannel("A")
    levels = image.convert("L").histogram(alpha.point(lambda level: 255 * (level > 64)))
    return alpha.histogram()[0] > 0 and sum(levels[_LIGHTEST_INK:]) < _MOST_HIGHLIGHTS * sum(levels)


def in_negative(image: "Image") -> "Image":
    """Black becomes white, and each colour keeps its hue."""
    from PIL import Image, ImageChops

    red, green, blue, alpha = image.split()
    lightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    darkest = ImageChops.darker(ImageChops.darker(red, green), blue)
    bands = (
        ImageChops.add(ImageChops.subtract(band, darkest), ImageChops.invert(lightest))
        for band in (red, green, blue)
    )
    return Image.merge("RGBA", (*bands, alpha))
