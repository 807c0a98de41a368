"""Reads CSV and TSV as spreadsheets save them: any separator, with title rows, blank rows and blank columns."""

import _csv
import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.source.files import is_workbook
from dicepress.source.limits import MAX_ROWS, too_many
from dicepress.source.nodes import Scalar
from dicepress.source.spreadsheets.workbooks import NEW_LINE

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 60
_FORMULA_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!)|Err:5\d\d")


@dataclass(frozen=True)
class Sheet:
    """Every row is as wide as the header.

    `above` holds the words of the title rows, and `groups` those of a first header that only groups the columns.
    """

    above: list[Scalar]
    groups: list[Scalar]
    header: list[Scalar]
    rows: list[list[Scalar]]
    separator: str
    uneven: list[list[Scalar]]
    """The rows, as written, that have more or fewer cells than the header."""
    columns: list[int]
    """Where each of the header's cells stands in the file, blank columns being left out."""


def read_sheet(file: SourceFile, report: Report, is_header_word: Callable[[str], bool]) -> Sheet | None:
    stated = re.match(r'"?sep=(.)"?.*\n', file.text, re.IGNORECASE)
    if stated or is_workbook(file):
        separator = stated[1] if stated else ","
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _evenness(file.text, candidate))
    rows = _rows(file, separator, report)
    if rows is None:
        return None
    rows = rows[1:] if stated else rows
    if len(rows) < 2:
        hint = "save it again with its rows, or name it under exclude:"
        report.add("skipped-file", file.at(1), "this sheet has no rows under its header", hint)
    if not rows:
        return None
    _check_errors(rows, report)
    width = max(map(len, rows))
    if too_many("cells", width * len(rows), file.at(1), report):
        return None
    first = start = _first_full_row(rows)
    if _is_over_header(rows[first : first + 3], is_header_word):
        start += 1
    used = [
        index for index in range(width) if any(index < len(row) and row[index].text for row in rows[start:])
    ]
    header, *body = (
        [row[i] if i < len(row) else Scalar("", row[-1].span) for i in used] for row in rows[start:]
    )
    last = max(index for index, cell in enumerate(header) if cell.text)
    for row in body:
        if extra := next((cell for cell in row[last + 1 :] if cell.text), None):
            hint = f'name that column, or put a cell that holds a "{separator}" in double quotes'
            report.add("extra-cells", extra.span, "this row has more cells than the header", hint)
            break
    uneven = [row for row in rows[start:] if len(row) != len(rows[start])]
    return Sheet(_filled(rows[:first]), _filled(rows[first:start]), header, body, separator, uneven, used)


def read_list(file: SourceFile, report: Report, is_header_word: Callable[[str], bool]) -> Sheet | None:
    """A file whose first line is one header, and so whose commas and quote marks are part of its names."""
    first = file.text.lstrip().partition("\n")[0]
    if is_workbook(file) or re.search(f"[{_SEPARATORS}]", first) or not is_header_word(first.strip(' "')):
        return None
    lines = (file.at(number + 1) for number in range(len(file.line_starts)))
    header, *rows = ([_whole_line(line)] for line in lines if line.text.strip())
    # That line may only be the title of a sheet.
    if not rows or any(map(is_header_word, re.split(f"[{_SEPARATORS}]", rows[0][0].text))):
        return None
    if too_many("rows", len(rows), file.at(1), report):
        return None
    _check_errors(rows, report)
    return Sheet([], [], header, rows, ",", [], [0])


def _whole_line(line: Span) -> Scalar:
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line.text.strip())
    return Scalar((quoted[1].replace('""', '"') if quoted else line.text).strip(), line)


def _check_errors(rows: list[list[Scalar]], report: Report) -> None:
    for cell in _filled(rows):
        if _FORMULA_ERROR.fullmatch(cell.text):
            message = f"'{cell.text}' is a spreadsheet's error, and would be printed"
            report.add(
                "bad-value", cell.span, message, "mend the formula, and save the sheet again", "warning"
            )


def _filled(rows: list[list[Scalar]]) -> list[Scalar]:
    return [cell for row in rows for cell in row if cell.text]


def _first_full_row(rows: list[list[Scalar]]) -> int:
    counts = [len(_filled([row])) for row in rows]
    usual, most = Counter(counts).most_common(1)[0][0], max(counts)
    if usual == 1 and most > 1:
        return next(index for index, count in enumerate(counts) if count > 1)
    return next(
        index for index, count in enumerate(counts) if count >= usual or (count > 1 and count * 2 > most)
    )


def _is_over_header(rows: list[list[Scalar]], is_header_word: Callable[[str], bool]) -> bool:
    """Whether the first of these rows has gaps, and only the second names the rolls or the names."""
    if len(rows) < 3:
        return False
    upper, lower = (_filled([row]) for row in rows[:2])
    if any(is_header_word(cell.text) for cell in upper) or any(cell.text.isdigit() for cell in lower):
        return False
    return len(upper) < len(lower) and is_header_word(lower[0].text)


def _reader(text: str, separator: str) -> "_csv.Reader":
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _evenness(text: str, separator: str) -> float:
    """The share of the first rows that this separator cuts into the same number of cells."""
    try:
        widths = [len(row) for row in islice(_reader(text, separator), _SAMPLE_ROWS) if "".join(row).strip()]
    except csv.Error:
        return 0
    alike = max((count for width, count in Counter(widths).items() if width > 1), default=0)
    return alike / max(1, len(widths))


def _rows(file: SourceFile, separator: str, report: Report) -> list[list[Scalar]] | None:
    reader, rows, start = _reader(file.text, separator), [], 0
    try:
        for cells in reader:
            starts = file.line_starts
            end = starts[reader.line_num] - 1 if reader.line_num < len(starts) else len(file.text)
            span, start = Span(file, start, end), end + 1
            if cells and "\n" in cells[-1] and span.text.count('"') % 2:
                hint = 'end the cell with ", and write a quote mark inside it as ""'
                report.add("bad-value", file.at(span.line), "a quote mark here is never closed", hint)
                return None
            if "".join(cells).strip() and not re.fullmatch(r"```\w*", "".join(cells)):
                rows.append(_cells(cells, span))
            if len(rows) > MAX_ROWS + 1:
                break
    except csv.Error as error:
        message = f"this row cannot be read: {error}"
        report.add("bad-value", file.at(reader.line_num), message, "look for a stray quote mark")
        return None
    return None if too_many("rows", len(rows) - 1, file.at(1), report) else rows


def _cells(cells: list[str], row: Span) -> list[Scalar]:
    found, text, position, in_workbook = [], row.text, 0, is_workbook(row.file)
    for cell in cells:
        # A leading apostrophe, or ="...", is how people stop a spreadsheet from making a date.
        words = re.sub(r"^'(?=\d[-\d– ]*$)|^=\"(.*)\"$", r"\1", cell.strip())
        at = text.find(words, position) if words else -1
        position = position if at < 0 else at + len(words)
        span = row if at < 0 else Span(row.file, row.start + at, row.start + position)
        found.append(Scalar(words.replace(NEW_LINE, "\n").strip() if in_workbook else words, span))
    return found
