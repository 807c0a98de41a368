"""What our servers share. Each answers only this machine, and obeys only its own page."""

import errno
import hmac
import json
import mimetypes
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import parse_qsl, unquote

from dicepress.diagnostics import Refusal, UsageError
from dicepress.source.files import bundled

HOST = "127.0.0.1"
_PAGE_FOLDERS = ("app", "editor", "preview")
_LONGEST_REQUEST = 150_000_000
"""A picture is sent in one."""
# CodeMirror writes its own style elements.
_PAGE_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; "
    "frame-src http://127.0.0.1:* http://localhost:*; connect-src 'self' ws://127.0.0.1:*"
)
_PORTS_TO_TRY = 50
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
"""Windows takes these from its registry, where they are often wrong."""


def origins_at(port: int) -> list[str]:
    return [f"http://{host}:{port}" for host in (HOST, "localhost")]


def page_file(name: str) -> bytes:
    """A file of our own pages, by its path in templates/. Any other name is a LookupError."""
    root = bundled() / "templates"
    files = (path for folder in _PAGE_FOLDERS for path in (root / folder).rglob("*.*"))
    return {path.relative_to(root).as_posix(): path for path in files}[name].read_bytes()


class LocalServer(ThreadingHTTPServer):
    # On Windows this option would let two programs share a port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, port: int, handler: type[BaseHTTPRequestHandler]) -> None:
        """Listens on `port`, or on the next one that is free."""
        self.token = secrets.token_urlsafe()
        for tried in range(port, min(port + _PORTS_TO_TRY, 65536)):
            try:
                super().__init__((HOST, tried), handler)
                return
            except OSError as error:
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise UsageError(f"cannot listen on {HOST}: {error.strerror}") from None
        raise UsageError(f"port {port} and those after it are busy; choose another with --port")


class LocalHandler(BaseHTTPRequestHandler):
    """`get` and `post` raise LookupError for what they do not have, and `post` a Refusal for what it will not do."""

    server: LocalServer

    def get(self, path: str, query: dict[str, str]) -> None:
        raise NotImplementedError

    def post(self, path: str, request: dict[str, Any]) -> object:
        """What to answer, as JSON."""
        raise LookupError(path)

    def do_GET(self) -> None:
        self._answer(self._get)

    def do_POST(self) -> None:
        self._answer(self._post)

    def _get(self, path: str, query: dict[str, str]) -> None:
        try:
            if path.startswith("/.page/"):
                self.send_page(path.removeprefix("/.page/"))
            else:
                self.get(path, query)
        except (LookupError, ValueError):
            self.send_error(HTTPStatus.NOT_FOUND)

    def _post(self, path: str, _query: dict[str, str]) -> None:
        if not self._is_from_the_page():
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        try:
            length = range(_LONGEST_REQUEST).index(int(self.headers.get("Content-Length", "")))
            self.send_json(self.post(path, dict(json.loads(self.rfile.read(length)))))
        except Refusal as refusal:
            self.send_json({"problem": str(refusal)}, HTTPStatus.CONFLICT)
        except (LookupError, ValueError, TypeError, OverflowError):
            self.send_error(HTTPStatus.BAD_REQUEST)

    def _is_from_the_page(self) -> bool:
        """A browser lets no other page claim this origin, nor read the token."""
        token = self.headers.get("X-Preview-Token", "").encode()
        is_same_origin = self.headers.get("Origin") == f"http://{self.headers['Host']}"
        return is_same_origin and hmac.compare_digest(token, self.server.token.encode())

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

    def send_page(self, name: str) -> None:
        """One of our own files. By whatever address it is reached, no other page may frame it."""
        self.send(page_file(name), name, headers={"Content-Security-Policy": _PAGE_POLICY})

    def send_json(self, value: object, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send(json.dumps(value).encode(), "answer.json", status)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is kept for diagnostics."""
