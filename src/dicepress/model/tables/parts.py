"""What reading a table takes whether it is written in Markdown or in YAML."""

import re
from contextlib import suppress
from dataclasses import replace

from dicepress.codes import Severity
from dicepress.diagnostics import Report, Span
from dicepress.dice.errors import DiceError
from dicepress.dice.values import Value
from dicepress.model.expression import expression_at
from dicepress.model.tables.ranges import DATE, DieHeader, Roll, parse_cell, printed_cell
from dicepress.model.tables.table import Row, Table
from dicepress.prose.dialects import dice_roller
from dicepress.source.names import is_total

MAX_MODIFIER = 1000
_DATE_AS_NUMBER = re.compile(r"4[3-9]\d{3}")
"""A spreadsheet counts days from 1900."""


def roll_from(header: DieHeader, label: str, span: Span, report: Report) -> Roll | None:
    dice = expression_at(header.dice, span, report)
    label = header.dice if header.reroll_above is not None else dice_roller(label) or label
    return Roll(dice, label, header.reroll_above, is_modified=header.is_modified) if dice else None


def with_modifier(roll: Roll, text: str, span: Span, report: Report) -> Roll:
    intervals = parse_cell(text) or []
    if len(intervals) != 1 or max(abs(intervals[0].low), abs(intervals[0].high)) > MAX_MODIFIER:
        hint = f"give the least and the most, within {MAX_MODIFIER} of 0, as in -3..3"
        report.add("bad-value", span, f"'{text}' is not a range of modifiers", hint)
        return replace(roll, is_modified=True)
    return replace(roll, modifier=range(int(intervals[0].low), int(intervals[0].high) + 1), is_modified=True)


def keyed_rows(table: Table, written: list[tuple[str, list[Value], Span]], report: Report) -> list[Row]:
    """Rows from (range, cells, span). One whose range cannot be read still prints, and covers nothing."""
    zero_means = _zero_means(table, [key for key, _, _ in written])
    severity: Severity | None = "warning" if table.is_guess else None
    rows = []
    for key, cells, span in written:
        intervals = parse_cell(key, zero_means)
        # In a page, a row with no roll, or with nothing else, is a note or a sub-heading.
        is_aside = bool(table.parent) and (not key or is_total(key) or not (any(cells) or key[0].isdigit()))
        is_day = table.roll and _DATE_AS_NUMBER.fullmatch(key) and "0000" not in table.roll.dice.text
        if is_day or DATE.fullmatch(key):
            hint = (
                "a spreadsheet does this to a range such as 1-2; format the column as text, and type it again"
            )
            report.add("bad-range", span, f"'{key}' is a date, not a range of rolls", hint, severity)
            intervals = None
        elif intervals is None and not is_aside:
            message = f"'{key}' is not a roll or a range of rolls" if key else "this row has no roll"
            hint = "write it like 4, 2-5 (the lower first), 10+ or '1 or less'"
            report.add("bad-range", span, message, hint, severity)
        printed = key if intervals is None else printed_cell(key, intervals)
        rows.append(Row(table, printed, intervals or [], cells, span))
    return rows


def _zero_means(table: Table, keys: list[str]) -> int | None:
    """On a d100, 00 is 100, and on a d10 a last 0 is 10, unless the table spells that number out."""
    has_noughts = any(re.search(r"(?<!\d)0+(?!\d)", key) for key in keys)
    with suppress(DiceError):
        totals = list(table.work_out_chances()) if table.roll and has_noughts else [0]
        top = totals[-1]
        is_decimal = totals[0] == 1 and top in (10, 100, 1000)
        if is_decimal and not any(re.search(rf"\b{top}\b", key) for key in keys):
            # "00-04" opens a table that is read from 0, so there the noughts are no hundred.
            opens_range = any(re.match(r"0+\s*[-–—]\s*0*[1-9]", key.strip()) for key in keys)
            ends_in_nought = re.search(r"\b0$", keys[-1])
            return None if opens_range or (top == 10 and not ends_in_nought) else top
    return None
