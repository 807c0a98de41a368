"""Results kept between runs, by the digest of all that they were made from.

It lies in the user's own cache folder, never in a project, because entries are pickles and a project may be
a stranger's.
"""

import contextlib
import hashlib
import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

MAX_BYTES = 500_000_000
ROUNDS_HELD = 12
"""How many rebuilds a value stays in memory without being used."""
WRITTEN_OUT = "dicepress-pasted-"
"""Starts the name of each file that `as_file` makes."""
_UNFINISHED = "unfinished-"
_SECONDS_TO_WRITE = 60
_SECONDS_BETWEEN_PRUNINGS = 60
_DIGEST_BYTES = 32
T = TypeVar("T")


def digest(*parts: object) -> str:
    summed = hashlib.sha256()
    for part in parts:
        text = part if isinstance(part, bytes | str) else repr(part)
        # A file's name need not be valid text.
        data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        summed.update(b"%d:" % len(data) + data)
    return summed.hexdigest()


def file_digest(path: Path) -> str:
    """Changes with the file's content, and with where a link to it leads."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return digest(os.path.realpath(path), hashlib.file_digest(file, "sha256").digest())
    except (OSError, ValueError):
        return ""


@cache
def _program() -> str:
    """Changes with dicepress's own code, and with any package installed beside it."""
    code = sorted(Path(__file__).parent.parent.rglob("*.py"))
    packages = sorted(Path(platformdirs.__file__).parent.parent.glob("*.dist-info"))
    return digest(sys.version, *(path.read_bytes() for path in code), *(path.name for path in packages))


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="dicepress-")


def _write(path: Path, data: bytes) -> Path:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=_UNFINISHED, delete=False) as file:
        file.write(data)
    return Path(file.name).replace(path)


class Cache:
    """With no folder, nothing outlasts the run. A damaged entry is a missing one, and a failed write is no error."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._held: dict[str, tuple[object, int]] = {}
        self._round = 0

    @classmethod
    def of_user(cls) -> "Cache":
        chosen = os.environ.get("DICEPRESS_CACHE")
        return cls((Path(chosen) if chosen else platformdirs.user_cache_path("dicepress")) / "entries")

    @property
    def in_memory(self) -> "Cache":
        """It holds what this one holds, and has no disk."""
        twin = copy(self)
        twin.folder = None
        return twin

    def get(self, key: str) -> Any:
        if self.folder:
            with contextlib.suppress(OSError):
                path = self.folder / digest(_program(), key)
                data = path.read_bytes()
                if data[:_DIGEST_BYTES] == hashlib.sha256(path.name.encode() + data[_DIGEST_BYTES:]).digest():
                    os.utime(path)
                    return pickle.loads(data[_DIGEST_BYTES:])
        return None

    def put(self, key: str, value: object) -> None:
        if self.folder:
            with contextlib.suppress(OSError, RecursionError):
                name, data = digest(_program(), key), pickle.dumps(value)
                _write(self.folder / name, hashlib.sha256(name.encode() + data).digest() + data)

    def as_file(self, data: bytes, suffix: str) -> Path:
        """A file that holds `data`, for what can only be read by its path."""
        name = f"{WRITTEN_OUT}{digest(data)[:16]}{suffix}"
        if self.folder:
            with contextlib.suppress(OSError):
                return _write(self.folder / name, data)
        return _write(Path(_scratch().name, name), data)

    def remembered(self, key: str, make: Callable[[], T]) -> T:
        """From the disk, or else made and written there. Each caller gets a copy."""
        found: T | None = self.get(key)
        if found is None:
            found = make()
            self.put(key, found)
        return found

    def held(self, key: str, make: Callable[[], T]) -> T:
        """From memory, or else made and kept there. Every caller gets the same object, and must not change it."""
        known = self._held.get(key)
        value = cast(T, known[0]) if known else make()
        self._held[key] = (value, self._round)
        return value

    def shared(self, key: str, make: Callable[[], T]) -> T:
        """Both held and remembered."""
        return self.held(key, lambda: self.remembered(key, make))

    def next_round(self) -> None:
        """Start another rebuild, and let go of what the last few have not used."""
        self._round += 1
        for key, (_, last_used) in list(self._held.items()):
            if self._round - last_used > ROUNDS_HELD:
                self._held.pop(key, None)

    def prune_if_due(self) -> None:
        """Pruning looks at every entry, which in a full cache takes longer than a small build."""
        if self.folder:
            stamp = self.folder.with_name("pruned")
            with contextlib.suppress(OSError):
                if not stamp.exists() or abs(time.time() - stamp.stat().st_mtime) > _SECONDS_BETWEEN_PRUNINGS:
                    stamp.touch()
                    self.prune()

    def prune(self) -> None:
        """Drop from the disk what a killed build left, and what has gone longest unused, down to the limit."""
        if not self.folder:
            return
        with contextlib.suppress(OSError):
            entries = [(entry.stat(), entry.path) for entry in os.scandir(self.folder)]
            total = 0
            for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
                total += status.st_size
                is_old = time.time() - status.st_mtime > _SECONDS_TO_WRITE
                if total > MAX_BYTES or (is_old and Path(path).name.startswith(_UNFINISHED)):
                    Path(path).unlink()
