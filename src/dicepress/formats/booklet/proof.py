"""A proof: a booklet's finished pages, with a number beside each line and a stamp, where nothing else is printed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from dicepress.drawing.canvas import UNIT
from dicepress.drawing.lettering import Typeface, face_of
from dicepress.formats.booklet.page_styles import tab_width
from dicepress.layout.lines import Lane, numbered
from dicepress.layout.pages import Typeset
from dicepress.layout.pdf_parts import TURNED
from dicepress.layout.task import Rectangle
from dicepress.press.overprint import DROP, EM, RISE, Label, Overprint, Shape, overprinted
from dicepress.press.paged import NumberedLine
from dicepress.publication.look.words import words_in
from dicepress.publication.paper import MM
from dicepress.publication.proofs import PROOF
from dicepress.render.document import Job
from dicepress.render.geometry import Geometry
from dicepress.source.cache import digest
from dicepress.source.full_width import shortened

_SIZES_AND_GAPS = ((7.0, 5.0), (7.0, 2.5), (6.0, 2.0), (5.0, 1.5), (4.2, 1.0))
"""Of the numbers, in points, from the most to the least easy to read."""
_STAMP_SIZE = 7.0
_STAMP_INSETS = (4.5 * MM, 3 * MM, 0.5 * MM)
"""Few home printers reach nearer to the edge than the first."""
_BARE_MARGIN = 9 * MM
"""Taken as the margin of a page that has none, such as a cover."""
_LONGEST_EDITION = 40
_FAMILY = "Alegreya Sans"


def as_proof(pages: Typeset, book: Typeset, geometry: Geometry, tabbed: set[str]) -> Typeset:
    """They are the `book`, or a copy of it in other colours. `tabbed` names the pages that have a thumb tab."""
    job = pages.job
    shape_of = cache(partial(_shape_in, face_of(job.theme, "font-body", family=_FAMILY)))
    overprints, crowded = [], []
    stamp, page_word = _stamp_of(book)
    for index, use in enumerate(pages.layout.pages):
        page = _Page(pages, index, geometry, use.name in tabbed, shape_of)
        overprints.append(
            Overprint(page.labels((stamp, f" · {page_word} ", *str(index + 1))), page.is_turned)
        )
        crowded += [str(index + 1)] if page.is_crowded else []
    if crowded:
        where = ", ".join(crowded[:8]) + (" …" if len(crowded) > 8 else "")
        message = f"a proof's numbers and stamp have no clear place on p. {where} of '{job.publication.name}'"
        job.report.add(
            "ignored-layout", job.publication.span_of(PROOF.name), message, "widen the book's `margins:`"
        )
    return replace(pages, write=cache(lambda is_cut: overprinted(pages.write(is_cut), overprints, shape_of)))


def _stamp_of(pages: Typeset) -> tuple[str, str]:
    """Its words, and the word for a page. Its last four characters tell apart two rounds of the same day."""
    job, publication = pages.job, pages.job.publication
    text = digest(pages.pdf())[:4].upper()
    words, edition = publication.words, shortened(" ".join(publication.edition.split()), _LONGEST_EDITION)
    if missing := _missing_from_fonts(
        words["proof"] + words["page"] + (edition and words["edition"] + edition), job
    ):
        message = f"the fonts have no glyph for {' '.join(missing)}, so the proof's stamp is in English"
        hint = "put a .ttf or .otf font that has them in styles/fonts/"
        job.report.add("missing-glyph", publication.span_of(PROOF.name), message, hint)
        words, edition = words_in("en"), "".join("?" if char in missing else char for char in edition)
    parts = (
        words["proof"],
        edition and f"{words['edition']} {edition}",
        f"{job.manuscript.date:%Y-%m-%d}",
        text,
    )
    return " · ".join(filter(None, parts)), words["page"]


def _missing_from_fonts(text: str, job: Job) -> list[str]:
    return [char for char in dict.fromkeys(text) if not char.isspace() and not job.theme.has_glyph(char)]


def _shape_in(face: Typeface, text: str) -> Shape:
    em, width = EM / UNIT, face.width_of(text, 1)
    return Shape(face.outline(text, width * em / 2, em), width)


@dataclass
class _Page:
    """Lengths are from the top left, as its reader sees it."""

    pages: Typeset
    index: int
    geometry: Geometry
    has_tab: bool
    shape_of: Callable[[str], Shape]
    is_crowded: bool = False

    def __post_init__(self) -> None:
        trim = self.pages.job.publication.trim
        self.is_turned = self.pages.layout.pages[self.index].name.startswith(TURNED)
        self.size = trim.turned if self.is_turned else trim
        self.lanes = self.pages.lanes_on(self.index)
        self.lines = numbered(self.lanes)
        texts = (part for lines in self.lines for line in lines for part in line.parts)
        self.taken = [*(Rectangle(*text[1:5]) for text in texts), *self._furniture()]

    def labels(self, stamp: tuple[str, ...]) -> list[Label]:
        found = []
        for lane, lines in zip(self.lanes, self.lines, strict=True):
            found += self._first_clear(self._numberings(lane, lines))
        return [*found, *self._first_clear([label] for label in self._stamps(stamp))]

    def _furniture(self) -> Iterator[Rectangle]:
        """Its tab, running heads and folio."""
        page, size, scale = self.geometry, self.size, self.geometry.scale
        tab, is_recto = tab_width(page) * scale if self.has_tab else 0, self.index % 2 == 0
        if self.is_turned:
            # The paper's foot is now at the left, and its outer edge at the foot of a recto.
            foot, head = ((getattr(page, edge) - page.line_gap(edge)) * scale for edge in ("bottom", "top"))
            yield Rectangle(0, 0, foot, size.height)
            yield Rectangle(size.width - head, 0, size.width, size.height)
            start = size.height - tab if is_recto else 0
            yield Rectangle(0, start, size.width, start + tab)
            return
        start = size.width - tab if is_recto else 0
        yield Rectangle(start, page.top * scale, start + tab, size.height - page.bottom * scale)
        for name, index, *edges in self.pages.layout.landmarks:
            area = Rectangle(*edges)
            # A tab's label is among these, at the place that it had before it was turned.
            is_head = area.bottom <= page.top * scale + 1 or area.top >= size.height - page.bottom * scale - 1
            if index == self.index and name.startswith("=") and is_head:
                yield area

    def _first_clear(self, choices: Iterable[list[Label]]) -> list[Label]:
        """Or else the one that covers least."""
        tried = []
        for labels in choices:
            tried.append((sum(not self._is_clear(Rectangle(*label.area)) for label in labels), labels))
            if not tried[-1][0]:
                break
        covering, labels = min(tried, key=lambda pair: pair[0])
        self.is_crowded |= covering > 0
        self.taken += [Rectangle(*label.area) for label in labels]
        return labels

    def _is_clear(self, area: Rectangle) -> bool:
        return not any(
            area.top < other.bottom
            and other.top < area.bottom
            and area.left < other.right
            and other.left < area.right
            for other in self.taken
        )

    def _numberings(self, lane: Lane, lines: list[NumberedLine]) -> Iterator[list[Label]]:
        left, right = lane.edges
        texts = [part for line in lines for part in line.parts]
        left = min(max(left, _BARE_MARGIN) if left < 1 else left, *(text.left for text in texts))
        right = max(right, *(text.right for text in texts))
        prefers_right = self._prefers_right(lane)
        for is_right in (prefers_right, not prefers_right):
            for size, gap in _SIZES_AND_GAPS:
                labels = (self._label(tuple(str(line.number)), line.baseline, size) for line in lines)
                yield [self._at(one, right + gap if is_right else left - gap - one.width) for one in labels]

    def _prefers_right(self, lane: Lane) -> bool:
        """Numbers stand between two texts only if they must, since they could be taken for either's."""
        notes_on_right = {one.edges[0] > self.size.width / 2 for one in self.lanes if one.is_margin}
        if lane.is_margin:
            return lane.edges[0] > self.size.width / 2
        return notes_on_right == {False} if lane.columns == 1 else (lane.column, lane.columns) == (1, 2)

    def _stamps(self, pieces: tuple[str, ...]) -> Iterator[Label]:
        side, width = _STAMP_INSETS[0], self.size.width
        size = min(_STAMP_SIZE, (width - 2 * side) / self._label(pieces, 0, 1).width)
        for inset in _STAMP_INSETS:
            for baseline in (inset + RISE * size, self.size.height - inset - DROP * size):
                label = self._label(pieces, baseline, size)
                for left in ((width - label.width) / 2, side, width - side - label.width):
                    yield self._at(label, left)

    def _label(self, pieces: tuple[str, ...], baseline: float, size: float) -> Label:
        return Label(pieces, 0, baseline, size, size * sum(self.shape_of(piece).width for piece in pieces))

    def _at(self, label: Label, left: float) -> Label:
        return label._replace(left=max(1, min(left, self.size.width - label.width - 1)))
