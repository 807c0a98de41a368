"""A laid-out document: where things fell on its pages, whether any was lost, and its PDF."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from dicepress.diagnostics import Span, counted
from dicepress.layout.engine import Engine, report_complaints
from dicepress.layout.lines import Lane, numbered
from dicepress.layout.task import Layout, Task
from dicepress.press.paged import NumberedLine, PagedProduct, PlacedBlock
from dicepress.press.product import Product
from dicepress.publication.paper import MM
from dicepress.publication.publication import Publication
from dicepress.render.document import Document, Job

if TYPE_CHECKING:
    from dicepress.press.placing import Leaf

MOST_LOSSES_REPORTED = 5
TRIAL_HEIGHT = 14000
"""Of the page on which a trial sets things one under another, to measure them between their anchors."""


@dataclass
class Typeset:
    """`write` gives the PDF, either cut to its trim or with its bleed."""

    job: Job
    spans: list[Span]
    layout: Layout
    write: Callable[[bool], bytes]

    @property
    def page_count(self) -> int:
        return self.layout.page_count

    @property
    def anchors(self) -> dict[str, tuple[int, float]]:
        """The page of each id, from 0, and how many points down it is."""
        return self.layout.anchors

    @property
    def untrimmed(self) -> bytes:
        return self.write(False)

    def pdf(self) -> bytes:
        return self.write(True)

    def depth_of(self, anchor: str, default: float = 0) -> float:
        """How far down a trial it is, if the pages are taken as one."""
        page, down = self.anchors.get(anchor, (0, default))
        return page * TRIAL_HEIGHT + down

    def span_of(self, block: int) -> Span:
        return self.spans[block] if 0 <= block < len(self.spans) else self.job.publication.span

    def verified(self) -> "Typeset":
        """Itself, once all that was lost or ran into a margin has been reported."""
        report, name, lost = self.job.report, self.job.publication.name, self.layout.lost
        for block, words in lost[:MOST_LOSSES_REPORTED]:
            others = f" ({len(lost)} blocks are affected)" if len(lost) > MOST_LOSSES_REPORTED else ""
            hint = "it is too big for its place, or a style hides it; try <!-- wide --> or <!-- page --> before it"
            message = f"'{words}' did not reach the pages of '{name}'{others}"
            report.add("content-lost", self.span_of(block), message, hint)
        for page, block, points in self.layout.overhangs:
            message = f"this runs {points / MM:.0f} mm into the margin of page {page + 1} of '{name}'"
            report.add("overflow", self.span_of(block), message, "shorten it, split it, or use a larger page")
        for setting, words in self.layout.shortened.items():
            message = f"the {setting} of '{name}' is too long for one line, so it is cut to '{words}'"
            hint = "leave a name out, or give some words to the `verso` and the rest to the `recto`"
            report.add("ignored-layout", self.job.publication.span_of(setting), message, hint)
        return self

    @cached_property
    def blocks(self) -> tuple[PlacedBlock, ...]:
        known = (found for found in self.layout.blocks if found[0] < len(self.spans))
        written = (PlacedBlock(self.spans[found[0]], *found[1:]) for found in known)
        return (*written, *self._landmarks())

    def _landmarks(self) -> Iterator[PlacedBlock]:
        publication, block_of = self.job.publication, self.layout.block_of
        titles = sorted((name for name in block_of if name.startswith("=")), key=len, reverse=True)
        for found in self.layout.landmarks:
            name = found[0]
            if name.startswith("="):
                name = next((title for title in titles if title[1:] in name), "=")
            if name in block_of:
                yield PlacedBlock(self.span_of(block_of[name]), *found[1:], is_echo=True)
            elif not name.startswith(("=", "#")):
                span = publication.span_of(name)
                yield PlacedBlock(span, *found[1:], is_echo=span is publication.span)

    def lanes_on(self, page: int) -> list[Lane]:
        return [lane for lane in self.layout.lanes if lane.page == page]

    def lines_on(self, page: int) -> list[NumberedLine]:
        return sorted(line for lines in numbered(self.lanes_on(page)) for line in lines)

    def leaves(self) -> "list[Leaf]":
        """Its pages with their bleed, to be placed on sheets."""
        from dicepress.press.placing import leaves_of

        return leaves_of(self.untrimmed, self.blocks)

    def reading_pdf(self, noun: str = "page") -> PagedProduct:
        publication = self.job.publication
        name, note = f"{publication.name}.pdf", reading_note(publication, self.page_count, noun)
        return PagedProduct(
            name,
            self.pdf(),
            note,
            blocks=self.blocks,
            untrimmed=lambda: self.untrimmed,
            lines_on=self.lines_on,
            anchors=self.anchors,
        )


def reading_note(publication: Publication, count: int, noun: str) -> str:
    return f"{counted(count, noun)}, {publication.trim.described}, in reading order; print at 100%"


def browser_file(publication: Publication, document: Document) -> Product:
    return Product(f"{publication.name}.html", document.html.encode(), "the same in one file, for a browser")


class Typesetting:
    """A document that a worker is laying out in one piece, while its caller does something else."""

    def __init__(
        self,
        job: Job,
        source: Document,
        engine: Engine,
        makes: Literal["pdf", "measures"] = "pdf",
        omitted: tuple[int, ...] = (),
    ) -> None:
        self._job, self._spans = job, source.spans
        task = Task(source.html, job.folder.root, makes, omitted=omitted)
        self._future = engine.start(job, task, spans=source.spans)

    def result(self) -> Typeset:
        # A booklet that is set in parts never needs the PDF library.
        from dicepress.press.placing import trimmed

        layout = self._future.result()
        report_complaints(self._job, layout)
        return Typeset(self._job, self._spans, layout, lambda cut: trimmed(layout.pdf) if cut else layout.pdf)


def typeset(job: Job, source: Document, engine: Engine, makes: Literal["pdf", "measures"] = "pdf") -> Typeset:
    return Typesetting(job, source, engine, makes).result()
