"""Any reasonable sheet gives one entry or row for each of its rows, whether it is CSV or a workbook."""

import datetime
import io
import pickle
from fractions import Fraction

import openpyxl
import pytest
from loaded import Loaded
from PIL import Image

from dicepress.dice.numerals import printed
from dicepress.prose.tree import Styled, walk


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Sums" else "visible"
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def png():
    saved = io.BytesIO()
    Image.new("RGB", (8, 8)).save(saved, "PNG")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        (",", ['"1,200"', "5"], [1200, 5]),
        (",", ["1 200", "1'200"], [1200, 1200]),
        (",", ["5.0", "0.125"], [5, Fraction(1, 8)]),
        (",", ['"$1,200.50"', "£3"], [Fraction(2401, 2), 3]),
        (",", ["+1", "−2"], [1, -2]),
        (";", ["1.200", "2,5"], [1200, Fraction(5, 2)]),
        (";", ["1.200,00 €", "3"], [1200, 3]),
        (";", ["1.5", "3"], [Fraction(3, 2), 3]),
        ("\t", ["0,5", "12"], [Fraction(1, 2), 12]),
        (",", ["2.5E+03", "１２"], [2500, 12]),
        (",", ["40", "n/a"], [40, "n/a"]),
        (",", ["007", "12"], ["007", "12"]),
        (",", ['"1,2,3"', "varies"], ["1,2,3", "varies"]),
    ],
)
def test_numbers_are_numbers_and_print_as_typed(project, separator, cells, values):
    text = f"Name{separator}Value\nA{separator}{cells[0]}\nB{separator}{cells[1]}\n"
    game = Loaded(project({"relics.csv": text}))
    found = [entry.field("value") for entry in game.entries]
    assert (found, game.codes) == (values, [])
    assert list(map(printed, found)) == [cell.strip('"') for cell in cells]
    assert [str(pickle.loads(pickle.dumps(value))) for value in found] == list(map(str, found))


def test_a_number_that_could_be_read_two_ways_gets_a_warning(project):
    game = Loaded(project({"relics.csv": "Name,Value\nA,1.200\nB,3\n"}))
    assert [(found.severity, found.span.text) for found in game.diagnostics] == [("warning", "1.200")]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Name,Text\nBone Key,Opens.\n", ["bone-key"]),
        (
            "Name,Text\nSword +1,Keen.\nSword -1,Dull.\nAxe +1,Big.\n",
            ["sword-plus-1", "sword-minus-1", "axe-1"],
        ),
        ("Name,Text\nStrike,Hit.\nStrike+,Hit hard.\n", ["strike", "strike-plus"]),
        ("Name,Cost\nRope,1\nPole,2\nTotal,3\n", ["rope", "pole"]),
        ("Name,Kind of,Cost\nRope,a,1\nPole,b,2\n,Summe:,3\n", ["rope", "pole"]),
        ("Name,Cost,Text\nRope,1,Long.\nTotal,3,A spell.\n", ["rope", "total"]),
        ("Name,Cost\nRope,1\nName,Cost\nPole,2\n", ["rope", "pole"]),
        (",Price,Load\nName,Cost,Weight\nRope,1,2\nPole,2,2\n", ["rope", "pole"]),
    ],
)
def test_each_row_is_an_entry_and_the_file_names_them_all(project, text, ids):
    game = Loaded(project({"gear.csv": text, "a.md": "![[gear]]"}))
    assert ([entry.id for entry in game.entries], game.codes) == (["a", *ids], [])


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Name,Cost\n", ["skipped-file"]),
        ("", ["skipped-file"]),
        ("Name,Cost\nRope,#REF!\n", ["bad-value"]),
        ("d2,Omen,Days\n1,Fog,1\n2,Rain,2\nTotal,,3\n", []),
    ],
)
def test_what_a_failed_export_or_a_formula_leaves_behind(project, text, codes):
    assert Loaded(project({"gear.csv": text})).codes == codes


def test_a_repeated_row_is_kept_with_a_hint_about_copies(project):
    game = Loaded(project({"gear.csv": "Name,Text\nRope,Long.\nRope,Long.\n"}))
    (found,) = game.diagnostics
    assert (game.titles, found.severity, found.span.line) == (["Rope", "Rope"], "warning", 3)
    assert "Copies" in found.hint


def test_a_sheet_with_no_names_is_a_table_of_rows(project):
    game = Loaded(project({"events.csv": "Card,Effect\nFlood,Lose a cart.\nFair,Gain a coin.\n"}))
    assert [row.label for row in game.tables[0].rows] == ["Flood", "Fair"]


def test_a_second_header_row_is_the_header(project):
    game = Loaded(project({"omens.csv": ",Details,Values\nd6,Omen,Days\n1-2,Red moon,3\n4-6,Crows,1\n"}))
    assert (game.tables[0].title, game.tables[0].columns, game.codes) == (
        "Omens",
        ["Omen", "Days"],
        ["table-gap"],
    )


@pytest.mark.parametrize(
    "file",
    [
        {"gear.csv": 'Name,Text\nRope,"Long.\nStrong."\n'},
        {"gear.csv": 'd1,Text\n1,"Long.\nStrong."\n'},
        {"gear.xlsx": workbook(Gear=[["Name", "Text"], ["Rope", "Long.\nStrong."]])},
    ],
)
def test_a_cell_keeps_its_line_breaks(project, file):
    nodes = walk(Loaded(project(file)).entries[0].prose())
    assert [node.tag for node in nodes if isinstance(node, Styled)] == ["br"]


def test_a_workbook_is_read_sheet_by_sheet(project):
    data = workbook(
        Relics=[["Name", "Value", "Weight"], ["Crown", 1200, 0.125], ["Key", 5.0, 1.125]],
        Omens=[["d4", "Omen"], [datetime.date(2025, 1, 2), "Two\nlines"], [3, "Crows"], [4, "=B3"]],
        Empty=[],
        Sums=[["Name"], ["Budget"]],
    )
    game = Loaded(project({"game.xlsx": data, "a.md": "[[game]] [[relics]] [[omens]] [[crown]]"}))
    assert game.titles == ["A", "Crown", "Key", "Omens"]
    assert [game["key"].field(name) for name in ("kind", "value", "weight")] == ["Relic", 5, Fraction(9, 8)]
    assert [(found.code, found.span.place) for found in game.diagnostics if found.code != "table-gap"] == [
        ("skipped-file", "game.xlsx:1"),
        ("bad-range", "game.xlsx#Omens:2"),
        ("bad-value", "game.xlsx#Omens:4"),
    ]


def test_a_workbook_beside_its_own_export_is_not_read_twice(project):
    game = Loaded(project({"gear.xlsx": workbook(A=[["Name"], ["Rope"]]), "gear.csv": "Name\nRope\n"}))
    assert (game.titles, game.codes) == (["Rope"], ["skipped-file"])


@pytest.mark.parametrize("data", [b"", b"PK\x03\x04 cut short", workbook(A=[["Name"]])[:-30]])
def test_a_damaged_workbook_stops_the_build(project, data):
    assert Loaded(project({"gear.xlsx": data})).codes == ["unreadable-file"]


@pytest.mark.parametrize(
    "file",
    [
        {"gear.csv": "Name,Art,Icon\nRope,rope.png,lasso\n"},
        {"items.csv": "Name,Image,Icon\nRope,![A rope](art/rope.png),`icon(lasso)`\n"},
        {"rope.md": "---\nimage: '[[rope.png]]'\nicon: lasso\n---\nLong."},
        {"rope.yaml": "kind: term\ntitle: Rope\nimage: art/rope.png\nicon: lasso"},
        {"gear.csv": "d1,Thing,Art,Icon\n1,Rope,rope.png,lasso\n"},
        {"gear.yaml": "roll: d1\ncolumns: [Thing, Image, Icon]\nrows: [[Rope, rope.png, lasso]]"},
    ],
)
def test_an_entry_or_a_row_has_an_icon_and_an_image(project, file):
    game = Loaded(project(file | {"art/rope.png": png()}))
    subject = game.tables[0].rows[0] if game.tables else game.entries[0]
    assert (game.library.images[subject.image].name, subject.icon.text, game.codes) == (
        "rope.png",
        "lasso",
        [],
    )


def test_art_that_is_not_a_picture_and_a_declared_icon_stay_fields(project):
    files = {"kinds/sign.yaml": "fields: {icon: text}", "a.yaml": "kind: sign\ntitle: A\nicon: skull"}
    game = Loaded(project(files | {"rites.csv": "Name,Art\nRaise,Necromancy\n"}))
    assert [(entry.icon, entry.image) for entry in game.entries] == [(None, None)] * 2
    assert not any(field.hidden for entry in game.entries for field in entry.fields.values())


def test_a_missing_picture_in_a_field_is_only_a_warning(project):
    (found,) = Loaded(project({"a.md": "---\nimage: og.png\n---\nText."})).diagnostics
    assert (found.code, found.severity) == ("missing-image", "warning")
