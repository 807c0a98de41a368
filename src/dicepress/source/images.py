"""Whether a file is a picture that a page can show, and an SVG with nothing in it that runs or fetches."""

import re
import warnings
from pathlib import Path
from xml.etree import ElementTree

MAX_PIXELS = 100_000_000
MAX_BYTES = 200_000_000
MAX_SVG_BYTES = 20_000_000
TOO_BIG = f"has over {MAX_PIXELS:,} pixels, or is over {MAX_BYTES // 10**6} MB ({MAX_SVG_BYTES // 10**6} MB for an SVG)"
_SVG = "http://www.w3.org/2000/svg"
_ACTIVE_TAGS = ("script", "foreignObject", "handler", "listener", "set", "animate")
_OUTSIDE = re.compile(r"""@import[^;]*;?|url\(\s*(?!["']?\s*(?:#|data:))[^)]*\)""", re.IGNORECASE)


def image_fault(path: Path) -> str:
    """What is wrong with the image, to follow its name in a sentence; nothing if it is sound."""
    is_svg = path.suffix.lower() == ".svg"
    if path.stat().st_size > (MAX_SVG_BYTES if is_svg else MAX_BYTES):
        return TOO_BIG
    if is_svg:
        try:
            return "" if ElementTree.parse(path).getroot().tag.endswith("svg") else "is not an SVG image"
        except (ElementTree.ParseError, OSError, ValueError, LookupError) as error:
            return f"is not a valid SVG image ({error})"
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.format not in ("PNG", "JPEG", "MPO", "WEBP", "GIF"):
                return f"is a {image.format} image, which browsers do not show"
            if image.width * image.height > MAX_PIXELS:
                return TOO_BIG
            image.verify()
            return ""
    except Image.DecompressionBombError:
        return TOO_BIG
    except (OSError, SyntaxError, ValueError):
        return "is damaged, or is not an image"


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
    ElementTree.register_namespace("", _SVG)
    try:
        return bytes(ElementTree.tostring(root))
    except RecursionError:
        return b""


def _is_drawing(tag: str) -> bool:
    space, _, name = tag.rpartition("}")
    return space in ("", f"{{{_SVG}") and name not in _ACTIVE_TAGS
