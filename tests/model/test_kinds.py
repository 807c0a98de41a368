"""What a kind says of itself: its line of figures, and its names."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from dicepress.diagnostics import Report, SourceFile
from dicepress.manuscript.blocks import StatLine
from dicepress.manuscript.outline.kind_names import names_of_kind
from dicepress.model.kinds.line import read_line, slots_in
from dicepress.pipeline.workspace import Workspace
from dicepress.prose.tree import plain_text
from dicepress.source.nodes import Scalar
from dicepress.source.reader import Reader

BEASTS = """
kind: monster
entries:
  - {title: Eel, hp: 9, ac: 0, attacks: [Bite d6, Tail d4], wet: true, dry: false, gm_notes: Once a prince}
  - {title: Whole, hd: 2, move: 30, morale: 7, hp: 1, ac: 1}
"""
BOOK = "publications:\n  book: {format: booklet, audience: players, contents: a}"


def revision_of(game):
    with Workspace(game.root) as workspace:
        revision = workspace.revision()
        assert revision.check().diagnostics == []
        return revision


def with_line(project, line):
    kind = f"line: '{line}'\nderived:\n  half: hp / 3"
    return project(
        {"kinds/monster.yaml": kind, "b.yaml": BEASTS, "a.md": "`stats(eel)`", "dicepress.yaml": BOOK}
    )


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("H{hp} M{morale} A{AC}", "H9 A0"),
        ("Morale {morale}, HP {hp}, Move {move}.", "HP 9."),
        ("{hp} HP {morale} Morale {ac} Armour", "9 HP 0 Armour"),
        ("HP {hp} Move {move} ft Armour {ac}", "HP 9 Armour 0"),
        ("HP {hp}, ML {morale}; {attacks}", "HP 9; Bite d6, Tail d4"),
        ("**HP:** {hp} **ML:** {morale} _MV {move}_ *{half}*", "HP: 9 3"),
        ("HP {hp} ({hd} HD) [{move}, {ac}]", "HP 9 [0]"),
        ("HD {hd} ({hp} hp) | {hp}/{move}/{ac} | {move}/{morale}", "HD – (9 hp) | 9/–/0"),
        ("{wet}, {dry}, undead (so, cold), ML {morale}", "Wet, undead (so, cold)"),
        ("HP {hp} · Truly {gm_notes}", "HP 9"),
        ("{{{hp}}} <{name}", "{9} <Eel"),
    ],
)
def test_a_field_that_is_lacking_takes_its_words_with_it(project, line, printed):
    nodes = revision_of(with_line(project, line)).job("book").manuscript.nodes
    (figures,) = (node.entry.line for node in nodes if isinstance(node, StatLine))
    assert plain_text(figures).replace(" ,", ",") == printed


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ("ML {moral}", "unknown-field", "did you mean 'morale'"),
        ("{hp + ac * 2}", "unknown-field", "derived"),
        ("HP {{ hp }}", "bad-value", "single braces"),
        ("HP {hp", "bad-value", "between { and }"),
        ("{hp}' HP", "bad-yaml", ""),
        ("{hp} [[eel]]", "bad-value", "in a field"),
    ],
)
def test_a_line_that_cannot_be_filled(project, line, code, hint):
    found = with_line(project, line).only()
    assert (found["code"], found["file"], found["line"]) == (code, "kinds/monster.yaml", 1)
    assert hint in found["hint"]


@given(
    st.lists(st.sampled_from(["{a}", "{b}", "{", "}", "*", "**", "_", " ", ", ", ".", "HP", *"()[]/`\\\n<"]))
)
def test_a_line_keeps_its_fields_or_is_reported(parts):
    text, report = "".join(parts), Report()
    line = read_line(Scalar(text, SourceFile("a.yaml", text).whole), Reader(report))
    named = re.findall(r"\{\{|\}\}|\{([^{}]*)\}", text)
    assert report.failed or [slot.name.text for slot in slots_in(line)] == [
        name.strip() for name in named if name
    ]


def test_a_site_has_the_line_and_the_names_and_keeps_its_addresses(project):
    files = {
        "kinds/npc.yaml": "name: Old One\nplural: Old Ones\nline: '**S**{skill} {hit}'",
        "npcs.csv": "Name,Skill,Hit,HP,GM notes\nAda,7,2d6,4,Traitorous\nBo,8,,5,\nCy,9,,6,",
        "a.md": "# A\n\nMeet `stats(bo)`.",
        "dicepress.yaml": "publications:\n  site: {format: site, audience: players, contents: [a, {kind: npc}]}",
    }
    site = project(files).build().output / "site"
    page = (site / "npcs.html").read_text()
    assert '<a href="list-npcs.html">All Old Ones</a>' in page and "Traitorous" not in page
    assert re.search(r"<strong>S</strong>7.{0,40}<span data-dice='[^']*'>2d6</span>", page)
    assert "Old Ones Ada S7 2d6 HP 4 Bo S8 HP 5" in Markup(page).striptags()
    assert "Meet Bo S8." in Markup((site / "a.html").read_text()).striptags()


@pytest.mark.parametrize(
    ("lang", "file", "kind", "one", "many"),
    [
        ("en", "gear.csv", "", "gear", "gear"),
        ("en", "npcs.csv", "", "NPC", "NPCs"),
        ("en", "Magic Items.csv", "", "magic item", "magic items"),
        ("en", "heroes.csv", "", "hero", "heroes"),
        ("en", "a.yaml", "gear", "gear", "gear"),
        ("en", "a.yaml", "point-of-interest", "point of interest", "points of interest"),
        ("de", "Zauber.csv", "", "Zauber", "Zauber"),
        ("de", "waffen.yaml", "waffe", "Waffe", "Waffen"),
        ("de", "a.yaml", "item", "Gegenstand", "Gegenstände"),
        ("it", "mostri.yaml", "mostro", "Mostro", "Mostri"),
        ("es", "hechizos.csv", "", "Hechizo", "Hechizos"),
        ("ru", "a.yaml", "зелье", "Зелье", "Зелье"),
    ],
)
def test_a_kind_that_gives_no_names(project, lang, file, kind, one, many):
    files = {file: f"kind: {kind}\ntitle: A" if kind else "Name\nA", "dicepress.yaml": f"lang: {lang}"}
    game = project(files | ({f"kinds/{kind}.yaml": "fields: {}"} if kind else {}))
    outline = revision_of(game).project.outlines[0]
    records = [entry for entry in outline.library.entries if entry.title == "A" and entry.kind != "page"]
    assert names_of_kind(records, outline.publication) == (one, many)
