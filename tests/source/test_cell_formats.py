"""A workbook's cell prints as the spreadsheet shows it."""

import csv
import datetime
import io
import subprocess

import openpyxl
import pytest
from conftest import program

from dicepress.diagnostics import Report
from dicepress.source.spreadsheets.cell_formats import shown
from dicepress.source.spreadsheets.workbooks import read_workbook

DAY = datetime.datetime(2026, 1, 2, 13, 5, 9)
SHOWN = [
    (12, '0" gp"', "12 gp"),
    (1200, '#,##0\\ "sp"', "1,200 sp"),
    (1.5, 'General" lb"', "1.5 lb"),
    (6, "\\d0", "d6"),
    (26, '0"d"0', "2d6"),
    (0.25, "# ?/?", "1/4"),
    (2.5, "# ??/??", "2 1/2"),
    (3, "# ?/?", "3"),
    (1.5, "?/?", "3/2"),
    (0.5, "?/6", "3/6"),
    (0.125, "0.0%", "12.5%"),
    (2.5, "0", "3"),
    (1.005, "0.00", "1.01"),
    (0.5, "#.00", ".50"),
    (1.5, "0.0#", "1.5"),
    (7, "000", "007"),
    (2, "+0;-0;0", "+2"),
    (-2, "+0;-0;0", "-2"),
    (0, '+0;-0;"–"', "–"),
    (-3, "0_);[Red](0)", "(3)"),
    (-5, '"$"0.00', "-$5.00"),
    (1200.5, "#,##0.00 [$€-407]", "1,200.50 €"),
    (12000, '0,"k"', "12k"),
    (1, '[=1]0" coin";0" coins"', "1 coin"),
    (4, '[=1]0" coin";0" coins"', "4 coins"),
    (12345, "0.00E+00", "1.23E+04"),
    (0.1 + 0.2, "General", "0.3"),
    (5, ";;;", ""),
    ("near", '@" range"', "near range"),
    (True, "General", "TRUE"),
    (DAY, "d mmmm yyyy", "2 January 2026"),
    (DAY, "dd/mm/yy hh:mm:ss", "02/01/26 13:05:09"),
    (DAY, "h:mm AM/PM", "1:05 PM"),
    (datetime.timedelta(hours=30, minutes=5), "[h]:mm", "30:05"),
]


@pytest.mark.parametrize(("value", "code", "text"), SHOWN)
def test_a_value_is_shown_through_its_format(value, code, text):
    assert shown(value, code) == text


def test_libreoffice_shows_the_same(tmp_path):
    book = openpyxl.Workbook()
    for row, (value, code, _) in enumerate(SHOWN, 1):
        book.active.cell(row, 1, row)
        book.active.cell(row, 2, value).number_format = code
    book.save(tmp_path / "a.xlsx")
    command = [
        program("libreoffice-calc", "soffice"),
        f"-env:UserInstallation={tmp_path.as_uri()}/profile",
        "--headless",
    ]
    subprocess.run(
        [*command, "--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "a.xlsx"],
        cwd=tmp_path,
        check=True,
    )
    (ours,) = read_workbook("a.xlsx", (tmp_path / "a.xlsx").read_bytes(), Report())
    theirs = (tmp_path / "a.csv").read_text("utf-8")
    assert [row[1] for row in csv.reader(io.StringIO(ours.text))] == [
        " ".join(row[1].split()) for row in csv.reader(io.StringIO(theirs))
    ]
