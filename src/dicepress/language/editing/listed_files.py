"""Keeps right the files and folders that dicepress.yaml names, when they move."""

import posixpath
from collections.abc import Iterator

from dicepress.diagnostics import Refusal, Report, SourceFile
from dicepress.language.editing.edits import Edit, settings_in, with_items, with_value
from dicepress.language.editing.moves import Moves, joined
from dicepress.publication.settings import EXCLUDE, PUBLIC, SECRET
from dicepress.source.files import SOURCES
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.patterns import FilePattern
from dicepress.source.reader import Reader

_PATTERNS = (SECRET.name, PUBLIC.name, EXCLUDE.name)
_NAMING_PATHS = ("include", "contents", "panels", "spot_art", "icc")


def edits_to_settings(file: SourceFile, moves: Moves, files: list[str]) -> Iterator[Edit]:
    """`files` are the names of all the project's, before the move. Pictures and entries are left to others."""
    if not (settings := settings_in(file)):
        if "secret" in file.text:
            raise Refusal(f"{file.name} cannot be read, so its secrets could not follow. Mend it first.")
        return
    for key in _PATTERNS:
        if listed := settings.get(key):
            for item in Reader(Report()).scalars(listed):
                if (texts := _patterns_after(item, key == SECRET.name, moves, files)) != [item.text]:
                    yield with_items(item, listed, texts)
    for value in _paths_in(settings.without(_PATTERNS), False):
        name = joined(value.text, file)
        is_folder = any(other.startswith(f"{name}/") for other in files)
        is_source = any(
            name + suffix in files for suffix in ("", *SOURCES) if (name + suffix).endswith(SOURCES)
        )
        if (is_folder and (value.text.endswith("/") or not is_source)) or (name in files and not is_source):
            path = moves.path(value.text, file, name)
            if joined(path, SourceFile(moves(file.name))) != joined(value.text, SourceFile(moves(file.name))):
                yield with_value(value, path)


def _paths_in(node: Node, is_path: bool) -> Iterator[Scalar]:
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            yield from _paths_in(value, key.text in _NAMING_PATHS)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _paths_in(item, is_path)
    elif is_path:
        yield node


def _patterns_after(item: Scalar, is_secret: bool, moves: Moves, files: list[str]) -> list[str]:
    """A pattern follows what it names. What leaves a folder that it names stays listed only if it is secret."""
    file, text = item.span.file, item.text
    home = SourceFile(moves(file.name))

    def from_home(name: str) -> str:
        return posixpath.relpath(f"/{name}", f"/{home.folder}")

    named = joined(text.lstrip("/"), file)
    if (path := from_home(moves(named))) != posixpath.normpath(text.lstrip("/")) and not path.startswith(
        ".."
    ):
        text = path + "/" * text.endswith("/")
    before, after = FilePattern(item.text, item.span), FilePattern(text, home.whole)
    lost = [name for name in files if before.matches(name) and not after.matches(moves(name))]
    added = []
    for name in lost:
        old = next(
            (old for old in moves.names if f"{name}/".startswith(f"{old}/") and before.matches(old)), name
        )
        if is_secret or posixpath.basename(old).casefold() == posixpath.basename(named).casefold():
            added.append(from_home(moves(old)))
    if is_secret and any(path.startswith("..") for path in added):
        raise Refusal(
            f"{lost[0]} is secret by {item.span.place}, which cannot name it there. Mark it in the file first."
        )
    added = [path for path in dict.fromkeys(added) if not path.startswith("..")]
    return [text, *added] if not added or any(after.matches(moves(name)) for name in files) else added
