"""Where the ink of a picture begins and ends, band by band, for text to follow."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from dicepress.pictures.inspection import pixel_size, svg_view_box
from dicepress.pictures.preparing import WHITES, opened, white_as_clear

if TYPE_CHECKING:
    from PIL.Image import Image

_SAMPLES = 200
"""Across the picture."""
_FAINTEST_INK = 24
_UNDRAWN = ("defs", "clipPath", "mask", "pattern", "symbol", "marker")
_CURVE_STEPS = 8


def ink_edges(path: Path, bands: int) -> list[tuple[float, float]]:
    """The left and right edge of each band, from 0 to 1. A band with no ink is (1, 0)."""
    mask = _mask(path, path.stat().st_mtime_ns)
    edges = []
    for band in range(bands):
        top, bottom = band * mask.height // bands, (band + 1) * mask.height // bands
        box = mask.crop((0, top, mask.width, bottom + 1)).getbbox()
        edges.append((box[0] / mask.width, box[2] / mask.width) if box else (1.0, 0.0))
    return edges


def is_opaque(path: Path) -> bool:
    """Whether it is all pixels, and none of them is transparent."""
    return path.suffix.lower() != ".svg" and _is_opaque(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _is_opaque(path: Path, _modified: int) -> bool:
    image = opened(path.read_bytes(), (_SAMPLES, _SAMPLES))
    return not image.has_transparency_data or image.convert("RGBA").getchannel("A").getextrema()[0] == 255


@lru_cache(maxsize=64)
def _mask(path: Path, _modified: int) -> "Image":
    width, height = pixel_size(path)
    size = (_SAMPLES, max(1, min(10 * _SAMPLES, round(_SAMPLES * height / width))))
    if path.suffix.lower() == ".svg":
        return _drawn(ElementTree.parse(path).getroot(), size)
    image = opened(path.read_bytes(), size).convert("RGBA").resize(size)
    if image.getchannel("A").getextrema()[0] == 255:
        image = white_as_clear(image)
    return image.getchannel("A").point(lambda alpha: 255 if alpha > _FAINTEST_INK else 0)


def _drawn(root: ElementTree.Element, size: tuple[int, int]) -> "Image":
    """The outlines of an SVG's shapes. Text and embedded pictures are not traced."""
    from fontTools.misc.transform import Transform
    from PIL import Image, ImageDraw

    left, top, width, height = svg_view_box(root)
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    for line in _lines(root, Transform().scale(size[0] / width, size[1] / height).translate(-left, -top)):
        pen.line(line, fill=255, width=2)
    return mask if mask.getbbox() else Image.new("L", size, 255)


def _lines(element: ElementTree.Element, outer: Any) -> Iterator[list[tuple[float, float]]]:
    from fontTools.misc.bezierTools import segmentPointAtT
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path import parse_path
    from fontTools.svgLib.path.shapes import PathBuilder

    is_paper = element.get("fill", "").lower() in WHITES and element.tag.endswith("rect")
    if element.tag.rpartition("}")[2] in _UNDRAWN or (is_paper and not element.get("stroke")):
        return
    shapes, pen = PathBuilder(), RecordingPen()
    try:
        transform = _transformed(outer, element.get("transform", ""))
        plain = {name: value for name, value in element.attrib.items() if name != "transform"}
        shapes.add_path_from_element(ElementTree.Element(element.tag, plain))
        for outline in shapes.paths:
            parse_path(outline, pen)
    except (ValueError, TypeError, IndexError, ZeroDivisionError):
        return
    line: list[tuple[float, float]] = []
    for step, points in pen.value:
        if step == "moveTo":
            line = list(points)
        elif step == "closePath":
            line.append(line[0])
        elif points:
            segment = [line[-1], *points]
            line += [segmentPointAtT(segment, (t + 1) / _CURVE_STEPS) for t in range(_CURVE_STEPS)]
        if step in ("closePath", "endPath"):
            yield transform.transformPoints(line)
    for child in element:
        yield from _lines(child, transform)


def _transformed(transform: Any, written: str) -> Any:
    from math import radians

    for name, inside in re.findall(r"(\w+)\s*\(([^)]*)\)", written):
        first, *rest = map(float, re.findall(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", inside))
        if name == "matrix":
            transform = transform.transform((first, *rest))
        elif name == "translate":
            transform = transform.translate(first, *rest)
        elif name == "scale":
            transform = transform.scale(first, *rest)
        elif name == "rotate":
            x, y = rest or (0, 0)
            transform = transform.translate(x, y).rotate(radians(first)).translate(-x, -y)
    return transform
