"""Lays HTML out with WeasyPrint: confined to the project, with its log as diagnostics, and verified after."""

import contextlib
import gc
import io
import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from dicepress.diagnostics import CannotMake, Span, UsageError, counted
from dicepress.publish.boxes import PX_PER_POINT, Layout
from dicepress.publish.press import trimmed
from dicepress.publish.product import Product
from dicepress.publish.system import HOW_TO_INSTALL
from dicepress.render.document import Document, Job
from dicepress.source.files import bundled

Progress = Callable[[str], None]
MOST_LOSSES_REPORTED = 5
_OVERHANG = 4 * PX_PER_POINT
"""List markers and italic letters may hang this far into the margin."""


@cache
def weasyprint() -> Any:
    """Imported late: it takes a second, and `check` must work without Pango."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise UsageError(f"{str(error).split('.  ')[0]}\n{HOW_TO_INSTALL}") from None
    return weasyprint


@dataclass
class Typeset:
    """A laid-out document."""

    job: Job
    source: Document
    document: Any
    layout: Layout

    @property
    def page_count(self) -> int:
        return len(self.document.pages)

    def span_of(self, block: int) -> Span:
        return (
            self.source.spans[block]
            if 0 <= block < len(self.source.spans)
            else self.job.outline.publication.span
        )

    def verify(self) -> None:
        report, name = self.job.report, self.job.outline.publication.name
        lost = self.layout.lost()
        for block, words in lost[:MOST_LOSSES_REPORTED]:
            others = f" ({len(lost)} blocks are affected)" if len(lost) > MOST_LOSSES_REPORTED else ""
            hint = "it is too big for its place, or a style hides it; try <!-- wide --> or <!-- page --> before it"
            report.add(
                "content-lost",
                self.span_of(block),
                f"'{words}' did not reach the pages of '{name}'{others}",
                hint,
            )
        worst = {t.page: t for t in sorted(self.layout.texts, key=lambda t: t.past_margin) if t.is_on_page}
        for text in worst.values():
            if text.past_margin > _OVERHANG:
                millimetres = text.past_margin / 96 * 25.4
                message = (
                    f"this runs {millimetres:.0f} mm into the margin of page {text.page + 1} of '{name}'"
                )
                report.add(
                    "overflow",
                    self.span_of(text.block),
                    message,
                    "shorten it, split it, or use a larger page",
                )

    @cached_property
    def anchors(self) -> dict[str, tuple[int, float]]:
        """The page of each id, from 0, and how many points down it is."""
        pages = reversed(list(enumerate(self.document.pages)))
        return {name: (n, at[1] / PX_PER_POINT) for n, page in pages for name, at in page.anchors.items()}

    @cached_property
    def untrimmed(self) -> bytes:
        """The PDF, with its bleed."""
        with _running(self.job, lambda _: None):
            return bytes(self.document.write_pdf(pdf_variant="pdf/ua-1"))

    def pdf(self) -> bytes:
        return trimmed(self.untrimmed)

    def reading_files(self, html: Document, noun: str = "page") -> list[Product]:
        """What every paged format makes: NAME.pdf and NAME.html."""
        publication = self.job.publication
        size = (
            publication.trim.label.removesuffix("-landscape") + " landscape" * publication.trim.is_landscape
        )
        note = f"{counted(self.page_count, noun)}, {size}, in reading order; print at 100%"
        return [
            Product(f"{publication.name}.pdf", self.pdf(), note),
            Product(f"{publication.name}.html", html.html.encode(), "the same in one file, for a browser"),
        ]


def typeset(job: Job, source: Document, progress: Progress) -> Typeset:
    engine = weasyprint()
    with _running(job, progress):
        html = engine.HTML(
            string=source.html, base_url=f"{job.folder.root.as_uri()}/", url_fetcher=_fetcher(job)
        )
        document = html.render(presentational_hints=True, pdf_variant="pdf/ua-1")
    return Typeset(job, source, document, Layout(html.etree_element, document.pages))


def _fetcher(job: Job) -> Any:
    class Confined(weasyprint().URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            parts = urlsplit(url)
            path = Path(url2pathname(parts.path))
            is_ours = path.resolve().is_relative_to(bundled() / "styles") if parts.scheme == "file" else False
            if parts.scheme == "data" or (
                parts.scheme == "file" and not parts.netloc and (is_ours or job.folder.holds(path))
            ):
                return super().fetch(url, headers)
            code = "outside-project" if parts.scheme == "file" else "remote-image"
            message = f"a template, a style or an SVG image asks for '{url}', which is outside the project"
            job.report.add(code, job.outline.publication.span, message, "copy the file into the project")
            raise PermissionError(_REFUSED)

    return Confined(allowed_protocols=("file", "data"))


_REFUSED = "refused by dicepress"


class _Listener(logging.Handler):
    def __init__(self, job: Job, progress: Progress) -> None:
        super().__init__()
        self.job, self.progress = job, progress

    def emit(self, record: logging.LogRecord) -> None:
        message, job = record.getMessage(), self.job
        if record.name.endswith("progress"):
            if page := re.search(r"Page (\d+)$", message):
                self.progress(f"page {page[1]}")
        elif record.levelno >= logging.WARNING and _REFUSED not in message:
            position = re.search(r" at (\d+):(\d+)", message)
            if position and (span := job.theme.place_of(int(position[1]), int(position[2]))):
                hint = "check its spelling; put rules that are only for browsers inside @media screen"
                job.report.add("bad-style", span, f"in print: {message.replace(position[0], '')}", hint)
            else:
                code = "missing-image" if message.startswith("Failed to load image") else "layout-warning"
                hint = "look at the pages, and at the project's own templates, styles and images"
                job.report.add(
                    code, job.outline.publication.span, f"the layout engine says: {message[:300]}", hint
                )


@contextlib.contextmanager
def _running(job: Job, progress: Progress) -> Iterator[None]:
    """Listen to the engine and catch its crashes. The collector is off: a layout makes little garbage."""
    logger, listener = logging.getLogger("weasyprint"), _Listener(job, progress)
    logger.addHandler(listener)
    logging.getLogger("weasyprint.progress").setLevel(logging.INFO)
    gc.disable()
    try:
        yield
    except Exception as error:
        publication = job.outline.publication
        message = f"the layout engine failed on '{publication.name}' ({type(error).__name__}: {error})"
        hint = "build fewer chapters to find the cause, and try one column or a simpler style there"
        job.report.add("layout-failed", publication.span, message, hint)
        raise CannotMake from None
    finally:
        gc.enable()
        logger.removeHandler(listener)
