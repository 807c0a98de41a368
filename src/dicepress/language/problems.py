"""Tells the editor of each file's diagnostics, and of when they have gone."""

import threading
from collections import defaultdict

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from dicepress.diagnostics import Diagnostic
from dicepress.language.snapshot import Snapshot
from dicepress.source.files import Folder

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_ByUri = dict[str, types.PublishDiagnosticsParams]


def as_told(found: Diagnostic, snapshot: Snapshot) -> types.Diagnostic:
    message = f"{found.message}\n{found.hint}" if found.hint else found.message
    severity = _SEVERITIES[found.severity]
    return types.Diagnostic(snapshot.range(found.span), message, severity, found.code, source="dicepress")


class Problems:
    """An open file is told of each of its versions, so that the editor knows that it was checked."""

    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._by_project: dict[Folder, _ByUri] = {}
        self._told: _ByUri = {}
        self._telling = threading.Lock()

    def publish(self, snapshot: Snapshot, found: list[Diagnostic]) -> None:
        versions = {document.uri: document.version for document in snapshot.documents.values()}
        by_name = defaultdict(list)
        for one in found:
            by_name[one.span.file.name].append(as_told(one, snapshot))
        by_uri: dict[str, list[types.Diagnostic]] = {uri: [] for uri in versions}
        for name, told in by_name.items():
            by_uri.setdefault(snapshot.uri(name), []).extend(told)
        with self._telling:
            self._by_project[snapshot.folder] = {
                uri: types.PublishDiagnosticsParams(uri, told, versions.get(uri))
                for uri, told in by_uri.items()
            }
            self._tell()

    def clear(self, project: Folder) -> None:
        with self._telling:
            self._by_project.pop(project, None)
            self._tell()

    def complain(self, error: Exception) -> None:
        message = f"dicepress could not check this project: {type(error).__name__}: {error}"
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))

    def _tell(self) -> None:
        now: _ByUri = {}
        # Where one project lies within another, the inner has the last word on its own files.
        for project in sorted(self._by_project, key=lambda folder: len(folder.root.parts)):
            now |= self._by_project[project]
        # Clearing comes first, since a file that has just been opened may have had another spelling.
        cleared = [types.PublishDiagnosticsParams(uri, []) for uri in self._told.keys() - now.keys()]
        for params in [*cleared, *(params for uri, params in now.items() if params != self._told.get(uri))]:
            self._server.text_document_publish_diagnostics(params)
        self._told = now
