"""Sets only the edited text and what follows it on its page, to lay over the book's last pages.

It starts where that text started before, so it costs a page or less however long the book is.
"""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from markupsafe import Markup

from dicepress.diagnostics import Span
from dicepress.formats.booklet.files import Book
from dicepress.formats.booklet.parts import Part
from dicepress.layout.engine import Engine
from dicepress.layout.task import Layout, Task
from dicepress.manuscript.outline.contents import Chapter
from dicepress.model.entry import Entry
from dicepress.model.load.scraps import Scrap, scrap_of
from dicepress.press.paged import PlacedBlock
from dicepress.press.sketch import Area, Patch, Sketch
from dicepress.prose.tree import Block, Footnote, Heading, Paragraph, walk
from dicepress.render.context import Progress
from dicepress.render.geometry import Geometry
from dicepress.render.html.entries import Flow
from dicepress.render.pieces import Piece

_MOST_CHARACTERS = 12_000
"""A longer stretch would take nearly as long as its chapter."""
_OVERHANG = 3.0
"""Points by which letters, rules and list markers may stand out of their blocks."""
_SPACER = Markup('<{0} id="sketch-spacer" style="height: {1:.2f}pt; margin: 0; padding: 0"></{0}>')
_COLUMN = Markup('<div class="columns" style="columns: auto; width: {:.2f}pt">{}</div>')


class Sketcher:
    def __init__(self, book: Book) -> None:
        self._book, self._writer = book, book.writer
        self._placed: dict[str, list[PlacedBlock]] = defaultdict(list)
        for placed in book.pages.blocks:
            self._placed[placed.span.file.name].append(placed)

    def __call__(self, edit: Span, engine: Engine) -> Sketch | None:
        job = self._book.job
        page = job.outline.library.files.get(edit.file.name)
        chapter = next((chapter for chapter in self._writer.chapters if page in chapter.entries), None)
        if not page or not chapter or page.kind != "page" or self._book.whole_because:
            return None
        part = self._writer.chapter_parts(chapter)[0]
        if part.role != "chapter" or part.style.is_turned or part.style.picture or part.style.ground:
            return None
        scrap = scrap_of(page, edit, job.outline.library, job.folder)
        replaced = self._places_of(page.body[scrap.start : scrap.stop]) if scrap else []
        if not scrap or not replaced:
            return None
        # Only the whole project can tell how far a secret now reaches.
        touched = page.body[scrap.start : scrap.stop]
        if not job.outline.shows_secrets and job.outline.audience.secrets.are_in(touched):
            return None

        geometry, first = part.geometry, replaced[0]
        last_column = _column_of(replaced[-1], geometry)
        if geometry.columns > 1 and not _is_in_one_column(replaced, geometry):
            return None
        following = self._following(page.body[scrap.stop :], last_column, geometry)
        blocks = [*scrap.blocks, *following]
        if sum(block.span.end - block.span.start for block in blocks) > _MOST_CHARACTERS:
            return None
        part = self._part(
            replace(part, closeness=self._closeness(part)), chapter, page, scrap, blocks, first.top
        )
        html = self._writer.alone(part).html
        numbers = tuple(
            (name, place[0] + 1) for name, place in self._book.pages.anchors.items() if f"#{name}" in html
        )
        task = Task(html, job.folder.root, "sketch", page_numbers=numbers, first_page=first.page + 1)
        layout = engine.start(job, task).result()
        before = [*replaced, *self._places_of(following)]
        patches = _patches(
            layout, [place for place in before if _column_of(place, geometry) <= last_column], geometry
        )
        return Sketch(layout.pdf, patches) if patches else None

    def _places_of(self, blocks: Sequence[Block]) -> list[PlacedBlock]:
        """From the first column that they are in to the last, and from the top of each."""
        if not blocks:
            return []
        start, end = blocks[0].span.start, blocks[-1].span.end
        in_file = self._placed[blocks[0].span.file.name]
        places = [place for place in in_file if start <= place.span.start and place.span.end <= end]
        return sorted(places, key=lambda place: (place.page, place.span.start, place.top))

    def _following(self, blocks: Sequence[Block], column: tuple[int, int], geometry: Geometry) -> list[Block]:
        """Those that started in this column, and so will move if the edit adds or saves a line."""
        found = []
        for block in blocks:
            places = self._places_of([block])
            if places and (
                _column_of(places[0], geometry) != column or not _fits_a_column(places[0], geometry)
            ):
                break
            found.append(block)
        return found

    def _closeness(self, part: Part) -> int:
        return next(
            (fitted.closeness for fitted in self._book.setting.parts if fitted.pieces is part.pieces), 0
        )

    def _part(
        self, part: Part, chapter: Chapter, page: Entry, scrap: Scrap, blocks: list[Block], top: float
    ) -> Part:
        """One column, which is empty down to `top`."""
        earlier, geometry = page.body[: scrap.start], part.geometry
        # A copy keeps what the outline has already worked out about the whole book.
        outline = copy(self._book.job.outline)
        outline.library = scrap.library
        notes = [node for node in walk(outline.audience.blocks(earlier)) if isinstance(node, Footnote)]
        rendering = replace(
            self._writer.rendering,
            outline=outline,
            geometry=geometry,
            spans=[],
            progress=Progress(chapter),
            footnotes=notes,
        )
        # The headings above decide the levels of those in the scrap.
        headings = [block for block in earlier if isinstance(block, Heading)]
        pieces = Flow(rendering).section([*headings, *blocks], chapter.level_of(page), bool(page.heading))
        opening = earlier[-1].span.end if earlier else 0
        while pieces and pieces[0].span and pieces[0].span.start < opening:
            del pieces[0]
        # A paragraph is indented only after another.
        tag = "p" if earlier and isinstance(earlier[-1], Paragraph) else "div"
        html = _SPACER.format(tag, max(0.0, top - geometry.top)) + Markup().join(
            piece.html for piece in pieces
        )
        column = _COLUMN.format(geometry.column_width, html)
        style = Markup("<style>#sketch-spacer + * { margin-top: 0 !important }</style>")
        piece = Piece(style + (column if geometry.columns > 1 else html), is_wide=True)
        return replace(part, pieces=[piece], spans=rendering.spans, fit=None, continues=True)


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
        source, target = (
            Area(left, top + drop, right, bottom + drop),
            Area(left + shift, top, right + shift, bottom),
        )
        patches.append(Patch(number, source, page, target))
    return tuple(patches)
