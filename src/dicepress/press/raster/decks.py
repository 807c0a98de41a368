"""Cards as pictures: one each for a card printer, and sheets of them for Tabletop Simulator."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

from dicepress.press.placing import Box, Leaf, PlacedLeaf, Side, printed
from dicepress.press.raster.pages import rendered
from dicepress.publication.paper import INCH, Size

PPI = 300
BLEED = 0.125 * INCH
LARGEST_SHEET = 4096
MOST_COLUMNS, MOST_ROWS = 10, 7
CARDS_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1
"""The last cell is what other players see of a hidden card."""


@dataclass(frozen=True)
class CardSheet:
    """`backs` is a sheet like `faces` if the backs differ, and otherwise the one back."""

    faces: bytes
    backs: bytes
    columns: int
    rows: int
    cards: int
    has_unique_backs: bool


def with_bleed(leaves: list[Leaf]) -> Iterator[bytes]:
    return (_png(picture, PPI) for picture in _pictures(leaves, PPI / INCH, BLEED))


def card_sheets(faces: list[Leaf], backs: list[Leaf]) -> Iterator[CardSheet]:
    for start in range(0, len(faces), CARDS_A_SHEET):
        yield _sheet(faces[start : start + CARDS_A_SHEET], backs[start : start + CARDS_A_SHEET])


def _sheet(faces: list[Leaf], backs: list[Leaf]) -> CardSheet:
    card = faces[0].size
    columns, rows = _grid(len(faces) + 1, card)
    scale = _scale(columns, rows, card)
    back_pictures = list(_pictures(backs or faces[:1], scale, 0))
    if not backs:
        back_pictures = [Image.new("RGB", back_pictures[0].size, "black")]
    has_unique_backs = len(set(backs)) > 1

    def tiled(pictures: list[Image.Image]) -> bytes:
        width, height = pictures[0].size
        sheet = Image.new("RGB", (width * columns, height * rows), "white")
        for index, picture in enumerate(pictures):
            sheet.paste(picture, (index % columns * width, index // columns * height))
        sheet.paste(back_pictures[0], ((columns - 1) * width, (rows - 1) * height))
        return _png(sheet)

    back_file = tiled(back_pictures) if has_unique_backs else _png(back_pictures[0])
    return CardSheet(
        tiled(list(_pictures(faces, scale, 0))), back_file, columns, rows, len(faces), has_unique_backs
    )


def _grid(cells: int, card: Size) -> tuple[int, int]:
    """The one that leaves each card sharpest, and then the smallest."""
    grids = [(columns, max(2, math.ceil(cells / columns))) for columns in range(2, MOST_COLUMNS + 1)]
    possible = [(columns, rows) for columns, rows in grids if rows <= MOST_ROWS]
    return max(possible, key=lambda grid: (_scale(grid[0], grid[1], card), -grid[0] * grid[1]))


def _scale(columns: int, rows: int, card: Size) -> float:
    return min(PPI / INCH, (LARGEST_SHEET // columns) / card.width, (LARGEST_SHEET // rows) / card.height)


def _pictures(leaves: list[Leaf], scale: float, bleed: float) -> Iterator[Image.Image]:
    trim = Box.at(bleed, bleed, leaves[0].size)
    size, distinct = trim.grown(bleed).size, list(dict.fromkeys(leaves))
    pdf = printed([Side(size, [PlacedLeaf(leaf, trim, bleed=bleed)]) for leaf in distinct])
    pixels = (0, 0, round(size.width * scale), round(size.height * scale))
    for leaf in leaves:
        # PDFium rounds a size up, so a hair too much would add a row of pixels.
        yield rendered(pdf, distinct.index(leaf), scale).crop(pixels)


def _png(picture: Image.Image, ppi: int | None = None) -> bytes:
    picture.save(saved := io.BytesIO(), "png", compress_level=3, dpi=(ppi, ppi) if ppi else None)
    return saved.getvalue()
