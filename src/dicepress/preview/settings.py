"""Keeps the last good settings, since half-typed ones could turn a players' publication into the referee's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Literal, TypeAlias

from dicepress.diagnostics import Diagnostic, Report, SourceFile
from dicepress.pipeline.revision import Revision
from dicepress.pipeline.workspace import Workspace
from dicepress.source.files import SETTINGS, Folder

Trouble: TypeAlias = Literal["", "broken", "emptied", "deleted"]


@dataclass(frozen=True)
class _WatchedFolder(Folder):
    """Notes the text of each settings file that is read."""

    seen: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    def read(self, path: Path, report: Report) -> SourceFile | None:
        file = super().read(path, report)
        if file and path.name == SETTINGS:
            self.seen[file.name] = file.text
        return file


@dataclass(frozen=True)
class Loaded:
    """With a `trouble`, `revision` was read with earlier settings, and `faults` are those of the ones on disk."""

    revision: Revision
    faults: list[Diagnostic] = field(default_factory=list)
    trouble: Trouble = ""
    can_be_shown: bool = True


class SettingsKeeper:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.forget()

    def forget(self) -> None:
        """Take the settings on disk as they are, even if there are none."""
        self._good: dict[str, str] = {}
        self._had_publications = False

    def load(self) -> Loaded:
        revision, texts = self._read({})
        faults = [
            found
            for found in revision.report.diagnostics
            if found.severity == "error" and PurePosixPath(found.span.file.name).name == SETTINGS
        ]
        names_publications = _names_publications(revision)
        trouble: Trouble = "broken" if faults else self._loss(texts, names_publications)
        if not trouble:
            self._good, self._had_publications = texts, names_publications
            return Loaded(revision)
        if not self._good:
            return Loaded(revision, can_be_shown=names_publications)
        if texts == self._good:
            return Loaded(revision)
        revision, _ = self._read(self._good)
        return Loaded(revision, faults, trouble, _names_publications(revision) == self._had_publications)

    def _loss(self, texts: Mapping[str, str], names_publications: bool) -> Trouble:
        """An editor may empty or remove the file on its way to saving it, and either asks for the defaults."""
        if not self._good.get(SETTINGS, "").strip():
            return ""
        if SETTINGS not in texts:
            return "deleted"
        is_emptied = not texts[SETTINGS].strip() or (self._had_publications and not names_publications)
        return "emptied" if is_emptied else ""

    def _read(self, kept: Mapping[str, str]) -> tuple[Revision, dict[str, str]]:
        on_disk = self._workspace.folder
        folder = _WatchedFolder(on_disk.root, on_disk.only, on_disk.cache, unsaved=kept)
        revision = self._workspace.revision(folder=folder)
        revision.project  # noqa: B018 - reading it loads it
        return revision, folder.seen


def _names_publications(revision: Revision) -> bool:
    return any(outline.publication.has("format") for outline in revision.project.outlines)
