"""Rebuilds after each save, what is in view first.

The steps are: load; check; make what is in view; and at a pause make the rest, to learn if `build` would pass.
"""

import gc
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from dicepress.diagnostics import CannotMake, Diagnostic, Report, SourceFile, UsageError
from dicepress.formats.format import format_of
from dicepress.layout.pool import POOL, WORKERS
from dicepress.manuscript.outline.withheld import withheld_in
from dicepress.pipeline.output import files_of, report_conflicts
from dicepress.pipeline.revision import Revision
from dicepress.pipeline.workspace import Workspace
from dicepress.press.product import Product
from dicepress.preview.board import Board, Shown, View, view_of
from dicepress.preview.edits import Sources, changes, sources_of
from dicepress.preview.settings import Loaded, SettingsKeeper
from dicepress.source.files import MARKDOWN
from dicepress.terminal.messages import tally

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
_PAUSE_SECONDS = 1.0
"""What is out of view waits for this long without a save, since work on it would hold up the next pages."""
_SECONDS_TO_FINISH = 5.0
"""How long a save waits for the last one's pages. If it dropped them, none would come while someone is typing."""
_MOST_UNCOLLECTED = 10
Tell = Callable[[str, list[Diagnostic]], None]


@dataclass(eq=False)
class _Round:
    """The work on one edit. `checked` holds the diagnostics that need no layout, once there are all of them."""

    edit: int
    loaded: Loaded
    sources: Sources
    checked: list[Diagnostic] | None = None
    started: dict[View, threading.Thread] = field(default_factory=dict)
    is_shown: threading.Event = field(default_factory=threading.Event)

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
        self._told: set[tuple[str, str, str]] | None = None
        self._collected = 0
        self._from_layout: list[Diagnostic] = []
        """What the last whole round found in laying out. It stands until the next has had the chance to."""

    def edited(self, paths: set[Path]) -> None:
        with self.board.posting():
            self._saved |= paths
            self.board.edit += 1

    def close(self) -> None:
        with self.board.posting():
            self.board.is_closed = True
            self.workspace.supersede()

    def forget_settings(self) -> None:
        self._settings.forget()
        self.edited(set())

    def look_at(self, name: str) -> None:
        self.ask_for(View(name, is_whole=False))

    def ask_for(self, view: View) -> None:
        """What comes into view does not wait its turn."""
        self.board.note_viewer(view)
        current = self._round
        if current and current.checked is not None and view.name in self.board.publications:
            self._start_showing(current, view)

    def latest(self, path: str) -> Product | None:
        """A file with every save so far in it, or else the last good one. It may have to be made first."""
        board, edit = self.board, self.board.edit

        def is_made() -> bool:
            found = board.product(path)
            return bool(found and found[0].edit >= edit) or board.finished >= edit or board.is_closed

        if found := board.product(path):
            self.ask_for(view_of(found[0].publication.name, path))
        board.wait_for(is_made)
        found = board.product(path)
        return found[1] if found else None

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
            board.sources, board.settings_trouble = current.sources, loaded.trouble
            if loaded.can_be_shown:
                outlines = loaded.revision.project.outlines
                board.publications = {outline.publication.name: outline.publication for outline in outlines}
            if edited:
                board.change, board.change_number = edited[0], edit
        current.revision.check()
        current.checked = current.diagnostics
        self._post(current)
        threading.Thread(target=self._finish, args=[current], daemon=True).start()
        self._is_superseded(edit, within=None)
        current.is_shown.wait(0 if board.is_closed else _SECONDS_TO_FINISH)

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
        for shown in {board.shown.get(view.name) for view in board.in_view()}:
            if file and shown and shown.head_start and file.name in shown.sources:
                for changed in changes(shown.sources, {file.name: file}):
                    shown.head_start(changed)

    def _finish(self, current: _Round) -> None:
        board, revision = self.board, current.revision
        with self._surviving(current.edit):
            for thread in [self._start_showing(current, view) for view in board.in_view()]:
                thread.join()
            current.is_shown.set()
            is_typing = self._is_superseded(current.edit, within=_PAUSE_SECONDS)
            if current.edit - self._collected > _MOST_UNCOLLECTED:
                self._collect(current)
            if is_typing:
                return
            # A worker is left free for the next edit.
            revision.engine.at_once = max(1, WORKERS - 1)
            names = dict.fromkeys([*(view.name for view in board.in_view()), *board.publications])
            made = [name for name in names if self._show(current, View(name, is_whole=True))]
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
        self._tell_news(found)
        if not self._is_superseded(current.edit, within=_PAUSE_SECONDS):
            self._collect(current)

    def _collect(self, current: _Round) -> None:
        """Collections are otherwise so rare that every revision would stay in memory."""
        self._collected = current.edit
        gc.collect()

    def _start_showing(self, current: _Round, view: View) -> threading.Thread:
        def show() -> None:
            with self._surviving(current.edit):
                self._show(current, view)

        with self.board.reading():
            if view not in current.started:
                current.started[view] = threading.Thread(target=show, daemon=True)
                current.started[view].start()
            return current.started[view]

    def _show(self, current: _Round, view: View) -> bool:
        """Make a publication and post its files; or post that it keeps those that it has."""
        board, revision, name, made = self.board, current.revision, view.name, None
        with suppress(CannotMake):
            made = self._made(current, view) if self._may_replace(current, name) else None
        with board.reading():
            revision.engine.stop_if_cancelled()
            if made and made.products:
                board.shown[name] = _in_place_of(board.shown.get(name), made)
            board.tried[view] = board.tried[View(name, is_whole=False)] = current.edit
        self._post(current)
        return bool(made and made.products)

    def _made(self, current: _Round, view: View) -> Shown:
        revision, name = current.revision, view.name
        publication = revision.job(name).publication
        is_whole = view.is_whole or not format_of(publication).has_reading_copy
        products = revision.products([name])[name] if is_whole else revision.reading_copy(name)
        head_start, shows_secrets = revision.head_start(name), revision.outline(name).shows_secrets
        return Shown(
            current.edit, publication, products, current.sources, head_start, shows_secrets, is_whole
        )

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
            if current is self._round and current.edit > self.board.finished:
                self.board.diagnostics = found

    def _tell_news(self, found: list[Diagnostic]) -> None:
        """Each message once, however many saves it outlasts and however its line moves."""
        keys = [(one.code, one.message, one.span.file.name) for one in found]
        told, self._told = self._told, set(keys)
        if told != self._told:
            fresh = [one for one, key in zip(found, keys, strict=True) if key not in (told or ())]
            self._tell("" if fresh == found else f"Found {tally(found)} in all.", fresh)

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
            self._tell_news(report.diagnostics)


def _in_place_of(earlier: Shown | None, made: Shown) -> Shown:
    """A reading copy leaves the other files on show, unless they were for other readers."""
    if made.is_whole or not earlier or earlier.shows_secrets != made.shows_secrets:
        return made
    if earlier.is_whole and earlier.edit == made.edit:
        return earlier
    return replace(made, last_whole=earlier if earlier.is_whole else earlier.last_whole)


def _distinct(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Two readings of a file give the same diagnostic at spans that are not equal."""
    distinct: dict[tuple[str, str, str, int], Diagnostic] = {}
    for found in diagnostics:
        distinct.setdefault((found.code, found.message, found.span.file.name, found.span.line), found)
    return list(distinct.values())
