"""Makes, moves, deletes and brings back files and folders."""

import os
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from dicepress.diagnostics import Refusal
from dicepress.editor.files import disk
from dicepress.editor.files.listing import TEXTS
from dicepress.editor.files.paths import check_new_name, composed, path_to, portable_stem
from dicepress.editor.files.sources import held_back
from dicepress.editor.files.texts import Texts
from dicepress.editor.files.trash import DAYS_KEPT, Trash
from dicepress.source.files import MARKDOWN, SETTINGS, Folder, is_within


class Arranging:
    def __init__(self, folder: Folder, texts: Texts) -> None:
        self._folder, self._texts = folder, texts
        self._trash = Trash(folder.root)

    def new_page(self, parent: str, title: str) -> dict[str, str]:
        """A title that ends like the name of a text is that name."""
        typed = PurePosixPath(title)
        is_name = bool(typed.suffix) and typed.suffix.lower() in TEXTS
        own = title if is_name else f"{portable_stem(title, 'page')}.md"
        name = composed(f"{parent}/{own}" if parent else own)
        text = f"# {typed.stem if is_name else title}\n\n" if own.lower().endswith(MARKDOWN) else ""
        with disk.explaining(f"{name} was not made"):
            self._free_path(name)
        if "conflict" in self._texts.save(name, text, ""):
            raise _taken(name)
        return {"name": name}

    def new_folder(self, name: str) -> None:
        with disk.explaining(f"{name} was not made"), disk.with_folders_for(path := self._free_path(name)):
            path.mkdir()

    def plan_move(self, old: str, new: str) -> dict[str, list[str]]:
        """Refuses what `move` would, before any link is changed. It names the files that players do not get."""
        with disk.explaining(f"{old} cannot be moved"):
            self._ends_of_move(old, new)
            return {"guarded": self._guarded()}

    def move(self, old: str, new: str, guarded: list[str]) -> dict[str, list[str]]:
        """If players would get any of the `guarded` files, it names those, and nothing has moved."""
        old, new = composed(old), composed(new)
        moved = {new + name[len(old) :] if is_within(name, old) else name: name for name in guarded}
        with disk.explaining(f"{old} was not moved"):
            source, target = self._ends_of_move(old, new)
            with disk.with_folders_for(target):
                source.rename(target)
                exposed = self._undone_if_exposing(list(moved), lambda: target.rename(source))
        if not exposed:
            self._texts.follow(old, new)
        return {"exposed": [moved[name] for name in exposed]}

    def delete(self, name: str, may_expose: bool = False) -> dict[str, Any]:
        """Settings, or the page that opens a folder, may be all that keeps other files secret."""
        with disk.explaining(f"{name} was not deleted"):
            path = self._movable_path(name)
            guarded = [] if may_expose else self._guarded()
            bin_id = self._trash.put(composed(name), path)
            exposed = self._undone_if_exposing(guarded, lambda: self._trash.take_out(bin_id, path))
        return {"id": bin_id, "exposed": exposed}

    def deleted(self) -> dict[str, Any]:
        with disk.explaining("The deleted files cannot be listed"):
            return {"files": [] if self._folder.only else self._trash.listed(), "days": DAYS_KEPT}

    def restore(self, id: str) -> dict[str, str]:
        """Only under its own name, since under another it might no longer be secret."""
        with disk.explaining("It was not brought back"):
            name = self._trash.name_of(id)
            with disk.with_folders_for(path := self._free_path(name, was_there=True)):
                self._trash.take_out(id, path)
        return {"name": name}

    def _guarded(self) -> list[str]:
        return [name for name, is_held in held_back(self._folder).items() if is_held]

    def _undone_if_exposing(self, guarded: list[str], undo: Callable[[], object]) -> list[str]:
        is_safe = False
        try:
            is_held = held_back(self._folder) if guarded else {}
            exposed = [name for name in guarded if not is_held.get(name, True)]
            is_safe = not exposed
            return exposed
        finally:
            if not is_safe:
                undo()

    def _ends_of_move(self, old: str, new: str) -> tuple[Path, Path]:
        source = self._movable_path(old)
        old_name, new_name = PurePosixPath(composed(old)), PurePosixPath(composed(new))
        if str(old_name) == SETTINGS:
            raise Refusal(f"{SETTINGS} holds the book's settings, and is found only by this name and place.")
        if is_within(str(new_name.parent), str(old_name)):
            raise Refusal(f"{old} cannot be moved into itself.")
        if new_name.parent == old_name.parent and new_name.name.lower() == old_name.name.lower():
            # Only its capitals change, so it is no rival of its own.
            check_new_name(new_name.name)
            if new_name.name in map(composed, os.listdir(source.parent)):  # noqa: PTH208
                raise _taken(new)
            return source, source.with_name(new_name.name)
        target = self._free_path(new)
        disk.check_writable(target)
        return source, target

    def _movable_path(self, name: str) -> Path:
        if self._folder.only:
            raise Refusal("To move or delete files, open the whole folder.")
        path = path_to(self._folder, name)
        if not path.exists():
            raise Refusal(f"There is nothing called {name}. It may have been moved or deleted.")
        disk.check_writable(path.parent)
        return path

    def _free_path(self, name: str, *, was_there: bool = False) -> Path:
        path = path_to(self._folder, name, was_there=was_there)
        if path.exists():
            raise _taken(name)
        return path


def _taken(name: str) -> Refusal:
    return Refusal(f"There is already something called {name}. One of the two needs another name.")
