"""Starts and stops the watcher, the builder and the server together."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from dicepress.preview.server import listening
from dicepress.preview.studio import Studio
from dicepress.preview.watching import watch
from dicepress.source.files import Folder


@contextmanager
def serving(studio: Studio, port: int) -> Iterator[int]:
    """Gives the port that was free."""
    folder, stop, watching = Folder.at(studio.path), threading.Event(), threading.Event()

    def edited() -> None:
        studio.edited()
        watching.set()

    with listening(port, studio) as server:
        watcher = threading.Thread(target=watch, args=(folder, edited, stop), daemon=True)
        watcher.start()
        watching.wait(5)
        for work in (studio.run, server.serve_forever):
            threading.Thread(target=work, daemon=True).start()
        try:
            yield server.server_port
        finally:
            stop.set()
            studio.close()
            server.shutdown()
            watcher.join()
