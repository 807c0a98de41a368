"""Has each publication's format make its files."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from dicepress.formats.format import format_of
from dicepress.layout.engine import Engine
from dicepress.manuscript.outline.outline import Outline
from dicepress.pipeline.guard import stop_leaks
from dicepress.press.product import Product
from dicepress.publication.shared import REFERS_TO
from dicepress.render.document import Job

T = TypeVar("T")


class SharedPublisher:
    """Makes publications side by side, and each only once, though others may cite its pages or offer its files."""

    def __init__(self, outlines: list[Outline], jobs: list[Job], engine: Engine) -> None:
        self.jobs, self.engine = {job.publication.name: job for job in jobs}, engine
        self._outlines = {outline.publication.name: outline for outline in outlines}
        self._lock = threading.Lock()
        self._started: dict[tuple[str, str], Future[Any]] = {}

    def make(self, names: list[str]) -> dict[str, list[Product]]:
        started = {name: self._start("files", name, self._make) for name in names}
        return {name: future.result() for name, future in started.items()}

    def reading_copy(self, name: str) -> list[Product]:
        return self.once("reading copy", name, self._reading_copy)

    def once(self, what: str, name: str, work: Callable[[Job], T]) -> T:
        return self._start(what, name, work).result()

    def citing(self, job: Job) -> Job:
        """The job, able to cite the pages of the publication that it `refers_to`."""
        cited = self.jobs.get(job.publication[REFERS_TO])
        return replace(job, cite=partial(format_of(cited.publication).cite, cited, self)) if cited else job

    def _start(self, what: str, name: str, work: Callable[[Job], T]) -> Future[T]:
        """A thread each, since they mostly wait: for the workers, or for one another."""

        def run(future: Future[T]) -> None:
            try:
                future.set_result(work(self.jobs[name]))
            except BaseException as error:
                future.set_exception(error)

        with self._lock:
            if (what, name) not in self._started:
                self._started[what, name] = Future()
                threading.Thread(target=run, args=[self._started[what, name]], daemon=True).start()
            return self._started[what, name]

    def _make(self, job: Job) -> list[Product]:
        self.engine.progress(job.publication.name, "starting")
        products = format_of(job.publication).make(self.citing(job), self)
        self.engine.stop_if_cancelled()
        stop_leaks(self._outlines[job.publication.name], job, products)
        return products

    def _reading_copy(self, job: Job) -> list[Product]:
        products = format_of(job.publication).reading_copy(self.citing(job), self)
        if products is None:
            return self.make([job.publication.name])[job.publication.name]
        stop_leaks(self._outlines[job.publication.name], job, products)
        return products
