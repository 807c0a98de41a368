"""Serves the project's web pages, on a port of their own.

A project's templates can hold scripts, and the project may be a stranger's. On another port they have another origin,
so the browser keeps them from the preview's page, and from the editor that it can open.
"""

from http import HTTPStatus

from dicepress.preview.board import Board
from dicepress.preview.http import LocalHandler, LocalServer, origins_at, page_file

_BRIDGE = "/.bridge.js"


class FilesServer(LocalServer):
    def __init__(self, board: Board) -> None:
        super().__init__(0, _Handler)
        self.board = board
        self.preview_port = 0


class _Handler(LocalHandler):
    server: FilesServer

    def get(self, path: str, query: dict[str, str]) -> None:
        if path == _BRIDGE:
            self.send(page_file("preview/bridge.js"), path)
            return
        name = f"{path[1:]}index.html" if path.endswith("/") else path[1:]
        board, status = self.server.board, HTTPStatus.OK
        # With its service worker, a site would show its kept pages while a slow build runs.
        found = None if name.endswith("/offline.js") else board.product(name)
        if not found:
            found, status = board.product(f"{name.partition('/')[0]}/404.html"), HTTPStatus.NOT_FOUND
        if not found:
            self.send_error(status)
            return
        product = found[1]
        bridge = f'<script src="{_BRIDGE}"></script>' if product.path.endswith(".html") else ""
        # The bridge talks to whatever frames it, which must be the preview.
        framed_by = " ".join(origins_at(self.server.preview_port))
        headers = {"Content-Security-Policy": f"frame-ancestors {framed_by}"}
        self.send(product.content + bridge.encode(), product.path, status, headers)
