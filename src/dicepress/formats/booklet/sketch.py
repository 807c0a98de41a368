"""Sets only the edited text and what follows it on its page, to lay over the book's last pages.

It starts where that text started before, so it costs a page or less however long the book is.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from dicepress.diagnostics import Span
from dicepress.formats.booklet.files import Book
from dicepress.formats.booklet.in_parts import PartSetter
from dicepress.formats.booklet.parts import Part
from dicepress.layout.engine import Engine
from dicepress.layout.task import Layout, Task
from dicepress.manuscript.manuscript import Edit
from dicepress.press.paged import PlacedBlock
from dicepress.press.sketch import Area, Patch, Sketch
from dicepress.prose.tree import Block, Heading, Paragraph
from dicepress.render.arrange.arranging import arranged
from dicepress.render.context import Ledger
from dicepress.render.geometry import Geometry
from dicepress.render.pieces import Piece, joined

_OVERHANG = 3.0
"""Points by which letters, rules and list markers may stand out of their blocks."""


class Sketcher:
    def __init__(self, book: Book) -> None:
        self._book, self._writer = book, book.writer
        self._placed: dict[str, list[PlacedBlock]] = defaultdict(list)
        for placed in book.pages.blocks:
            self._placed[placed.span.file.name].append(placed)

    def sketch(self, edit: Edit, engine: Engine) -> Sketch | None:
        job, replaced = self._book.job, self._places_of(edit.replaced)
        parts = self._writer.chapter_parts(job.manuscript.chapters[edit.number])
        if not parts or not replaced or self._book.whole_because:
            return None
        part = parts[0]
        if part.role != "chapter" or part.style.is_turned or part.style.picture or part.style.ground:
            return None
        geometry, first = part.geometry, replaced[0]
        last_column = _column_of(replaced[-1], geometry)
        if geometry.columns > 1 and not _is_in_one_column(replaced, geometry):
            return None
        following = self._following(edit.following, last_column, geometry)
        part = self._part(replace(part, closeness=self._closeness(part)), edit, following, first.top)
        html = self._writer.alone(part).html
        anchors = self._book.pages.anchors
        numbers = tuple((name, page + 1) for name, (page, _) in anchors.items() if f"#{name}" in html)
        task = Task(html, job.folder.root, "sketch", page_numbers=numbers, first_page=first.page + 1)
        layout = engine.start(job, task).result()
        before = [*replaced, *(place for block in following for place in self._places_of(block.span))]
        covered = [place for place in before if _column_of(place, geometry) <= last_column]
        patches = _patches(layout, covered, geometry)
        return Sketch(layout.pdf, patches) if patches else None

    def lay_ahead(self, edit: Edit, engine: Engine) -> None:
        if not self._book.whole_because and not (edit.chapter.role or edit.chapter.is_divider):
            PartSetter(self._writer, engine).lay_ahead(edit.chapter)

    def _places_of(self, span: Span) -> list[PlacedBlock]:
        """From the first column that they are in to the last, and from the top of each."""
        places = [place for place in self._placed[span.file.name] if span.encloses(place.span)]
        return sorted(places, key=lambda place: (place.page, place.span.start, place.top))

    def _following(self, blocks: Sequence[Block], column: tuple[int, int], geometry: Geometry) -> list[Block]:
        """Those that started in this column, and so will move if the edit adds or saves a line."""
        found = []
        for block in blocks:
            places = self._places_of(block.span)
            first = places[0] if places else None
            if first and (_column_of(first, geometry) != column or not _fits_a_column(first, geometry)):
                break
            found.append(block)
        return found

    def _closeness(self, part: Part) -> int:
        parts = self._book.setting.parts
        return next((fitted.closeness for fitted in parts if fitted.pieces is part.pieces), 0)

    def _part(self, part: Part, edit: Edit, following: list[Block], top: float) -> Part:
        """One column, which is empty down to `top`."""
        geometry, before = part.geometry, edit.before
        level = before.level if isinstance(before, Heading) else 0
        context = replace(self._writer.context, geometry=geometry, ledger=Ledger(), under_heading=level)
        text = joined(arranged([*edit.blocks, *following], context))
        width = geometry.column_width if geometry.columns > 1 else 0
        html = context.html.sketch(text, max(0.0, top - geometry.top), isinstance(before, Paragraph), width)
        pieces = [Piece(html, is_wide=True)]
        return replace(part, pieces=pieces, spans=context.ledger.spans, fit=None, continues=True)


def _left_margin(page: int, geometry: Geometry) -> float:
    return geometry.outer if page % 2 else geometry.inner


def _column_of(place: PlacedBlock, geometry: Geometry) -> tuple[int, int]:
    """Its page, and which column of that."""
    across = place.left + _OVERHANG - _left_margin(place.page, geometry)
    return place.page, max(0, int(across // (geometry.column_width + geometry.gap)))


def _fits_a_column(place: PlacedBlock, geometry: Geometry) -> bool:
    return place.right - place.left <= geometry.column_width + 2 * _OVERHANG


def _is_in_one_column(places: list[PlacedBlock], geometry: Geometry) -> bool:
    columns = {_column_of(place, geometry) for place in places}
    return len(columns) == 1 and all(_fits_a_column(place, geometry) for place in places)


def _patches(layout: Layout, before: list[PlacedBlock], geometry: Geometry) -> tuple[Patch, ...]:
    """For each page that the text was on, the strip that covers it both as it was and as it is."""
    first, patches = before[0], []
    for number in range(min(layout.page_count, before[-1].page - first.page + 1)):
        page = first.page + number
        old = [place for place in before if place.page == page]
        new = [Area(*edges) for _, on_page, *edges in layout.blocks if on_page == number]
        if not old:
            continue
        # Lines move by any margin that the sketch sets otherwise than the book did.
        top = first.top if page == first.page else geometry.top
        drop = min(area.top for area in new) - top if new and page == first.page else 0
        bottom = max(place.bottom for place in old)
        if geometry.columns == 1:
            bottom = max([bottom, *(area.bottom - drop for area in new)])
        left = _left_margin(page, geometry) - _OVERHANG
        right = left + geometry.column_width + 2 * _OVERHANG
        shift = _column_of(first, geometry)[1] * (geometry.column_width + geometry.gap)
        source = Area(left, top + drop, right, bottom + drop)
        target = Area(left + shift, top, right + shift, bottom)
        patches.append(Patch(number, source, page, target))
    return tuple(patches)
