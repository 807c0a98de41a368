"""Starts and stops the watcher, the builder and the servers together."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from dicepress.language.socket import listening
from dicepress.pipeline.watching import watch
from dicepress.preview.builder import Builder
from dicepress.preview.files_server import FilesServer
from dicepress.preview.http import origins_at
from dicepress.preview.own_editor import OwnEditor
from dicepress.preview.server import PreviewServer

_SHUTDOWN_POLL_SECONDS = 0.1


@contextmanager
def serving(builder: Builder, port: int, editor_command: str = "", home: str = "") -> Iterator[int]:
    """Gives the port that was free. `home` is the address of a start page to link back to."""
    folder, stop, watching = builder.workspace.folder, threading.Event(), threading.Event()
    editor = OwnEditor(folder.root, editor_command)

    def edited(paths: set[Path]) -> None:
        builder.edited(paths)
        watching.set()

    with (
        builder.workspace,
        FilesServer(builder.board) as files,
        PreviewServer(port, builder, editor, files.server_port, home) as server,
        listening(folder.only or folder.root, origins_at(server.server_port), server.token) as language_port,
    ):
        files.preview_port, server.language_port = server.server_port, language_port
        watcher = threading.Thread(target=watch, args=(folder, edited, stop), daemon=True)
        watcher.start()
        watching.wait(5)
        threading.Thread(target=builder.run, daemon=True).start()
        for listener in (server, files):
            serve = partial(listener.serve_forever, _SHUTDOWN_POLL_SECONDS)
            threading.Thread(target=serve, daemon=True).start()
        try:
            yield server.server_port
        finally:
            stop.set()
            builder.close()
            server.shutdown()
            files.shutdown()
            watcher.join()
