"""What the tree of files shows."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from dicepress.editor.files.paths import is_hidden, is_link
from dicepress.editor.files.sources import first_source
from dicepress.source.files import IMAGE_SUFFIXES, MANIFEST, MARKDOWN, SHEETS, YAML, Folder
from dicepress.source.names import natural_order

TEXTS = (*MARKDOWN, *YAML, *SHEETS, ".css", ".html", ".js", ".json", ".txt", ".toml", ".xml", "")


class Listing:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._first = folder, ""

    def listed(self) -> dict[str, Any]:
        kinds = kinds_by_name(self._folder)
        # Choosing it means reading every page, and it is wanted only when the editor opens.
        if self._first not in kinds or not self._first.lower().endswith(MARKDOWN):
            self._first = first_source(self._folder, [name for name in kinds if kinds[name] == "text"])
        files = [{"name": name, "kind": kind} for name, kind in kinds.items()]
        return {"files": files, "first": self._first, "isLone": bool(self._folder.only)}


def kinds_by_name(folder: Folder) -> dict[str, str]:
    """In natural order, with each folder just before what it holds."""
    if folder.only:
        return {folder.name_of(folder.only): _kind(folder.only)} if folder.only.exists() else {}
    kinds = {folder.name_of(path): _kind(path) for path in folder.walk()}
    folders = {str(parent) for name in kinds for parent in PurePosixPath(name).parents[:-1]}
    kinds = dict.fromkeys((*folders, *_own_folders(folder)), "folder") | kinds
    order = sorted(kinds, key=lambda name: [(natural_order(part), part) for part in name.split("/")])
    return {name: kinds[name] for name in order if not is_hidden(name)}


def _own_folders(folder: Folder) -> Iterator[str]:
    """Even the empty ones, but none that a build writes to."""
    for here, folders, files in os.walk(folder.root):
        path = Path(here)
        if path != folder.root and (MANIFEST in files or is_hidden(folder.name_of(path)) or is_link(path)):
            folders.clear()
        elif path != folder.root:
            yield folder.name_of(path)


def _kind(path: Path) -> str:
    if is_link(path) or not path.is_file():
        return "other"
    suffix = path.suffix.lower()
    return "text" if suffix in TEXTS else "picture" if suffix in IMAGE_SUFFIXES else "other"
