"""Answers the start page."""

import base64
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dicepress.app import folders, offers, recent
from dicepress.app.new_projects import IMPORTED, import_project, start_project
from dicepress.app.open_projects import OpenProjects
from dicepress.diagnostics import Refusal, Report, UsageError
from dicepress.preview.http import HOST, LocalHandler, LocalServer


class StartServer(LocalServer):
    def __init__(self, port: int) -> None:
        super().__init__(port, _Handler)
        self.address = f"http://{HOST}:{self.server_port}/"
        self.quit, self.in_use = threading.Event(), threading.Event()
        self.projects = OpenProjects(self.address, self.in_use)
        self.one_at_a_time = threading.Lock()


@contextmanager
def start_page(port: int) -> Iterator[StartServer]:
    with StartServer(port) as server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            # A project that is being written is finished first.
            with server.one_at_a_time:
                server.projects.close()


class _Handler(LocalHandler):
    server: StartServer
    _quits = False

    def get(self, path: str, query: dict[str, str]) -> None:
        self.server.in_use.set()
        if path == "/":
            self.send_page("app/index.html")
        elif path == "/.session":
            self.send_json({"token": self.server.token})
        else:
            raise LookupError(path)

    def do_POST(self) -> None:
        super().do_POST()
        # Only now, so that the answer gets out.
        if self._quits:
            self.server.quit.set()

    def post(self, path: str, request: dict[str, Any]) -> object:
        try:
            if path == "/.offers":
                return self._offers()
            if path == "/.folders":
                return folders.listing(folders.typed_path(str(request["path"])))
            with self.server.one_at_a_time:
                return self._act(path, request)
        except UsageError as error:
            raise Refusal(f"{str(error)[:1].upper()}{str(error)[1:]}.") from None
        except OSError as error:
            what = error.filename or "That folder"
            raise Refusal(
                f"{what} cannot be used: {error.strerror}. Mend that, or choose another folder."
            ) from None

    def _offers(self) -> object:
        return {
            "starters": offers.starters(),
            "books": offers.books(),
            "recent": [
                offers.described(path, path in self.server.projects) for path in recent.recent_ports()
            ],
            "projectsFolder": str(folders.projects_folder()),
            "firstFolder": str(next(iter(folders.places().values()), Path.cwd())),
            "imported": IMPORTED,
        }

    def _act(self, action: str, request: dict[str, Any]) -> object:
        if action == "/.quit":
            self._quits = True
            return {}
        if action == "/.forget":
            recent.forget(Path(request["path"]))
            return {}
        path, report = folders.typed_path(str(request["path"])), Report()
        project: Path | None
        if action == "/.open":
            project = folders.project_at(path)
        elif action == "/.new":
            project = start_project(path, str(request["title"]), str(request["starter"]))
        elif action == "/.import":
            files = [(str(file["name"]), base64.b64decode(file["content"])) for file in request["files"]]
            project = import_project(
                path, str(request["title"]), files, report, bool(request.get("keepBreaks"))
            )
        else:
            raise LookupError(action)
        if project and action != "/.open":
            # A project by that name may have been deleted while it was open.
            self.server.projects.close(project)
        return {
            "address": self.server.projects.address_of(project) if project else None,
            "messages": [found.as_json() for found in report.diagnostics],
        }
