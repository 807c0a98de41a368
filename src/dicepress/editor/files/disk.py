"""Writes a file whole or not at all, and puts the system's errors in a writer's words."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dicepress.diagnostics import Refusal

_FULL = "the disk is full. Make some room on it"
_DENIED = "it is read-only, or another program is using it. Allow changes to it, or close that program"
_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
    errno.EROFS: "the disk is read-only. Copy the project to another",
}


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """`failure` starts the sentence, as in "rules.md was not saved"."""
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or f"the system says “{error.strerror or error}”"
        raise Refusal(f"{failure}: {cause}.") from None


def check_writable(path: Path) -> None:
    """The mode is looked at too, since neither a rename nor an administrator is stopped by it."""
    if not path.exists():
        check_writable(path.parent)
    # On Windows, a folder's read-only mark only means that it has an icon of its own.
    elif not (sys.platform == "win32" and path.is_dir()) and not (
        path.stat().st_mode & 0o222 and os.access(path, os.W_OK)
    ):
        what = f"the folder {path.name}" if path.is_dir() else path.name
        raise Refusal(
            f"Nothing was written, because {what} is read-only. Allow changes to it in its properties."
        )


@contextmanager
def with_folders_for(path: Path) -> Iterator[None]:
    """Makes the folders that are missing, and takes them away again if nothing came of it."""
    check_writable(path.parent)
    missing = [folder for folder in path.parents if not folder.exists()]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        with suppress(OSError):
            for folder in missing:
                folder.rmdir()


def write(path: Path, data: bytes, is_still_wanted: Callable[[], bool]) -> bool:
    """Flushing takes a while, in which another program may write there, so the question comes last."""
    check_writable(path)
    unfinished = path.with_name(f".dicepress-{secrets.token_hex(6)}")
    with with_folders_for(path):
        try:
            with unfinished.open("xb") as file:
                if path.exists():
                    _copy_rights(path, unfinished)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if not is_still_wanted():
                return False
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    _flush_folder(path.parent)
    return True


def create(path: Path, data: bytes) -> bool:
    """False if something is there."""
    return not path.exists() and write(path, data, lambda: not path.exists())


def _copy_rights(old: Path, new: Path) -> None:
    # A memory stick has no rights to copy, and only an administrator can give a file away.
    with suppress(OSError):
        shutil.copystat(old, new)
        os.utime(new)
        if sys.platform != "win32":
            os.chown(new, old.stat().st_uid, old.stat().st_gid)


def _flush_folder(folder: Path) -> None:
    # Windows, and some network disks, cannot do this.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
