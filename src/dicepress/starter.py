"""Writes a new project: the starter, or a copy of a bundled book."""

import shutil
from pathlib import Path

from dicepress.diagnostics import UsageError, choose_from
from dicepress.source.files import OVERRIDES, bundled


def bundled_books() -> list[str]:
    folders = (path for path in (bundled() / "content").iterdir() if path.is_dir())
    return sorted(path.name for path in folders if path.name not in (*OVERRIDES, "kinds", "output"))


def write_project(folder: Path, book: str | None = None) -> None:
    books = bundled_books()
    if book and book not in books:
        raise UsageError(f"there is no bundled book '{book}'; {choose_from(book, books)}")
    source = bundled() / "content" if book else bundled() / "templates" / "starter"
    left_out = {"output", *books} - {book}
    names = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
    names = [name for name in names if name.parts[0] not in left_out]
    try:
        if taken := [name for name in names if (folder / name).exists()]:
            raise UsageError(
                f"{folder / taken[0]} already exists; nothing was written, so choose a new folder"
            )
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, folder / name)
    except OSError as error:
        raise UsageError(f"cannot write to {folder}: {error.strerror}") from None
