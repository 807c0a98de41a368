"""Writes a new project: a starter, or a copy of a bundled book."""

import json
import re
import shutil
from pathlib import Path

from dicepress.diagnostics import UsageError, choose_from
from dicepress.formats.registry import FORMATS
from dicepress.publication.schema import schema
from dicepress.source.files import OVERRIDES, SETTINGS, bundled

SCHEMA = ".dicepress.schema.json"
STARTERS = ("game", "adventure", "pamphlet", "deck", "blank")
"""The folders of templates/starter. The first is the default."""
_EXAMPLE = "examples/head-count"
"""The one example that the wheel holds."""


def bundled_books() -> dict[str, Path]:
    """The folder of each, by its name."""
    folders = [path.parent for path in (bundled() / "content").glob(f"*/{SETTINGS}")]
    return dict(sorted((folder.name, folder) for folder in (*folders, bundled() / _EXAMPLE)))


def write_project(folder: Path, source: str | None = None, title: str = "") -> None:
    files = _files_of(source or STARTERS[0])
    try:
        if taken := [name for name in (*files, Path(SCHEMA)) if (folder / name).exists()]:
            raise UsageError(
                f"{folder / taken[0]} already exists; nothing was written, so choose a new folder"
            )
        for name, path in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
        write_settings(folder, (folder / SETTINGS).read_text(encoding="utf-8"), title)
    except OSError as error:
        raise UsageError(f"cannot write to {folder}: {error.strerror}") from None


def write_settings(folder: Path, settings: str, title: str = "") -> None:
    """`title` takes the place of the one in `settings`."""
    if title:
        line = f"title: {json.dumps(title, ensure_ascii=False)}"
        settings = re.sub(r"(?m)^title:.*", lambda _: line, settings, count=1)
    (folder / SETTINGS).write_bytes(f"# yaml-language-server: $schema={SCHEMA}\n{settings}".encode())
    (folder / SCHEMA).write_text(json.dumps(schema(FORMATS.all), indent=1))


def _files_of(source: str) -> dict[Path, Path]:
    """A book of content/ comes with the templates, styles and licence that those share."""
    if source in STARTERS:
        return _files_in(bundled() / "templates" / "starter" / source)
    books, content = bundled_books(), bundled() / "content"
    if source not in books:
        hint = choose_from(source, [*STARTERS, *books])
        raise UsageError(f"there is no starter or bundled book '{source}'; {hint}")
    if books[source].parent != content:
        return _files_in(books[source])
    shared = (*OVERRIDES, "LICENSE.txt")
    common = {name: path for name, path in _files_in(content).items() if name.parts[0] in shared}
    return _files_in(books[source]) | common


def _files_in(root: Path) -> dict[Path, Path]:
    found = {path.relative_to(root): path for path in sorted(root.rglob("*")) if path.is_file()}
    return {name: path for name, path in found.items() if name.parts[0] != "output"}
