"""What the preview's two servers share. Both answer only this machine, and only from memory."""

import errno
import json
import mimetypes
import sys
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, unquote

from dicepress.diagnostics import UsageError
from dicepress.source.files import bundled

HOST = "127.0.0.1"
PAGE_FILES = bundled() / "templates" / "preview"
_PORTS_TO_TRY = 50
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
"""Windows takes these from its registry, where they are often wrong."""


class LocalServer(ThreadingHTTPServer):
    # On Windows this option would let two programs share a port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, port: int, handler: type[BaseHTTPRequestHandler]) -> None:
        """Listens on `port`, or on the next one that is free."""
        for tried in range(port, min(port + _PORTS_TO_TRY, 65536)):
            try:
                super().__init__((HOST, tried), handler)
                return
            except OSError as error:
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise UsageError(f"cannot listen on {HOST}: {error.strerror}") from None
        raise UsageError(f"port {port} and those after it are busy; choose another with --port")


class LocalHandler(BaseHTTPRequestHandler):
    def get(self, path: str, query: dict[str, str]) -> None:
        raise NotImplementedError

    def post(self, path: str, query: dict[str, str]) -> None:
        self.send_error(HTTPStatus.METHOD_NOT_ALLOWED)

    def do_GET(self) -> None:
        self._answer(self.get)

    def do_POST(self) -> None:
        self._answer(self.post)

    def _answer(self, answer: Callable[[str, dict[str, str]], None]) -> None:
        path, _, query = self.path.partition("?")
        with suppress(ConnectionError):
            # Another site could point its own name at this machine, and read a referee's secrets.
            if self.host_name in (HOST, "localhost"):
                answer(unquote(path), dict(parse_qsl(query)))
            else:
                self.send_error(HTTPStatus.FORBIDDEN)

    @property
    def host_name(self) -> str:
        return self.headers.get("Host", "").partition(":")[0]

    def send(
        self,
        content: bytes,
        name: str,
        status: HTTPStatus = HTTPStatus.OK,
        headers: dict[str, str] | None = None,
    ) -> None:
        kind = _TYPES.get(PurePosixPath(name).suffix) or mimetypes.guess_type(name)[0]
        usual = {
            "Content-Type": kind or "application/octet-stream",
            "Content-Length": str(len(content)),
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
        }
        self.send_response(status)
        for header, value in (usual | (headers or {})).items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(content)

    def send_json(self, value: object) -> None:
        self.send(json.dumps(value).encode(), "answer.json")

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is kept for diagnostics."""
