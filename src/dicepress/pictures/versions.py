"""Remembers what was read from a file, until the file changes."""

from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def once_per_version(read: Callable[[Path], T]) -> Callable[[Path], T]:
    remembered = lru_cache(maxsize=4096)(lambda path, _modified, _size: read(path))

    @wraps(read)
    def current(path: Path) -> T:
        status = path.stat()
        return remembered(path, status.st_mtime_ns, status.st_size)

    return current
