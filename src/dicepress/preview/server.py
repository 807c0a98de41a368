"""Answers the preview's own page: the state of the build, pictures of pages, and the editor's requests."""

import threading
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from dicepress.diagnostics import on_disk
from dicepress.editor.requests import Requests
from dicepress.press.product import Product
from dicepress.press.raster.viewer import picture_of
from dicepress.preview.board import Shown, view_of
from dicepress.preview.builder import Builder
from dicepress.preview.cited_lines import cited_place
from dicepress.preview.edits import as_it_is_now
from dicepress.preview.http import HOST, LocalHandler, LocalServer
from dicepress.preview.own_editor import CannotOpen, OwnEditor
from dicepress.preview.state import guides_of, state_of, with_bleed
from dicepress.preview.tracing import Json, blocks_on, cursor_in, focus_on, leaves_out, line_now
from dicepress.source.cache import digest
from dicepress.source.files import Folder

WAIT_SECONDS = 20
"""How long a browser's question waits for news."""
_PICTURE_PIXELS = range(40, 5001)
_MAY_BE_KEPT = {"Cache-Control": "private, max-age=600"}


class PreviewServer(LocalServer):
    def __init__(self, port: int, builder: Builder, editor: OwnEditor, files_port: int, home: str) -> None:
        super().__init__(port, _Handler)
        self.builder, self.editor, self.files_port = builder, editor, files_port
        self.home, self.language_port = home, 0
        folder = builder.workspace.folder
        self.requests = Requests(folder)
        self.project_id = digest("places", folder.root, folder.only)
        # Kept here, since a browser's own storage is lost when the preview comes back on another port.
        self.places: Json = builder.workspace.cache.get(self.project_id) or {}
        self._places_lock = threading.Lock()

    def remember(self, places: Json) -> None:
        with self._places_lock:
            self.places = self.places | places
            self.builder.workspace.cache.put(self.project_id, self.places)


class _Handler(LocalHandler):
    server: PreviewServer

    def get(self, path: str, query: dict[str, str]) -> None:
        board = self.server.builder.board
        if path == "/":
            self.send_page("editor/index.html")
        elif path == "/.session":
            self.send_json(self._session())
        elif path.startswith("/.built/"):
            self._send_to_keep(self.server.requests.building.product(path.removeprefix("/.built/")))
        elif path == "/.news":
            self._wait_for_news(query.get("known", ""))
            self.send_json({"version": str(board.version)})
        elif path == "/.state":
            self._send_state(query.get("name", ""), query.get("path", ""), query.get("known", ""))
        elif path == "/.places":
            self.send_json({"project": self.server.project_id, "places": self.server.places})
        elif path == "/.find":
            self.send_json(self._found(query))
        elif path == "/.cited":
            self.send_json(self._cited(query.get("name", ""), query.get("place", "")))
        elif path == "/.line":
            shown = self._product(query["path"])[0]
            self.send_json(line_now(shown, query["file"], int(query["line"]), self._folder))
        elif "download" in query:
            self._send_download(path[1:])
        elif path.endswith(".pdf") or (path.endswith(".png") and query):
            self._send_pages(path[1:], query)
        else:
            address = f"{self._files_origin}{quote(path)}"
            self.send(b"", "", HTTPStatus.TEMPORARY_REDIRECT, {"Location": address})

    def _session(self) -> Json:
        server = self.server
        root = server.builder.workspace.folder.root
        return {
            "project": server.project_id,
            "token": server.token,
            "folder": root.name,
            "root": root.as_uri().removesuffix("/") + "/",
            "languageServer": f"ws://{HOST}:{server.language_port}/{server.token}",
            "home": server.home,
            "hasOwnEditor": server.editor.is_named,
        }

    def _send_to_keep(self, product: Product) -> None:
        """A PDF opens, ready to print. Anything else is an attachment, so that no script in it runs at this origin."""
        is_pdf = product.path.endswith(".pdf")
        self.send(
            product.content, product.path, headers={} if is_pdf else {"Content-Disposition": "attachment"}
        )

    def _send_download(self, path: str) -> None:
        product = self.server.builder.latest(path)
        if not product:
            raise LookupError(path)
        # As an attachment it is never shown, so no script in it can run at this origin.
        self.send(product.content, "", headers={"Content-Disposition": "attachment"})

    def _found(self, query: dict[str, str]) -> Json:
        """Where the file at `path` prints a place in the text as it is now."""
        (shown, product), name = self._product(query["path"]), query["file"]
        printed = shown.source(name)
        if not printed:
            return {"focus": None, "isLeftOut": False}
        now = as_it_is_now(printed, self._folder)
        cursor = cursor_in(now, int(query["line"]), int(query.get("offset", "0")))
        focus = focus_on(shown, product, cursor, query.get("webPage", ""))
        return {"focus": focus, "isLeftOut": not focus and name in shown.sources and leaves_out(shown, name)}

    def _cited(self, name: str, place: str) -> Json:
        shown = self.server.builder.board.shown.get(name)
        return cited_place(shown, place, self._folder) if shown else {"problem": "There are no pages yet."}

    @property
    def _folder(self) -> Folder:
        return self.server.builder.workspace.folder

    @property
    def _files_origin(self) -> str:
        return f"http://{self.host_name}:{self.server.files_port}"

    def _wait_for_news(self, known: str) -> None:
        board = self.server.builder.board
        board.wait_for(lambda: str(board.version) != known, WAIT_SECONDS)

    def _send_state(self, name: str, path: str, known: str) -> None:
        server, builder = self.server, self.server.builder
        name = name or str(server.places.get("publication", ""))
        builder.look_at(name)
        builder.ask_for(view_of(name, path))
        self._wait_for_news(known)
        name = name or next(iter(builder.board.publications), "")
        own = {"project": server.project_id, "token": server.token, "filesOrigin": self._files_origin}
        self.send_json(state_of(builder.board, name, path) | own)

    def _product(self, path: str) -> tuple[Shown, Product]:
        found = self.server.builder.board.product(path)
        if not found:
            raise LookupError(path)
        return found

    def _send_pages(self, path: str, query: dict[str, str]) -> None:
        shown, product = self._product(path)
        if "guides" in query:
            self.send_json(guides_of(shown, product))
        elif "blocks" in query:
            self.send_json(blocks_on(shown, product, int(query["blocks"]), self._folder))
        elif "page" in query and path.endswith(".pdf"):
            index = range(len(shown.page_sizes[path])).index(int(query["page"]))
            pdf, bleed = with_bleed(shown, product) if "bleed" in query else (product.content, 0)
            headers = _MAY_BE_KEPT if query.get("stamp") == shown.stamps[path] else None
            self.send(picture_of(pdf, index, _pixels(query), bleed=bleed), "page.jpg", headers=headers)
        else:
            self.send(product.content, path)

    def post(self, path: str, request: dict[str, Any]) -> object:
        if path == "/.places":
            self.server.remember(request)
            return {}
        if path == "/.forget-settings":
            self.server.builder.forget_settings()
            return {}
        if path == "/.edit":
            return {"problem": self._open_editor(str(request["file"]), max(1, int(request["line"])))}
        return self.server.requests.answer(path.removeprefix("/.editor/"), request)

    def _open_editor(self, name: str, line: int) -> str:
        """What went wrong, if anything. Only a file that the build has read can be opened."""
        builder = self.server.builder
        board, folder = builder.board, builder.workspace.folder
        with board.reading():
            spans = [found.span for found in board.diagnostics]
            spans += [shown.publication.span for shown in board.shown.values()]
            is_known = name in board.sources or any(span.file.name == name for span in spans)
        path = folder.path_of(on_disk(name))
        if not is_known or not folder.holds(path) or not path.is_file():
            return "this is not one of the project's files"
        try:
            self.server.editor.open(path, line)
        except CannotOpen as error:
            return str(error)
        return ""


def _pixels(query: dict[str, str]) -> int:
    pixels = int(query.get("pixels", "1200"))
    if pixels not in _PICTURE_PIXELS:
        raise ValueError(pixels)
    return pixels
