"""Every code has a fixture that raises it, and a near miss that does not."""

import pytest
from conftest import ROOT, run, table

from dicepress.codes import CODES

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
BOOK = "publications:\n  b: {format: booklet, contents: [a]}"
RIVAL = "---\ngoverns: magic\n---\nx"


def plan(squares, keys):
    headings = "".join(f"\n<!-- key: {key} -->\n## Room {key}\n" for key in keys)
    return {"a.md": f"```map\nplan: |\n  {squares}\n```\n{headings}"}


# code: (the files, the file and line at fault, and the replacement in that file that mends it)
CHECKED = {
    "ambiguous-reference": ({"a.md": "[[b]]", "x/b.md": "", "y/b.md": ""}, "a.md:1", ("[[b", "[[x/b")),
    "audience-required": (
        {"a.md": "> [!referee]\n> x", "dicepress.yaml": BOOK},
        "dicepress.yaml:2",
        ("]}", "], audience: players}"),
    ),
    "bad-expression": ({"a.md": "`odds(2d6 >)`"}, "a.md:1", (">", "> 7")),
    "bad-flowchart": (
        {"a.md": "```mermaid\ngraph LR\na -> b\n```\n<!-- key: a -->\n## A"},
        "a.md:3",
        (" -> b", ""),
    ),
    "bad-image": ({"a.md": "![x](b.png)", "b.png": "junk", "b.svg": SVG}, "a.md:1", ("png", "svg")),
    "bad-range": ({"a.md": table("d6", "1-6", "9-7")}, "a.md:6", ("9-7", "—")),
    "bad-value": ({"a.md": "x", "dicepress.yaml": "theme: old-skool"}, "dicepress.yaml:1", ("sk", "sch")),
    "bad-yaml": ({"a.md": "---\ntitle: A: B\n---\n"}, "a.md:2", ("A: B", '"A: B"')),
    "circular-reference": ({"a.md": "![[a]]"}, "a.md:1", ("!", "")),
    "door-to-nowhere": (plan("ab+", "ab"), "a.md:3", ("ab+", "a+b")),
    "duplicate-id": ({"a.md": "x", "b.md": "---\nid: A\n---"}, "b.md:1", ("A", "C")),
    "duplicate-key": ({"a.md": "---\ntitle: A\ntitle: B\n---"}, "a.md:3", ("title: B", "tags: B")),
    "extra-cells": ({"a.md": "|a|\n|-|\n|b|c|"}, "a.md:3", ("b|c", "b\\|c")),
    "false-average": ({"a.md": "It takes 11 (2d6 + 3) damage."}, "a.md:1", ("11", "10")),
    "false-claim": ({"a.md": '[2](# "1")'}, "a.md:1", ("2", "1")),
    "ignored-layout": ({"a.md": "<!-- wrap -->\nx"}, "a.md:1", ("wrap", "keep")),
    "key-not-on-map": (plan("a+b", "abc"), "a.md:12", ("a+b", "a+b+c")),
    "limit-exceeded": ({"a.md": "`mean(5000d6)`"}, "a.md:1", ("5000", "50")),
    "missing-field": ({"a.yaml": "kind: table\ntitle: A"}, "a.yaml:1", ("title: A", "rows: [x]")),
    "missing-glyph": ({"a.md": "Ж α ⚀ ⅙\nand 龍"}, "a.md:2", ("龍", "é")),
    "missing-image": ({"a.md": "![x](c.svg)", "b.svg": SVG}, "a.md:1", ("c.", "b.")),
    "no-content": (
        {"a.md": "x", "dicepress.yaml": BOOK.replace("[a]", "[]")},
        "dicepress.yaml:2",
        ("[]", "[a]"),
    ),
    "not-compared": (
        {"a.md": "x", "dicepress.yaml": "translates: en"},
        "dicepress.yaml:1",
        ("translates", "lang"),
    ),
    "not-in-publication": ({"a.md": "[[b]]", "b.md": "x", "dicepress.yaml": BOOK}, "a.md:1", ("[[", "![[")),
    "unsupported-markup": (
        {"a.md": "x\n\n{% include a %}\n\n{% if b %}"},
        "a.md:3",
        ("{% include a %}\n\n{% if b %}", ""),
    ),
    "out-of-range": (
        {"a.md": "`value(p(3))`", "p.yaml": "kind: procedure\ninputs: {n: 1..2}\nsteps: {m: n}"},
        "a.md:1",
        ("3", "2"),
    ),
    "outside-project": ({"a.md": "![x](../b.svg)", "b.svg": SVG}, "a.md:1", ("..", ".")),
    "remote-image": (
        {"a.md": "![x](https://example.com/b.svg)", "b.svg": SVG},
        "a.md:1",
        ("https://example.com/", ""),
    ),
    "retired-term": (
        {"a.md": "A helm.", "b.yaml": "kind: term\nretired: helm"},
        "a.md:1",
        ("helm", "helmet"),
    ),
    "rival-rules": (
        {"a.md": RIVAL, "x/b.md": "", "c.md": RIVAL, "dicepress.yaml": BOOK.replace("[a]", "[a, c]")},
        "dicepress.yaml:2",
        ("c]", "b]"),
    ),
    "room-not-keyed": (plan("a+b", "a"), "a.md:3", ("a+b", "aa")),
    "room-unreachable": (plan("a b", "ab"), "a.md:3", ("a b", "a+b")),
    "rule-broken": ({"a.md": "---\nrules: [require: 1 > 2]\n---"}, "a.md:2", (">", "<")),
    "skipped-file": ({"a.md": "x", "b.yaml": "site: mine"}, "b.yaml:1", ("site: mine", "kind: term")),
    "stairs-to-nowhere": (
        {"a.md": "```map\nlevels:\n  Up: |\n    a>\n  Down: |\n    bb\n```"},
        "a.md:4",
        ("bb", "b<"),
    ),
    "proof-for-sale": (
        {
            "a.md": "x",
            "dicepress.yaml": BOOK.replace("]}", "], proof: true}") + "\n  zip: {format: bundle, of: [b]}",
        },
        "dicepress.yaml:3",
        ("true", "false"),
    ),
    "stray-directive": ({"a.md": "<!-- wdie -->\nx"}, "a.md:1", ("wdie", "wide")),
    "table-gap": ({"a.md": table("d6", "1-5")}, "a.md:3", ("1-5", "1-6")),
    "table-overlap": ({"a.md": table("d6", "1-5", "5-6")}, "a.md:6", ("5-6", "6")),
    "table-overshoot": ({"a.md": table("d6", "1-7")}, "a.md:5", ("1-7", "1+")),
    "table-unreachable": ({"a.md": table("d6", "1-6", "7")}, "a.md:6", ("| 7", "| 7+")),
    "unclear-dice": ({"a.md": table("d10", "0", "1-8", "9+")}, "a.md:3", ("d10", "d10 (0-9)")),
    "unclear-secret": ({"a.md": "x\n\n> [!refree]\n> y"}, "a.md:3", ("refree", "referee")),
    "unknown-icon": ({"a.md": "`icon(brodsword)`"}, "a.md:1", ("brod", "broad")),
    "unknown-field": ({"a.yaml": "kind: term\ntxet: x"}, "a.yaml:2", ("txet", "text")),
    "unknown-kind": ({"a.yaml": "kind: trem"}, "a.yaml:1", ("trem", "term")),
    "unknown-reference": ({"a.md": "[[b]]"}, "a.md:1", ("b", "a")),
    "unknown-setting": ({"a.md": "x", "dicepress.yaml": "titel: A"}, "dicepress.yaml:1", ("titel", "title")),
    "unreadable-file": ({"a.md": "x\0", "b.md": "x"}, "a.md:1", ("\0", "")),
    "unsupported-html": ({"a.md": "x\n\n<script>y</script>"}, "a.md:3", ("script", "div")),
    "unsupported-version": ({"a.md": "x", "dicepress.yaml": "dicepress: 2"}, "dicepress.yaml:1", ("2", "1")),
    "unused-footnote": ({"a.md": "x\n\n[^1]: y"}, "a.md:3", ("x", "x[^1]")),
}
LAID_OUT = {
    "bad-style": ({"a.md": "x", "styles/a.css": "p {\n  colr: red }"}, "styles/a.css:2", ("colr", "color")),
    "bad-template": (
        {"a.md": "x", "templates/cover.html": "<p>\n{{ bok.title }}"},
        "templates/cover.html:2",
        ("bok", "book"),
    ),
    "chart-too-small": (
        {"a.md": "<!-- width: 9mm -->\n```mermaid\ngraph LR\nFord --> Barrow\n```"},
        "a.md:2",
        ("9mm", "60mm"),
    ),
    "content-lost": ({"a.md": "- x", "styles/a.css": "li { display: none }"}, "a.md:1", ("- ", "")),
    "layout-warning": (
        {"a.md": "x", "templates/cover.html": '<a href="#no">y</a>', "dicepress.yaml": BOOK},
        "dicepress.yaml:2",
        ("]}", "], cover: false}"),
    ),
    "spine-needed": (
        {"a.md": "x", "dicepress.yaml": BOOK.replace("]}", "], shop: drivethru}")},
        "dicepress.yaml:2",
        ("drivethru", "drivethru, spine: 3mm"),
    ),
    "overflow": ({"a.md": "- x", "styles/a.css": "li { margin-left: -12mm }"}, "a.md:1", ("- ", "")),
}
TESTED_BELOW = {"guessed-encoding", "layout-failed", "output-conflict"}
TESTED_ELSEWHERE = {
    "bad-pdf",
    "dead-link",
    "low-resolution",
    "no-search",
    "not-imported",
    "translation-differs",
    "untranslated",
    "other-pages",
    "outside-safe-area",
    "page-count",
    "secret-leak",
    "shop-refuses",
    "smaller-type",
}


@pytest.mark.parametrize("code", [*CHECKED, *LAID_OUT])
def test_a_fault_and_its_near_miss(project, code):
    files, place, mending = (CHECKED | LAID_OUT)[code]
    command, (name, line) = "check" if code in CHECKED else "build", place.split(":")
    found = project(files).diagnostics(command)
    assert {(one["code"], one["file"], one["line"]) for one in found} == {(code, name, int(line))}
    assert all(one["hint"] for one in found)
    assert project({name: files[name].replace(*mending)}).found(command) == []


@pytest.mark.parametrize(
    "code",
    sorted(code for code in CHECKED.keys() - {"no-content", "unsupported-version"} if CODES[code] == "error"),
)
def test_a_draft_builds_in_spite_of_each_error(project, code):
    game = project(CHECKED[code][0])
    assert code in [found for found, _, _ in game.found("build", "--draft")]
    assert game.status == 0 and list(game.output.glob("*.pdf"))


def test_a_guessed_encoding(project):
    assert project({"a.md": "x\ncafé".encode("cp1252")}).found() == [("guessed-encoding", "a.md", 2)]
    assert project({"a.md": "x\ncafé"}).found() == []


def test_an_output_conflict(project):
    game = project({"a.md": "x", "output/book.html": "mine"})
    assert game.found("build") == [("output-conflict", "book.html", 1)]
    assert [path.read_text() for path in game.output.iterdir()] == ["mine"]


def test_every_code_is_tested_and_documented():
    assert {*CHECKED, *LAID_OUT, *TESTED_BELOW, *TESTED_ELSEWHERE} == set(CODES)
    rows = [
        line.split("|")
        for line in (ROOT / "docs/diagnostics.md").read_text().splitlines()
        if line.startswith("| `")
    ]
    assert {row[1].strip(" `"): row[2].strip() for row in rows} == CODES


def test_what_a_person_reads(project):
    result = run("check", project({"rules/a.md": "Roll on [[omen]] now.", "omens.md": "x"}).root)
    assert result.stderr == (
        "error[unknown-reference]: nothing is called 'omen'\n"
        "  ┌─ rules/a.md:1:11\n"
        "  │ Roll on [[omen]] now.\n"
        "  │           ^^^^\n"
        "  = hint: did you mean 'omens'?\n\n"
        "Found 1 error.\n"
    )
