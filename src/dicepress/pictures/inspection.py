"""Whether a file is a picture that a page can show, and an SVG with nothing in it that runs or fetches."""

import contextlib
import math
import re
import warnings
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from dicepress.pictures import svg

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 100_000_000
MAX_BYTES = 200_000_000
MAX_SVG_BYTES = 20_000_000
TOO_BIG = f"has over {MAX_PIXELS:,} pixels, or is over {MAX_BYTES // 10**6} MB ({MAX_SVG_BYTES // 10**6} MB for an SVG)"
SVG_NAMESPACE = "http://www.w3.org/2000/svg"
TURNED = (5, 6, 7, 8)
"""The orientations in which a camera stores a picture on its side."""
_ORIENTATION_TAG = 0x0112
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54, "em": 16}
_UNSIZED_SVG = 2000.0
"""A drawing with no size of its own takes all the width that there is."""
_ACTIVE_TAGS = ("script", "foreignObject", "handler", "listener", "set", "animate")
_OUTSIDE = re.compile(r"""@import[^;]*;?|url\(\s*(?!["']?\s*(?:#|data:))[^)]*\)""", re.IGNORECASE)


def image_fault(path: Path) -> str:
    """What is wrong with the image, to follow its name in a sentence; nothing if it is sound."""
    return _fault(path, _version(path))


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=4096)
def _fault(path: Path, _version: tuple[int, int]) -> str:
    is_svg = path.suffix.lower() == ".svg"
    if path.stat().st_size > (MAX_SVG_BYTES if is_svg else MAX_BYTES):
        return TOO_BIG
    if is_svg:
        try:
            root = _shown_svg(path)
            return svg.what_is_lost(root) if root.tag.endswith("svg") else "is not an SVG image"
        except (ElementTree.ParseError, OSError, ValueError, LookupError, RecursionError) as error:
            return f"is not a valid SVG image ({error})"
    from PIL import Image, ImageFile

    # A program that calls us may have imported WeasyPrint, which turns this on.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.format not in ("PNG", "JPEG", "MPO", "WEBP", "GIF"):
                return f"is a {image.format} image, which browsers do not show"
            if image.width * image.height > MAX_PIXELS:
                return TOO_BIG
            if image.format == "PNG":
                image.verify()
            else:
                # Only decoding shows that such a file is cut short; the smallest draft is enough.
                image.draft(None, (1, 1))
                image.load()
            return ""
    except Image.DecompressionBombError:
        return TOO_BIG
    except (OSError, SyntaxError, ValueError):
        return "is damaged, or is not an image"


def _shown_svg(path: Path) -> ElementTree.Element:
    root = ElementTree.parse(path).getroot()
    svg.as_shown(root)
    return root


def is_printed_as_pixels(path: Path) -> bool:
    """Of a sound SVG."""
    return _needs_pixels(path, _version(path))


@lru_cache(maxsize=4096)
def _needs_pixels(path: Path, _version: tuple[int, int]) -> bool:
    return not image_fault(path) and svg.needs_pixels(_shown_svg(path))


def orientation_of(image: "Image") -> int:
    # Asking a PNG that has no such data up front would decode all of it.
    return int(image.getexif().get(_ORIENTATION_TAG, 1)) if "exif" in image.info else 1


def pixel_size(path: Path) -> tuple[float, float]:
    """Of a sound image, when it is upright."""
    return _pixel_size(path, _version(path))


@lru_cache(maxsize=4096)
def _pixel_size(path: Path, _version: tuple[int, int]) -> tuple[float, float]:
    if path.suffix.lower() == ".svg":
        root = ElementTree.parse(path).getroot()
        across, down = svg_view_box(root)[2:]
        width, height = _svg_length(root, "width"), _svg_length(root, "height")
        width = width or height * across / down or _UNSIZED_SVG
        return width, height or width * down / across
    from PIL import Image

    with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
        return image.size[::-1] if orientation_of(image) in TURNED else image.size


def svg_view_box(root: ElementTree.Element) -> tuple[float, float, float, float]:
    with contextlib.suppress(ValueError):
        left, top, width, height = map(float, root.get("viewBox", "").replace(",", " ").split())
        if 0 < width < math.inf and 0 < height < math.inf:
            return left, top, width, height
    return 0, 0, _svg_length(root, "width") or 300, _svg_length(root, "height") or 150


def _svg_length(root: ElementTree.Element, name: str) -> float:
    found = re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*([a-z]*)\s*", root.get(name, ""))
    return float(found[1]) * _PIXELS_IN.get(found[2], 0) if found else 0


def inert_svg(data: bytes) -> bytes:
    """A site's images can be opened alone, where a browser would run their scripts."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        return b""
    for element in root.iter():
        element[:] = [child for child in element if _is_drawing(child.tag)]
        element.text = element.text and _OUTSIDE.sub("", element.text)
        for name, value in list(element.attrib.items()):
            bare = name.rpartition("}")[2].lower()
            leads_out = bare == "href" and not re.match(r"#|data:image/(png|jpe?g|gif|webp)", value)
            if bare.startswith("on") or leads_out or _OUTSIDE.search(value):
                del element.attrib[name]
    ElementTree.register_namespace("", SVG_NAMESPACE)
    try:
        return bytes(ElementTree.tostring(root))
    except RecursionError:
        return b""


def _is_drawing(tag: str) -> bool:
    space, _, name = tag.rpartition("}")
    return space in ("", f"{{{SVG_NAMESPACE}") and name not in _ACTIVE_TAGS
