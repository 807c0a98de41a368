"""Whether a file is a picture that a page can show."""

import warnings
from pathlib import Path
from xml.etree import ElementTree

MAX_PIXELS = 150_000_000


def image_fault(path: Path) -> str:
    """What is wrong with the image, to follow its name in a sentence; nothing if it is sound."""
    if path.suffix.lower() == ".svg":
        try:
            return "" if ElementTree.parse(path).getroot().tag.endswith("svg") else "is not an SVG image"
        except (ElementTree.ParseError, OSError, ValueError, LookupError) as error:
            return f"is not a valid SVG image ({error})"
    from PIL import Image

    too_big = f"has more than {MAX_PIXELS:,} pixels"
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.format not in ("PNG", "JPEG", "MPO", "WEBP", "GIF"):
                return f"is a {image.format} image, which browsers do not show"
            image.verify()
            return too_big if image.width * image.height > MAX_PIXELS else ""
    except Image.DecompressionBombError:
        return too_big
    except (OSError, SyntaxError, ValueError):
        return "is damaged, or is not an image"
