"""Editions that the author marked in the editor. They hold secrets, so they lie outside the project."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from dicepress.diagnostics import UsageError
from dicepress.editions.older.files import NEVER_ENTERED, Shelf, check_count, edition_files
from dicepress.source.files import SETTINGS, Folder, is_file
from dicepress.source.user_data import data_folder, user_data

LONGEST_NAME = 100
_DATABASE = "editions.db"
_TABLES = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA foreign_keys = ON;
    CREATE TABLE IF NOT EXISTS marks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, time REAL, root TEXT, lone_file TEXT
    );
    CREATE TABLE IF NOT EXISTS files (mark INTEGER REFERENCES marks ON DELETE CASCADE, name BLOB, digest TEXT);
    CREATE TABLE IF NOT EXISTS contents (digest TEXT PRIMARY KEY, data BLOB);
"""


class Mark(NamedTuple):
    id: int
    name: str
    time: float


class MarkedEditions:
    def __init__(self, project: Folder) -> None:
        self._project = project
        self._lone_file = project.name_of(project.only) if project.only else ""
        self._database = data_folder(project.root, make=False) / _DATABASE

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(data_folder(self._project.root) / _DATABASE)) as database, database:
                database.executescript(_TABLES)
                yield database
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            hint = f"see that there is room in {user_data()}, and that it can be written to"
            raise UsageError(f"marked editions cannot be kept or read ({cause}); {hint}") from None

    def listed(self) -> list[Mark]:
        """The newest comes first."""
        if not self._database.exists():
            return []
        with self._opened() as database:
            query = "SELECT id, name, time FROM marks WHERE lone_file = ? ORDER BY id DESC"
            return [Mark(*row) for row in database.execute(query, (self._lone_file,))]

    def named(self, name: str) -> Mark | None:
        return next((one for one in self.listed() if one.name.casefold() == _tidy(name).casefold()), None)

    def mark(self, name: str) -> None:
        """Keep the project as it stands. A file that an earlier edition has already is not kept twice."""
        if not 0 < len(name := _tidy(name)) <= LONGEST_NAME:
            raise UsageError(
                f"give the edition a name of up to {LONGEST_NAME} letters, such as 'First printing'"
            )
        if taken := self.named(name):
            raise UsageError(
                f"an edition is already called '{taken.name}'; choose another name, or delete that one"
            )
        with self._opened() as database:
            row = (name, time.time(), str(self._project.root), self._lone_file)
            mark = database.execute("INSERT INTO marks VALUES (NULL, ?, ?, ?, ?)", row).lastrowid
            for file, data in edition_files(_shelf(self._project), self._project):
                digest = sha256(data).hexdigest()
                database.execute("INSERT INTO files VALUES (?, ?, ?)", (mark, os.fsencode(file), digest))
                database.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, data))

    def delete(self, mark: Mark) -> None:
        with self._opened() as database:
            database.execute("DELETE FROM marks WHERE id = ?", (mark.id,))
            database.execute("DELETE FROM contents WHERE digest NOT IN (SELECT digest FROM files)")

    def files(self, mark: Mark) -> Iterator[tuple[str, bytes]]:
        with self._opened() as database:
            query = "SELECT name, data FROM files JOIN contents USING (digest) WHERE mark = ?"
            for name, data in database.execute(query, (mark.id,)):
                yield os.fsdecode(name), data

    def left_behind(self) -> list[str]:
        """The folders, now gone, in which a project much like this one had marks. It may have been moved from one."""
        if self._database.exists() and self._has_any():
            return []
        homes = (self._lost_home(path) for path in self._database.parent.parent.glob(f"*/{_DATABASE}"))
        return sorted(home for home in homes if home)

    def take_over(self, home: str) -> None:
        if home not in self.left_behind():
            raise UsageError(f"no editions are left behind in {home}; open the list again")
        (data_folder(Path(home)) / _DATABASE).replace(data_folder(self._project.root) / _DATABASE)
        with self._opened() as database:
            database.execute("UPDATE marks SET root = ?", (str(self._project.root),))

    def _has_any(self) -> bool:
        with self._opened() as database:
            return bool(database.execute("SELECT 1 FROM marks").fetchone())

    def _lost_home(self, path: Path) -> str:
        query = "SELECT root, files.name FROM marks JOIN files ON mark = id WHERE lone_file = ?"
        try:
            with closing(sqlite3.connect(path)) as database:
                rows = database.execute(query, (self._lone_file,)).fetchall()
        except sqlite3.Error:
            # Another project's damaged marks are reported when that one is opened.
            return ""
        if not rows or os.path.exists(home := str(rows[0][0])):  # noqa: PTH110
            return ""
        names = {os.fsdecode(name) for _, name in rows} - {SETTINGS}
        return home if any(is_file(self._project.path_of(name)) for name in names) else ""


def _tidy(name: str) -> str:
    return " ".join(name.split())


def _shelf(project: Folder) -> Shelf:
    names: list[str] = []
    for here, folders, files in os.walk(project.root):
        folders[:] = [name for name in folders if name not in NEVER_ENTERED]
        paths = (Path(here, name) for name in files)
        names += [project.name_of(path) for path in paths if project.holds(path) and path.is_file()]
        check_count(len(names))
    return {name: partial(_read, project, name) for name in names}


def _read(project: Folder, name: str) -> bytes:
    try:
        return project.path_of(name).read_bytes()
    except OSError as error:
        raise UsageError(f"{name} cannot be read ({error.strerror}); check its permissions") from None
