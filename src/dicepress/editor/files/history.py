"""Earlier versions of a project's texts. They lie outside it, so that no cut secret is ever shipped with it."""

import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

from dicepress.diagnostics import Refusal
from dicepress.editor.files.stored_text import StoredText
from dicepress.source.cache import digest
from dicepress.source.user_data import data_folder, user_data

Reason = Literal["saved", "found", "replaced", "cut", "converted", "set-aside"]
"""Why a version is kept. All but `saved` are landmarks, which are never thinned."""

MINUTE, HOUR, DAY = 60, 3600, 86400
_SPACING = ((HOUR, MINUTE), (DAY, 10 * MINUTE), (7 * DAY, HOUR), (float("inf"), DAY))
"""Up to each age, the stretch of time from which the last version and the longest are kept."""
MOST_VERSIONS, MOST_BYTES = 200, 25_000_000
"""For each file, of its landmarks; and as much again of its other versions."""
_LARGE_DELETION_LETTERS = 100
_TABLE = """
    CREATE TABLE IF NOT EXISTS versions (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, time REAL, reason TEXT, size INTEGER, digest TEXT,
        codec TEXT, data BLOB
    );
    CREATE INDEX IF NOT EXISTS by_name ON versions (name);
"""


class Version(NamedTuple):
    id: int
    time: float
    reason: Reason
    size: int
    digest: str


def words_missing(old: str, new: str) -> Counter[str]:
    return Counter(old.split()) - Counter(new.split())


def is_large_deletion(old: str, new: str) -> bool:
    """A couple of sentences, or most of a short text."""
    letters = sum(len(word) * count for word, count in words_missing(old, new).items())
    # Typing on at the end of a word makes that word go missing.
    return not new.startswith(old) and letters >= min(_LARGE_DELETION_LETTERS, len(old) / 2)


class History:
    def __init__(self, root: Path) -> None:
        self._root = root

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(data_folder(self._root) / "versions.db")) as database, database:
                database.executescript(_TABLE)
                yield database
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise Refusal(
                f"Earlier versions cannot be kept or read ({cause}). "
                f"See that there is room in {user_data()}, and that it can be written to."
            ) from None

    def keep(self, name: str, stored: StoredText, reason: Reason) -> None:
        with self._opened() as database:
            versions = _versions(database, name)
            if versions and versions[0].digest == digest(stored.data):
                if reason != "saved":
                    database.execute("UPDATE versions SET reason = ? WHERE id = ?", (reason, versions[0].id))
                return
            # The last save before dicepress stopped is all that is left of what was there.
            if versions and versions[0].reason == "saved" and reason == "found":
                database.execute("UPDATE versions SET reason = 'replaced' WHERE id = ?", (versions[0].id,))
            row = (name, time.time(), reason, len(stored.data), digest(stored.data), stored.codec)
            database.execute(
                "INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (*row, stored.data),
            )
            spare = _spare(_versions(database, name))
            database.executemany("DELETE FROM versions WHERE id = ?", [(one.id,) for one in spare])

    def versions(self, name: str) -> list[Version]:
        """The newest comes first."""
        with self._opened() as database:
            return _versions(database, name)

    def stored(self, version_id: int) -> StoredText:
        with self._opened() as database:
            for data, codec in database.execute(
                "SELECT data, codec FROM versions WHERE id = ?", (version_id,)
            ):
                return StoredText(data, codec)
        raise Refusal("That version is no longer kept. Open the list of versions again.")

    def follow(self, old: str, new: str) -> None:
        """After a file or a folder has moved."""
        with self._opened() as database:
            database.execute(
                "UPDATE versions SET name = :new || substr(name, length(:old) + 1) "
                "WHERE instr(name || '/', :old || '/') = 1",
                {"old": old, "new": new},
            )


def _versions(database: sqlite3.Connection, name: str) -> list[Version]:
    query = "SELECT id, time, reason, size, digest FROM versions WHERE name = ? ORDER BY id DESC"
    return [Version(*row) for row in database.execute(query, (name,))]


def _spare(versions: list[Version]) -> set[Version]:
    stretches = defaultdict(list)
    for version in versions:
        if version.reason == "saved":
            spacing = next(spacing for age, spacing in _SPACING if time.time() - version.time < age)
            stretches[spacing, version.time // spacing].append(version)
    # The longest is what a held-down Backspace, too slow to be one large deletion, started from.
    thinned = {
        one for alike in stretches.values() for one in (alike[0], max(alike, key=lambda one: one.size))
    }
    landmarks = [one for one in versions if one.reason != "saved"]
    return set(versions) - _within_limits(sorted(thinned, reverse=True)) - _within_limits(landmarks)


def _within_limits(versions: Sequence[Version]) -> set[Version]:
    totals = accumulate(one.size for one in versions)
    return {one for one, total in zip(versions[:MOST_VERSIONS], totals, strict=False) if total <= MOST_BYTES}
