"""Exact numbers as a reader sees them."""

import math
import re
from fractions import Fraction

from dicepress.dice.values import Chance, Number, Pool, Value, describe
from dicepress.source.spreadsheets.numerals import Written


def rounded(value: Number, places: int = 0) -> Fraction:
    """Halves round away from zero, as taught in school."""
    scale = 10**places
    size = Fraction(math.floor(abs(value) * scale + Fraction(1, 2)), scale)
    return size if value >= 0 else -size


def decimal(value: Number, places: int = 2, trim: bool = True) -> str:
    near = rounded(value, places)
    units, part = divmod(int(abs(near) * 10**places), 10**places)
    digits = f"{part:0{places}}" if places else ""
    digits = digits.rstrip("0") if trim else digits
    return f"{'−' if near < 0 else ''}{units}{'.' if digits else ''}{digits}"


def percent(chance: Number, places: int = 0) -> str:
    """Only the impossible prints as 0%, and only the certain as 100%."""
    near, step = rounded(chance * 100, places), Fraction(1, 10**places)
    if near == 0 and chance > 0:
        return f"<{decimal(step, places)}%"
    if near == 100 and chance < 1:
        return f">{decimal(100 - step, places)}%"
    return f"{decimal(near, places, trim=False)}%"


def is_numeral(value: Value) -> bool:
    """Whether it is printed with a decimal mark or a per cent sign of ours, and not as its author typed it."""
    match value:
        case Pool(items) | tuple(items):
            return any(map(is_numeral, items)) and all(type(one) is int or is_numeral(one) for one in items)
        case str():
            # As `percent()` and `signed()` give it.
            return type(value) is str and bool(re.fullmatch(r"[<>−]?[\d.]+%|[+−]\d+\.\d+", value))
    return isinstance(value, Fraction) and not isinstance(value, Written)


def printed(value: Value) -> str:
    """A value as it stands in a book."""
    match value:
        case bool():
            return "yes" if value else "no"
        case None:
            return "—"
        case Written():
            return value.text
        case Chance():
            return percent(value)
        case int() | Fraction():
            # Two places would print a small number as nothing at all.
            places = next((places for places in range(2, 12) if rounded(value, places)), 2)
            return decimal(value, places)
        case range():
            return f"{decimal(value.start)}{' to ' if value.start < 0 else '–'}{decimal(value.stop - 1)}"
        case Pool(items) | tuple(items):
            return ", ".join(map(printed, items))
    return describe(value)
