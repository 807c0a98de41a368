"""Every roll must land on exactly one row, and every row must be within reach."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict

from dicepress.diagnostics import Report
from dicepress.dice.errors import Budget
from dicepress.manuscript.outline.project import Project
from dicepress.model.entry import blocks_in
from dicepress.model.expression import reporting
from dicepress.model.library import Library
from dicepress.model.tables.ranges import runs
from dicepress.model.tables.table import Row, Table
from dicepress.prose.tree import plain_text

_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
_IF_NOT_ROLLED = "if it is not rolled so, put its dice in its first header, or <!-- plain --> before it"


def check_tables(project: Project, report: Report) -> None:
    tables = [entry for entry in project.library.entries if isinstance(entry, Table)]
    for table in tables:
        if not table.is_unusable and table.is_keyed:
            with reporting(table.roll.dice.span if table.roll else table.span, report):
                faults = Report()
                _check_cover(table, faults)
                for fault in faults.diagnostics:
                    hint = f"{fault.hint}; {_IF_NOT_ROLLED}" if table.is_guess else fault.hint
                    report.add(
                        fault.code, fault.span, fault.message, hint, "warning" if table.is_guess else None
                    )
    _check_endless([table for table in tables if table.roll and table.rows], project.library, report)


def _totals(table: Table) -> tuple[list[int], bool]:
    """The totals that need a row, and whether those are all that can come up."""
    intervals = [interval for row in table.rows for interval in row.intervals]
    ends = [int(end) for interval in intervals for end in (interval.low, interval.high) if math.isfinite(end)]
    written = range(min(ends, default=0), max(ends, default=-1) + 1)
    roll, budget = table.roll, Budget()
    if roll is None:
        budget.spend(len(written))
        return list(written), False
    natural = list(table.chances)
    if roll.modifier is not None:
        budget.spend(len(natural) * len(roll.modifier))
        return sorted({total + modifier for total in natural for modifier in roll.modifier}), True
    if roll.is_modified or any(interval.is_open for interval in intervals):
        # Modifiers of no stated size reach any row, so the rows past the dice must also leave no gap.
        budget.spend(len(written))
        if roll.is_modified and written and written[0] > natural[0] and written[-1] > natural[-1]:
            return list(written), False  # The modifier always adds something.
        return sorted(
            {*natural, *(total for total in written if not natural[0] <= total <= natural[-1])}
        ), False
    return natural, True


def _check_cover(table: Table, report: Report) -> None:
    totals, are_all = _totals(table)
    on = f" on {_a(table.roll.combined or table.roll.dice.text)}" if table.roll else ""
    owners: dict[int, Row] = {}
    beyond: list[Row] = []
    budget = Budget()
    for row in table.rows:
        spans = (
            totals[bisect_left(totals, part.low) : bisect_right(totals, part.high)] for part in row.intervals
        )
        reached = {total for span in spans for total in span}
        budget.spend(len(reached))
        shared: dict[Row, list[int]] = defaultdict(list)
        for total in sorted(reached):
            if owners.setdefault(total, row) is not row:
                shared[owners[total]].append(total)
        for other, both in shared.items():
            message = f"{runs(both, totals)} is also in the row '{other.key}' on line {other.span.line}"
            report.add("table-overlap", row.span, message, "change one range so that each roll has one row")
        if are_all and row.intervals and not reached:
            beyond.append(row)
        elif are_all and reached and any(totals[-1] < part.high < math.inf for part in row.intervals):
            hint = f"end the range at {totals[-1]}, or write it as an open end, such as {min(reached)}+"
            report.add("table-overshoot", row.span, f"'{row.key}' runs past the highest roll{on}", hint)
    if beyond:
        _report_unreachable(table, beyond, totals, on, report)
    if missing := [total for total in totals if total not in owners]:
        _report_gap(table, missing, totals, on, report)


def _a(dice: str) -> str:
    return f"a {dice}" if dice[0] in "dD" else dice


def _report_unreachable(table: Table, rows: list[Row], totals: list[int], on: str, report: Report) -> None:
    which = f"the row '{rows[0].key}'" if len(rows) == 1 else f"the {len(rows)} rows from '{rows[0].key}' on"
    reach = f"the roll runs from {totals[0]} to {totals[-1]}"
    hint = f"{reach}; {_better_die(table) or 'if a modifier reaches further, declare it, as in `modifier: -3..3`'}"
    span = table.span if rows[0].entry else rows[0].span
    report.add("table-unreachable", span, f"{which} can never be rolled{on}", hint)


def _report_gap(table: Table, missing: list[int], totals: list[int], on: str, report: Report) -> None:
    """Point at the row after the hole, or at the words of a row that ran into the one above."""
    message = f"no row for {runs(missing, totals)}{on}"
    written = [row for row in table.rows if row.intervals and not row.entry]
    before = [row for row in written if row.intervals[-1].high < missing[0]]
    opening = rf"(?:[.!?|] *|\s(?={missing[0]}[-–]\d))(0*{missing[0]}([-–]\d+)?) +(?![a-z])"
    if before and (ran_in := re.search(opening, _words(before[-1]))):
        hint = "this looks like a row that ran into the one above; start a new line here"
        report.add("table-gap", before[-1].span.find(ran_in[1]), message, hint)
        return
    after = next((row for row in written if row.intervals[0].low > missing[0]), None)
    is_cut_short = after is None and missing[-1] == totals[-1]
    hint = (is_cut_short and _better_die(table)) or "add the missing row, or widen one next to it"
    report.add("table-gap", after.span if after else table.span, message, hint)


def _words(row: Row) -> str:
    return " | ".join(plain_text(blocks_in(cell)) for cell in row.cells)


def _better_die(table: Table) -> str:
    """A hint for rows that run from 1 to some other number than the die does."""
    intervals = [interval for row in table.rows for interval in row.intervals]
    if not intervals or intervals[0].low != 1 or math.isinf(top := max(part.high for part in intervals)):
        return ""
    if top in _USUAL_DICE or top > _USUAL_DICE[-1]:
        return f"the rows end at {top:.0f}, so a d{top:.0f} would fit, unless rows are missing"
    die = next(sides for sides in _USUAL_DICE if sides > top)
    return (
        f"the rows end at {top:.0f}; if none is missing, write the roll as 'd{die}, re-roll above {top:.0f}'"
    )


def _check_endless(tables: list[Table], library: Library, report: Report) -> None:
    """A row may send the reader back to its table, but some row must end the rolling."""
    # A row that leads nowhere ends it, and in most tables the first row does.
    endless = {table for table in tables if all(map(library.sub_tables, table.rows))}
    leads_to = {table: [library.sub_tables(row) for row in table.rows] for table in endless}
    while ending := {table for table in endless if any(endless.isdisjoint(row) for row in leads_to[table])}:
        endless -= ending
    for table in tables:
        if table in endless:
            message = f"rolling on '{table.title}' never ends: every row leads to another roll"
            report.add("circular-reference", table.span, message, "let at least one row stand by itself")
