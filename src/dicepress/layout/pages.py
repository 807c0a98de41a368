"""A laid-out document: where things fell on its pages, whether any was lost, and its PDF."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from dicepress.diagnostics import Span, counted
from dicepress.layout.engine import Engine, report_complaints
from dicepress.layout.task import Layout, Task
from dicepress.press.paged import PagedProduct, PlacedBlock
from dicepress.press.product import Product
from dicepress.publication.paper import MM
from dicepress.render.document import Document, Job

MOST_LOSSES_REPORTED = 5


@dataclass
class Typeset:
    """`write` gives the PDF, either cut to its trim or with its bleed."""

    job: Job
    source: Document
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

    def span_of(self, block: int) -> Span:
        return self.source.spans[block] if 0 <= block < len(self.source.spans) else self.job.publication.span

    def verify(self) -> None:
        report, name, lost = self.job.report, self.job.publication.name, self.layout.lost
        for block, words in lost[:MOST_LOSSES_REPORTED]:
            others = f" ({len(lost)} blocks are affected)" if len(lost) > MOST_LOSSES_REPORTED else ""
            hint = "it is too big for its place, or a style hides it; try <!-- wide --> or <!-- page --> before it"
            report.add(
                "content-lost",
                self.span_of(block),
                f"'{words}' did not reach the pages of '{name}'{others}",
                hint,
            )
        for page, block, points in self.layout.overhangs:
            message = f"this runs {points / MM:.0f} mm into the margin of page {page + 1} of '{name}'"
            report.add("overflow", self.span_of(block), message, "shorten it, split it, or use a larger page")

    @cached_property
    def blocks(self) -> tuple[PlacedBlock, ...]:
        spans = self.source.spans
        return tuple(
            PlacedBlock(spans[found[0]], *found[1:]) for found in self.layout.blocks if found[0] < len(spans)
        )

    def reading_files(self, html: str, noun: str = "page") -> list[Product]:
        """What every paged format makes: NAME.pdf and NAME.html."""
        return [self.reading_pdf(noun), self.browser_file(html)]

    def reading_pdf(self, noun: str = "page") -> PagedProduct:
        publication = self.job.publication
        note = (
            f"{counted(self.page_count, noun)}, {publication.trim.described}, in reading order; print at 100%"
        )
        return PagedProduct(
            f"{publication.name}.pdf",
            self.pdf(),
            note,
            blocks=self.blocks,
            anchors=self.anchors,
            untrimmed=lambda: self.untrimmed,
        )

    def browser_file(self, html: str) -> Product:
        return Product(
            f"{self.job.publication.name}.html", html.encode(), "the same in one file, for a browser"
        )


class Typesetting:
    """A document that a worker is laying out in one piece, while its caller does something else."""

    def __init__(
        self, job: Job, source: Document, engine: Engine, makes: Literal["pdf", "measures"] = "pdf"
    ) -> None:
        self._job, self._source = job, source
        self._future = engine.start(job, Task(source.html, job.folder.root, makes), spans=source.spans)

    def result(self) -> Typeset:
        # A booklet that is set in parts never needs the PDF library.
        from dicepress.press.placing import trimmed

        layout = self._future.result()
        report_complaints(self._job, layout)
        return Typeset(
            self._job,
            self._source,
            layout,
            lambda is_trimmed: trimmed(layout.pdf) if is_trimmed else layout.pdf,
        )


def typeset(job: Job, source: Document, engine: Engine, makes: Literal["pdf", "measures"] = "pdf") -> Typeset:
    return Typesetting(job, source, engine, makes).result()
