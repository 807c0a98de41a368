"""Gets a layout from the cache or from a worker, and turns what the layout engine says into diagnostics."""

import re
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from dicepress.diagnostics import CannotMake, Span
from dicepress.layout.pool import POOL, WORKERS
from dicepress.layout.task import Layout, LayoutFailed, Task
from dicepress.prose.tree import Block
from dicepress.render.document import Job
from dicepress.source.cache import Cache, file_digest


class Engine:
    """Serves one build. `progress` is told a publication's name and how far it has come."""

    def __init__(self, progress: Callable[[str, str], None] = lambda name, stage: None) -> None:
        self.progress = progress
        self.digests: dict[Path, str] = {}
        """Each file that a layout has depended on."""
        self.first_task: Task | None = None
        self.at_once = WORKERS
        """How many of its layouts may run together. Lower it to keep a worker free for something more urgent."""
        self._running = 0
        self._turns = threading.Condition()
        self._threads = ThreadPoolExecutor(WORKERS)
        self._started: dict[tuple[str, str], Future[Layout]] = {}
        self._is_cancelled = self._is_closed = False

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        """After Ctrl-C or a failure, layouts may still be running."""
        if not self._is_cancelled:
            self._is_cancelled = self._is_closed = True
            POOL.stop_unwanted()
        self._threads.shutdown(wait=self._is_closed)

    def cancel(self) -> None:
        """Start nothing more: whoever waits gets `CannotMake`. What is running finishes, into the cache."""
        self._is_cancelled = True

    def stop_if_cancelled(self) -> None:
        if self._is_cancelled:
            raise CannotMake

    def start(self, job: Job, task: Task, chapter: str = "", spans: Sequence[Span] = ()) -> Future[Layout]:
        """Tasks are taken in the order in which they are started. `spans` place a failure in the sources."""
        self.stop_if_cancelled()
        self.first_task = self.first_task or task
        key = task.key
        name = (job.publication.name, key)
        if name not in self._started:
            if cached := self._cached(job, key):
                self._started[name] = Future()
                self._started[name].set_result(cached)
            else:
                self._started[name] = self._threads.submit(self._lay_out_once, job, task, key, chapter, spans)
        return self._started[name]

    def _cached(self, job: Job, key: str) -> Layout | None:
        layout = _held(job, key)[0]
        is_fresh = layout and all(self._digest(path) == read for path, read in layout.fetched.items())
        return layout if is_fresh else None

    def _lay_out_once(self, job: Job, task: Task, key: str, chapter: str, spans: Sequence[Span]) -> Layout:
        """Another engine may already have begun it."""
        with job.cache.held(f"laying out {key}", threading.Lock):
            return self._cached(job, key) or self._lay_out(job, task, key, chapter, spans)

    def _digest(self, path: Path) -> str:
        if path not in self.digests:
            self.digests[path] = file_digest(path)
        return self.digests[path]

    def _lay_out(self, job: Job, task: Task, key: str, chapter: str, spans: Sequence[Span]) -> Layout:
        def reached(page: int) -> None:
            if page:
                self.progress(job.publication.name, f"{chapter}, page {page}" if chapter else f"page {page}")

        with self._turns:
            self._turns.wait_for(lambda: self._running < max(1, self.at_once))
            self._running += 1
        try:
            self.stop_if_cancelled()
            task = replace(task, cache=Cache(job.cache.folder))
            layout = POOL.run(task, reached, lambda: not self._is_closed)
        except LayoutFailed as failure:
            if not self._is_cancelled:
                _report_failure(job, failure, chapter, spans)
            raise CannotMake from None
        finally:
            with self._turns:
                self._running -= 1
                self._turns.notify_all()
        self.digests |= layout.fetched
        if not layout.refused:
            job.cache.put(key, layout)
            _held(job, key)[0] = layout
        return layout


def _held(job: Job, key: str) -> list[Layout | None]:
    """A place in memory for one layout, which a later one takes if a picture in it changes."""
    return job.cache.held(key, lambda: [job.cache.get(key)])


def _report_failure(job: Job, failure: LayoutFailed, chapter: str, spans: Sequence[Span]) -> None:
    publication = job.publication
    where = f"'{chapter}' in '{publication.name}'" if chapter else f"'{publication.name}'"
    if 0 <= failure.block < len(spans):
        span, where = spans[failure.block], f"this block of {where}"
        hint = "remove the layout comment before it, or the style that applies to it, or set it in one column"
    else:
        span = spans[0] if chapter and spans else publication.span
        hint = "try one column or a simpler style there, or split a very large table"
    message = f"the layout engine failed on {where} ({failure.cause})"
    job.report.add("layout-failed", span, message, failure.hint or hint)


def report_complaints(job: Job, layout: Layout) -> None:
    report, span = job.report, job.publication.span
    for url in layout.refused:
        message = f"a template, a style or an SVG image asks for '{url}', which is outside the project"
        code = "outside-project" if url.startswith("file:") else "remote-image"
        report.add(code, span, message, "copy the file into the project")
    for message in layout.complaints:
        position = re.search(r" at (\d+):(\d+)", message)
        written = job.theme.place_of(int(position[1]), int(position[2])) if position else None
        if undrawn := re.match(r'\.notdef glyph .*?"(.)"', message):
            _report_undrawn(undrawn[1], job)
        elif position and written:
            hint = "check its spelling; put rules that are only for browsers inside @media screen"
            report.add("bad-style", written, f"in print: {message.replace(position[0], '')}", hint)
        else:
            code = "missing-image" if message.startswith("Failed to load image") else "layout-warning"
            hint = "look at the pages, and at the project's own templates, styles and images"
            report.add(code, span, f"the layout engine says: {message[:300]}", hint)


def _report_undrawn(character: str, job: Job) -> None:
    """Where the project's fonts lack a character, one of the computer's may have it; here none had."""
    blocks = (item for item in job.manuscript.nodes if isinstance(item, Block))
    spans = (block.span for block in blocks if character in block.span.text)
    span = next(spans, job.publication.span).find(character)
    message = f"no font on this computer has {character} either, so it would print as a box"
    hint = "put a font that has it in styles/fonts/, or use another character or an icon"
    job.report.add("missing-glyph", span, message, hint, "error")
