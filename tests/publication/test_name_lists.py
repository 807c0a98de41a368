"""`![[backers#Name]]` prints one column of a sheet."""

import csv
import html
import io
import re
import zipfile

import openpyxl
import pytest
from conftest import run

from dicepress.diagnostics import Report
from dicepress.fences.registry import READERS
from dicepress.formats.registry import FORMATS
from dicepress.manuscript.blocks import NameList
from dicepress.manuscript.outline.project import read_project
from dicepress.manuscript.resolve.resolving import Resolving
from dicepress.prose.tree import plain_text
from dicepress.render.html.name_lists import _direction
from dicepress.source.files import Folder

ODD = [
    *("*Star*", "xX_Bob_Xx", "<Anon>", "[[x]]", "O'Neil", "2d6", "GM: Dave", "1984", "Sam Lee", "Sam Lee"),
    *('Jo "Ace" -- Doe', "takes 9 (1d6) damage", "![[backers#Email]]", "Thanks", "Total", "Νίκος", "Мария"),
]
THANKS = "# Thanks\n\n![[backers#Name]]\n"


def export(names):
    text = io.StringIO()
    rows = [
        [n, name, f"mailbox{n}@example.org", "#N/A", "Elm\n[[Street]]"] for n, name in enumerate(names, 1)
    ]
    csv.writer(text).writerows([["Backer Number", "Name", "Email", "Pledge", "Address"], *rows])
    return text.getvalue().encode("utf-8-sig")


def settings(more="", audience="players"):
    return f"publications:\n  book: {{format: booklet, audience: {audience}{more}}}\n"


def workbook(sheets, hidden_rows=(), hidden_columns=""):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for number in hidden_rows:
        sheet.row_dimensions[number].hidden = True
    for letter in hidden_columns:
        sheet.column_dimensions[letter].hidden = True
    book.save(data)
    return data.getvalue()


def read(game):
    """The names of each list in the first publication, its other entries' titles, and the faults found on the way."""
    report = Report()
    project = read_project(Folder(game.root), FORMATS, READERS, report)
    manuscript = Resolving(project.outlines[0], project, report).manuscript(lambda: None)
    lists = [node for node in manuscript.nodes if isinstance(node, NameList)]
    names = [[plain_text([name]) for name in one.parts()] for one in lists]
    faults = [(one.severity, one.code, one.span.place) for one in report.diagnostics]
    return names, [entry.title for entry in project.outlines[0].entries if entry.id], faults


def test_names_are_printed_as_typed_and_no_other_column_reaches_any_output(project):
    names = [*ODD, *(f"Backer{number} Quill" for number in range(40))]
    others = "  site: {format: site}\n  ebook: {format: epub}\n"
    game = project(
        {
            "dicepress.yaml": settings(", columns: 2, index: true, cover: false") + others,
            "thanks.md": THANKS + "\n> [!note] See [[backers#Name|all]]\n> ![[testers#Name|Testers]]\n",
            "backers.csv": export([*names[:5], "", *names[5:]]),
            "testers.csv": "Name\nAda Quill\nBo Fenn\n",
        }
    ).build("--no-downloads")
    (page,) = (text for text in game.pages() if "Backer" in text)
    assert "".join(names).replace(" ", "") in "".join(page.split())
    with zipfile.ZipFile(game.output / "ebook.epub") as ebook:
        texts = {name: ebook.read(name).decode(errors="ignore") for name in ebook.namelist()}
    files = (path for path in game.output.rglob("*") if path.suffix in (".html", ".js", ".json", ".txt"))
    texts |= {path.relative_to(game.output).as_posix(): path.read_text("utf-8") for path in files}
    assert not [name for name, text in texts.items() if re.search(r"mailbox\d|\[\[Street", text)]
    holding = {name: text for name, text in texts.items() if "Backer7 Quill" in text}
    assert len(holding) == 4, "the book in one file, one page of the site, and the e-book in two forms"
    (anchor,) = re.findall(r'href="#([^"]*)"[^>]*>all<', holding["site/thanks.html"])
    assert f'role="list" id="{anchor}"' in holding["site/thanks.html"]
    assert "Testers Ada Quill Bo Fenn" in " ".join(page.split()).title()
    items = re.findall(r'role="listitem">(?:<bdi[^>]*>)?([^<]*)', holding["site/thanks.html"])
    assert list(map(html.unescape, items)) == [*names, "Ada Quill", "Bo Fenn"]


@pytest.mark.parametrize(
    ("embed", "file", "content"),
    [
        ("backers#name", "lists/01-backers.tsv", "Name\tTier\nSmith, Jo\t1\n\t2\nName\tTier\nA|B\t3\n"),
        ("backers#Name", "backers.csv", 'Name\nSmith, Jo\n\n"A|B"\n'),
        ("backers.csv#Credit as", "backers.csv", 'Credit as\n"Smith, Jo"\nA|B\n'),
        ("backers#Name", "backers.csv", "Our backers\nName;Paid\nSmith, Jo;1\nA|B;2\nTotal;3\n"),
        ("backers#Name", "backers.xlsx", workbook({"Sheet1": [["Name"], ["Smith, Jo"], ["A|B"]]})),
        ("all#Late#Name", "all.xlsx", workbook({"Late": [["Name"], ["Smith, Jo"], ["A|B"]]})),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_the_sheet_is_printed_nowhere_else_even_with_no_settings(project, embed, file, content):
    game = project({"backers.md": f"# Thanks\n\n![[{embed}]]\n", file: content})
    assert read(game) == ([["Smith, Jo", "A|B"]], ["Thanks"], [])


def test_the_credits_in_the_settings_can_hold_a_list(project):
    credits = settings(', credits: "![[backers#Name]]"')
    game = project({"dicepress.yaml": credits, "a.md": "# Rules\n", "backers.csv": export(ODD)})
    assert read(game) == ([ODD], ["Rules"], [])


@pytest.mark.parametrize(
    ("text", "more"),
    [("![[relics#Armour]]", ""), ("See [[Lamp]].", ""), ("", ", contents: [a, {kind: relic}]")],
)
def test_rows_are_still_entries_if_something_asks_for_them(project, text, more):
    relics = "Name,Armour\nLamp,0\nArmour,2\nThe Crown (GM only),1\n"
    page = f"# Rules\n\n![[relics#Name]]\n\n{text}\n"
    game = project({"dicepress.yaml": settings(more), "a.md": page, "relics.csv": relics})
    names, entries, faults = read(game)
    assert (names, faults) == ([["Lamp", "Armour"]], [])
    assert entries == (["Rules", "Lamp", "Armour"] if more else ["Rules"])


def test_a_backer_who_shares_a_name_with_something_in_the_game_changes_nothing(project):
    page = THANKS + "\n[[Goblin]] [[Omens]] [[Wight]]\n\n## Omens\n\n| d2 | Omen |\n|-|-|\n| 1-2 | Crows |\n"
    page += "\n```statblock\nname: Wight\nhp: 3\n```\n"
    names = ["Goblin", "Omens", "Wight", "[[x]]"]
    game = project({"a.md": page, "foes.csv": "Name,HD\nGoblin,1\n", "backers.csv": export(names)})
    assert read(game) == ([names], ["Thanks", "Goblin"], [])


def test_a_pages_section_comes_before_a_column(project):
    files = {"a.md": "# A\n\n![[relics#Name]]\n", "relics.md": "# Relics\n\n## Name\n\nOld.\n"}
    assert read(project({**files, "relics.csv": "Name,Cost\nLamp,1\n"})) == ([], ["A", "Relics", "Lamp"], [])


@pytest.mark.parametrize(
    ("column", "sheet", "line", "shown"),
    [
        ("Email", export(["Ada", "Bo"]), 1, []),
        ("Name", "Name,Tier\nAda,1\nBo (bo@example.org),2\nCy,1\n", 3, ["Ada", "Cy"]),
        ("Name", "Name,Hidden\nAda,\nBo,yes\n", 3, ["Ada"]),
        ("Name", "Name,Tier\nAda,1\nThe Duke (GM only),2\n", 3, ["Ada"]),
        ("Secret", "Name,Secret\nAda,A spy\n", 1, None),
        ("Name", "Name,Tier,Audience\nAda,1,\nBo,referee\n", 3, None),
    ],
    ids=["addresses", "one address", "marker", "tag", "column", "broken row"],
)
def test_what_is_in_doubt_stops_the_build_and_is_left_out(project, column, sheet, line, shown):
    files = {"dicepress.yaml": settings(), "thanks.md": f"# Thanks\n\n![[backers#{column}]]\n"}
    names, _, faults = read(project({**files, "backers.csv": sheet}))
    assert faults == [("error", "unclear-secret", f"backers.csv:{line}")]
    assert names == ([] if shown is None else [shown])


@pytest.mark.parametrize(
    ("audience", "shown"), [("players", [["Ada"]]), ("referee", [["Ada", "Bo"], ["A spy", "A ghost"]])]
)
def test_secret_rows_and_columns_are_for_the_referee(project, audience, shown):
    game = project(
        {
            "dicepress.yaml": settings(audience=audience),
            "thanks.md": THANKS + "\n![[backers#Truth]]\n",
            "backers.csv": "Name,Truth (GM only),Audience\nAda,A spy,\nBo,A ghost,referee\n",
        }
    )
    assert read(game) == (shown, ["Thanks"], [])
    assert re.search(r"Truth \(GM only\).*Bo\b", run("secrets", game.root).stdout, re.DOTALL)


def test_a_hidden_row_is_in_doubt_but_not_a_hidden_column_that_is_unprinted(project):
    sheet = workbook({"A": [["Name", "Paid"], ["Ada", 1], ["Bo", 2]]}, hidden_rows=[3], hidden_columns="B")
    game = project({"dicepress.yaml": settings(), "thanks.md": THANKS, "backers.xlsx": sheet})
    assert read(game) == ([["Ada"]], ["Thanks"], [("error", "unclear-secret", "backers.xlsx:3")])


def test_a_secret_sheet_prints_nothing_for_players(project):
    files = {"dicepress.yaml": "secret: [backers.csv]\n" + settings(), "thanks.md": THANKS}
    assert read(project({**files, "backers.csv": "Name\nAda\n"})) == ([], ["Thanks"], [])


def test_a_misspelt_column_is_one_error_with_the_near_name(project):
    game = project({"thanks.md": "# Thanks\n\n![[backers#Nmae]]\n", "backers.csv": export(ODD)})
    found = game.only()
    assert (found["code"], found["line"], found["hint"]) == ("unknown-reference", 3, "did you mean 'Name'?")


def test_a_row_that_was_not_read_as_an_entry_is_explained(project):
    game = project({"a.md": THANKS, "backers.csv": "Name,HD\nAda,1\n", "b.yaml": "extends: ada\n"})
    assert "backers.csv is read only as a list of names" in game.only()["hint"]


@pytest.mark.parametrize(
    ("name", "direction"), [("2 שרה (Sara)", "rtl"), ("Bob שלום", "ltr"), ("Bob!", "ltr")]
)
def test_a_name_runs_in_the_direction_of_its_first_letter(name, direction):
    assert _direction(name) == direction


def test_a_missing_glyph_is_reported_at_its_row(project):
    game = project({"thanks.md": THANKS, "backers.csv": "Name,Town\nAda,東京\n王小明,York\n"})
    assert game.found() == [("missing-glyph", "backers.csv", 3)]
