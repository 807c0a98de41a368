"""Answers an editor's requests, on standard input and output."""

from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from dicepress.language.analyst import Analyst, Watch
from dicepress.language.problems import Problems
from dicepress.language.snapshot import Document


def serve(path: Path | None, watch: Watch) -> None:
    # pygls splits lines at more characters than an editor does, so it could misplace a partial change.
    server = LanguageServer("dicepress", version("dicepress"), types.TextDocumentSyncKind.Full)
    analysts: list[Analyst] = []

    @server.feature(types.INITIALIZED)
    def start(_: types.InitializedParams) -> None:
        problems = Problems(server.text_document_publish_diagnostics)
        width = server.workspace.position_codec.client_num_units
        analysts.append(Analyst(path or Path(), width, watch, problems.publish))

    def change(uri: str, document: Document | None) -> None:
        file, folder = Path(to_fs_path(uri) or "/"), analysts[0].workspace.folder
        if (file := file.parent.resolve() / file.name).is_relative_to(folder.root):
            analysts[0].change({folder.name_of(file): document})

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        change(item.uri, Document(item.uri, item.version, item.text))

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        item = params.text_document
        change(item.uri, Document(item.uri, item.version, params.content_changes[-1].text))

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        change(params.text_document.uri, None)

    try:
        server.start_io()
    finally:
        for analyst in analysts:
            analyst.close()
