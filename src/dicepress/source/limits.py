"""The size of the largest table that is read, in any format."""

from typing import Literal

from dicepress.diagnostics import Report, Span

MAX_ROWS = 10_000
MAX_CELLS = 200_000


def too_many(parts: Literal["rows", "cells"], count: int, span: Span, report: Report) -> bool:
    most = MAX_ROWS if parts == "rows" else MAX_CELLS
    if count > most:
        report.add("limit-exceeded", span, f"this table has over {most:,} {parts}", "split it into several")
    return count > most
