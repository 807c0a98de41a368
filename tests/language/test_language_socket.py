import json

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dicepress.language.socket import listening

ORIGIN = "http://127.0.0.1:8000"


def send(connection, method, params, **more):
    connection.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}))


def first_diagnostics(connection, uri, text):
    send(connection, "initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=1)
    send(connection, "initialized", {})
    document = {"uri": uri, "languageId": "markdown", "version": 7, "text": text}
    send(connection, "textDocument/didOpen", {"textDocument": document})
    while True:
        frame = connection.recv(timeout=60)
        assert isinstance(frame, str)
        if (params := json.loads(frame).get("params", {})).get("version") == 7:
            assert params["uri"] == uri
            return params["diagnostics"]


def test_each_connection_has_a_server_which_ends_with_it(tmp_path, capfd):
    (tmp_path / "a.md").write_text("# Ash\n")
    uri = (tmp_path / "new.md").as_uri().replace("new", "%6Eew")
    before = set(psutil.Process().children())
    with listening(tmp_path, [ORIGIN], "token") as port:
        with connect(f"ws://127.0.0.1:{port}/token", origin=ORIGIN, proxy=None) as page:
            [found] = first_diagnostics(page, uri, "# New\n\nSee [[Ashh]].\n")
            assert (found["code"], found["range"]["start"]["line"]) == ("unknown-reference", 2)
        reloaded = connect(f"ws://127.0.0.1:{port}/token", origin=ORIGIN, proxy=None).__enter__()
        assert first_diagnostics(reloaded, uri, "# New\n\nSee [[Ash]].\n") == []
    reloaded.close()
    assert set(psutil.Process().children()) <= before
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("origin", "path"), [("http://example.org", "token"), (None, "token"), (ORIGIN, ""), (ORIGIN, "token2")]
)
def test_strangers_are_refused(tmp_path, origin, path):
    with listening(tmp_path, [ORIGIN], "token") as port, pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{port}/{path}", origin=origin, proxy=None).__enter__()
