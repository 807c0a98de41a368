"""Inspects a shop's file for pictures that will print blurred and text that the knife may catch."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pypdfium2

from dicepress.press.placing import Box
from dicepress.press.raster.pages import opened

_TOLERANCE = 0.5


@dataclass(frozen=True)
class CoarsePicture:
    pixels: tuple[int, int]
    ppi: float


@dataclass(frozen=True)
class StrayText:
    """`gap` is how near the nearest character is to the trim, in points. Pages count from 1."""

    page: int
    words: str
    gap: float


def coarse_pictures(pdf: bytes, least_ppi: int) -> list[CoarsePicture]:
    with opened(pdf) as document:
        images = (
            image for page in document for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        )
        found = [CoarsePicture(image.get_px_size(), _ppi(image)) for image in images]
    # One column of pixels is a gradient, such as the shade on a cover, and has no detail to lose.
    return [picture for picture in found if picture.ppi < least_ppi - 0.5 and picture.pixels[0] > 1]


def text_near_the_trim(pdf: bytes, safe: float) -> list[StrayText]:
    return _stray_text(pdf, lambda char, trim: _gap(char, trim) < safe - _TOLERANCE)


def text_within(pdf: bytes, box: Box) -> list[StrayText]:
    def overlaps(char: Box, _: Box) -> bool:
        is_level = char.bottom < box.top and char.top > box.bottom
        return is_level and char.left < box.right and char.right > box.left

    return _stray_text(pdf, overlaps)


def _stray_text(pdf: bytes, is_stray: Callable[[Box, Box], bool]) -> list[StrayText]:
    found = []
    with opened(pdf) as document:
        for number, page in enumerate(document, 1):
            trim, text = Box(*page.get_trimbox()), page.get_textpage()
            words, gaps = "", []
            for index in range(text.count_chars()):
                box = Box(*text.get_charbox(index))
                if is_stray(box, trim) and (char := text.get_text_range(index, 1)).strip():
                    words += char
                    gaps.append(_gap(box, trim))
            if words:
                found.append(StrayText(number, words, min(gaps)))
    return found


def _gap(char: Box, trim: Box) -> float:
    return min(char.left - trim.left, char.bottom - trim.bottom, trim.right - char.right, trim.top - char.top)


def _ppi(image: Any) -> float:
    """An image's matrix maps the unit square to the page, through any forms that hold it."""
    matrix, holder = image.get_matrix(), image.container
    while holder is not None:
        matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
    sides = (math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d))
    return float(
        min(pixels * 72 / max(side, 0.01) for pixels, side in zip(image.get_px_size(), sides, strict=True))
    )
