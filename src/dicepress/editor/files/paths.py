"""The one way from a name that the page sent to a path on the disk."""

import os
import re
import unicodedata
from fnmatch import fnmatch
from pathlib import Path

from dicepress.diagnostics import Refusal
from dicepress.source.files import OTHER_TOOLS, Folder
from dicepress.source.names import RESERVED_ON_WINDOWS, slug

_LONGEST_NAME_BYTES = 255
_LONGEST_STEM = 60
_NEVER = re.compile(r"[\\\x00-\x1f\x7f\ud800-\udfff]")
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]')


def is_hidden(name: str) -> bool:
    """Whether this is, or lies in, what belongs to another program or to a build."""
    parts = name.casefold().split("/")
    return parts[0] == "output" or any(
        part.startswith((".", "~$")) or any(fnmatch(part, pattern) for pattern in OTHER_TOOLS)
        for part in parts
    )


def is_link(path: Path) -> bool:
    """Unlike Path.is_symlink, this sees Windows' junctions too."""
    return os.path.islink(path) or Path(os.path.realpath(path)) != path  # noqa: PTH114


def path_to(folder: Folder, name: str, *, was_there: bool = False) -> Path:
    """There need be nothing there yet. What `was_there` may have its name back, even one that Windows forbids."""
    if folder.only and composed(name) != folder.name_of(folder.only):
        raise Refusal(f"Only {folder.only.name} is open. To work on other files, open its whole folder.")
    return path_under(folder.root, name, was_there=was_there)


def path_under(root: Path, name: str, *, was_there: bool = False) -> Path:
    parts = composed(name).split("/")
    if _NEVER.search(name) or {"", ".", ".."}.intersection(parts):
        raise Refusal(f"“{name}” is not the name of a file inside the project. Write it like art/map.png.")
    if is_hidden(name):
        raise Refusal(f"The name “{name}” is kept for builds or for other programs. Choose another.")
    path = root
    for part in parts:
        path = _step(path, part, was_there)
        if is_link(path):
            raise Refusal(f"{path.name} is a link to somewhere else. Put the thing itself in the project.")
    return path


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def portable_stem(words: str, noun: str) -> str:
    """The start of a name that every system allows, for a file that `noun` describes."""
    stem = slug(words)[:_LONGEST_STEM].rstrip("-") or noun
    return f"{stem}-{noun}" if stem in RESERVED_ON_WINDOWS else stem


def _step(parent: Path, part: str, was_there: bool) -> Path:
    """A name that is there already is taken as it is. A new one must work on every system."""
    try:
        there = os.listdir(parent)  # noqa: PTH208
    except FileNotFoundError:
        there = []
    except NotADirectoryError:
        raise Refusal(f"{parent.name} is a file, so nothing can be put in it.") from None
    alike = [part] if part in there else [one for one in there if composed(one).lower() == part.lower()]
    if same := [one for one in alike if composed(one) == part]:
        return parent / same[0]
    if alike:
        raise Refusal(f"There is already “{alike[0]}”, and many computers cannot tell that from “{part}”.")
    if not was_there:
        check_new_name(part)
    # Windows also knows a file by a short name, such as GIT~1 for .git.
    if os.path.lexists(parent / part):
        raise Refusal(f"This computer takes “{part}” for another file's name. Choose another.")
    return parent / part


def check_new_name(part: str) -> None:
    if found := _NOT_ON_WINDOWS.search(part):
        raise Refusal(f"A name cannot have {found[0]} in it, since Windows does not allow that.")
    if part.endswith((" ", ".")):
        raise Refusal("A name cannot end with a dot or a space, since Windows does not allow that.")
    if part.partition(".")[0].strip().lower() in RESERVED_ON_WINDOWS:
        raise Refusal(f"Windows keeps the name “{part}” for itself. Choose another.")
    if len(part.encode()) > _LONGEST_NAME_BYTES:
        raise Refusal("That name is too long. Choose a shorter one.")
