"""Reading and saving: not a byte changes that the author did not change, and no failure loses a word."""

import codecs
import errno
import os
import stat
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.diagnostics import Refusal, Report
from dicepress.editor.file_requests import file_requests
from dicepress.editor.files import history
from dicepress.editor.files.stored_text import StoredText
from dicepress.source.cache import Cache
from dicepress.source.decoding import decode
from dicepress.source.files import Folder

FRENCH = "# Le marché\n\nÀ côté de l'église, une vieille fée vend des crêpes très chères.\n"
RUSSIAN = "# Таверна\n\nВ старой таверне у дороги всегда горит огонь, и хозяин рад каждому гостю.\n" * 3


def editor_of(game):
    return SimpleNamespace(**file_requests(Folder.at(game.root)))


def write(editor, text, name="a.md"):
    return editor.save(name=name, text=text, stamp=editor.read(name=name)["stamp"])


def kept(editor, name="a.md"):
    return [
        (one["reason"], editor.version(name=name, id=one["id"])["text"]) for one in editor.versions(name=name)
    ]


@pytest.mark.parametrize(
    ("codec", "mark", "text"),
    [
        ("utf-8", "", FRENCH),
        ("utf-8", "\ufeff", FRENCH),
        ("utf-8", "", unicodedata.normalize("NFD", FRENCH) + "\x0c\u2028\ufeff\ufffd \t"),
        ("utf-16-le", "\ufeff", FRENCH),
        ("utf-16-be", "\ufeff", FRENCH),
        ("utf-16-le", "", FRENCH),
        ("utf-32-be", "\ufeff", FRENCH),
        ("utf-32-le", "\ufeff", FRENCH),
        ("cp1252", "", FRENCH),
        ("cp1251", "", RUSSIAN),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_save_keeps_the_encoding_and_line_ends(project, codec, mark, text, end):
    def stored(text):
        return (mark + text.replace("\n", end)).encode(codec)

    game = project({"a.md": stored(text)})
    editor, path = editor_of(game), game.root / "a.md"
    assert editor.read(name="a.md")["text"] == text
    before = path.stat()
    write(editor, text)
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    write(editor, text + "More.\n")
    assert path.read_bytes() == stored(text + "More.\n")
    assert editor.notices() == []


def test_a_text_that_is_cut_whole_and_pasted_back_has_its_old_bytes(project):
    data = FRENCH.replace("\n\n", "\r\n\n").encode("cp1252")
    game = project({"a.md": data})
    editor = editor_of(game)
    write(editor, "")
    write(editor, FRENCH)
    assert (game.root / "a.md").read_bytes() == data


def test_untouched_lines_keep_their_own_ends(project):
    game = project({"a.md": b"one\r\ntwo\nthree\r\nfour\rfive\r\nsix\nend"})
    write(editor_of(game), "new\none\ntwo\nfour\n\nfive!\nsix\nend")
    assert (game.root / "a.md").read_bytes() == b"new\r\none\r\ntwo\nfour\r\r\nfive!\r\nsix\nend"


PIECES = st.sampled_from(
    [*"\n\n\n aé€Ã©я字\x1b\x85\ufeff😀", "e\u0301", "BM", "OTTO", "~{", "+AGE-", "The mill."]
)


@given(
    st.sampled_from([b"", b"a\r\n\nb\r\rc\n", FRENCH.encode("cp1252"), RUSSIAN.encode("cp1251")])
    | st.sampled_from(["utf-16", "utf-16-le", "utf-8-sig"]).map(FRENCH.encode),
    st.lists(PIECES, max_size=12).map("".join),
)
def test_whatever_is_saved_reads_back_as_typed_in_the_editor_and_the_build(data, text):
    cache = Cache()
    saved = StoredText.of(data, cache).changed_to(text, cache).data
    assert StoredText.of(saved, cache).text == text
    as_typed = decode("a.md", codecs.BOM_UTF8 + text.encode(), Report(), cache)
    assert decode("a.md", saved, Report(), cache).text == as_typed.text


def test_a_text_that_outgrows_its_code_page_becomes_utf8_and_says_so(project):
    game = project({"a.md": FRENCH.replace("\n", "\r\n").encode("cp1252")})
    editor = editor_of(game)
    write(editor, FRENCH + "Łódź")
    assert (game.root / "a.md").read_bytes() == (FRENCH + "Łódź").replace("\n", "\r\n").encode()
    assert "UTF-8" in editor.notices()[0]
    old = editor.versions(name="a.md")[1]
    assert old["reason"] == "converted"
    data = codecs.decode(editor.version(name="a.md", id=old["id"])["data"].encode(), "base64")
    assert data == FRENCH.replace("\n", "\r\n").encode("cp1252")
    write(editor, FRENCH)
    assert (game.root / "a.md").read_text("utf-8") == FRENCH
    assert editor.notices() == []


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0",
        FRENCH.encode("utf-8-sig") + b"\xff",
        "# The sword\n\nHe said Привет to me.\n".encode("cp1251"),
        b"\xff\xfea\0\0\xd8",
    ],
)
def test_a_file_that_cannot_be_decoded_for_sure_is_neither_read_nor_overwritten(project, data):
    game = project({"a.md": data})
    editor = editor_of(game)
    with pytest.raises(Refusal, match="UTF-8"):
        editor.read(name="a.md")
    for stamp in ("", editor.stamps(names=["a.md"])["a.md"]):
        with pytest.raises(Refusal, match="UTF-8"):
            editor.save(name="a.md", text="Mine.", stamp=stamp)
    assert (game.root / "a.md").read_bytes() == data
    assert kept(editor) == [("set-aside", "Mine.")]


def test_a_save_never_replaces_what_the_page_has_not_seen(project):
    game = project({"a.md": "One."})
    editor = editor_of(game)
    stamp = editor.read(name="a.md")["stamp"]
    game.write({"a.md": "Two."})
    for stale in (stamp, ""):
        assert editor.save(name="a.md", text="Mine.", stamp=stale) == {"conflict": editor.read(name="a.md")}
    assert (game.root / "a.md").read_text() == "Two."
    assert kept(editor) == [("set-aside", "Mine."), ("replaced", "One.")]
    (game.root / "a.md").unlink()
    assert editor.save(name="a.md", text="Mine.", stamp=stamp) == {"conflict": {"text": "", "stamp": ""}}
    assert editor.save(name="a.md", text="", stamp="")["stamp"] == editor.stamps(names=["a.md"])["a.md"] != ""


def test_a_change_that_comes_while_a_save_is_flushed_is_a_conflict(project, monkeypatch):
    game = project({"a.md": "One."})
    monkeypatch.setattr(os, "fsync", lambda _: game.write({"a.md": "Theirs."}))
    assert write(editor_of(game), "Mine.")["conflict"]["text"] == "Theirs."
    assert [path.read_text() for path in game.root.iterdir()] == ["Theirs."]


def test_of_many_tabs_that_save_at_once_only_one_wins(project):
    editor = editor_of(project({"a.md": "One."}))
    stamp = editor.read(name="a.md")["stamp"]
    with ThreadPoolExecutor(6) as tabs:
        answers = list(
            tabs.map(lambda tab: editor.save(name="a.md", text=f"Tab {tab}.", stamp=stamp), range(6))
        )
    assert sum("stamp" in answer for answer in answers) == 1
    assert {text for _, text in kept(editor)} == {"One.", *(f"Tab {tab}." for tab in range(6))}


def test_a_save_keeps_the_files_permissions(project):
    game = project({"a.md": "One."})
    (game.root / "a.md").chmod(0o640)
    write(editor_of(game), "Two.")
    assert stat.S_IMODE((game.root / "a.md").stat().st_mode) == 0o640


def fill_the_disk(_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("name", "text", "locked", "words"),
    [
        ("in/a.md", "New.", "", "the disk is full"),
        ("new/deeper/b.md", "New.", "", "the disk is full"),
        ("in/a.md", "New.", "in/a.md", "a.md is read-only"),
        ("in/a.md", "New.", "in", "the folder in is read-only"),
        ("in/new/b.md", "New.", "in", "the folder in is read-only"),
        ("in/a.md", "é" * 5_000_001, "", "over 10 MB"),
        ("in/a.md", "One.\nHalf \ud83d", "", "Line 2 has a broken character"),
        ("in/a.md", "\0", "", "Line 1 has a broken character"),
    ],
    ids=lambda value: ascii(value[:14]),
)
def test_a_failed_save_says_why_and_leaves_all_as_it_was(project, monkeypatch, name, text, locked, words):
    game = project({"in/a.md": "Old."})
    if locked:
        (game.root / locked).chmod(0o555)
    if "full" in words:
        monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(Refusal, match=words):
        write(editor_of(game), text, name)
    assert sorted(path.name for path in game.root.rglob("*")) == ["a.md", "in"]
    assert (game.root / "in/a.md").read_text() == "Old."


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_800_000_000)
    monkeypatch.setattr(history, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def test_history_is_thinned_but_keeps_its_landmarks_outside_the_project(project, clock):
    long = "The road goes on past the mill and the weir to the ruined tower on the hill. " * 3
    game = project({"a.md": "# A\n"})
    editor = editor_of(game)
    for text in ("# A\nT", "# A\nThe", long, long[:20], long[:21], long[:22]):
        write(editor, text)
    game.write({"a.md": "Theirs."})
    for text in ("Theirs. A", "Theirs. And"):
        write(editor, text)
    assert kept(editor_of(game)) == [
        ("saved", "Theirs. And"),
        ("found", "Theirs."),
        ("replaced", long[:22]),
        ("cut", long),
        ("found", "# A\n"),
    ]
    assert [(one["added"], one["removed"]) for one in editor.versions(name="a.md")[:2]] == [(1, 0), (1, 5)]
    assert [path.name for path in game.root.iterdir()] == ["a.md"]


def test_history_keeps_what_another_program_replaced_though_nothing_was_typed(project, clock):
    game = project({})
    editor = editor_of(game)
    for text in ("A", "A long", "A long road", "A long road home.", "No."):
        game.write({"a.md": text})
        editor.read(name="a.md")
    assert kept(editor) == [("replaced", "A long road home."), ("saved", "A long road")]


def test_history_keeps_what_a_slow_deletion_started_from_and_spreads_out_with_age(project, clock):
    editor = editor_of(project({}))
    words = [f"word{number}" for number in range(40)]
    for count in (40, 36, 32, 28):
        write(editor, " ".join(words[:count]))
    assert [len(text.split()) for _, text in kept(editor)] == [28, 40]
    for count in range(29, 34):
        clock.now += 60
        write(editor, " ".join(words[:count]))
    assert len(kept(editor)) == 7
    clock.now += 30 * history.DAY
    write(editor, " ".join(words[:34]))
    assert [len(text.split()) for _, text in kept(editor)] == [34, 33, 40]


def test_history_has_a_limit_at_which_ordinary_saves_push_out_no_landmark(project, clock, monkeypatch):
    monkeypatch.setattr(history, "MOST_VERSIONS", 2)
    editor = editor_of(project({"a.md": "a"}))
    for length in range(2, 7):
        clock.now += 60
        write(editor, "a" * length)
    assert kept(editor) == [("saved", "aaaaaa"), ("saved", "aaaaa"), ("found", "a")]


def test_history_that_cannot_be_kept_stops_no_save_and_is_not_silent(project, tmp_path, monkeypatch):
    game = project({"a.md": "One."})
    (tmp_path / "data").write_text("A file, where a folder should be.")
    monkeypatch.setenv("DICEPRESS_DATA", str(tmp_path / "data"))
    editor = editor_of(game)
    write(editor, "One. Two.")
    assert ["cannot be kept" in notice for notice in editor.notices()] == [True]
    write(editor, "One. Two. Three.")
    assert editor.notices() == []
    write(editor, "")
    assert len(editor.notices()) == 1
    with pytest.raises(Refusal, match="cannot be kept"):
        editor.keep(name="a.md", text="Mine.")
    with pytest.raises(Refusal, match="not deleted"):
        editor.delete(name="a.md")
    assert (game.root / "a.md").read_text() == ""
