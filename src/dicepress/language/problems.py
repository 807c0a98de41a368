"""Tells the editor of each file's diagnostics, and of when they have gone."""

from collections import defaultdict
from collections.abc import Callable

from lsprotocol import types

from dicepress.diagnostics import Diagnostic
from dicepress.language.snapshot import Snapshot

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def as_told(found: Diagnostic, snapshot: Snapshot) -> types.Diagnostic:
    message = f"{found.message}\n{found.hint}" if found.hint else found.message
    severity = _SEVERITIES[found.severity]
    return types.Diagnostic(snapshot.range(found.span), message, severity, found.code, source="dicepress")


class Problems:
    """Those of one project. An open file is told of each of its versions, so that the editor knows it was checked."""

    def __init__(self, send: Callable[[types.PublishDiagnosticsParams], None]) -> None:
        self._send = send
        self._told: dict[str, types.PublishDiagnosticsParams] = {}

    def publish(self, snapshot: Snapshot, found: list[Diagnostic]) -> None:
        versions = {document.uri: document.version for document in snapshot.documents.values()}
        by_uri = defaultdict(list)
        for one in found:
            by_uri[snapshot.uri(one.span.file.name)].append(as_told(one, snapshot))
        now = {
            uri: types.PublishDiagnosticsParams(uri, by_uri[uri], versions.get(uri))
            for uri in {*versions, *by_uri}
        }
        # Clearing comes first, since a file that has just been opened may have had another spelling.
        for uri in self._told.keys() - now.keys():
            self._send(types.PublishDiagnosticsParams(uri, []))
        for uri, params in now.items():
            if params != self._told.get(uri):
                self._send(params)
        self._told = now
