"""Reads an Excel workbook as the CSV files that its sheets would be saved as."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from dicepress.diagnostics import Report, SourceFile
from dicepress.source.limits import MAX_ROWS, office_archive
from dicepress.source.spreadsheets.cell_formats import shown

NEW_LINE = "↵"
"""Stands for a line break in a cell, so that a diagnostic's line is the sheet's row."""
MAX_UNPACKED_BYTES = 50_000_000
_MAX_COLUMNS = 500
_ROLL = re.compile(r"[\d\s,+–-]+")


@dataclass(frozen=True, eq=False)
class Worksheet(SourceFile):
    """Rows count from 1, as lines do, and columns from 0."""

    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    numbers: dict[str, Fraction] = field(default_factory=dict)
    """The values behind words such as "12 gp", by which entries are sorted and chosen."""


def read_workbook(name: str, data: bytes, report: Report) -> list[SourceFile]:
    """A file for each sheet that holds anything. Unless it is alone, it is named like `cards.xlsx#Relics`."""
    nowhere = SourceFile(name).whole
    try:
        with office_archive(data, MAX_UNPACKED_BYTES) as archive:
            parts = archive.infolist()
        with warnings.catch_warnings():
            # openpyxl warns of styles and validations that it does not keep.
            warnings.simplefilter("ignore")
            sheets = list(_sheets(data))
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise.
        hint = "save it again as .xlsx with no password, or as .csv; or name it under exclude:"
        report.add("unreadable-file", nowhere, f"this workbook cannot be read: {error}", hint)
        return []
    if any(part.filename.startswith("xl/media/") for part in parts):
        hint = "save each picture in the project, give its file's name in a column called Image, and delete it here"
        report.add("content-lost", nowhere, "the pictures pasted into this workbook cannot be printed", hint)
    visible = []
    for sheet, rows in sheets:
        if sheet.sheet_state == "visible":
            visible.append((sheet, rows))
        else:
            message = f"the sheet '{sheet.title}' is hidden, so it is left out"
            report.add("skipped-file", nowhere, message, "unhide it if it is to be printed")
    return [
        _as_csv(name if len(visible) == 1 else f"{name}#{sheet.title}", sheet, rows, report)
        for sheet, rows in visible
    ]


def _sheets(data: bytes) -> Iterator[tuple[Any, list[list[str | None]]]]:
    """Each sheet with its cells. None is a formula with no saved result."""
    import openpyxl  # Slow to import, and few projects need it.

    results = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    formulas = openpyxl.load_workbook(io.BytesIO(data))
    for sheet, written in zip(results.worksheets, formulas.worksheets, strict=True):
        # Formats may reach a million rows past the last word, so only the cells that hold something are visited.
        filled = [cell for cell in written._cells.values() if cell.value is not None]
        texts: dict[tuple[int, int], str | None] = {}
        for source in filled:
            cell = sheet.cell(source.row, source.column)
            has_no_result = cell.value is None and cell.data_type != "str" and source.data_type == "f"
            texts[source.row, source.column] = None if has_no_result else _shown(cell)
        if not any(text != "" for text in texts.values()):
            continue
        height, width = (max(axis) for axis in zip(*texts, strict=True))
        if height > 2 * MAX_ROWS or width > _MAX_COLUMNS:
            raise ValueError(f"'{sheet.title}' has over {2 * MAX_ROWS:,} rows or {_MAX_COLUMNS} columns")
        _fill_merged(sheet, texts, height)
        columns = range(1, width + 1)
        yield sheet, [[texts.get((row, column), "") for column in columns] for row in range(1, height + 1)]


def _fill_merged(sheet: Any, texts: dict[tuple[int, int], str | None], height: int) -> None:
    """A cell that is merged down several rows speaks for each; but a roll is said once, and so is a header."""
    top = min(row for row, _ in texts)
    for merged in sheet.merged_cells.ranges:
        text = texts.get((merged.min_row, merged.min_col))
        is_in_body = merged.min_row > top and merged.min_col == merged.max_col
        if text and is_in_body and not (merged.min_col == 1 and _ROLL.fullmatch(text)):
            rows = range(merged.min_row, min(merged.max_row, height) + 1)
            texts |= {(row, merged.min_col): text for row in rows}


def _shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    return NEW_LINE.join(shown(cell.value, cell.number_format or "General").splitlines())


def _numbers(sheet: Any) -> dict[str, Fraction]:
    cells = (cell for cell in sheet._cells.values() if cell.data_type == "n" and cell.value is not None)
    worded = (cell for cell in cells if cell.number_format != "General" and "%" not in cell.number_format)
    return {_shown(cell): Fraction(f"{cell.value:.15g}") for cell in worded}


def _as_csv(name: str, sheet: Any, rows: list[list[str | None]], report: Report) -> SourceFile:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    hidden_rows = (number for number, row in sheet.row_dimensions.items() if row.hidden or row.height == 0)
    groups = (group for group in sheet.column_dimensions.values() if group.hidden or group.width == 0)
    hidden_columns = (index for group in groups for index in range(group.min - 1, group.max))
    file = Worksheet(
        name, text.getvalue(), "", frozenset(hidden_rows), frozenset(hidden_columns), _numbers(sheet)
    )
    for line, row in enumerate(rows, 1):
        if None in row:
            hint = "open the workbook in a spreadsheet program and save it, so that it holds the results"
            report.add("bad-value", file.at(line), "a formula in this row has no result", hint)
            break
    return file
