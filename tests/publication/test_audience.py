"""What players get, in every format, and the guard that stands behind it."""

import io
import re
import zipfile

import pytest
from conftest import ROOT, Project, pages_of

EVERY_FORMAT = """
    cover: false
    publications:
      book: {format: booklet, audience: players}
      deck: {format: cards, audience: players, contents: [rumours]}
      screen: {format: screen, audience: players, panels: [[road, rumours]]}
      sheet: {format: handout, audience: players}
      site: {format: site, audience: players, downloads: false}
      ebook: {format: epub, audience: players}
      vtt: {format: foundry, audience: players}
      chat: {format: roll20, audience: players}
      all: {format: epub, audience: referee}
"""
GAME = {
    "road.md": """
        # Road

        It is long.

        > [!referee]
        > The miller is a xyzzy one.
        >
        > ![[lair]]

        ```odds
        roll(truth)
        ```
    """,
    "lair.md": "# Lair\n\nHere sleeps xyzzy two.",
    "truth.yaml": "kind: table\naudience: referee\nroll: d2\nrows: [xyzzy three, xyzzy four]",
    "rumours.csv": "d3,Rumour,Audience\n1,Fog,players\n2,xyzzy five,referee\n3,Rain,",
}


def text_in(path):
    if path.suffix == ".pdf":
        return " ".join(pages_of(path))
    if path.suffix == ".epub":
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as book:
            return " ".join(book.read(name).decode(errors="ignore") for name in book.namelist())
    return path.read_bytes().decode(errors="ignore")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    game = Project(tmp_path_factory.mktemp("game")).write({**GAME, "dicepress.yaml": EVERY_FORMAT})
    game.findings = game.found("build", "--draft")
    assert game.status == 0
    return game


def test_no_format_gives_players_a_secret(built):
    texts = {path: text_in(path) for path in built.output.rglob("*") if path.is_file()}
    assert len(texts) > 20
    assert sorted(path.name for path, text in texts.items() if "xyzzy" in text.lower()) == [
        "all.epub",
        "all.txt",
    ]
    referees = texts[built.output / "all.txt"]
    assert all(f"xyzzy {number}" in referees for number in ("one", "two", "three", "four", "five"))


def test_what_is_withheld_without_a_mark_is_reported(built):
    assert built.findings == [("unclear-secret", "lair.md", 1), ("unclear-secret", "road.md", 10)]


def test_a_secret_row_keeps_its_rolls(built):
    assert "1 Fog 2 Ask the referee. 3 Rain" in " ".join(built.pages())
    assert "--Ask the referee. --1 --" in (built.output / "chat/tables.txt").read_text()
    assert len(built.pages("deck")) == 2


def test_a_secret_row_needs_an_audience(project):
    game = project(
        {"rumours.csv": GAME["rumours.csv"], "dicepress.yaml": "publications: {b: {format: booklet}}"}
    )
    assert "rumours.csv:3" in game.only()["message"]


def test_an_embedded_page_that_players_are_given_by_name(project):
    settings = "publications: {b: {format: epub, audience: players, cover: false, contents: [road, lair]}}"
    files = {"road.md": "> [!referee]\n> ![[lair]]", "lair.md": "Bones.", "dicepress.yaml": settings}
    assert "Bones." in (project(files).build().output / "b.txt").read_text()


SECRET = "The miller drowned his own brother in the race."
LEAKING = {
    "booklet": {"templates/heading.html": f"<h1>{SECRET}</h1>"},
    "site": {"templates/heading.html": f"<h1 data-note='{SECRET}'>A</h1>"},
    "epub": {"templates/epub/title.html": f"<p>{SECRET}</p>"},
}


@pytest.mark.parametrize("format", LEAKING)
def test_the_guard_stops_even_a_draft(project, format):
    settings = f"publications: {{b: {{format: {format}, audience: players, cover: false}}}}"
    game = project(
        {"a.md": f"# A\n\nOpen.\n\n> [!referee]\n> {SECRET}", "dicepress.yaml": settings, **LEAKING[format]}
    )
    assert game.found("build", "--draft") == [("secret-leak", "a.md", 6)]
    assert game.status == 1 and not list(game.output.glob("b*"))


def test_words_that_are_also_open_are_no_leak(project):
    text = f"# A\n\nThey say: *{SECRET}*\n\n> [!referee] Contents\n> {SECRET}\n>\n> True.\n>\n> ## Download"
    assert "drowned" in project({"a.md": text}).site()


def test_no_format_decides_for_itself_what_is_secret():
    paths = [path for top in ("formats", "render") for path in (ROOT / "src/dicepress" / top).rglob("*.py")]
    assert [
        path.name for path in paths if re.search(r"(?<![.\w])is_secret\(|secrets=", path.read_text())
    ] == []
