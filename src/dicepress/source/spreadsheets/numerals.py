"""Numbers as spreadsheets write them: 1,200 and 1.200,50, $5 and +1."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from dicepress.diagnostics import Report
from dicepress.source.nodes import Scalar
from dicepress.source.spreadsheets.workbooks import Worksheet

_SPACES = " \u00a0\u202f'’"
_AROUND = re.compile(r"([-+−–]?)(?:[$€£¥] ?)?(\d[\d., \u00a0\u202f'’]{0,22}?)(?:[ \u00a0]?[€£¥])?", re.ASCII)
_COULD_BE_THOUSANDS = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")
_EXPONENT = re.compile(r"-?[0-9]([.,][0-9]{1,17})?E[-+][0-9]{2}")


class Written:
    """A number that prints as its author typed it."""

    text: str

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__


class WrittenInteger(Written, int):
    pass


class WrittenFraction(Written, Fraction):
    def __reduce__(self) -> tuple[object, ...]:
        return _as_written, (Fraction(self), self.text)


def _as_written(value: Fraction, text: str) -> int | Fraction:
    if text == str(value.numerator) and value.denominator == 1:
        return value.numerator
    number = WrittenInteger(value.numerator) if value.denominator == 1 else WrittenFraction(value)
    number.text = text
    return number


@dataclass(frozen=True, eq=False)
class NumberCell(Scalar):
    value: int | Fraction


def number_in(text: str, point: str = ".") -> int | Fraction | None:
    """`point` is the decimal mark. Leading noughts make a code, such as 007, and not a number."""
    plain = unicodedata.normalize("NFKC", text) if text[:1].isdecimal() and text[-1:].isdecimal() else text
    if _EXPONENT.fullmatch(plain):
        return _as_written(Fraction(plain.replace(",", ".")), text)
    if not (found := _AROUND.fullmatch(plain)):
        return None
    units, has_point, decimals = found[2].partition(point)
    grouping = _SPACES + ("," if point == "." else ".")
    if not re.fullmatch(rf"0|[1-9]\d{{0,17}}|[1-9]\d{{0,2}}([{grouping}]\d{{3}})+", units):
        return None
    if has_point and not decimals.isdigit():
        return None
    size = Fraction(int(re.sub(r"\D", "", units) + decimals), 10 ** len(decimals))
    return _as_written(size if found[1] in ("", "+") else -size, text)


def with_numbers(column: list[Scalar], point: str, report: Report | None) -> list[Scalar]:
    """The column, with a NumberCell for each number. Its own cells overrule the decimal mark `point`."""
    other = "," if point == "." else "."
    readings = {mark: [number_in(cell.text, mark) for cell in column] for mark in (point, other)}
    failures = {mark: values.count(None) for mark, values in readings.items()}
    chosen = other if failures[other] < failures[point] else point
    cells: list[Scalar] = []
    for cell, value in zip(column, readings[chosen], strict=True):
        file = cell.span.file
        if isinstance(file, Worksheet) and cell.text in file.numbers:
            value = _as_written(file.numbers[cell.text], cell.text)
        cells.append(cell if value is None else NumberCell(cell.text, cell.span, value))
        is_in_doubt = failures[point] == failures[other] and _COULD_BE_THOUSANDS.fullmatch(cell.text)
        if report and is_in_doubt and point in cell.text:
            message = f"'{cell.text}' is read as a number with three decimal places"
            hint = f"if it means thousands, leave out the '{point}'"
            report.add("bad-value", cell.span, message, hint, "warning")
    return cells
