"""The operators and functions that work on values already rolled."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from dicepress.dice.errors import DiceError, too_big
from dicepress.dice.numerals import decimal, percent, rounded
from dicepress.dice.values import Number, Value, contains, equal, members, number, truth, whole

MAX_RANGE = 1_000_000
MAX_BITS = 100_000


def _tidy(value: Number) -> Number:
    if value.numerator.bit_length() + value.denominator.bit_length() > MAX_BITS:
        raise too_big("a number here has grown too long to work with")
    return int(value) if value.denominator == 1 else value


def _arithmetic(function: Callable[[Number, Number], Number]) -> Callable[[Value, Value], Value]:
    def apply(left: Value, right: Value) -> Value:
        try:
            return _tidy(function(number(left), number(right)))
        except ZeroDivisionError:
            raise DiceError("this can divide by zero", "guard it, as in a / b if b > 0 else 0") from None

    return apply


def _ordering(function: Callable[[Number, Number], bool]) -> Callable[[Value, Value], Value]:
    return lambda left, right: function(number(left), number(right))


def _range(low: Value, high: Value) -> range:
    if whole(high) - whole(low) > MAX_RANGE:
        raise too_big(f"a range can span at most {MAX_RANGE:,} numbers")
    return range(whole(low), whole(high) + 1)


def _add(left: Value, right: Value) -> Value:
    if isinstance(left, tuple) and isinstance(right, tuple):
        if len(left) + len(right) > MAX_RANGE:
            raise too_big(f"a list can hold at most {MAX_RANGE:,} things")
        return left + right
    return _tidy(number(left) + number(right))


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": _add,
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(lambda left, right: Fraction(left) / right),
    "//": _arithmetic(operator.floordiv),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "==": equal,
    "!=": lambda left, right: not equal(left, right),
    "in": lambda item, group: contains(group, item),
    "not in": lambda item, group: not contains(group, item),
    "..": _range,
}


def _places(value: Value) -> int:
    if not 0 <= whole(value) <= 20:
        raise DiceError(f"cannot round to {whole(value)} places", "use 0 to 20")
    return whole(value)


def _power(base: Value, exponent: Value) -> Value:
    exact, times = Fraction(number(base)), whole(exponent)
    if abs(times) * max(exact.numerator.bit_length(), exact.denominator.bit_length()) > MAX_BITS:
        raise too_big("a number here has grown too long to work with")
    return OPERATORS["/"](1, exact**-times) if times < 0 else _tidy(exact**times)


def _flatten(groups: Value) -> Value:
    return tuple(item for group in members(groups) for item in members(group))


def _signed(value: Value) -> str:
    return ("+" if number(value) >= 0 else "") + decimal(number(value))


class Function(NamedTuple):
    """`takes_lists` functions see a pool as its dice, not as its sum."""

    apply: Callable[..., Value]
    takes_lists: bool = False


FUNCTIONS: dict[str, Function] = {
    "min": Function(lambda *values: min(map(number, values))),
    "max": Function(lambda *values: max(map(number, values))),
    "sum": Function(lambda *values: sum(map(number, values))),
    "abs": Function(lambda value: abs(number(value))),
    "floor": Function(lambda value: math.floor(number(value))),
    "ceil": Function(lambda value: math.ceil(number(value))),
    "round": Function(lambda value, to=0: _tidy(rounded(number(value), _places(to)))),
    "power": Function(_power),
    "all": Function(lambda group: all(map(truth, members(group))), takes_lists=True),
    "any": Function(lambda group: any(map(truth, members(group))), takes_lists=True),
    "unique": Function(lambda group: tuple(dict.fromkeys(members(group))), takes_lists=True),
    "flatten": Function(_flatten, takes_lists=True),
    "percent": Function(lambda value, to=0: percent(number(value), _places(to))),
    "fraction": Function(lambda value: str(Fraction(number(value)))),
    "signed": Function(_signed),
}
"""The other built-in functions decide for themselves how their arguments are evaluated, in the evaluator."""
