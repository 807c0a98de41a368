"""Which project each open file belongs to, and an analyst for each of those."""

import threading
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from dicepress.diagnostics import Report
from dicepress.language.analyst import Analyst
from dicepress.language.problems import Problems
from dicepress.language.snapshot import Document, Snapshot
from dicepress.publication.settings import INCLUDE
from dicepress.source.cache import Cache
from dicepress.source.files import SETTINGS, SOURCES, Folder, is_file
from dicepress.source.nodes import Mapping
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml


def _spelt_path(uri: str) -> Path | None:
    # Not every editor escapes a semicolon, which would otherwise end the path.
    path = to_fs_path(uri.replace(";", quote(";")))
    return Path(path) if path and "\0" not in path else None


def path_at(uri: str) -> Path | None:
    """Links to folders are followed, as in a project's root; a link to a file goes by its own name."""
    path = _spelt_path(uri)
    return path and path.parent.resolve() / path.name


def project_of(path: Path, workspaces: list[Path]) -> Folder | None:
    """The nearest folder with settings, or one that includes that; else the editor's folder; else the lone file."""
    if homes := [folder for folder in path.parents if is_file(folder / SETTINGS)]:
        root = homes[0]
        for outer in homes[1:]:
            root = outer if root in _included_by(outer) else root
        return Folder(root)
    if workspace := next((folder for folder in path.parents if folder in workspaces), None):
        return Folder(workspace)
    if not path.parent.is_dir():
        return None
    return Folder(path.parent, None if path.name == SETTINGS else path)


def _included_by(root: Path) -> list[Path]:
    file = Folder(root).read(root / SETTINGS, Report())
    match file and read_yaml(file.whole, Report()):
        case [Mapping() as settings, *_]:
            return [root / name.strip("/") for name in Reader(Report()).texts(settings.get(INCLUDE.name))]
    return []


class Projects:
    """With a `given` project there is no other, and it is checked even while no file is open."""

    def __init__(self, server: LanguageServer, given: Folder | None) -> None:
        self._server, self._given = server, given
        self._problems = Problems(server)
        self._documents: dict[Path, Document] = {}
        self._analysts: dict[Folder, Analyst] = {}
        self._sorting = threading.RLock()

    def close(self) -> None:
        with self._sorting:
            self._given, self._documents = None, {}
            self.sort()

    def change(self, uri: str, document: Document | None) -> None:
        """A document that has been closed is None."""
        if path := path_at(uri):
            with self._sorting:
                self._documents.pop(path, None)
                self._documents |= {path: document} if document else {}
                self.sort()

    def sort(self) -> None:
        """Give each open file to its project, which changes if a settings file comes or goes."""
        with self._sorting:
            sources = (path for path in self._documents if path.suffix.lower() in SOURCES)
            wanted = {folder for folder in (self._given, *map(self._project_of, sources)) if folder}
            for folder in self._analysts.keys() - wanted:
                self._analysts.pop(folder).close()
            for folder in wanted:
                documents = {
                    folder.name_of(path): document
                    for path, document in self._documents.items()
                    if folder.covers(path)
                }
                if folder not in self._analysts:
                    self._analysts[folder] = self._started(folder)
                elif documents == self._analysts[folder].snapshot.documents:
                    continue
                self._analysts[folder].change(documents)

    def analyst_of(self, uri: str) -> tuple[Analyst, str] | None:
        """With the name that the file or folder has in that project."""
        with self._sorting:
            path = path_at(uri)
            folder = path and self._project_of(path)
            if path and folder in self._analysts and folder and folder.covers(path):
                return self._analysts[folder], folder.name_of(path)
        return None

    def _project_of(self, path: Path) -> Folder | None:
        return self._given or project_of(path, [folder.resolve() for folder in self._workspaces])

    @property
    def _workspaces(self) -> list[Path]:
        workspace = self._server.workspace
        return [
            path for uri in (*workspace.folders, workspace.root_uri) if uri and (path := _spelt_path(uri))
        ]

    def _started(self, folder: Folder) -> Analyst:
        opened = [path for one in self._documents.values() if (path := _spelt_path(one.uri))]
        spellings = (home for path in (*opened, *self._workspaces) for home in (path, *path.parents))
        home = next((home for home in spellings if home.resolve() == folder.root), folder.root)
        width = self._server.workspace.position_codec.client_num_units
        analyst = Analyst(Snapshot(replace(folder, cache=Cache.of_user()), {}, home, width), self._problems)
        analyst.start(self.sort)
        return analyst
