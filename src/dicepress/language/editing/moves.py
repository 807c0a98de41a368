"""Moves: files and folders that are about to be renamed, and the project as it will then be."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dicepress.diagnostics import Report, SourceFile
from dicepress.source.files import Folder


@dataclass(frozen=True)
class Moves:
    """Each new name, by the old."""

    names: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, name: str) -> str:
        """The name that a file will have, whether it moves itself or with its folder."""
        for old, new in self.names.items():
            if name == old or name.startswith((f"{old}/", f"{old}#")):
                return new + name.removeprefix(old)
        return name

    def path(self, written: str, origin: SourceFile, name: str) -> str:
        """The path from `origin` to `name` once both have moved, in the manner of the one that was `written`."""
        if written.startswith("/"):
            path = f"/{self(name)}"
        else:
            path = posixpath.relpath(f"/{self(name)}", posixpath.dirname(f"/{self(origin.name)}"))
            path = f"./{path}" if written.startswith("./") and not path.startswith(".") else path
        return f"{path}/" if written.endswith("/") else path


def joined(written: str, origin: SourceFile) -> str:
    """The name of what lies at a path."""
    return posixpath.normpath(posixpath.join(origin.folder, written.replace("\\", "/"))).lstrip("/")


@dataclass(frozen=True)
class MovedFolder(Folder):
    """Its sources seem to have moved already. Its pictures do not. `unsaved` goes by the old names."""

    moves: Moves = field(default_factory=Moves, compare=False)

    @property
    def _before(self) -> Folder:
        return Folder(self.root, self.only, self.cache, unsaved=self.unsaved)

    def walk(self, exclude: Sequence[str] = (), output: Path | None = None) -> Iterator[Path]:
        for path in self._before.walk((), output):
            moved = self.root / self.moves(self.name_of(path))
            if not self.leaves_out(moved, exclude):
                yield moved

    def read_bytes(self, path: Path, report: Report) -> bytes | None:
        back = Moves({new: old for old, new in self.moves.names.items()})
        return self._before.read_bytes(self.path_of(back(self.name_of(path))), report)
