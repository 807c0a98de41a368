"""Rebuilds after each save, what is in view first, and drops the work that a later save makes needless.

The steps are: load; check; make what is in view; make the rest, to learn if `build` would pass.
"""

import gc
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from dicepress.diagnostics import CannotMake, Diagnostic, Report, SourceFile, UsageError
from dicepress.layout.pool import POOL, WORKERS
from dicepress.manuscript.outline.withheld import withheld_in
from dicepress.pipeline.output import files_of, report_conflicts
from dicepress.pipeline.revision import Revision
from dicepress.pipeline.workspace import Workspace
from dicepress.press.product import Product
from dicepress.preview.board import Board, Shown
from dicepress.preview.edits import Sources, changes, sources_of
from dicepress.preview.settings import Loaded, SettingsKeeper
from dicepress.source.files import MARKDOWN

DRAFTED_IN_SPITE_OF = {
    "ambiguous-reference",
    "bad-expression",
    "bad-range",
    "content-lost",
    "door-to-nowhere",
    "false-claim",
    "key-not-on-map",
    "missing-image",
    "out-of-range",
    "overflow",
    "remote-image",
    "retired-term",
    "rival-rules",
    "room-not-keyed",
    "room-unreachable",
    "rule-broken",
    "table-gap",
    "table-overlap",
    "table-unreachable",
    "unclear-secret",
    "unknown-icon",
    "unknown-reference",
}
"""Errors that half-written text has all day, and that leave it clear what is to be printed, and for whom."""
_TIME_TO_SHOW = 0.15
"""The most seconds for a browser to fetch its pictures, which further work in this process would hold up."""
Tell = Callable[[str, list[Diagnostic]], None]


@dataclass(eq=False)
class _Round:
    """The work on one edit. `checked` holds the diagnostics that need no layout, once there are all of them."""

    edit: int
    loaded: Loaded
    sources: Sources
    checked: list[Diagnostic] | None = None
    started: set[str] = field(default_factory=set)

    @property
    def revision(self) -> Revision:
        return self.loaded.revision

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return _distinct([*self.loaded.faults, *self.revision.report.diagnostics])


class Builder:
    """`tell` is given a line for the terminal, and the diagnostics to print before it."""

    def __init__(self, path: Path, tell: Tell = lambda line, diagnostics: None) -> None:
        self.workspace = Workspace(path, overrides={"downloads": ()}, traces_source=True)
        self.board, self._tell = Board(), tell
        self._settings = SettingsKeeper(self.workspace)
        self._round: _Round | None = None
        self._saved: set[Path] = set()
        self._from_layout: list[Diagnostic] = []
        """What the last whole round found in laying out. It stands until the next has had the chance to."""

    def edited(self, paths: set[Path]) -> None:
        with self.board.posting():
            self._saved |= paths
            self.workspace.supersede()
            self.board.edit += 1

    def close(self) -> None:
        with self.board.posting():
            self.board.is_closed = True
            self.workspace.supersede()

    def look_at(self, name: str) -> None:
        """A publication that comes into view does not wait its turn."""
        self.board.note_viewer(name)
        current = self._round
        if current and current.checked is not None and name in self.board.publications:
            self._start_showing(current, name)

    def run(self) -> None:
        """Start a round after each edit, until closed."""
        POOL.warm()
        threading.Thread(target=self._keep_ahead, daemon=True).start()
        while not self.board.is_closed:
            edit = self.board.edit
            with self._surviving(edit):
                self._begin(edit)
            self._is_superseded(edit, within=None)

    def _begin(self, edit: int) -> None:
        board = self.board
        loaded = self._settings.load()
        current = self._round = _Round(edit, loaded, sources_of(loaded.revision.project))
        edited = changes(board.sources, current.sources) if board.sources else []
        withheld = withheld_in(loaded.revision.project, loaded.revision.report)
        with board.reading():
            board.withheld = withheld
            board.sources, board.has_old_settings = current.sources, loaded.has_old_settings
            if loaded.can_be_shown:
                outlines = loaded.revision.project.outlines
                board.publications = {outline.publication.name: outline.publication for outline in outlines}
            if edited:
                board.change, board.change_number = edited[0], edit
        if self._is_superseded(edit):
            return
        current.revision.check()
        current.checked = current.diagnostics
        self._post(current)
        threading.Thread(target=self._finish, args=[current], daemon=True).start()

    def _keep_ahead(self) -> None:
        """On a thread of its own, so that a worker sets the edited chapter while the project is being read."""
        while not self.board.is_closed:
            edit = self.board.edit
            # A guess that cannot be laid out is no fault.
            with self._surviving(edit), suppress(CannotMake):
                self._lay_ahead()
            self._is_superseded(edit, within=None)

    def _lay_ahead(self) -> None:
        """If the edit is to one page's text. Only that file is read."""
        board, folder = self.board, self.workspace.folder
        with board.reading():
            saved, self._saved = self._saved, set()
        in_project = (path for path in saved if path.is_relative_to(folder.root))
        pages = [path for path in in_project if path.suffix.lower() in MARKDOWN]
        file = folder.read(pages[0], Report()) if len(pages) == 1 else None
        for shown in map(board.shown.get, board.in_view()):
            if file and shown and shown.head_start and file.name in shown.sources:
                for changed in changes(shown.sources, {file.name: file}):
                    shown.head_start(changed)

    def _finish(self, current: _Round) -> None:
        board, revision = self.board, current.revision
        with self._surviving(current.edit):
            for thread in [self._start_showing(current, name) for name in board.in_view()]:
                if thread:
                    thread.join()
            if self._is_superseded(current.edit, within=_TIME_TO_SHOW):
                return
            # A worker is left free for the next edit.
            revision.engine.at_once = max(1, WORKERS - 1)
            made = []
            for name in dict.fromkeys([*board.in_view(), *board.publications]):
                if self._show(current, name, lambda name: revision.products([name])[name]):
                    made.append(name)
            report_conflicts(self.workspace.output, files_of(revision.products(made)), revision.report)
            self._conclude(current)

    def _conclude(self, current: _Round) -> None:
        self.workspace.cache.prune_if_due()
        found = current.diagnostics
        with self.board.posting():
            if current.edit != self.board.edit:
                return
            self._from_layout = [one for one in found if one not in (current.checked or [])]
            self.board.diagnostics, self.board.finished = found, current.edit
        self._tell("", found)
        # Collections are otherwise so rare that every revision would stay in memory.
        if not self._is_superseded(current.edit, within=1):
            gc.collect()

    def _start_showing(self, current: _Round, name: str) -> threading.Thread | None:
        def show() -> None:
            with self._surviving(current.edit):
                if self._show(current, name, current.revision.reading_copy):
                    self._tell(f"{name}: rebuilt", [])

        with self.board.reading():
            if name in current.started or self.board.tried.get(name) == current.edit:
                return None
            current.started.add(name)
        thread = threading.Thread(target=show, daemon=True)
        thread.start()
        return thread

    def _show(self, current: _Round, name: str, make: Callable[[str], list[Product]]) -> bool:
        """Make a publication and post its files; or post that it keeps those that it has."""
        board, products, head_start = self.board, [], None
        with suppress(CannotMake):
            products = make(name) if self._may_replace(current, name) else []
            head_start = current.revision.head_start(name) if products else None
        with board.reading():
            if current.edit != board.edit:
                raise CannotMake
            earlier = board.shown.get(name)
            # The reading copy may come in after all the files, of which it is one.
            is_less = earlier and earlier.edit == current.edit and len(earlier.products) > len(products)
            if products and not is_less:
                publication = current.revision.job(name).publication
                board.shown[name] = Shown(current.edit, publication, products, current.sources, head_start)
            board.tried[name] = current.edit
        self._post(current)
        return bool(products)

    def _may_replace(self, current: _Round, name: str) -> bool:
        """Until there are good pages to keep, any draft is better than nothing."""
        revision = current.revision
        if not current.loaded.can_be_shown or revision.outline(name).is_empty:
            return False
        errors = (found for found in current.checked or [] if found.severity == "error")
        grave = (one for one in errors if one.code not in DRAFTED_IN_SPITE_OF)
        return all(error in current.loaded.faults for error in grave) or name not in self.board.shown

    def _post(self, current: _Round) -> None:
        found = _distinct([*current.diagnostics, *self._from_layout])
        with self.board.posting():
            if current.edit == self.board.edit != self.board.finished:
                self.board.diagnostics = found

    def _is_superseded(self, edit: int, within: float | None = 0) -> bool:
        """Waits for up to `within` seconds for another edit."""
        return self.board.wait_for(lambda: self.board.is_closed or self.board.edit != edit, within)

    @contextmanager
    def _surviving(self, edit: int) -> Iterator[None]:
        """Whatever goes wrong, the preview says so and waits for the next edit."""
        report, nowhere = Report(), SourceFile(".").whole
        try:
            yield
        except (UsageError, OSError) as error:
            report.add("unreadable-file", nowhere, str(error), "the preview goes on when this is mended")
        except Exception as error:
            hint = "undo the last edit, and report this"
            report.add("layout-failed", nowhere, f"the build failed: {error!r}", hint)
        if report.failed and not self._is_superseded(edit):
            with self.board.posting():
                self.board.diagnostics, self.board.finished = report.diagnostics, edit
            self._tell("", report.diagnostics)


def _distinct(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Two readings of a file give the same diagnostic at spans that are not equal."""
    distinct: dict[tuple[str, str, str, int], Diagnostic] = {}
    for found in diagnostics:
        distinct.setdefault((found.code, found.message, found.span.file.name, found.span.line), found)
    return list(distinct.values())
