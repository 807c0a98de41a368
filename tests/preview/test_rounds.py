"""What the preview makes after a save, and what it says."""

import threading
from pkgutil import resolve_name

import pytest
from conftest import pages_of
from previewing import answer, ask, finished_state, previewing, save, state_when, web_page

from dicepress.diagnostics import CannotMake
from dicepress.pipeline.workspace import Workspace
from dicepress.preview import builder as building
from dicepress.preview.builder import Builder

SETTINGS = """
    publications:
      book: {format: booklet, audience: referee, sheet: a4}
      note: {format: handout, audience: referee}
    """


def test_pages_come_while_saves_keep_coming_and_the_rest_waits(project, monkeypatch):
    game = project({"dicepress.yaml": SETTINGS, "a.md": "# Roads\n\nMile 0.\n\nSee [[nowhere]].\n"})
    told, made, make = [], [], Builder._made
    is_typing = threading.Event()

    def interrupted(builder, current, view):
        made.append(tuple(view))
        if is_typing.is_set():
            builder.edited(set())
        return make(builder, current, view)

    monkeypatch.setattr(Builder, "_made", interrupted)
    with previewing(game, tell=lambda line, found: told.append([one.code for one in found])) as (port, _):
        first = finished_state(port, "book")
        made.clear()
        is_typing.set()
        monkeypatch.setattr(building, "_PAUSE_SECONDS", 600)
        save(game, "a.md", "Mile 0.", "Mile 1.\n\nIt moves down.")
        state = state_when(
            port, "book", lambda state: state["files"][0]["stamp"] != first["files"][0]["stamp"]
        )
        assert set(made) == {("book", False)}

        # The sheets are not made yet, but stay on offer, and are made for whoever asks.
        assert [file["path"] for file in state["files"]] == [file["path"] for file in first["files"]]
        assert ask(port, "/book-sheets.pdf?page=0")[0] == 200
        is_typing.clear()
        assert "Mile 1." in "".join(pages_of(ask(port, "/book-sheets.pdf?download=1")[1]))

        monkeypatch.setattr(building, "_PAUSE_SECONDS", 0)
        edit = answer(port, "/.state?name=book")["edit"]
        save(game, "a.md", "Mile 1.", "Mile 2.")
        finished_state(port, "book", after=edit)
        assert told == [["unknown-reference"]]

        monkeypatch.setattr(building, "_PAUSE_SECONDS", 600)
        monkeypatch.setattr("dicepress.preview.board._IN_VIEW_SECONDS", 0)
        save(game, "dicepress.yaml", "referee, sheet", "players, sheet")
        state = state_when(port, "book", lambda state: state["publication"]["audience"] == "players")
        assert [file["path"] for file in state["files"]] == ["book.pdf"]


@pytest.mark.parametrize(
    ("format", "step"),
    [
        ("site", "manuscript.resolve.site.chapter_of"),
        ("site", "formats.site.html.chapter_view"),
        ("epub", "formats.epub.files.chapter_view"),
    ],
)
def test_a_save_stops_work_on_chapters_that_need_no_layout(project, monkeypatch, format, step):
    work = resolve_name(f"dicepress.{step}")
    settings = f"publications:\n  web: {{format: {format}, cover: false, contents: [a, b]}}"
    game, written = project({"dicepress.yaml": settings, "a.md": "# Roads", "b.md": "# Inns"}), []
    with Workspace(game.root) as workspace:

        def interrupted(*arguments):
            written.append(work(*arguments))
            workspace.supersede()
            return written[-1]

        monkeypatch.setattr(f"dicepress.{step}", interrupted)
        with pytest.raises(CannotMake):
            workspace.revision().products(["web"])
    assert len(written) == 1


@pytest.mark.parametrize("settings", ["dicepress.yaml", "inner/dicepress.yaml"])
def test_it_goes_on_without_its_settings_and_keeps_their_secrets(project, monkeypatch, settings):
    monkeypatch.setattr(building, "_PAUSE_SECONDS", 0)
    outer = "include: [inner]\npublications:\n  site: {format: site, audience: players}\n"
    inner = "secret: [plot.md]\npublications:\n  web: {format: site, audience: players}\n"
    game = project({"dicepress.yaml": outer, "inner/dicepress.yaml": inner})
    game.write(
        {"a.md": "# Roads\n\nLong.", "inner/b.md": "# Inns\n\nFew.", "inner/plot.md": "# Ghouls\n\nMany."}
    )
    with previewing(game) as (port, _):
        finished_state(port, "site")
        (game.root / settings).unlink()
        save(game, "a.md", "Long", "Short")
        state = state_when(port, "site", lambda state: "Short" in web_page(state, "/site/roads.html"))
        assert state["oldSettings"] == ("deleted" if settings == "dicepress.yaml" else "broken")
        assert "Inns" in web_page(state, "/site/index.html")
        assert "Ghouls" not in web_page(state, "/site/index.html")
