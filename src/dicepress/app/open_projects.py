"""The projects whose editors are being served."""

import threading
from contextlib import ExitStack, suppress
from pathlib import Path

from dicepress.app import recent
from dicepress.preview.builder import Builder
from dicepress.preview.http import HOST
from dicepress.preview.serving import serving


class _WatchedBuilder(Builder):
    """A page in sight says several times a minute what it is looking at."""

    def __init__(self, path: Path, in_use: threading.Event) -> None:
        super().__init__(path)
        self._in_use = in_use

    def look_at(self, name: str) -> None:
        self._in_use.set()
        super().look_at(name)


class OpenProjects:
    """`home` is the start page's address. `in_use` is set whenever an editor is heard from."""

    def __init__(self, home: str, in_use: threading.Event) -> None:
        self._home, self._in_use = home, in_use
        self._open: dict[Path, tuple[int, ExitStack]] = {}

    def __contains__(self, project: Path) -> bool:
        return project in self._open

    def address_of(self, project: Path) -> str:
        """Opens it, unless it is open."""
        if project not in self:
            builder, stack = _WatchedBuilder(project, self._in_use), ExitStack()
            port = stack.enter_context(serving(builder, recent.port_for(project), home=self._home))
            self._open[project] = port, stack
        port, _ = self._open[project]
        # A full disk must not keep an author from the text that they need to copy out.
        with suppress(OSError):
            recent.remember(project, port)
        return f"http://{HOST}:{port}/"

    def close(self, only: Path | None = None) -> None:
        for project in [one for one in self._open if only in (None, one)]:
            self._open.pop(project)[1].close()
