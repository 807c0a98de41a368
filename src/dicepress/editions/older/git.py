"""A project's files at a git revision. It reads the repository's objects, and runs no program, hook or filter."""

import posixpath
import re
import stat
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from pathlib import Path

from dulwich.errors import ChecksumMismatch, FileFormatException, NotGitRepository, NotTreeError
from dulwich.lfs import LFSPointer, LFSStore
from dulwich.objects import S_ISGITLINK, Commit, ObjectID, Tree
from dulwich.objectspec import AmbiguousShortId, parse_commit, parse_object
from dulwich.repo import Repo, UnsupportedExtension, UnsupportedVersion

from dicepress.diagnostics import UsageError, did_you_mean, listing
from dicepress.editions.older.files import NEVER_ENTERED, Shelf, check_count, edition_files
from dicepress.source.files import SOURCES, Folder, is_file

_UNREADABLE = (
    *(OSError, KeyError, ValueError, AssertionError, zlib.error),
    *(ChecksumMismatch, FileFormatException, UnsupportedExtension, UnsupportedVersion),
)
_LONGEST_LFS_POINTER = 1024


def files_at(revision: str, project: Folder, marked: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """`marked` are the other names that the author may have meant."""
    try:
        with ExitStack() as opened:
            repo = opened.enter_context(Repo.discover(project.root))
            tree = _project_tree(repo, _commit(repo, revision, marked), project.root)
            shelf = _Reader(project, revision, opened).shelf(repo, tree) if tree else {}
            if not any(
                name.lower().endswith(SOURCES) and project.covers(project.root / name) for name in shelf
            ):
                place = (project.only or project.root).relative_to(Path(repo.path)).as_posix()
                hint = (
                    "choose a later revision; if it has moved since, check that one out and give its folder"
                )
                raise UsageError(f"git has no project in '{place}' at '{revision}'; {hint}")
            yield from edition_files(shelf, project)
    except NotGitRepository:
        hint = (
            _suggestion(revision, marked) or "give the older edition's folder, or mark editions in the editor"
        )
        message = f"'{revision}' is no folder or marked edition, and the project is not in a git repository"
        raise UsageError(f"{message}; {hint}") from None
    except _UNREADABLE as error:
        hint = f"if it is damaged or a partial clone, check '{revision}' out elsewhere and give that folder"
        cause = (
            "a part of it is missing" if isinstance(error, KeyError) else str(error) or type(error).__name__
        )
        raise UsageError(f"the git repository cannot be read ({cause}); {hint}") from None


def _commit(repo: Repo, revision: str, marked: Sequence[str]) -> Commit:
    # dulwich reads neither a short hash before a step, nor a ^ before a ~.
    base, *steps = re.split(r"(?=[~^])", revision)
    try:
        commit = parse_commit(repo, base)
        for step in steps:
            commit = parse_commit(repo, parse_object(repo, commit.id + step.encode()).id)
        return commit
    except AmbiguousShortId:
        raise UsageError(f"several commits begin with '{revision}'; give more of the hash") from None
    except (KeyError, ValueError, AssertionError, NotTreeError):
        refs = [name for kind in (b"refs/tags", b"refs/heads") for name in sorted(repo.refs.keys(kind))]  # type: ignore[arg-type]
        names = [*marked, *(name.decode(errors="replace") for name in refs)]
        if repo.get_shallow():
            hint = "this clone has only the latest history, so run `git fetch --unshallow --tags`"
        elif steps and base in ("HEAD", *names):
            hint = f"the history of {base} does not go back so far"
        else:
            hint = (
                _suggestion(revision, names) or "commit the project first, or mark an edition in the editor"
            )
        raise UsageError(f"'{revision}' is no folder, marked edition or git revision; {hint}") from None


def _suggestion(name: str, names: Sequence[str]) -> str:
    some = listing(f"'{one}'" for one in names[:8]) if names else ""
    return did_you_mean(name, names) or (some and f"the editions include {some}")


def _project_tree(repo: Repo, commit: Commit, root: Path) -> ObjectID | None:
    found: ObjectID = commit.tree
    for part in root.relative_to(Path(repo.path)).parts:
        folders = {name: sha for name, mode, sha in _entries(repo, found) if stat.S_ISDIR(mode)}
        if not (inner := folders.get(unicodedata.normalize("NFC", part))):
            return None
        found = inner
    return found


def _entries(repo: Repo, tree_id: ObjectID) -> Iterator[tuple[str, int, ObjectID]]:
    tree = repo[tree_id]
    assert isinstance(tree, Tree)
    for name, mode, sha in tree.items():
        yield unicodedata.normalize("NFC", name.decode(errors="replace")), mode, sha


class _Reader:
    def __init__(self, project: Folder, revision: str, opened: ExitStack) -> None:
        self._project, self._revision, self._opened = project, revision, opened

    def shelf(self, repo: Repo, tree: ObjectID) -> Shelf:
        """A link to one of the project's files reads as that file. Any other is left out, as a build leaves it."""
        files, links, seen = {}, {}, 0
        folders = [("", repo, tree)]
        while folders:
            folder, repo, tree = folders.pop()
            for part, mode, sha in _entries(repo, tree):
                check_count(seen := seen + 1)
                name = posixpath.join(folder, part)
                if part in NEVER_ENTERED:
                    continue
                if stat.S_ISDIR(mode):
                    folders.append((name, repo, sha))
                elif S_ISGITLINK(mode):
                    if not self._project.only and not self._project.leaves_out(self._project.root / name, ()):
                        folders.append((name, *self._submodule(name, sha)))
                elif stat.S_ISLNK(mode):
                    target = unicodedata.normalize("NFC", repo[sha].as_raw_string().decode(errors="replace"))
                    links[name] = posixpath.normpath(posixpath.join(folder, target))
                else:
                    files[name] = partial(self._content, repo, name, sha)
        return files | {name: files[target] for name, target in links.items() if target in files}

    def _submodule(self, name: str, commit: ObjectID) -> tuple[Repo, ObjectID]:
        try:
            repo = self._opened.enter_context(Repo(self._project.path_of(name)))
            return repo, parse_commit(repo, commit).tree
        except (NotGitRepository, KeyError):
            hint = (
                "run `git submodule update --init`, or check that revision out elsewhere and give its folder"
            )
            raise UsageError(
                f"the submodule '{name}' is not here as it was at '{self._revision}'; {hint}"
            ) from None

    def _content(self, repo: Repo, name: str, sha: ObjectID) -> bytes:
        data, today = repo[sha].as_raw_string(), self._project.path_of(name)
        if len(data) > _LONGEST_LFS_POINTER or not (pointer := LFSPointer.from_bytes(data)):
            return data
        if not pointer.is_valid_oid():
            return data
        try:
            with LFSStore.from_controldir(repo.commondir()).open_object(pointer.oid) as stored:
                return stored.read()
        except KeyError:
            if is_file(today) and sha256(data := today.read_bytes()).hexdigest() == pointer.oid:
                return data
        hint = f"run `git lfs fetch origin {self._revision}`"
        raise UsageError(f"Git LFS has not downloaded {name} as it was at '{self._revision}'; {hint}")
