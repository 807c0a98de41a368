"""YAML means what its author meant, or gets an error with a hint."""

import codecs

import pytest
from conftest import run


def test_scalars_stay_as_typed(project):
    game = project(
        {
            "t.yaml": """
            kind: table
            title: No
            roll: d%
            rows:
              01-09: No
              010: 1:30
              11-99: 010
              00: [[other]]
            """,
            "other.md": "# Other",
        }
    )
    assert game.odds("t")["distribution"] == {
        "No": "9/100",
        "1:30": "1/100",
        "010": "89/100",
        "other": "1/100",
    }
    assert game.entries()["t"]["title"] == "No"


@pytest.mark.parametrize(
    ("row", "code", "hint"),
    [
        ("2: Trap: a pit", "bad-yaml", "colon"),
        ("2: *bold* move", "bad-yaml", "quotes"),
        ("2: **bold** move", "bad-yaml", "symbol"),
        ("2: [[a]] and more", "bad-yaml", "symbol"),
        ("2: `odds(d6 > 1)`", "bad-yaml", "symbol"),
        ("2: !danger ahead", "bad-yaml", "quotes"),
        ("2: &c and so on", "bad-yaml", "quotes"),
        ('2: "Halt," he says', "bad-yaml", "quote mark"),
        ("2: Sword #2", "bad-yaml", "quotes"),
        ("2: {a: b}", "bad-value", "quotes"),
        ("1: Again", "duplicate-key", "remove"),
    ],
)
def test_each_trap_is_reported_at_its_line(project, row, code, hint):
    found = project(
        {"t.yaml": f"kind: table\nroll: d2\nrows:\n  1: Fine # a comment\n  {row}\n"}
    ).diagnostics()
    (trap,) = [one for one in found if one["code"] == code]
    assert (trap["line"], hint in trap["hint"]) == (5, True)


def test_anchors_and_merges_work(project):
    game = project(
        {"t.yaml": "- &one {kind: table, title: A, roll: d2, rows: [x, y]}\n- {<<: *one, title: B}\n"}
    )
    assert game.found() == []
    assert game.entries()["b"]["roll"] == "d2"


def test_an_alias_bomb_is_refused(project):
    bomb = "kind: table\na0: &a0 [x, x]\n" + "".join(
        f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
    )
    assert project({"t.yaml": bomb}).only()["code"] == "limit-exceeded"


def test_an_unreadable_file_causes_no_errors_elsewhere(project):
    game = project({"t.yaml": "kind: table\ntitle: Dark Omens\nrows: [", "a.md": "[[t]] [[dark omens]]"})
    assert [code for code, _, _ in game.found()] == ["bad-yaml"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("é", "e\u0301").encode(),
    ],
)
def test_files_as_editors_save_them(project, save):
    game = project({"a.md": save("---\ntitle: Épée café\n---\n\n[[nowhere]]\n")})
    assert game.entries()["a"]["title"] == "Épée café"
    assert game.found() == [("unknown-reference", "a.md", 5)]


@pytest.mark.parametrize(
    ("text", "line", "hint"),
    [
        ("kind: table\nroll: d2\nrows:\n  1: Rain\n   2: Sun\n", 5, "2 spaces, to line up with line 4"),
        ("kind: table\nroll: d2\nrows:\n  1: Rain\n 2: Sun\n", 5, "2 spaces, to line up with line 4"),
        ("kind: table\nrows:\n  1: Rain\n 2: [Sun, Wind]\n", 4, "2 spaces, to line up with line 3"),
        ("kind: monster\n  title: Rat\n", 2, "no space, to line up with line 1"),
        ("kind: item\nentries:\n  - title: A\n  cost: 1\n", 4, "4 spaces, to line up with line 3"),
        ("kind: item\nentries:\n  - title: A\n - title: B\n", 4, "2 spaces, to line up with line 3"),
        ("kind: table\nroll: d2\nrows:\n1: Rain\n2: Sun\n", 4, "belongs under `rows:`"),
        ("kind: table\nroll: d2\nrows:\n\u00a0\u00a01: Rain\n\u00a0\u00a02: Sun\n", 4, "no-break space"),
        ("kind: monster\ntitle:\u00a0Rat\nhd: 1\n", 2, "no-break space"),
        ("kind: monster\ntitle:\u00a0Rat\n", 2, "no-break space"),
        ("kind:\u00a0monster\ntitle:\u00a0Rat\n", 1, "no-break space"),
        ("kind: table\nrows:\n  -\u00a0Rain\n  -\u00a0Sun\n", 3, "no-break space"),
    ],
)
def test_wrong_indents_and_no_break_spaces_have_their_own_hints(project, text, line, hint):
    found = project({"a.yaml": text.encode()}).diagnostics()
    assert [one["line"] for one in found if hint in one["hint"]][:1] == [line]


def test_a_comma_between_braces_loses_no_word(project):
    game = project({"a.yaml": "kind: monster\nentries:\n  - {title: Rat, special: bites, claws, hd: 1}\n"})
    assert [(one["code"], one["severity"]) for one in game.diagnostics()] == [("bad-yaml", "warning")]
    assert "bites, claws" in run("roll", "rat.special", "--project", game.root).stdout


def test_an_empty_kind_is_named(project):
    assert project({"a.yaml": "kind:\ntitle: Rat\nhp: 3"}).found() == [("missing-field", "a.yaml", 1)]
