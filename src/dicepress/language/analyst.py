"""Analyst: checks one project again whenever its text changes, in the editor or on the disk."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from dicepress.diagnostics import CannotMake, Diagnostic
from dicepress.language.positions import Width
from dicepress.language.snapshot import Document, Snapshot
from dicepress.pipeline.workspace import Workspace
from dicepress.source.files import Folder

if TYPE_CHECKING:
    from dicepress.pipeline.revision import Revision

Watch = Callable[[Folder, Callable[[set[Path]], None], threading.Event], None]
"""Tells of each change to a folder's files, until the event is set."""
T = TypeVar("T")

_PAUSE_SECONDS = 0.02
"""Changes that come together, as those of a rename do, are checked together."""


@dataclass(frozen=True)
class Analysis:
    snapshot: Snapshot
    revision: "Revision"


class Analyst:
    """All its work is done in one thread, in the order of asking."""

    def __init__(
        self, path: Path, width: Width, watch: Watch, publish: Callable[[Snapshot, list[Diagnostic]], None]
    ) -> None:
        self.workspace = Workspace(path)
        home = path.absolute() if path.is_dir() else path.absolute().parent
        self.snapshot = Snapshot(self.workspace.folder, {}, home, width)
        self.latest: Analysis | None = None
        self._publish = publish
        self._thread = ThreadPoolExecutor(1, "analyst")
        self._stop = threading.Event()
        self._changing = threading.Lock()
        self._watcher = threading.Thread(target=watch, args=(self.workspace.folder, self._saved, self._stop))
        self._watcher.start()

    def close(self) -> None:
        self._stop.set()
        self._watcher.join()
        self.workspace.supersede()
        self._thread.shutdown(cancel_futures=True)

    def change(self, changed: dict[str, Document | None]) -> None:
        """A document that has been closed is None."""
        with self._changing:
            old = self.snapshot
            documents = {name: one for name, one in {**old.documents, **changed}.items() if one}
            folder = replace(old.folder, unsaved={name: one.text for name, one in documents.items()})
            self.snapshot = Snapshot(folder, documents, old.home, old.width)
            self.workspace.supersede()
            self._thread.submit(self._check, self.snapshot).add_done_callback(Future.result)

    def _saved(self, paths: set[Path]) -> None:
        self.change({})

    def _check(self, snapshot: Snapshot) -> None:
        if snapshot is self.snapshot:
            time.sleep(_PAUSE_SECONDS)
        if snapshot is self.snapshot:
            with suppress(CannotMake):
                revision = self.workspace.revision(folder=snapshot.folder)
                found = revision.check().diagnostics
                self.latest = Analysis(snapshot, revision)
                self._publish(snapshot, found)
