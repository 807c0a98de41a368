"""Runs one app for each user. The one that holds the lock writes down its port, where any other finds it."""

import json
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from dicepress.app.server import start_page
from dicepress.diagnostics import UsageError
from dicepress.preview.http import HOST
from dicepress.source.user_data import user_data

IDLE_MINUTES = 8 * 60
"""A tab out of sight asks for nothing, and cannot be told from one that has closed. So this is a working day."""
MINUTE = 60.0
PATIENCE_SECONDS = 30.0
"""How long another app may take to start, or to stop."""
_PORT_FILE = "app.port"


def run_app(port: int, show_page: Callable[[str], None]) -> None:
    """Serves until Quit or a long silence. If an app is running already, shows that one's page."""
    lock = _lock()
    if other := _other_app(lock):
        show_page(f"http://{HOST}:{other[0]}/")
        return
    try:
        with start_page(port) as server:
            (user_data() / _PORT_FILE).write_text(str(server.server_port))
            show_page(server.address)
            wait_until_unwanted(server.quit, server.in_use)
    finally:
        (user_data() / _PORT_FILE).unlink(missing_ok=True)
        lock.release()


def stop_app() -> bool:
    """False if none was running."""
    lock = _lock()
    if other := _other_app(lock):
        port, token = other
        _ask(port, "POST", "/.quit", {"Origin": f"http://{HOST}:{port}", "X-Preview-Token": token})
        try:
            lock.acquire(timeout=PATIENCE_SECONDS)
        except Timeout:
            raise _stuck() from None
    lock.release()
    return bool(other)


def wait_until_unwanted(quit: threading.Event, in_use: threading.Event) -> None:
    """It counts minutes and reads no clock, so that a laptop's night asleep is one minute."""
    idle = 0
    while idle < IDLE_MINUTES and not quit.wait(MINUTE):
        idle = 0 if in_use.is_set() else idle + 1
        in_use.clear()


def _lock() -> BaseFileLock:
    return FileLock(user_data() / "app.lock")


def _other_app(lock: BaseFileLock) -> tuple[int, str] | None:
    """The port and token of the app that holds the lock; or None, once this one holds it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            user_data().mkdir(parents=True, exist_ok=True)
            lock.acquire(timeout=0.1)
            # A crash leaves it behind.
            (user_data() / _PORT_FILE).unlink(missing_ok=True)
            return None
        except Timeout:
            with suppress(OSError, ValueError, LookupError, HTTPException):
                port = int((user_data() / _PORT_FILE).read_text())
                return port, _ask(port, "GET", "/.session", {})["token"]
        except OSError as error:
            hint = "check that folder's permissions, and that the disk is not full"
            raise UsageError(f"cannot write to {user_data()}: {error.strerror}; {hint}") from None
    raise _stuck()


def _stuck() -> UsageError:
    return UsageError("dicepress is running already, but does not answer; end it, or restart the computer")


def _ask(port: int, method: str, path: str, headers: dict[str, str]) -> Any:
    # Not urllib, which would go through a proxy.
    with closing(HTTPConnection(HOST, port, timeout=5)) as connection:
        connection.request(method, path, b"{}" if method == "POST" else None, headers)
        return json.load(connection.getresponse())
