"""Listing, adding, moving and deleting, and doing none of it outside the project."""

import base64
import errno
import io
import json
import os
import shutil
import sys
import unicodedata
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from dicepress.diagnostics import Refusal
from dicepress.editor.file_requests import file_requests
from dicepress.editor.files import trash
from dicepress.preview.builder import Builder
from dicepress.preview.serving import serving
from dicepress.source.files import MANIFEST, Folder


def editor_at(path):
    return SimpleNamespace(**file_requests(Folder.at(path)))


def png(colour="red"):
    Image.new("RGB", (4, 4), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def sent(data):
    return base64.b64encode(data).decode()


def everything_in(root):
    return {
        path.relative_to(root).as_posix(): path.is_file() and path.read_bytes() for path in root.rglob("*")
    }


def move(editor, old, new):
    return editor.move(old=old, new=new, **editor.plan_move(old=old, new=new))["exposed"]


def test_the_list_is_what_the_author_would_call_the_project(project):
    own = ["10-end.md", "2-start.md", "art/a.png", "art b.md", "cards.xlsx", "old/x.md", "styles/a.css"]
    others = [".git/config", "art/.DS_Store", "output/book.pdf", "node_modules/x/a.md", "built/site/a.html"]
    game = project(dict.fromkeys(own + others, "# A") | {"dicepress.yaml": "exclude: [old]"})
    game.write({f"built/{MANIFEST}": json.dumps({"site": ["site/a.html"]})})
    (game.root / "empty").mkdir()
    assert [tuple(file.values()) for file in editor_at(game.root).list()["files"]] == [
        *[("2-start.md", "text"), ("10-end.md", "text"), ("art", "folder"), ("art/a.png", "picture")],
        *[("art b.md", "text"), ("cards.xlsx", "other"), ("dicepress.yaml", "text"), ("empty", "folder")],
        *[("old", "folder"), ("old/x.md", "text"), ("styles", "folder"), ("styles/a.css", "text")],
    ]


BOOK = "publications:\n  book:\n    format: booklet\n    contents: [{kind: item}, %s]"


@pytest.mark.parametrize(
    ("files", "first"),
    [
        (
            {"dicepress.yaml": BOOK % "{contents: [tides], tab: Sea}", "a.md": "", "sea/02-tides.md": ""},
            "sea/02-tides.md",
        ),
        ({"dicepress.yaml": BOOK % "sea/", "a.md": "", "sea/b.md": "", "sea/index.md": ""}, "sea/index.md"),
        ({"dicepress.yaml": "exclude: [README.md]", "README.md": "", "b.yaml": "", "z.md": ""}, "z.md"),
        ({"a.md": "", "b.md": "---\norder: 1\n---\n"}, "b.md"),
        ({"dicepress.yaml": "title: [", "items.csv": ""}, "items.csv"),
        ({"a.png": ""}, ""),
    ],
)
def test_the_first_file_is_where_the_book_starts(project, files, first):
    assert editor_at(project(files).root).list()["first"] == first


def test_a_lone_file_is_all_that_can_be_reached_though_a_picture_can_be_added(project):
    game = project({"a.md": "# A", "diary.md": "Private.", "photos/me.png": png("blue")})
    editor = editor_at(game.root / "a.md")
    assert editor.list() == {"files": [{"name": "a.md", "kind": "text"}], "first": "a.md", "isLone": True}
    assert editor.read_all()["texts"] == [("a.md", "# A")]
    before = everything_in(game.root)
    for name in ("diary.md", "new.md", "photos/me.png"):
        assert_out_of_reach(editor, name)
    with pytest.raises(Refusal):
        editor.delete(name="a.md")
    assert everything_in(game.root) == before
    assert editor.add_picture(name="me.png", data=sent(png())) == {"name": "art/me.png"}


def assert_out_of_reach(editor, name):
    attempts = [
        ("read", {"name": name}),
        ("save", {"name": name, "text": "Mine.", "stamp": ""}),
        ("keep", {"name": name, "text": "Mine."}),
        ("versions", {"name": name}),
        ("picture", {"name": name}),
        ("add_file", {"name": name, "data": sent(b"Mine."), "parent": "", "replaces": True}),
        ("new_folder", {"name": name}),
        ("new_page", {"parent": name or "/", "title": "Mine"}),
        ("move", {"old": "a.md", "new": name, "guarded": []}),
        ("move", {"old": name, "new": "b.md", "guarded": []}),
        ("delete", {"name": name}),
    ]
    for request, arguments in attempts:
        with pytest.raises(Refusal):
            getattr(editor, request)(**arguments)
    assert editor.stamps(names=[name]) == {name: "unreadable"}


def test_nothing_outside_the_project_or_unfit_for_another_system_can_be_reached(project, tmp_path):
    game = project({"a.md": "# A", "in/Rules.md": "# R", ".git/config": "", "output/book.md": ""})
    (tmp_path / "outside.md").write_text("Private.")
    links = {
        "out.md": "../outside.md",
        "up": "..",
        "inward.md": "a.md",
        "also": "in",
        "broken.md": "../new.md",
    }
    for name, target in links.items():
        (game.root / name).symlink_to(target)
    before, editor = everything_in(tmp_path), editor_at(game.root)
    for name in [
        *["", ".", "..", "../outside.md", "in/../../outside.md", "in/../a.md", "in//b.md", "./a.md", "in/"],
        *[str(tmp_path / "outside.md"), str(game.root / "a.md"), "C:/x.md", "C:x.md", "a.md:stream"],
        *["..\\outside.md", "in\\Rules.md", "a.md\0", "a\n.md", "\ud800.md", "x" * 300, "a.md/b.md"],
        *[
            ".git/config",
            ".git/hooks/x",
            ".new",
            "in/.new",
            "output/book.md",
            "OUTPUT/x.md",
            "node_modules/x",
        ],
        *["out.md", "up/outside.md", "up/new.md", "inward.md", "also/Rules.md", "also/new.md", "broken.md"],
        *[
            "con",
            "NUL.md",
            "in/com1.tar.gz",
            "aux .md",
            "lpt¹/a.md",
            "what?.md",
            'a"b',
            "a|b",
            "b.md.",
            "b.md ",
        ],
        *["in/rules.md", "IN/new.md"],
    ]:
        assert_out_of_reach(editor, name)
    assert everything_in(tmp_path) == before
    assert {file["kind"] for file in editor.list()["files"] if file["name"] in links} == {"other"}
    assert [name for name, _ in editor.read_all()["texts"]] == ["a.md", "in/Rules.md"]
    assert editor.add_picture(name="../../con.png", data=sent(png())) == {"name": "art/con-picture.png"}


def test_names_that_are_on_the_disk_already_work_however_they_are_spelled(project):
    decomposed = unicodedata.normalize("NFD", "forêt/été.md")
    game = project({decomposed: "One.", "why?.md": "Two."})
    editor = editor_at(game.root)
    assert [file["name"] for file in editor.list()["files"]] == ["forêt", "forêt/été.md", "why?.md"]
    for name in ("forêt/été.md", "why?.md"):
        editor.save(name=name, text="New.", stamp=editor.read(name=name)["stamp"])
    assert everything_in(game.root) == {
        decomposed.split("/")[0]: False,
        decomposed: b"New.",
        "why?.md": b"New.",
    }


def test_only_the_editors_own_page_can_read_or_write(project):
    game = project({"a.md": "# A\n\n<!-- A private note. -->\n"})
    before = everything_in(game.root)
    with serving(Builder(game.root), 0) as port:

        def send(method, path, body=None, headers=None, to=port):
            connection = HTTPConnection("127.0.0.1", to)
            connection.request(method, path, body and json.dumps(body), headers or {})
            with connection.getresponse() as answer:
                assert not answer.getheader("Access-Control-Allow-Origin")
                return answer.status, answer.read()

        state = json.loads(send("GET", "/.state")[1])
        second_port = int(state["filesOrigin"].rpartition(":")[2])
        own = {"Origin": f"http://127.0.0.1:{port}", "X-Preview-Token": state["token"]}
        status, answer = send("POST", "/.editor/read", {"name": "a.md"}, own)
        assert (status, b"private" in answer) == (200, True)
        requests = {
            "read": {"name": "a.md"},
            "save": {"name": "a.md", "text": "Theirs.", "stamp": json.loads(answer)["stamp"]},
            "delete": {"name": "a.md"},
        }
        strangers = [
            *(own | {"Origin": other} for other in (state["filesOrigin"], "https://example.com", "null")),
            *(own | {"X-Preview-Token": token} for token in ("", "wrong")),
            *({header: value} for header, value in own.items()),
            own | {"Host": f"example.com:{port}", "Origin": f"http://example.com:{port}"},
        ]
        for name, body in requests.items():
            assert {send("POST", f"/.editor/{name}", body, headers)[0] for headers in strangers} == {403}
            second = own | {"Origin": state["filesOrigin"]}
            assert send("POST", f"/.editor/{name}", body, second, second_port)[0] >= 400
        for to in (port, second_port):
            for path in (
                "/.editor/read?name=a.md",
                "/.editor/delete?name=a.md",
                "/.editor/read_all",
                "/a.md",
            ):
                status, answer = send("GET", path, headers=own, to=to)
                assert status != 200
                assert b"private" not in answer
    assert everything_in(game.root) == before


def test_a_picture_joins_the_others_under_a_free_name(project):
    others = ["Images/map.PNG", "Images/spots/a.png", "Images/spots/b.png", "hidden/a.png", "hidden/b.png"]
    game = project(dict.fromkeys(others, png("blue")) | {"dicepress.yaml": "secret: [hidden]"})
    editor = editor_at(game.root)
    for name, colour, wanted in [
        ("Map.png", "red", "Images/map-2.png"),
        ("map.png", "green", "Images/map-3.png"),
        ("again.png", "red", "Images/map-2.png"),
        ("C:\\Screen Shot (1).png", "black", "Images/screen-shot-1.png"),
        ("", "white", "Images/picture.png"),
    ]:
        assert editor.add_picture(name=name, data=sent(png(colour))) == {"name": wanted}
        assert (game.root / wanted).read_bytes() == png(colour)
    assert (game.root / "Images/map.PNG").read_bytes() == png("blue")
    assert editor.picture(name="Images/map.PNG")["address"].startswith("data:image/png;base64,")
    before = everything_in(game.root)
    for name, data in [("a.png", b"Words."), ("a.png", png()[:40]), ("a.svg", b"<html/>"), ("a.jpg", b"")]:
        with pytest.raises(Refusal, match="To use it"):
            editor.add_picture(name=name, data=sent(data))
    assert everything_in(game.root) == before


def test_an_added_file_keeps_its_name_and_replaces_another_only_when_asked(project):
    game = project({"My Plot.md": "Old."})
    editor = editor_at(game.root)

    def add(name, data, parent="", **options):
        return tuple(editor.add_file(name=name, data=sent(data), parent=parent, **options).values())

    assert add("Ink.ttf", b"font") == ("styles/fonts/Ink.ttf", False)
    assert add("Big Map.png", png()) == ("art/Big Map.png", False)
    assert add("Big Map.png", png(), "maps") == ("maps/Big Map.png", False)
    assert add("My Plot.md", b"Old.") == ("My Plot.md", False)
    assert add("My Plot.md", b"New.") == ("My Plot.md", True)
    assert (game.root / "My Plot.md").read_text() == "Old."
    assert add("My Plot.md", b"New.", replaces=True) == ("My Plot.md", False)
    (old,) = editor.deleted()["files"]
    with pytest.raises(Refusal, match="already"):
        editor.restore(id=old["id"])
    move(editor, "My Plot.md", "new.md")
    editor.restore(id=old["id"])
    assert [(game.root / name).read_text() for name in ("My Plot.md", "new.md")] == ["Old.", "New."]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold these names")
def test_a_name_that_windows_forbids_is_given_back_to_what_had_it(project):
    game = project({"Act 1: Rain/Who?.md": "Kept."})
    editor = editor_at(game.root)
    for name in ("Act 1: Rain/Who?.md", "Act 1: Rain"):
        editor.restore(id=editor.delete(name=name)["id"])
    assert (game.root / "Act 1: Rain/Who?.md").read_text() == "Kept."


@pytest.mark.parametrize(
    ("title", "name", "text"),
    [
        ("Dr. Moth's Café: Level 1.5?", "dr-moths-café-level-1-5.md", "# Dr. Moth's Café: Level 1.5?\n\n"),
        ("Con", "con-page.md", "# Con\n\n"),
        ("Notes.md", "Notes.md", "# Notes\n\n"),
        ("monsters.yaml", "monsters.yaml", ""),
    ],
)
def test_a_new_page_is_named_for_its_title(project, title, name, text):
    game = project({})
    editor = editor_at(game.root)
    assert editor.new_page(parent="in", title=title) == {"name": f"in/{name}"}
    with pytest.raises(Refusal, match="already"):
        editor.new_page(parent="in", title=title)
    assert everything_in(game.root) == {"in": False, f"in/{name}": text.encode()}


def test_a_move_overwrites_nothing_and_takes_its_history_along(project):
    game = project({"in/a.md": "A.", "inn/a.md": "Inn.", "b.md": "B.", "dicepress.yaml": ""})
    editor = editor_at(game.root)
    for name in ("in/a.md", "inn/a.md"):
        editor.keep(name=name, text=f"Early {name}")
    before = everything_in(game.root)
    for old, new in [
        ("in/a.md", "b.md"),
        ("in", "inn"),
        ("in", "in/in"),
        ("no.md", "c.md"),
        ("dicepress.yaml", "c"),
    ]:
        with pytest.raises(Refusal):
            move(editor, old, new)
    assert everything_in(game.root) == before
    assert move(editor, "in", "part/one") == move(editor, "part/one/a.md", "part/one/A.md") == []
    assert os.listdir(game.root / "part/one") == ["A.md"]  # noqa: PTH208
    for name, text in [("part/one/A.md", "Early in/a.md"), ("inn/a.md", "Early inn/a.md")]:
        assert [editor.version(name=name, id=one["id"])["text"] for one in editor.versions(name=name)] == [
            text
        ]


SECRET_INDEX = "---\naudience: referee\n---\n# Lair\n"


@pytest.mark.parametrize(
    ("files", "old", "new", "exposed"),
    [
        ({"dicepress.yaml": "secret: [in/]"}, "in/plot.md", "plot.md", ["in/plot.md"]),
        ({"dicepress.yaml": "secret: [in/]"}, "in/plot.md", "in/story.md", []),
        ({"dicepress.yaml": "secret: [in/]", "in/map.png": ""}, "in", "out", ["in/map.png", "in/plot.md"]),
        ({"dicepress.yaml": "secret: ['p*.md']"}, "in/plot.md", "in/story.md", ["in/plot.md"]),
        ({"dicepress.yaml": "exclude: [in]"}, "in/plot.md", "plot.md", ["in/plot.md"]),
        ({"gm/end.md": ""}, "gm/end.md", "end.md", ["gm/end.md"]),
        ({"in/index.md": SECRET_INDEX}, "in/index.md", "in/lair.md", ["in/plot.md"]),
        ({"in/index.md": SECRET_INDEX}, "in", "out", []),
        ({"in/index.md": SECRET_INDEX}, "in/index.md", None, ["in/plot.md"]),
        ({"dicepress.yaml": "secret: [in/]"}, "dicepress.yaml", None, ["in/plot.md"]),
        ({"dicepress.yaml": "secret: [in/]"}, "in", None, []),
        (
            {"dicepress.yaml": "include: [in]", "in/dicepress.yaml": "secret: [plot.md]"},
            "in/plot.md",
            "plot.md",
            ["in/plot.md"],
        ),
    ],
)
def test_nothing_is_moved_or_deleted_unasked_if_players_would_then_get_more(
    project, files, old, new, exposed
):
    game = project({"in/plot.md": "# Plot"} | files)
    editor, before = editor_at(game.root), everything_in(game.root)
    assert (move(editor, old, new) if new else editor.delete(name=old)["exposed"]) == exposed
    assert (everything_in(game.root) == before) == bool(exposed)
    if exposed:
        assert editor.deleted()["files"] == []
        editor.move(old=old, new=new, guarded=[]) if new else editor.delete(name=old, may_expose=True)
    assert not (game.root / old).exists()


def fail_with(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("is_on_another_disk", [False, True])
def test_what_is_deleted_comes_back_whole_after_a_restart(project, monkeypatch, is_on_another_disk):
    game = project({"in/a.md": b"\xef\xbb\xbfA.\r\n", "in/art/b.png": png(), "in/.notes": "Mine."})
    (game.root / "in/empty").mkdir()
    (game.root / "in/link").symlink_to("a.md")
    before = everything_in(game.root)
    if is_on_another_disk:
        monkeypatch.setattr(Path, "rename", fail_with(errno.EXDEV))
        with monkeypatch.context() as patch, pytest.raises(Refusal, match="the disk is full"):
            patch.setattr(shutil, "copystat", fail_with(errno.ENOSPC))
            editor_at(game.root).delete(name="in/a.md")
    for name in ("in/art/b.png", "in"):
        editor_at(game.root).delete(name=name)
    assert everything_in(game.root) == {}
    editor = editor_at(game.root)
    deleted = editor.deleted()["files"]
    assert [editor.restore(id=one["id"])["name"] for one in deleted] == ["in", "in/art/b.png"]
    assert everything_in(game.root) == before
    assert (game.root / "in/link").is_symlink()
    for gone in (deleted[0]["id"], "..", ""):
        with pytest.raises(Refusal, match="no longer"):
            editor.restore(id=gone)


def test_what_was_deleted_long_ago_is_let_go(project, monkeypatch):
    editor = editor_at(project({"a.md": "A.", "b.md": "B."}).root)
    editor.delete(name="a.md")
    monkeypatch.setattr(trash, "DAYS_KEPT", -1)
    editor.delete(name="b.md")
    assert [one["name"] for one in editor.deleted()["files"]] == ["b.md"]
