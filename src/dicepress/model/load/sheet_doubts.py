"""What is in doubt in a sheet: its hidden rows and columns, and rows that a slip has broken."""

from collections.abc import Container
from dataclasses import replace

from dicepress.diagnostics import Doubt, Report, SourceFile
from dicepress.model.secrecy import is_audience
from dicepress.model.tables.broken import broken_table, would_hide
from dicepress.source.nodes import Scalar
from dicepress.source.spreadsheets.sheets import Sheet


def is_broken(sheet: Sheet, file: SourceFile, report: Report) -> bool:
    """Whether a lost separator or a broken line may have moved a secret from under its header."""
    # Where the header itself is broken, a piece of it passes for a title or for a row.
    pieces = [*sheet.above, *sheet.groups, *(sheet.rows[0] if sheet.uneven and sheet.rows else ())]
    head = [cell.text for cell in (*sheet.above, *sheet.groups, *sheet.header)]
    strays = sheet.uneven
    if any(
        is_audience(cell.text) or is_audience(f"{head[-1]}{cell.text}") for cell in pieces if cell.text
    ) and not any(is_audience(cell.text) for cell in sheet.header):
        head, strays = [*head, "Audience"], [sheet.header, *sheet.rows]
    if not would_hide(head, [[cell.text for cell in row] for row in strays]):
        return False
    remedy = f"give each row as many '{sheet.separator}' as the header has"
    return report.doubt(broken_table(file.at(strays[0][0].span.line), file.whole, remedy))


def with_hidden_cells_marked(
    sheet: Sheet, file: SourceFile, lines: Container[int], columns: Container[int], report: Report
) -> Sheet:
    """A hidden column becomes one for the referee, and a hidden row gets `referee` under Audience."""

    def is_hidden(cell: Scalar) -> bool:
        if cell.span.line not in lines:
            return False
        if_secret = "show it, and write referee under Audience"
        return report.doubt(Doubt(cell.span, "this row is hidden", if_secret, about=file.whole))

    def marked(head: Scalar, column: int) -> Scalar:
        if_secret = f"show it, and call it '{head.text} (GM only)'"
        doubt = Doubt(head.span, f"the column '{head.text}' is hidden", if_secret, about=file.whole)
        is_secret = column in columns and not is_audience(head.text) and report.doubt(doubt)
        return Scalar(f"{head.text} (GM only)", head.span) if is_secret else head

    header, rows = list(map(marked, sheet.header, sheet.columns)), [list(row) for row in sheet.rows]
    if hidden := [row for row in rows if is_hidden(row[0])]:
        if not any(is_audience(head.text) for head in header):
            header.append(Scalar("Audience", header[-1].span))
            for row in rows:
                row.append(Scalar("", row[-1].span))
        audience = next(index for index, head in enumerate(header) if is_audience(head.text))
        for row in hidden:
            row[audience] = Scalar("referee", row[audience].span)
    above, groups = ([cell for cell in cells if not is_hidden(cell)] for cells in (sheet.above, sheet.groups))
    return replace(sheet, above=above, groups=groups, header=header, rows=rows)
