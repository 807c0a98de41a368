"""Workspace: one project, for as long as a command runs. `check`, `build` and `serve` all work through it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from dicepress.source.cache import Cache
from dicepress.source.files import Folder

if TYPE_CHECKING:
    from dicepress.pipeline.revision import Revision

Progress = Callable[[str, str], None]
"""Is told a publication's name, and how far it has come."""


def no_progress(name: str, stage: str) -> None:
    pass


class Workspace:
    """It holds the cache, so each revision starts with the parses and layouts of the one before still in memory.

    `overrides` are settings from the command line. With `traces_source`, web pages say where each block was written.
    """

    def __init__(
        self,
        path: Path,
        output: Path | None = None,
        overrides: dict[str, Any] | None = None,
        use_cache: bool = True,
        traces_source: bool = False,
    ) -> None:
        found = Folder.at(path)
        self.cache = Cache.of_user() if use_cache else Cache()
        self.folder = Folder(found.root, found.only, self.cache)
        self.output = (output or found.root / "output").resolve()
        self.overrides, self.traces_source = overrides or {}, traces_source
        self._latest: Revision | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """After Ctrl-C or a failure, layouts may still be running."""
        if self._latest:
            self._latest.engine.__exit__()
        self.cache.prune_if_due()

    def revision(self, progress: Progress = no_progress, folder: Folder | None = None) -> "Revision":
        """The project as it now stands, which supersedes the last. `folder` may stand in for the one on disk."""
        # Importing the stages takes long, and a build with nothing to do needs none of them.
        from dicepress.layout.engine import Engine
        from dicepress.pipeline.revision import Revision

        self.supersede()
        self.cache.next_round()
        folder, engine = folder or self.folder, Engine(progress)
        self._latest = Revision(folder, engine, self.output, self.overrides, self.traces_source)
        return self._latest

    def supersede(self) -> None:
        """The files have changed, so whatever is still being made from them is not wanted."""
        if self._latest:
            self._latest.engine.cancel()
