"""Serves the language server to the browser's editor, over a WebSocket.

Each connection has a process of its own, so that checking never holds up the preview, and shares nothing with it.
"""

import logging
import secrets
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.client import parse_headers
from io import BufferedReader
from pathlib import Path
from typing import cast

from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve
from websockets.typing import Origin

from dicepress.source.files import MAX_SOURCE_BYTES

_SECONDS_TO_CLOSE = 0.5
# A refused stranger or a closed tab is nothing to print in the author's terminal.
_UNHEARD = logging.Logger(__name__, logging.CRITICAL)


@contextmanager
def listening(path: Path, origins: Sequence[str], token: str) -> Iterator[int]:
    """Gives the port, on 127.0.0.1. Only pages from `origins` may connect, and only to `/TOKEN`."""

    def refusal(connection: ServerConnection, request: Request) -> Response | None:
        is_ours = secrets.compare_digest(request.path.encode(errors="replace"), f"/{token}".encode())
        return None if is_ours else connection.respond(HTTPStatus.FORBIDDEN, "Forbidden\n")

    with serve(
        partial(_converse, path.absolute()),
        "127.0.0.1",
        0,
        origins=[Origin(origin) for origin in origins],
        process_request=refusal,
        compression=None,
        open_timeout=2,
        close_timeout=_SECONDS_TO_CLOSE,
        max_size=2 * MAX_SOURCE_BYTES,
        logger=_UNHEARD,
    ) as server:
        threading.Thread(target=server.serve_forever, name="language socket", daemon=True).start()
        yield server.socket.getsockname()[1]


def _converse(path: Path, connection: ServerConnection) -> None:
    # -P keeps the working folder, which may be a stranger's project, off the import path.
    # An installer's Python is isolated from the user's own packages too, and so must this one be.
    command = [sys.executable, "-I" if sys.flags.isolated else "-P", "-m", "dicepress", "lsp", str(path)]
    # In a session of its own, it does not hear the terminal's Ctrl-C. It ends when its input does.
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
    assert child.stdin
    answers = threading.Thread(target=_pass_back, args=(child.stdout, connection), daemon=True)
    answers.start()
    with suppress(ConnectionClosed, OSError), child:
        try:
            while True:
                body = connection.recv(decode=False)
                child.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
                child.stdin.flush()
        finally:
            child.kill()
            answers.join()


def _pass_back(output: object, connection: ServerConnection) -> None:
    stream = cast(BufferedReader, output)
    with suppress(ConnectionClosed):
        while length := parse_headers(stream)["Content-Length"]:
            connection.send(stream.read(int(length)), text=True)
    connection.close()
