"""Which of a folder's files make up an edition, wherever they are kept."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from dicepress.diagnostics import UsageError
from dicepress.source.files import IMAGE_SUFFIXES, MANIFEST, SOURCES, VAULT_FILES, WORKBOOKS, Folder

Shelf = Mapping[str, Callable[[], bytes]]
"""Each file's name in the project, and how to read it."""

MOST_FILES, MOST_BYTES = 100_000, 1_000_000_000
NEVER_ENTERED = (".git", "node_modules")
_NAMING_OTHERS = (*(suffix for suffix in SOURCES if suffix not in WORKBOOKS), ".css", ".html")
_USED = (*SOURCES, *IMAGE_SUFFIXES, ".css", ".html", ".ttf", ".otf", ".ttc", ".woff", ".woff2")


def edition_files(shelf: Shelf, project: Folder) -> Iterator[tuple[str, bytes]]:
    """What a build looks for, and then any other file that this names. So a painter's working files stay behind."""
    wanted = dict.fromkeys(name for name in shelf if _is_looked_for(name, project))
    texts, size = [], 0

    def read(name: str) -> bytes:
        nonlocal size
        data = shelf[name]()
        if (size := size + len(data)) > MOST_BYTES:
            raise UsageError(f"the edition is over {MOST_BYTES // 10**9} GB; move unused pictures out of it")
        return data

    for name in wanted:
        yield name, (data := read(name))
        if name.lower().endswith(_NAMING_OTHERS):
            texts.append(unquote(data.decode(errors="replace")))
    named = unicodedata.normalize("NFC", "\n".join(texts)).casefold()
    for name in shelf:
        path = PurePosixPath(name.casefold())
        if name not in wanted and path.suffix and path.parts[0] != "output" and path.name in named:
            yield name, read(name)


def check_count(files: int) -> None:
    if files > MOST_FILES:
        raise UsageError(f"the folder holds over {MOST_FILES:,} files; give the game a folder of its own")


def _is_looked_for(name: str, project: Folder) -> bool:
    path = project.root / name
    if name in VAULT_FILES:
        return True
    if project.only:
        return project.covers(path)
    return path.name == MANIFEST or (path.suffix.lower() in _USED and not project.leaves_out(path, ()))
