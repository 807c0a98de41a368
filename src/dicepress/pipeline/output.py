"""Puts finished files in the output folder: all of them or none, and never over a file that is not ours.

A manifest records what each publication wrote. Only a file listed there is ever replaced, and only one that
is also unchanged is ever removed.
"""

import contextlib
import errno
import hashlib
import json
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from dicepress.diagnostics import Report, SourceFile, UsageError
from dicepress.press.product import Product
from dicepress.source.files import MANIFEST

STAGE = ".dicepress-"
"""Starts the name of the folder in which files wait until all are whole."""
Files = dict[str, bytes]
_Manifest = dict[str, dict[str, str]]


def write_output(folder: Path, made: dict[str, Files], report: Report) -> bool:
    """`made` holds each publication's files. False if a file that is not ours is in the way."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder):
            return _write(folder, made, report)
    except OSError as error:
        hint = "the disk is full" if error.errno == errno.ENOSPC else "choose another folder with -o"
        raise UsageError(f"cannot write to {folder}: {error.strerror}; {hint}") from None


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Only the holder writes there, so any stage that it finds is what a killed build has left."""
    from filelock import FileLock  # Slow to load, and `check` has no use for it.

    # The lock is kept elsewhere, since a stranger's output folder could hold a link by its name.
    with FileLock(Path(tempfile.gettempdir(), f"dicepress-{_digest(bytes(folder.resolve()))[:16]}.lock")):
        for stage in _stages_in(folder):
            shutil.rmtree(stage, ignore_errors=True)
        yield


def clear_leftovers(folder: Path) -> None:
    if _stages_in(folder):
        with contextlib.suppress(OSError), locked(folder):
            pass


def new_stage(folder: Path) -> Path:
    """Not `mkdtemp`: on Windows only the owner can read its folder, and files keep that when they are moved out."""
    stage = folder / f"{STAGE}{secrets.token_hex(4)}"
    stage.mkdir()
    return stage


def _stages_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob(f"{STAGE}????????") if path.is_dir()]


@contextlib.contextmanager
def _naming_if_locked(target: Path) -> Iterator[None]:
    """Windows lets no program replace or remove a file that a viewer holds open."""
    try:
        yield
    except PermissionError as error:
        hint = "if it is open in another program, close it and build again"
        raise UsageError(f"cannot replace {target}: {error.strerror}; {hint}") from None


def files_of(made: dict[str, list[Product]]) -> dict[str, Files]:
    return {name: {product.path: product.content for product in products} for name, products in made.items()}


def report_conflicts(folder: Path, made: dict[str, Files], report: Report) -> bool:
    """Whether a file that is not ours is in the way."""
    ours = {path for files in _read_manifest(folder).values() for path in files}
    blocked = [
        path
        for files in made.values()
        for path, content in files.items()
        if _is_blocked(folder, path, path in ours) and not _holds(folder, path, content)
    ]
    for path in blocked:
        message = f"the build would overwrite {folder / path}, which dicepress did not write"
        hint = "move that file away, or choose another folder with -o"
        report.add("output-conflict", SourceFile(path).whole, message, hint)
    return bool(blocked)


def _write(folder: Path, made: dict[str, Files], report: Report) -> bool:
    if report_conflicts(folder, made, report):
        return False
    old = _read_manifest(folder)
    new = {path: content for files in made.values() for path, content in files.items()}
    changed = {path: content for path, content in new.items() if not _holds(folder, path, content)}
    listed = {
        name: {path: _digest(content) for path, content in files.items()} for name, files in made.items()
    }
    stale = {path: digest for name in made for path, digest in old.get(name, {}).items() if path not in new}
    # The manifest goes first, so that a file written just before a power cut is still known to be ours.
    interim = {name: old.get(name, {}) | listed.get(name, {}) for name in old | listed}
    _swap_in(folder, {MANIFEST: _dump(interim), **changed})
    _remove(folder, stale)
    _swap_in(folder, {MANIFEST: _dump(old | listed)})
    return True


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _dump(manifest: _Manifest) -> bytes:
    return json.dumps(manifest, indent=1, sort_keys=True).encode()


def _read_manifest(folder: Path) -> _Manifest:
    try:
        return {name: dict(files) for name, files in json.loads((folder / MANIFEST).read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _is_inside(folder: Path, path: str) -> bool:
    return (folder / path).parent.resolve().is_relative_to(folder.resolve())


def _holds(folder: Path, path: str, content: bytes) -> bool:
    """Whether the file is already as it should be. It is then left alone, so it may stay open in a viewer."""
    target = folder / path
    with contextlib.suppress(OSError):
        is_alike = _is_inside(folder, path) and target.is_file() and target.stat().st_size == len(content)
        return is_alike and target.read_bytes() == content
    return False


def _is_blocked(folder: Path, path: str, is_ours: bool) -> bool:
    target = folder / path
    if not _is_inside(folder, path) or target.is_dir():
        return True
    return os.path.lexists(target) and not is_ours


def _swap_in(folder: Path, files: Files) -> None:
    """Write everything aside first; if a rename then fails or is interrupted, put the old files back."""
    stage = new_stage(folder)
    moved: list[tuple[Path, Path]] = []
    try:
        for number, (path, content) in enumerate(files.items()):
            (stage / f"new{number}").write_bytes(content)
            if (folder / path).is_file():
                with _naming_if_locked(folder / path):
                    shutil.copy2(folder / path, stage / f"old{number}")
        for number, path in enumerate(files):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            moved.append((folder / path, stage / f"old{number}"))
            with _naming_if_locked(folder / path):
                (stage / f"new{number}").replace(folder / path)
    except BaseException:
        for target, backup in moved:
            with contextlib.suppress(OSError):
                if backup.exists():
                    backup.replace(target)
                else:
                    target.unlink()
        raise
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _remove(folder: Path, stale: dict[str, str]) -> None:
    for path, digest in stale.items():
        target = folder / path
        if _is_inside(folder, path) and target.is_file() and _digest(target.read_bytes()) == digest:
            with _naming_if_locked(target):
                target.unlink()
