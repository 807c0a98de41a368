"""Answers an editor's requests, on standard input and output. Each is passed to the function that knows."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from dicepress.diagnostics import Refusal, Span
from dicepress.language import navigation
from dicepress.language.advice.completion import TRIGGERS, completions
from dicepress.language.advice.hover import hover
from dicepress.language.analysis import Analysis
from dicepress.language.editing.edits import as_workspace_edit
from dicepress.language.editing.fixes import code_actions
from dicepress.language.editing.moving import edits_for_moves
from dicepress.language.editing.renaming import edits_for_rename, name_to_change
from dicepress.language.projects import Projects, path_at
from dicepress.language.snapshot import Document, Snapshot
from dicepress.language.symbols import symbols_in
from dicepress.source.files import Folder

T = TypeVar("T")
_AtCursor = (
    types.CompletionParams
    | types.HoverParams
    | types.DefinitionParams
    | types.ReferenceParams
    | types.PrepareRenameParams
    | types.RenameParams
)
_SECONDS_FOR_A_FIRST_LOAD = 2
_ANY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**"))]
)


def serve(path: Path | None) -> None:
    """With no `path`, each file that is opened brings its own project."""
    # A failed request is answered with its cause. pygls would also print it, in the terminal of `serve`.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    # pygls splits lines at more characters than an editor does, so it could misplace a partial change.
    server = LanguageServer("dicepress", version("dicepress"), types.TextDocumentSyncKind.Full)
    projects = Projects(server, Folder.at(path) if path else None)
    _follow_documents(server, projects)
    _answer_at_cursors(server, projects)
    _answer_about_files(server, projects)
    try:
        server.start_io()
    finally:
        # The editor has gone, and hears no more.
        server.protocol.writer = None
        projects.close()


def _follow_documents(server: LanguageServer, projects: Projects) -> None:
    @server.feature(types.INITIALIZED)
    def begin(_: types.InitializedParams) -> None:
        projects.sort()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        projects.change(item.uri, Document(item.uri, item.version, item.text))

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        item = params.text_document
        for change in params.content_changes[-1:]:
            projects.change(item.uri, Document(item.uri, item.version, change.text))

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        projects.change(params.text_document.uri, None)


def _answer_at_cursors(server: LanguageServer, projects: Projects) -> None:
    async def at_once(params: _AtCursor, answer: Callable[[Snapshot, Analysis, Span], T]) -> T | None:
        """From the text as it stands and the last analysis, however old."""
        if not (found := projects.analyst_of(params.text_document.uri)):
            return None
        analyst, name = found
        snapshot = analyst.snapshot
        if not analyst.latest:
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.wrap_future(analyst.ask(id)), _SECONDS_FOR_A_FIRST_LOAD)
        if not (latest := analyst.latest):
            return None
        return await asyncio.to_thread(answer, snapshot, latest, snapshot.cursor(name, params.position))

    async def in_turn(
        params: _AtCursor, answer: Callable[[Analysis, Span], T], rereads: bool = False
    ) -> T | None:
        def at_cursor(analysis: Analysis, name: str) -> T:
            return answer(analysis, analysis.snapshot.cursor(name, params.position))

        return await _asked(projects, params.text_document.uri, at_cursor, rereads)

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=TRIGGERS))
    async def complete(params: types.CompletionParams) -> types.CompletionList | None:
        after_space = bool(params.context and params.context.trigger_character == " ")
        return await at_once(params, partial(completions, after_space=after_space))

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def explain(params: types.HoverParams) -> types.Hover | None:
        return await at_once(params, hover)

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def define(params: types.DefinitionParams) -> types.Location | None:
        return await in_turn(params, navigation.definition)

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    async def refer(params: types.ReferenceParams) -> list[types.Location] | None:
        with_own = params.context.include_declaration
        return await in_turn(
            params, lambda analysis, cursor: navigation.references(analysis, cursor, with_own)
        )

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    async def prepare(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        def prepared(analysis: Analysis, cursor: Span) -> types.PrepareRenamePlaceholder:
            span, name = name_to_change(analysis, cursor)
            return types.PrepareRenamePlaceholder(analysis.snapshot.range(span), name)

        return await in_turn(params, prepared)

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    async def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        def renamed(analysis: Analysis, cursor: Span) -> types.WorkspaceEdit:
            return as_workspace_edit(edits_for_rename(analysis, cursor, params.new_name), analysis.snapshot)

        return await in_turn(params, renamed, rereads=True)


def _answer_about_files(server: LanguageServer, projects: Projects) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    async def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
        found = projects.analyst_of(params.text_document.uri)
        return await asyncio.to_thread(symbols_in, found[0].snapshot, found[1]) if found else None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    async def fix(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        return await _asked(
            projects,
            params.text_document.uri,
            lambda analysis, name: code_actions(analysis, name, params.range),
        )

    @server.feature(types.WORKSPACE_WILL_RENAME_FILES, _ANY_FILE)
    async def move(params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        def moved(analysis: Analysis, _: str) -> types.WorkspaceEdit:
            folder = analysis.snapshot.folder
            pairs = ((path_at(one.old_uri), path_at(one.new_uri)) for one in params.files)
            moves = {
                folder.name_of(old): folder.name_of(new)
                for old, new in pairs
                if old and new and folder.root in old.parents and folder.root in new.parents
            }
            return as_workspace_edit(edits_for_moves(analysis, moves), analysis.snapshot)

        return await _asked(projects, params.files[0].old_uri, moved, rereads=True) if params.files else None


async def _asked(
    projects: Projects, uri: str, question: Callable[[Analysis, str], T], rereads: bool = False
) -> T | None:
    """The answer of the project that holds `uri`, once it has caught up. `question` is given the file's name."""
    if not (found := projects.analyst_of(uri)):
        return None
    analyst, name = found
    try:
        return await asyncio.wrap_future(analyst.ask(lambda analysis: question(analysis, name), rereads))
    except Refusal as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None
