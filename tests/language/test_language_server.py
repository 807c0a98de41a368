"""`dicepress lsp` itself, as an editor meets it."""

import json
import queue
import subprocess
import sys
import threading
import unicodedata
from http.client import parse_headers
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language_tools import utf16, with_edits

from dicepress.diagnostics import Report, Span
from dicepress.language.positions import Text
from dicepress.language.projects import project_of
from dicepress.source.files import Folder


class Editor:
    def __init__(self, workspace):
        command = [sys.executable, "-m", "dicepress", "lsp", "--stdio"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.heard, self.ids, self.told = queue.Queue(), count(), {}
        threading.Thread(target=self._listen, daemon=True).start()
        self.ask("initialize", processId=None, rootUri=workspace.as_uri(), capabilities={})
        self.tell("initialized")

    def _listen(self):
        while length := parse_headers(self.process.stdout)["Content-Length"]:
            self.heard.put(json.loads(self.process.stdout.read(int(length))))

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def hear(self):
        message = self.heard.get(timeout=60)
        assert message.get("method") != "window/showMessage", message
        if message.get("method") == "textDocument/publishDiagnostics":
            self.told[message["params"]["uri"]] = message["params"]
        return message

    def tell(self, method, **params):
        self._send(method=method, params=params)

    def ask(self, method, **params):
        self._send(method=method, params=params or None, id=(id := next(self.ids)))
        while (message := self.hear()).get("id") != id:
            pass
        return message.get("error") or message["result"]

    def at(self, method, uri, line, character, **more):
        position = {"line": line, "character": character}
        return self.ask(f"textDocument/{method}", textDocument={"uri": uri}, position=position, **more)

    def open(self, uri, text):
        self.tell(
            "textDocument/didOpen", textDocument={"uri": uri, "languageId": "", "version": 1, "text": text}
        )

    def type(self, uri, version, text):
        self.tell(
            "textDocument/didChange",
            textDocument={"uri": uri, "version": version},
            contentChanges=[{"text": text}],
        )

    def wait_for(self, uri, codes, version=None):
        def state():
            told = self.told.get(uri)
            return told and ([one["code"] for one in told["diagnostics"]], told.get("version"))

        while state() != (codes, version):
            self.hear()
        return self.told[uri]["diagnostics"]


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("workspace"))
    with editor.process:
        yield editor
        editor.ask("shutdown")
        editor.tell("exit")
        assert editor.process.wait(30) == 0


def ends(range):
    return [range[end][part] for end in ("start", "end") for part in ("line", "character")]


def made(text, edits):
    return with_edits(text, [(*ends(edit["range"]), edit["newText"]) for edit in edits])


def test_diagnostics_follow_the_editor_and_the_disk(editor, project):
    root = project({"dicepress.yaml": "title: A", "a.md": "# Ash", "b.md": "[[Ash]] [[Elm]]"}).root
    a, b = (root / "a.md").as_uri().replace("a.md", "%61.md"), (root / "b.md").as_uri()
    editor.open(a, "# Ash")
    editor.wait_for(b, ["unknown-reference"])
    (root / "elm.md").write_text("Tall.")
    editor.wait_for(b, [])
    for version in range(2, 9):
        editor.type(a, version, f"# Oak\n\n{'[[Elmm]]' * (version == 8)}")
    [found] = editor.wait_for(a, ["unknown-reference"], 8)
    assert found["message"] == "nothing is called 'Elmm'\ndid you mean 'elm'?"
    editor.wait_for(b, ["unknown-reference"])
    (root / "elm.md").unlink()
    editor.wait_for(b, ["unknown-reference"] * 2)
    editor.open((root / "new" / "elm.md").as_uri(), "---\naliases: [ash]\n---\nNot saved.")
    editor.wait_for(b, [])
    assert (root / "a.md").read_text() == "# Ash"


def test_what_a_check_found_stays_in_its_place_while_it_is_checked_again(editor, project):
    uri, text = (project({"dicepress.yaml": "title: A"}).root / "a.md").as_uri(), "It takes 9 (1d6) damage."
    editor.open(uri, text)
    editor.wait_for(uri, ["false-average"], 1)
    editor.type(uri, 2, f"[[Nothing]]\n\nSo. {text}")
    while editor.told[uri].get("version") != 2:
        editor.hear()
    found = {one["code"]: ends(one["range"]) for one in editor.told[uri]["diagnostics"]}
    assert found == {"unknown-reference": [0, 2, 0, 9], "false-average": [2, 13, 2, 20]}
    editor.type(uri, 3, text.replace("9", "3"))
    editor.wait_for(uri, [], 3)


def test_every_request_counts_in_the_editors_own_text(editor, project):
    def decomposed(text):
        return unicodedata.normalize("NFD", text)

    closed = decomposed("😀é [[Café]]\r\n")
    text = decomposed("\ufeff# Café\r\n\r\n😀 é [[Café]] [[Cafés]] 2d6\r\n")
    files = {
        "dicepress.yaml": "title: A",
        decomposed("ré.md"): b"",
        decomposed("à.md"): closed.encode("utf-8-sig"),
    }
    root = project(files | {"styles/mine.css": "p {}"}).root
    uri, other = (root / "ré.md").as_uri(), (root / decomposed("à.md")).as_uri()
    editor.open(uri, text)
    found = next(
        one for one in editor.wait_for(uri, ["missing-glyph", "unknown-reference"], 1) if one["severity"] == 1
    )
    assert ends(found["range"]) == [2, 18, 2, 24]
    assert ends(editor.at("definition", uri, 2, 9)["range"]) == [0, 3, 0, 8]
    places = editor.at("references", uri, 0, 4, context={"includeDeclaration": False})
    assert {one["uri"]: ends(one["range"]) for one in places} == {uri: [2, 8, 2, 13], other: [0, 7, 0, 12]}
    assert ends(editor.at("hover", uri, 2, 28)["range"]) == [2, 27, 2, 30]
    assert ends(editor.at("completion", uri, 2, 13)["items"][0]["textEdit"]["range"]) == [2, 8, 2, 13]
    assert editor.at("prepareRename", uri, 2, 9)["placeholder"] == "Café"
    changes = editor.at("rename", uri, 2, 9, newName="Inn")["changes"]
    assert made(text, changes[uri]) == text.replace(decomposed("Café"), "Inn", 2)
    assert made(closed, changes[other]) == closed.replace(decomposed("Café"), "Inn")
    assert editor.at("rename", uri, 2, 9, newName="À")["code"] == -32803
    [symbol] = editor.ask("textDocument/documentSymbol", textDocument={"uri": uri})
    assert symbol["name"] == "Café"
    assert editor.at("hover", uri, 99, 99) is None
    assert editor.at("hover", "untitled:1", 0, 0) is None


def test_fixes_and_moves_come_as_changes(editor, project):
    root = project({"dicepress.yaml": "title: A", "a.md": "", "willow.md": "Weeps."}).root
    uri, text = (root / "a.md").as_uri(), "[[wilow]] [it](willow.md)"
    editor.open(uri, text)
    [found] = editor.wait_for(uri, ["unknown-reference"], 1)
    asked = {"textDocument": {"uri": uri}, "range": found["range"], "context": {"diagnostics": []}}
    [action] = editor.ask("textDocument/codeAction", **asked)
    assert made(text, action["edit"]["changes"][uri]) == "[[willow]] [it](willow.md)"
    files = [{"oldUri": (root / "willow.md").as_uri(), "newUri": (root / "trees/osier.md").as_uri()}]
    changes = editor.ask("workspace/willRenameFiles", files=files)["changes"]
    assert made(text, changes[uri]) == "[[wilow]] [it](trees/osier.md)"
    editor.tell("textDocument/didClose", textDocument={"uri": uri})
    editor.wait_for(uri, [])


def test_a_file_belongs_to_the_nearest_project_or_to_one_that_includes_that(project):
    root = project(
        {
            "all/dicepress.yaml": "include: [one/]",
            "all/one/dicepress.yaml": "include: deep",
            "all/one/deep/dicepress.yaml": "",
            "all/two/dicepress.yaml": "",
            "loose/a.md": "",
        }
    ).root
    assert project_of(root / "all/one/deep/text/a.md", []) == Folder(root / "all")
    assert project_of(root / "all/two/a.md", [root]) == Folder(root / "all/two")
    assert project_of(root / "loose/a.md", [root]) == Folder(root)
    assert project_of(root / "loose/a.md", []) == Folder(root / "loose", root / "loose/a.md")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["a", "e\u0301", "é", "😀", "\r\n", "\n", "\ufeff", "\u2028", "\x0c", "한"])))
def test_positions_find_the_same_letter_in_both_texts(tmp_path_factory, letters):
    root, typed = tmp_path_factory.getbasetemp(), "".join([*letters, "X"])
    file = Folder(root, unsaved={"a.md": typed}).read(root / "a.md", Report())
    text, last = Text(file, typed, utf16), Span(file, len(file.text) - 1, len(file.text))
    found = text.range(last)
    ends = (found.start.line, found.start.character, found.end.line, found.end.character)
    assert with_edits(typed, [(*ends, "Y")]) == f"{typed[:-1]}Y"
    assert text.span_at(found.start).start == last.start
