"""Analyst: checks one project again whenever its text changes, in the editor or on the disk."""

import gc
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from dicepress.diagnostics import CannotMake, Diagnostic
from dicepress.language.analysis import Analysis
from dicepress.language.positions import carried, in_file
from dicepress.language.problems import Problems
from dicepress.language.snapshot import Document, Snapshot
from dicepress.pipeline.watching import watch

T = TypeVar("T")

_PAUSE_SECONDS = 0.01
"""Changes that come together, as those of a rename do, are checked together."""
_IDLE_SECONDS = 2


class Analyst:
    """All its work is done in one thread, in the order of asking. A check that is out of date is dropped."""

    def __init__(self, snapshot: Snapshot, problems: Problems) -> None:
        self.snapshot = snapshot
        self.latest: Analysis | None = None
        """The last that was loaded. The thread has done with it, so others may read it."""
        self._problems = problems
        self._thread = ThreadPoolExecutor(1, "analyst")
        self._running: Analysis | None = None
        self._by_stage: list[list[Diagnostic]] = []
        """What each stage of the last whole check found."""
        self._stop = threading.Event()
        self._changing = threading.Lock()

    def start(self, saved: Callable[[], None]) -> None:
        """`saved` is called when the disk has changed."""

        def edited(paths: set[Path]) -> None:
            folder = self.snapshot.folder
            # To save what is open changes nothing.
            if not paths or any(folder.name_of(path) not in folder.unsaved for path in paths):
                self.change()
            saved()

        threading.Thread(target=watch, args=(self.snapshot.folder, edited, self._stop)).start()

    def close(self) -> None:
        with self._changing:
            self._stop.set()
            self._thread.shutdown(wait=False, cancel_futures=True)
            self._problems.clear(self.snapshot.folder)
        if self._running:
            self._running.cancel()

    def change(self, documents: Mapping[str, Document] | None = None) -> None:
        """`documents` are all that are now open; none are given if it was the disk that changed."""
        with self._changing:
            if self._stop.is_set():
                return
            documents = self.snapshot.documents if documents is None else documents
            folder = replace(
                self.snapshot.folder, unsaved={name: one.text for name, one in documents.items()}
            )
            self.snapshot = replace(self.snapshot, folder=folder, documents=documents)
            if self._running:
                self._running.cancel()
            self._thread.submit(self._check, self.snapshot)

    def ask(self, question: Callable[[Analysis], T], rereads: bool = False) -> Future[T]:
        """Asks of the text as it now stands. With `rereads`, even a file that was saved this instant counts."""
        snapshot = self.snapshot

        def answer() -> T:
            known = self.latest
            if known and known.snapshot is snapshot and known.is_checked and not rereads:
                return question(known)
            return question(Analysis.of(replace(snapshot)))

        return self._thread.submit(answer)

    def _check(self, snapshot: Snapshot) -> None:
        if snapshot is self.snapshot:
            time.sleep(_PAUSE_SECONDS)
        if snapshot is not self.snapshot:
            return
        try:
            snapshot.folder.cache.next_round()
            analysis = self._running = Analysis.of(snapshot)
            with suppress(CannotMake):
                self._report(analysis)
            self.latest, self._running = analysis, None
            idle = threading.Timer(_IDLE_SECONDS, self._collect, [snapshot])
            idle.daemon = True
            idle.start()
        except Exception as error:
            self._problems.complain(error)

    def _report(self, analysis: Analysis) -> None:
        """Each stage's findings are told at once. Those of the later stages stay shown until they have run again."""
        snapshot, by_stage, known = analysis.snapshot, [], set[Diagnostic]()
        for stage, found in enumerate(analysis.findings(), 1):
            kept = (
                replace(one, span=carried(one.span, snapshot.file(one.span.file.name)))
                for later in self._by_stage[stage:]
                for one in later
            )
            if self._by_stage or analysis.is_checked:
                self._publish(snapshot, [*found, *kept])
            fresh = (one for one in found if one not in known)
            by_stage.append(
                [replace(one, span=in_file(one.span, snapshot.file(one.span.file.name))) for one in fresh]
            )
            known = set(found)
        self._by_stage = by_stage

    def _publish(self, snapshot: Snapshot, found: list[Diagnostic]) -> None:
        with self._changing:
            if snapshot is self.snapshot and not self._stop.is_set():
                self._problems.publish(snapshot, found)

    def _collect(self, snapshot: Snapshot) -> None:
        """Each analysis leaves much garbage, which would otherwise be collected in the middle of a later one."""
        if snapshot is self.snapshot:
            gc.collect()
