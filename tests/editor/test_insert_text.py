"""What the editor's tools do to a text, as dicepress's own parser then reads it. The texts are random, and seeded."""

import dataclasses
import random
import re

import pytest
from conftest import ROOT, hosted

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.model.load.front_matter import front_matter_of
from dicepress.prose.blocks.rules import parse_markdown
from dicepress.prose.tree import Code, Grid, Listing, Styled, walk

CELLS = [
    *("", "", "1", "2-3", "-", "---", ":", "-1", "Crows", "**bold**", "`a`", "# 1", "1. x", "- x", "a  b"),
    *("[[a|b]]", r"[[a\|b]]", r"a \| b", "a\\", r"a\\", "[[a", "b]]", r"\[[a|b]]", "<b>x</b>", "![[a|b]]"),
    *("龍の巣", "🎲", "e\u0301", "\u00a0", "[!referee] x", "%% x %%", "A long cell of prose. " * 4),
]
NEIGHBOURS = [
    "",
    "",
    "",
    "Words.",
    "# Head | x",
    "- item | x",
    "<!-- odds -->",
    "^name",
    "> quote | x",
    "```",
]
BLOCKS = [
    "One @ and @. Then **@ @** too,\nand [[a|@ @]] and `@ @` and @.",
    "## Head @",
    "## Head @\nClose under @.",
    "| @ | b |\n|---|---|\n| @ | [[a|b]] |\n| 2 | @ |",
    "```\n@\n\n@\n```",
    "- @ one\n- @ two\n  - @",
    "> [!note] @\n> @ here.\n>\n> @ there.",
    "> [!referee]\n> @ here.\n>\n> | @ | b |\n> |---|---|\n> | 1 | @ |",
    "> [!referee]\n> @ out.\n>\n> > [!read-aloud]\n> > @ in.",
    "<!-- keep -->\n@ kept.",
    "<!-- note\n\nto self -->",
    "!!! gm\n    @ hidden.\n\n    @ too.",
    "1. @ item\n\n   @ more\n2. @",
]
_LOAD = """async () => {
    const from = (path) => import(`/editor/${path}.js`);
    const own = ["tables", "places", "callouts", "cells", "pipes", "snippets"].map((name) => `insert/${name}`);
    for (const path of ["text/setup", ...own]) Object.assign(window, await from(path));
    const { EditorState } = await from("libraries/bundle");
    window.stateOf = (doc, anchor, head) =>
        EditorState.create({doc, selection: {anchor, head}, extensions: toRead("a.md")});
    window.after = (state, changes) => state.update({changes}).newDoc.toString();
}"""


@pytest.fixture(scope="module")
def each(browser):
    """Calls a function of the editor's modules on each case."""
    with hosted(ROOT / "templates") as address:
        page = browser.new_page()
        page.goto(f"{address}/editor/insert/")
        page.evaluate(_LOAD)
        yield lambda function, cases: page.evaluate(f"cases => cases.map({function})", cases)
        page.close()


def read(text):
    file, report = SourceFile("a.md", text), Report()
    start = front_matter_of(file, report).end
    return parse_markdown(text[start:], Span(file, start, len(text)), report), report


def shape(node):
    """A tree without its places."""
    if dataclasses.is_dataclass(node) and not isinstance(node, Span):
        return type(node).__name__, [shape(getattr(node, one.name)) for one in dataclasses.fields(node)]
    return (
        list(map(shape, node))
        if isinstance(node, list | tuple)
        else None
        if isinstance(node, Span | dict)
        else node
    )


def meaning(text):
    blocks, report = read(text)
    return shape(blocks), [found.code for found in report.diagnostics]


def random_table(dice):
    width, lead = dice.randint(1, 4), dice.choice(["", "", "> ", ">", "> > ", "  "])

    def line(cells):
        bar = dice.choice(["|", " | ", "  |\t"])
        return dice.choice(["| ", "| ", "|", ""]) + bar.join(cells) + dice.choice([" |", " |", "|  ", ""])

    def count():
        return max(1, width + dice.choice([0, 0, 0, 0, 1, -1]))

    lines = [
        dice.choice(NEIGHBOURS),
        line(dice.choices(CELLS, k=width)),
        line(dice.choices(["---", "---", "-", ":--", "--:", ":-:", ""], k=count())),
        *(line(dice.choices(CELLS, k=count())) for _ in range(dice.randint(0, 4))),
        dice.choice(NEIGHBOURS),
    ]
    return "\n".join((lead if dice.random() < 0.97 else "") + one for one in lines)


def test_aligning_changes_nothing_that_is_read(each):
    dice = random.Random(1)
    cases = [[random_table(dice), dice.random(), dice.choice([30, 60, 200])] for _ in range(600)]
    results = each(
        """([text, share, room]) => {
            const state = stateOf(text, stateOf(text, 0).doc.lineAt(share * text.length).from);
            const table = tableHere(state);
            return table && after(state, rewritten(state, table, room).changes);
        }""",
        cases,
    )
    changed = [(text, new) for (text, *_), new in zip(cases, results, strict=True) if new]
    assert len(changed) > 200
    for text, new in changed:
        # A marker that touches a bar is taken for a slip, which the space mends.
        if not read(text)[1].doubts:
            assert meaning(new) == meaning(text), (text, new)
        assert re.sub(r"[\s|:-]", "", new) == re.sub(r"[\s|:-]", "", text)


def test_columns_line_up_only_as_far_as_they_fit(each):
    long = "A cell of prose that is far too long to be padded."
    text = f"d6|名前|n|Note\n-|:-:|--:|-\n1|🎲|1000|{long}\n2-6|e\u0301|[[a|b]]|x|extra"
    (lines,) = each("text => aligned(tableAt(stateOf(text, 0).doc, 1).rows, 57)", [text])
    assert lines == [
        "| d6  | 名前 |       n | Note |",
        "| --- | :--: | ------: | --- |",
        f"| 1   |  🎲  |    1000 | {long} |",
        "| 2-6 |  e\u0301   | [[a|b]] | x | extra |",
    ]


def random_page(dice):
    """Each of its words such as w7 is different."""
    matter = dice.choice(["", "---\ntitle: A\n\nid: b\n---\n", "---\ntitle: A\n---\n\n"])
    text = "\n\n".join(dice.choices(BLOCKS, k=3)) + dice.choice(["", "\n", "\n\n"])
    numbers = iter(range(10, 99))
    return matter + re.sub("@", lambda _: f"w{next(numbers)}", text)


def marks_in(text, secrets=True):
    """The words such as w7 that are printed, in order."""
    nodes = walk(read(text)[0], secrets=secrets)
    words = (node.text if isinstance(node, Listing | Code) else node for node in nodes)
    return re.findall(r"w\d\d", " ".join(word for word in words if isinstance(word, str)))


def wholes_in(text):
    """What must never be cut in two."""
    return [shape(node)[1][1:3] for node in walk(read(text)[0]) if isinstance(node, Grid | Styled)] + [
        node.text for node in walk(read(text)[0]) if isinstance(node, Listing)
    ]


def test_a_block_breaks_nothing_and_stays_in_its_secret(each):
    dice = random.Random(2)
    cases = [[text := random_page(dice), dice.randint(0, len(text))] for _ in range(300)]
    results = each("([text, at]) => after(stateOf(text, at), blockAt(stateOf(text, at), at, 'w99'))", cases)
    for (text, at), new in zip(cases, results, strict=True):
        assert [word for word in marks_in(new) if word != "w99"] == marks_in(text), new
        assert [word for word in marks_in(new, False) if word != "w99"] == marks_in(text, False), new
        assert ["w99"] in [getattr(node, "children", None) for node in walk(read(new)[0])], new
        assert wholes_in(new) == wholes_in(text), new
        assert meaning(new)[1] == meaning(text)[1], new
        line = text[: at + len(text[at:].partition("\n")[0])].rpartition("\n")[2]
        for word in re.findall(r"w\d\d", line):
            assert ("w99" in marks_in(new, False)) == (word in marks_in(text, False)), (at, new)


def test_a_block_never_goes_above_the_title(each):
    text = "---\nid: a\n---\n<!-- fit: page -->\n# Title\n"
    results = each("text => after(stateOf(text, 0), blockAt(stateOf(text, 0), 0, 'New'))", [text])
    assert results == [f"{text}\nNew\n"]


def test_a_secret_hides_all_that_was_selected_and_loses_nothing(each):
    dice = random.Random(3)
    pages = [random_page(dice) for _ in range(300)]
    edges = ([0, len(text), *(found.end() for found in re.finditer(r"\s|w\d\d", text))] for text in pages)
    cases = [[text, *sorted(dice.sample(ends, 2))] for text, ends in zip(pages, edges, strict=True)]
    results = each(
        """([text, from, to]) => {
            const state = stateOf(text, from, to), change = calloutRound(state, SECRET);
            return change && after(state, change);
        }""",
        cases,
    )
    for (text, start, end), new in zip(cases, results, strict=True):
        selected = set(re.findall(r"w\d\d", text[start:end]))
        assert new or not selected
        if new:
            assert marks_in(new) == marks_in(text), new
            assert set(marks_in(new, False)) <= set(marks_in(text, False)) - selected, (start, end, new)
            assert wholes_in(new) == wholes_in(text), new
            assert meaning(new)[1] == meaning(text)[1], (start, end, new)


def test_a_pasted_cell_prints_as_it_was_typed(each):
    dice = random.Random(4)
    parts = [
        *"*_`[]<>|\\~^{}$&=%#!() ",
        "a",
        "d6",
        "**",
        "[[x]]",
        "<b>",
        "&amp;",
        "%%",
        "==",
        "{% if %}",
        "<!--",
    ]
    cells = ["x" + "".join(dice.choices(parts, k=6)) + "y" for _ in range(400)]
    for cell, text in zip(cells, each("cell => tableOf([['a'], [asText(cell)]])", cells), strict=True):
        (grid,), report = read(text)
        assert (grid.rows[0][0].children, report.diagnostics) == ([cell], []), text


EXCEL = """<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><style><!--td {color:black;}--></style></head>
<body><table><!--StartFragment--><col width=64><tr><td colspan=2>A
  wide one</td><td>C</td></tr><tr><td rowspan=2>1</td><td>two<br>
    lines</td><td>&nbsp;</td></tr><tr><td>a|b</td><td>&lt;i&gt;</td></tr><!--EndFragment--></table></body></html>"""
SHEETS = """<google-sheets-html-origin><style type="text/css"><!--td {border: 1px solid #ccc;}--></style>
<table><tbody><tr><td>Name</td></tr><tr><td>[!referee] Owl</td></tr></tbody></table></google-sheets-html-origin>"""
CLIPBOARDS = [
    ("", EXCEL, [["A wide one", "", "C"], ["1", "two<br>lines", ""], ["", r"a\|b", r"\<i>"]]),
    ("", SHEETS, [["Name"], ["[!referee] Owl"]]),
    (
        'a\tb\r\n"x\r\n""y"""\t"So" he said\r\n"Hi"\t6"\r\n',
        "",
        [["a", "b"], ['x<br>"y"', '"So" he said'], ['"Hi"', '6"']],
    ),
    ("\tHP\tAC\nRat\t1\nOwl\t\t3\t\n\n", "", [["", "HP", "AC"], ["Rat", "1", ""], ["Owl", "", "3"]]),
    ("\tIt was dark.\n\tIt was cold.", "", None),
    ("if x:\n\ty = 1\t# why\n\tz = 2", "", None),
    ("1.\tFirst\n2.\tSecond", "", None),
    ("•\tRope\n•\tOil", "<ul><li>Rope<li>Oil</ul>", None),
    ("Words\na\tb", "<p>Words</p><table><tr><td>a<td>b</table>", None),
    ("", "", None),
]


def test_cells_are_told_from_other_text(each):
    assert each("([text, html]) => cellsIn(text, html)", CLIPBOARDS) == [cells for *_, cells in CLIPBOARDS]


def test_a_roll_table_covers_its_dice_exactly(each, project):
    tables = [
        *([die, 4] for die in ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "d66", "d100", "d%", "d666")),
        *(
            ["d66", 36],
            ["d100", 100],
            ["3d6", 16],
            ["d2", 2],
            ["2d4+1", 7],
            ["d6 - 4", 3],
            ["d1000", 7],
            ["d8", 1],
        ),
    ]
    texts = each("([dice, rows]) => SNIPPETS['roll-table'](dice, rows).replace(BLANK, '$1')", tables)
    game = project({f"t{index}.md": text for index, text in enumerate(texts)})
    assert game.found() == []
    rolled = [entry["roll"] for entry in game.entries().values()]
    assert [roll.replace(" ", "") for roll in rolled] == [dice.replace(" ", "") for dice, _ in tables]
    assert [text.count("\n") - 1 for text in texts] == [rows for _, rows in tables]
    assert each("dice => totalsOf(dice)", ["", "d", "d0", "0d6", "sword", "2d66", "d6+"]) == [[]] * 7
