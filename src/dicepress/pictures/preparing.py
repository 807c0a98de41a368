"""The one way by which a picture reaches any output: upright, no larger than it need be, and with no metadata."""

import base64
import binascii
import io
import math
import warnings
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlencode
from xml.etree import ElementTree

from dicepress.pictures import svg
from dicepress.pictures.inspection import SVG_NAMESPACE, TURNED, inert_svg, orientation_of, svg_view_box
from dicepress.source.cache import Cache, digest
from dicepress.source.files import bundled

if TYPE_CHECKING:
    from PIL.Image import Image

WHITES = ("#fff", "#ffffff", "white")
_SUFFIXES = {"JPEG": ".jpg", "PNG": ".png", "WEBP": ".webp", "GIF": ".gif"}
_JPEG_QUALITY = {True: 88, False: 82}
"""For print, and for a screen."""
_MOST_DRAWN_PIXELS = 5000
_WORTH_SCALING = 0.9
_PAPER_WHITE = 244
"""Scanned paper is never quite white."""
_SVG_NAMESPACES = ("", SVG_NAMESPACE, "http://www.w3.org/1999/xlink", "http://www.w3.org/XML/1998/namespace")


@dataclass(frozen=True)
class Retouch:
    """The picture must still cover `width` by `height` pixels; with neither, it keeps its size.

    `line_art` makes white transparent; in an SVG, whose white shapes hide others, it becomes `paper`.
    """

    width: int = 0
    height: int = 0
    line_art: bool = False
    paper: str = ""
    for_print: bool = True

    @property
    def query(self) -> str:
        """For the address by which the layout engine fetches the picture."""
        return urlencode(
            {name: value for name, value in asdict(self).items() if value and name != "for_print"}
        )

    @classmethod
    def from_query(cls, query: str) -> "Retouch":
        asked = dict(parse_qsl(query))
        width, height = (
            int(asked[side]) if asked.get(side, "").isdecimal() else 0 for side in ("width", "height")
        )
        return cls(width, height, "line_art" in asked, asked.get("paper", ""))


def retouched(data: bytes, retouch: Retouch, cache: Cache) -> tuple[str, bytes]:
    """A suffix and the file. What is no picture, such as a font, comes back as it is, with no suffix."""
    return cache.remembered(digest("picture", data, retouch), lambda: _retouched(data, retouch))


def _retouched(data: bytes, retouch: Retouch) -> tuple[str, bytes]:
    from PIL import UnidentifiedImageError

    try:
        return _raster(data, retouch)
    except UnidentifiedImageError:
        return _drawing(data, retouch)


def mean_colour(path: Path, cache: Cache) -> str:
    """Of a sound picture, as CSS."""

    def measure() -> str:
        from PIL import Image

        drawn = (
            _as_pixels(inert_svg(data), (1, 1), Retouch(32, 32)) if path.suffix.lower() == ".svg" else data
        )
        return (
            "#" + opened(drawn, (32, 32)).convert("RGBA").resize((1, 1), Image.Resampling.BOX).tobytes().hex()
        )

    data = path.read_bytes()
    return cache.shared(digest("mean colour", data), measure)


def opened(data: bytes, least: tuple[int, int] = (0, 0)) -> "Image":
    """Upright and in 8 bits. A JPEG is decoded at a fraction of its size, where that leaves `least` pixels."""
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore"):
        image: Image.Image = Image.open(io.BytesIO(data))
        if all(least):
            image.draft(None, least[::-1] if orientation_of(image) in TURNED else least)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey, not scale it.
        return image.convert("I").point(lambda level: level / 257 + 0.5).convert("L")
    return image


def white_as_clear(image: "Image") -> "Image":
    """The ink that would look the same on white paper, with all of the paper taken out of it."""
    from PIL import Image, ImageChops

    on_white = Image.new("RGBA", image.size, "white")
    on_white.alpha_composite(image.convert("RGBA"))
    bands = on_white.convert("RGB").point(lambda level: min(255, level * 255 // _PAPER_WHITE)).split()
    white = ImageChops.darker(ImageChops.darker(bands[0], bands[1]), bands[2])
    premultiplied = [ImageChops.subtract(band, white) for band in bands]
    return Image.merge("RGBa", (*premultiplied, ImageChops.invert(white))).convert("RGBA")


def _raster(data: bytes, retouch: Retouch) -> tuple[str, bytes]:
    from PIL import Image

    with warnings.catch_warnings(action="ignore"):
        source = Image.open(io.BytesIO(data))
    kind, saved = "JPEG" if source.format == "MPO" else source.format or "", io.BytesIO()
    if kind != "JPEG" and getattr(source, "is_animated", False) and not retouch.for_print:
        source.save(saved, kind, save_all=True, comment=b"", exif=b"", xmp=b"")
        return _SUFFIXES[kind], saved.getvalue()
    width, height = source.size[::-1] if orientation_of(source) in TURNED else source.size
    scale = max(retouch.width / width, retouch.height / height)
    scale = scale if 0 < scale < _WORTH_SCALING else 1
    size = (math.ceil(width * scale), math.ceil(height * scale))
    image = _in_plain_colour(opened(data, size), retouch.for_print and not retouch.line_art)
    if scale < 1:
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    if retouch.line_art:
        image = white_as_clear(image)
    image.info = {}
    options: dict[str, Any] = {}
    if kind in ("JPEG", "WEBP") and not image.has_transparency_data:
        kind, options = "JPEG", {"quality": _JPEG_QUALITY[retouch.for_print], "optimize": True}
        if scale == 1 and hasattr(source, "quantization"):
            # With its own tables, a JPEG loses next to nothing by being saved again.
            from PIL.JpegImagePlugin import get_sampling

            options = {"qtables": source.quantization, "subsampling": get_sampling(source), "optimize": True}
    else:
        kind = "PNG"
    image.save(saved, kind, **options)
    return _SUFFIXES[kind], saved.getvalue()


def _in_plain_colour(image: "Image", may_be_cmyk: bool) -> "Image":
    """Grey or sRGB, so that it needs no profile: one can name its camera or its owner."""
    from PIL import ImageCms

    profile = image.info.get("icc_profile")
    if image.mode == "CMYK" and may_be_cmyk:
        return image
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    mode += "A" if image.has_transparency_data else ""
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
        except (ImageCms.PyCMSError, OSError):
            pass  # Browsers pass over a broken profile too.
    image = image.convert(mode)
    if mode.endswith("A") and image.getchannel("A").getextrema()[0] == 255:
        return image.convert(mode[:-1])
    return image


def _drawing(data: bytes, retouch: Retouch) -> tuple[str, bytes]:
    """An SVG without its editor's notes, which name folders and people, and with its own pictures retouched."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        return "", data
    svg.as_shown(root)
    for element in root.iter():
        element[:] = [
            child for child in element if _is_drawn(child.tag) and not child.tag.endswith("metadata")
        ]
        for name, value in list(element.attrib.items()):
            if not _is_drawn(name):
                del element.attrib[name]
            elif name.endswith("href") and value.startswith("data:"):
                element.set(name, _embedded(value, retouch))
            elif name in ("fill", "stroke") and retouch.paper and value.lower() in WHITES:
                element.set(name, retouch.paper)
            elif name == "style" and retouch.paper:
                element.set(name, _on_paper(value, retouch.paper))
    ElementTree.register_namespace("", SVG_NAMESPACE)
    try:
        cleaned = bytes(ElementTree.tostring(root))
    except RecursionError:
        return ".svg", b""
    if retouch.for_print and svg.needs_pixels(root):
        return ".png", _as_pixels(inert_svg(cleaned), svg_view_box(root)[2:], retouch)
    return ".svg", cleaned if retouch.for_print else inert_svg(cleaned)


def _as_pixels(drawing: bytes, shape: tuple[float, float], retouch: Retouch) -> bytes:
    """Lines and letters need twice the pixels of a photograph. The general families are the bundled ones."""
    import resvg_py

    wanted = 2 * max(retouch.width / shape[0], retouch.height / shape[1]) * max(shape)
    scale = min(wanted or _MOST_DRAWN_PIXELS, _MOST_DRAWN_PIXELS) / max(shape)
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=drawing.decode(),
            width=math.ceil(shape[0] * scale),
            dpi=96,
            font_dirs=[str(bundled() / "styles" / "fonts")],
            font_family="Alegreya",
            serif_family="Alegreya",
            sans_serif_family="Alegreya Sans",
            monospace_family="Fira Mono",
        )
    )


def _is_drawn(name: str) -> bool:
    return name.rpartition("}")[0].lstrip("{") in _SVG_NAMESPACES


def _on_paper(style: str, paper: str) -> str:
    import tinycss2

    declarations = [item for item in tinycss2.parse_blocks_contents(style) if item.type == "declaration"]
    pairs = ((item.lower_name, tinycss2.serialize(item.value).strip()) for item in declarations)
    return ";".join(f"{name}:{paper if value.lower() in WHITES else value}" for name, value in pairs)


def _embedded(address: str, retouch: Retouch) -> str:
    encoded = address.partition(";base64,")[2]
    if not encoded:
        return address
    try:
        inner = Retouch(line_art=retouch.line_art, paper=retouch.paper, for_print=retouch.for_print)
        suffix, data = _retouched(base64.b64decode(encoded), inner)
    except (binascii.Error, OSError, ValueError):
        return ""
    return data_address(suffix, data) if suffix else address


def data_address(suffix: str, data: bytes) -> str:
    return f"data:{media_type(suffix)};base64,{base64.b64encode(data).decode()}"


def media_type(suffix: str) -> str:
    odd = {".svg": "image/svg+xml", ".jpg": "image/jpeg", ".woff": "font/woff", ".woff2": "font/woff2"}
    return odd.get(suffix, f"image/{suffix[1:]}")
