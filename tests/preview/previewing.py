"""Serves a project, and asks the preview what its own page would."""

import http.client
import json
from contextlib import contextmanager

from dicepress.preview.builder import Builder
from dicepress.preview.serving import serving


@contextmanager
def previewing(game, editor=None, port=0, **options):
    builder = Builder(game.root, **options)
    with serving(builder, port, editor.command if editor else "") as free:
        yield free, builder


def ask(port, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    answer = connection.getresponse()
    return answer.status, answer.read()


def answer(port, path):
    return json.loads(ask(port, path)[1])


def state_when(port, name, holds):
    state = answer(port, f"/.state?name={name}")
    while not holds(state):
        state = answer(port, f"/.state?name={name}&known={state['version']}")
    return state


def finished_state(port, name, after=-1):
    """Of an edit later than `after`."""
    return state_when(port, name, lambda state: state["finished"] and state["edit"] > after)


def web_page(state, path):
    return ask(int(state["filesOrigin"].rpartition(":")[2]), path)[1].decode()


def save(game, name, old, new):
    """As many editors do it: by way of another file."""
    text = (game.root / name).read_text()
    assert old in text
    (game.root / ".saving").write_text(text.replace(old, new, 1))
    (game.root / ".saving").replace(game.root / name)
