"""Closes the gaps at the foot of pages with pictures from a folder. They move no text, so they cost no layout."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dicepress.diagnostics import Report
from dicepress.formats.booklet.options import SPOT_ART
from dicepress.layout.task import PageUse, Rectangle
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.tree import Image
from dicepress.publication.paper import MM
from dicepress.publication.publication import Publication
from dicepress.render.geometry import Geometry
from dicepress.source.files import IMAGE_SUFFIXES, Folder

LEAST_GAP = 32 * MM
_CLEARANCE = 5 * MM
_MOST_OF_A_GAP = 0.8
"""The share of a wide gap's width that a picture may take."""
_MOST_OF_A_PAGE = 0.35


class Spot(NamedTuple):
    page: int
    path: Path
    area: Rectangle
    paper: str = ""
    """That of its chapter, if it is not the book's."""


def spot_pictures(publication: Publication, folder: Folder, report: Report) -> list[Path]:
    written = publication[SPOT_ART]
    if not written or publication.omits_art:
        return []
    home = folder.root if written.text.startswith("/") else folder.root / written.span.file.folder
    chosen = (home / written.text.replace("\\", "/").strip("/")).resolve()
    files = folder.walk() if folder.holds(chosen) else []
    inside = (path for path in files if path.resolve().is_relative_to(chosen))
    paths = sorted(path for path in inside if path.suffix.lower() in IMAGE_SUFFIXES)
    if not paths:
        message = f"there is no folder of pictures at '{written.text}' in this project"
        report.add("missing-image", written.span, message, "the path starts from the folder of this file")
    finder = ImageFinder(folder, report)
    found = (finder.find(Image(f"/{folder.name_of(path)}", "", "", written.span)) for path in paths)
    return [path for path in found if path]


def spots_for(pages: dict[int, PageUse], shapes: dict[Path, float], page: Geometry) -> list[Spot]:
    """No picture is used twice. The largest gap goes first, and takes the one that would fill most of it.

    `shapes` holds each picture's width over its height.
    """
    rooms = {
        number: max(found, key=lambda room: room.width * room.height)
        for number, use in pages.items()
        if (found := list(_rooms(use, page, is_verso=bool(number % 2))))
    }
    unused, spots = dict(shapes), []
    largest_first = sorted(rooms.items(), key=lambda pair: -pair[1].width * pair[1].height)
    for number, room in largest_first[: len(shapes)]:
        areas = {path: _fitted(shape, room, page) for path, shape in unused.items()}
        path = max(areas, key=lambda path: areas[path].width * areas[path].height)
        spots.append(Spot(number, path, areas[path]))
        del unused[path]
    return sorted(spots)


def _rooms(use: PageUse, page: Geometry, is_verso: bool) -> Iterator[Rectangle]:
    """Only a gap's width and its top and bottom are used, since its page may have been set for the other side."""
    right = page.width - (page.inner if is_verso else page.outer)
    for gap in use.gaps:
        is_a_column = gap.width < page.measure * 0.75
        width = gap.width - page.gap / 2 if is_a_column else gap.width
        inset = 0 if is_a_column else width * (1 - _MOST_OF_A_GAP) / 2
        if gap.height >= LEAST_GAP:
            yield Rectangle(right - width + inset, gap.top + _CLEARANCE, right - inset, gap.bottom)


def _fitted(shape: float, room: Rectangle, page: Geometry) -> Rectangle:
    height = min(room.height, room.width / shape, page.depth * _MOST_OF_A_PAGE)
    left = room.left + (room.width - height * shape) / 2
    top = room.top + (room.height - height) / 2
    return Rectangle(left, top, left + height * shape, top + height)
