"""The size of the largest table that is read, in any format."""

from dicepress.diagnostics import Report, Span

MAX_ROWS = 10_000
MAX_CELLS = 200_000


def too_many_rows(count: int, span: Span, report: Report) -> bool:
    if count > MAX_ROWS:
        report.add("limit-exceeded", span, f"this table has over {MAX_ROWS:,} rows", "split it into several")
    return count > MAX_ROWS


def too_many_cells(count: int, span: Span, report: Report) -> bool:
    if count > MAX_CELLS:
        report.add(
            "limit-exceeded", span, f"this table has over {MAX_CELLS:,} cells", "split it into several"
        )
    return count > MAX_CELLS
