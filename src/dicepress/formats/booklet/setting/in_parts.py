"""Lays a booklet out a part at a time, so that parts are set in parallel and an edit costs only the one that it is in.

Each is set as if it began on a right-hand page, with placeholders for page numbers, so it does not depend on
the others. One that cannot be corrected when it is bound is set again with what it needs to know.
"""

from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from functools import cache

from dicepress.diagnostics import Span
from dicepress.formats.booklet.html import BookletWriter, Makeup
from dicepress.formats.booklet.parts import Part
from dicepress.formats.booklet.setting.fitting import Length, Pagination, Trials, trials_of
from dicepress.formats.booklet.spot_art import Spot
from dicepress.layout.binder.binding import Binder
from dicepress.layout.engine import Engine, report_complaints
from dicepress.layout.in_view import Omissions
from dicepress.layout.pages import Typeset
from dicepress.layout.pdf_parts import PartPage, PdfPart
from dicepress.layout.task import Layout, Task
from dicepress.manuscript.manuscript import Chapter
from dicepress.source.cache import digest
from dicepress.theme.fonts import FONT_SUFFIXES

_THREE_DIGIT_LENGTH = 140_000
"""A book with more source text than this may well pass 99 pages."""
_PLACEHOLDER = "2"
"""A digit of middling width."""
_MOST_ROUNDS = 12
_FOLIOS_AT_ONCE = 40


class CannotSplit(Exception):
    """The parts do not add up to the book that one layout would give. Its message says why."""


@dataclass(eq=False)
class _Galley:
    """A part in the course of being fitted and laid out. `future` is the result of its latest `task`.

    That is kept without its HTML, which repeats all the styles and is seldom wanted again.
    """

    part: Part
    trials: Trials
    task: Task
    future: Future[Layout]
    is_rigid: bool = False
    omissions: Omissions = field(default_factory=Omissions)

    @property
    def layout(self) -> Layout:
        return self.future.result()

    @property
    def pdf_part(self) -> PdfPart:
        assert self.layout.part
        return self.layout.part

    @property
    def optional(self) -> set[int]:
        """The references whose numbers the binder can take out."""
        pages = () if self.is_rigid else self.pdf_part.pages
        return {
            slot.reference for page in pages for slot in page.optional_slots if slot.reference is not None
        }


class PartSetter:
    def __init__(self, writer: BookletWriter, engine: Engine) -> None:
        self.writer, self.job, self.engine = writer, writer.job, engine
        paths = (path for sheet in self.job.theme.sheets for path in sheet.files.values())
        spans = (article.span for chapter in self.job.manuscript.chapters for article in chapter.articles)
        length = sum(span.end - span.start for span in spans)
        fonts = (path for path in paths if path.suffix.lower() in FONT_SUFFIXES[:2])
        self._fonts = {digest(path.read_bytes()): path for path in fonts}
        self._digits = 3 if length > _THREE_DIGIT_LENGTH else 2
        self._galleys: dict[Part, _Galley] = {}
        self._in_order: list[_Galley] = []

    def start(self) -> None:
        """Have the workers set each chapter while the next is written."""
        # The last may yet gain the small print.
        for chapter in self.writer.chapters[:-1]:
            for part in self.writer.chapter_parts(chapter):
                if part.pieces:
                    self._galley(part)
        for part in self.writer.parts(Makeup()):
            if not part.is_empty:
                self._galley(part)

    def lay_ahead(self, chapter: Chapter) -> None:
        """Its layouts go into the cache."""
        self._fit([self._galley(part) for part in self.writer.chapter_parts(chapter) if part.pieces])

    def set(self, parts: list[Part]) -> Pagination:
        """Fit the parts and find their pages. One that it has had before is not fitted again."""
        galleys = {part: self._galley(part) for part in parts if not part.is_empty}
        self._fit(list(galleys.values()))
        for _ in range(_MOST_ROUNDS):
            self._in_order = self._with_blanks(list(galleys.values()))
            layout, pages = self._joined()
            if not self._correct(layout):
                fitted = [galleys[part].part if part in galleys else part for part in parts]
                return Pagination(fitted, pages, layout)
        raise CannotSplit("its page references keep moving one another")

    def typeset(self, setting: Pagination, spots: list[Spot]) -> Typeset:
        """For the latest setting."""
        parts = [galley.pdf_part for galley in self._in_order]
        pages = [page for part in parts for page in part.pages]
        folios = self._folios(pages, setting.parts, spots)
        folio_parts = [layout.part for layout in folios if layout.part]
        if [_shape(page) for part in folio_parts for page in part.pages] != [_shape(page) for page in pages]:
            raise CannotSplit("its left-hand and right-hand pages differ in size")
        links = {link.target for page in pages for link in page.links if link.is_internal}
        missing = sorted(links - setting.layout.anchors.keys())
        dangling = Layout(complaints=[f"No anchor #{name} for a link" for name in missing])
        for layout in (*(galley.layout for galley in self._in_order), *folios, dangling):
            report_complaints(self.job, layout)
        layout, spans = self._with_blocks(setting.layout)
        for start, batch in zip(range(0, len(pages), _FOLIOS_AT_ONCE), folios, strict=True):
            layout.landmarks += [(head[0], start + head[1], *head[2:]) for head in batch.landmarks]
            layout.shortened = batch.shortened | layout.shortened
        write = cache(
            lambda is_trimmed: Binder(parts, folio_parts, self._fonts, self.job.cache).pdf(is_trimmed)
        )
        return Typeset(self.job, spans, layout, write)

    def _galley(self, part: Part) -> _Galley:
        if part not in self._galleys:
            trials = trials_of(part)
            task = self._task(part)
            self._galleys[part] = _Galley(part, trials, task, self._start(next(trials), task))
        return self._galleys[part]

    def _task(self, part: Part) -> Task:
        task = Task("", self.job.folder.root, "part", _PLACEHOLDER * self._digits, tuple(self._fonts))
        # All of what is kept to a page or a spread is in view.
        return replace(task, omitted=None) if part.fit else task

    def _start(self, part: Part, task: Task) -> Future[Layout]:
        task = replace(task, html=self.writer.alone(part).html)
        return self.engine.start(self.job, task, part.title, part.spans)

    def _fit(self, galleys: list[_Galley]) -> None:
        while galleys:
            wait({galley.future for galley in galleys}, return_when=FIRST_COMPLETED)
            galleys = [galley for galley in galleys if not galley.future.done() or self._try_next(galley)]

    def _try_next(self, galley: _Galley) -> bool:
        try:
            galley.part = galley.trials.send(Length.of(galley.layout.pages))
        except StopIteration:
            return False
        galley.task = self._task(galley.part)
        galley.future = self._start(galley.part, galley.task)
        return True

    def _with_blanks(self, galleys: list[_Galley]) -> list[_Galley]:
        in_order: list[_Galley] = []
        count = 0
        for galley in galleys:
            if galley.part.side == ("recto" if count % 2 else "verso"):
                # The page that opens a part of the book stays next to its first chapter.
                before = in_order[-1].part if in_order else None
                follows_divider = bool(before and before.role == "divider" and not before.side)
                in_order.insert(len(in_order) - follows_divider, self._galley(self.writer.blank))
                count += 1
            in_order.append(galley)
            count += galley.layout.page_count
        return in_order

    def _joined(self) -> tuple[Layout, dict[Part, range]]:
        whole, pages = Layout(), {}
        for galley in self._in_order:
            start = whole.page_count
            for name, (page, down) in galley.layout.anchors.items():
                whole.anchors.setdefault(name, (start + page, down))
            whole.pages += galley.layout.pages
            pages[galley.part] = range(start, whole.page_count)
        return whole, pages

    def _correct(self, whole: Layout) -> bool:
        """Start again each part that needs to know something that it was not told. False if there is none."""
        self._digits = max(self._digits, len(str(whole.page_count)))
        count, corrected = 0, {}
        for galley in self._in_order:
            layout, task = galley.layout, galley.task
            galley.is_rigid |= galley.pdf_part.is_rigid
            if layout.cited:
                task = replace(task, placeholder=_PLACEHOLDER * self._digits)
            if galley.is_rigid:
                found = (name for name in layout.cited if name in whole.anchors)
                task = replace(task, page_numbers=tuple((name, whole.anchors[name][0] + 1) for name in found))
            if layout.references:
                omitted = galley.omissions.revised(layout, whole.anchors, count, galley.optional)
                task = task if omitted is None else replace(task, omitted=omitted)
            if layout.needs_side:
                task = replace(task, first_page=count % 2 + 1)
            if task != galley.task:
                corrected[galley] = task
            count += layout.page_count
        for galley, task in corrected.items():
            galley.task, galley.future = task, self._start(galley.part, task)
        return bool(corrected)

    def _folios(self, pages: list[PartPage], parts: list[Part], spots: list[Spot]) -> list[Layout]:
        """An empty page for each, of the same name, that sets the same running heads; in batches, to share the work."""
        counts_pages = any("counter(pages)" in box.content for box in self.writer.geometry.margin_boxes)
        heads = {"page-count": str(len(pages))} if counts_pages else {}
        started = []
        for start in range(0, len(pages), _FOLIOS_AT_ONCE):
            batch = pages[start : start + _FOLIOS_AT_ONCE]
            carried = [pair for pair in heads.items() if pair[0] not in dict(batch[0].strings)]
            headed = [replace(batch[0], strings=carried + batch[0].strings), *batch[1:]]
            heads.update(pair for page in batch for pair in page.strings)
            on_these = [spot for spot in spots if start <= spot.page < start + len(batch)]
            html = self.writer.folios(headed, parts, on_these, start + 1)
            task = Task(html, self.job.folder.root, "folios", "", tuple(self._fonts), first_page=start + 1)
            started.append(self.engine.start(self.job, task))
        return [future.result() for future in started]

    def _with_blocks(self, whole: Layout) -> tuple[Layout, list[Span]]:
        """Each part numbers its blocks from 0, and the book numbers them straight through."""
        whole = replace(whole, blocks=[], landmarks=[], lanes=[], block_of={}, lost=[], overhangs=[])
        start = 0
        spans: list[Span] = []
        geometry = self.writer.geometry
        for galley in self._in_order:
            layout, first = galley.layout, len(spans)
            spans += galley.part.spans
            numbers = [*range(first, len(spans)), -1]
            whole.lost += [(numbers[block], words) for block, words in layout.lost]
            whole.overhangs += [(start + page, numbers[block], far) for page, block, far in layout.overhangs]
            is_on_other_side = (start + 1 - galley.task.first_page) % 2
            shifts = []
            for page, laid_on in enumerate(galley.pdf_part.pages, start):
                shift = 0.0
                if is_on_other_side and laid_on.area[0]:
                    shift = (geometry.inner - geometry.outer) * (-1 if page % 2 else 1)
                shifts.append((page, 0.0, shift) if laid_on.is_turned else (page, shift, 0.0))
            for block, own_page, left, top, right, bottom in layout.blocks:
                page, x, y = shifts[own_page]
                whole.blocks.append((first + block, page, left + x, top + y, right + x, bottom + y))
            for name, own_page, left, top, right, bottom in layout.landmarks:
                page, x, y = shifts[own_page]
                whole.landmarks.append((name, page, left + x, top + y, right + x, bottom + y))
            for lane in layout.lanes:
                page, x, y = shifts[lane.page]
                whole.lanes.append(lane._replace(page=page, shift=(x, y)))
            for name, block in layout.block_of.items():
                whole.block_of.setdefault(name, first + block)
            start += layout.page_count
        return whole, spans


def _shape(page: PartPage) -> list[float]:
    """All that must be the same on either side of the book."""
    return [round(length, 2) for length in (*page.area[1:], *page.media_box)]
