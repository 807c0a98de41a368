"""What the installer's shortcut runs: `dicepress app`, with no terminal. If that fails, the browser says why.

It imports only the standard library, so that it can also report a broken installation.
"""

import html
import subprocess
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_WAIT_FOR_BROWSER_SECONDS = 120
_LAST_WORDS = 6000
_FAILURE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<title>dicepress could not run</title>
<body style="font: 1rem/1.5 system-ui; max-width: 46rem; margin: 4rem auto; padding: 0 1rem">
<h1>dicepress could not run</h1>
<p>Your projects are unharmed. Start dicepress again, and if this page comes back, install it again.
If you report the fault, include these lines.</p>
<pre style="white-space: pre-wrap; padding: 1rem; border: 1px solid #888; border-radius: 8px">{}</pre>
"""


def run(arguments: Sequence[str] = ("app",)) -> int:
    python, hidden = Path(sys.executable), 0
    if sys.platform == "win32":
        # Every program that it starts shares its hidden console, where under pythonw each would open its own.
        python, hidden = python.with_name("python.exe"), subprocess.CREATE_NO_WINDOW
    command = [str(python), "-I" if sys.flags.isolated else "-P", "-m", "dicepress", *arguments]
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        status = subprocess.call(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, creationflags=hidden
        )
        if status:
            log.seek(0)
            _show_failure(f"{log.read()[-_LAST_WORDS:]}\nIt ended with status {status}.".strip())
    return status


def open_in_browser(address: str) -> None:
    """Some browsers do not answer until they are closed."""
    opening = threading.Thread(target=webbrowser.open, args=[address], daemon=True)
    opening.start()
    opening.join(5)


def _show_failure(words: str) -> None:
    """It is served, since a sandboxed browser cannot read our files, and a full disk may be the fault."""
    seen = threading.Event()

    class Page(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(_FAILURE.format(html.escape(words)).encode())
            seen.set()

        def log_message(self, format: str, *args: object) -> None:
            """There may be no stream to write to."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        open_in_browser(f"http://127.0.0.1:{server.server_port}/")
        seen.wait(_WAIT_FOR_BROWSER_SECONDS)
        server.shutdown()


if __name__ == "__main__":
    sys.exit(run())
