"""Column: one column of a sheet, which `![[backers#Name]]` prints as a list of names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dicepress.diagnostics import Doubt, Report, SourceFile, Span
from dicepress.model.entry import Entry
from dicepress.model.personal import has_address, hides_addresses, hides_one_address
from dicepress.model.secrecy import (
    hides_field,
    is_audience,
    is_secret_field,
    marked_cells,
    marks_in,
    report_row,
)
from dicepress.model.tables.secret_rows import is_secret_column
from dicepress.prose.secrets import markers_in_title, quoted
from dicepress.prose.tree import Block, Code, Paragraph, Quote
from dicepress.source.files import stem_of
from dicepress.source.nodes import Scalar
from dicepress.source.spreadsheets.sheets import Sheet


@dataclass(eq=False, repr=False)
class Column(Entry):
    """Its `span` is its header. Each name is a paragraph of code, which no check reads as prose."""


def column_of(sheet: Sheet, index: int, secret_rows: Sequence[Span], report: Report) -> Column:
    """`secret_rows` are those that are already known to be secret."""
    head = sheet.header[index]
    span, label = head.span, head.text
    column = Column(f"{stem_of(span.file)}#{label}", "page", label, span, indexed=False, listed=False)
    if hides_addresses(label, [row[index].text for row in sheet.rows], span, span, report):
        return column
    if is_secret_column(label, 2) or is_secret_field(label, "a name"):
        column.secret = hides_field(label, span, span, report)
    for row, markers in zip(sheet.rows, _markers(sheet, span.file), strict=True):
        cell, whole = row[index], row[0].span.to(row[-1].span)
        if not cell.text or (has_address(cell.text) and hides_one_address(cell.span, span, report)):
            continue
        for marker in markers:
            report_row(sheet.header[marker].text, row[marker].text, whole, report)
        is_secret = markers or any(map(whole.overlaps, secret_rows)) or _may_hold_a_secret(cell, report)
        name: Block = Paragraph(cell.span, [Code(re.sub(r"\s+", " ", cell.text, flags=re.ASCII))])
        column.body.append(Quote(cell.span, [name], "referee") if is_secret else name)
    return column


def _markers(sheet: Sheet, file: SourceFile) -> list[list[int]]:
    """For each row, the columns that keep it from players."""
    found: list[list[int]] = [[] for _ in sheet.rows]
    for index, head in enumerate(sheet.header):
        cells = [row[index].text for row in sheet.rows]
        if is_audience(head.text):
            marks = marked_cells(head.text, cells, file) or []
        else:
            marking = {cell for cell in set(cells) if cell and marks_in(file, head.text, cell)}
            marks = [cell in marking for cell in cells]
        for markers, is_marked in zip(found, marks, strict=False):
            markers += [index] * is_marked
    return found


def _may_hold_a_secret(cell: Scalar, report: Report) -> bool:
    """No markup is obeyed in a name, so "The Duke (GM only)" may be a secret, or only what someone is called."""
    marker = None if cell.text.replace(" ", "").isalnum() else next(markers_in_title(cell.text), None)
    if not marker:
        return False
    cause = f"{quoted(marker.written)} in this name may mark a secret"
    return report.doubt(Doubt(cell.span, cause, "write referee beside it, in a column called Audience"))
