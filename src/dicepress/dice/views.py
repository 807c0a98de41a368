"""Views: what is wanted from a value, such as "the sum of its unmatched dice".

The evaluator is told the views before it rolls. That lets it track a running sum or count for 20d10, where
listing the pools would take ten million steps.
"""

from collections import Counter
from typing import TypeAlias

from dicepress.dice.errors import DiceError
from dicepress.dice.values import Pool, Thing, Value, contains, members, number, quoted, whole

Step: TypeAlias = tuple[str, Value]
View: TypeAlias = tuple[Step, ...]
Views: TypeAlias = tuple[View, ...]
Seen: TypeAlias = tuple[Value, ...]
"""One value for each of the views asked for."""

WHOLE: View = ()
PLAIN: View = (("plain", None),)
"""The value itself, except that a pool counts as its sum."""
HELD: View = (("held", None),)
"""The value itself, with any dice in it rolled, so that a name can stand for it."""

FILTERS = ("matched", "unmatched")
TOTALS = ("sum", "size", "min", "max")


def look(value: Value, view: View) -> Value:
    for name, argument in view:
        value = _step(value, name, argument)
    return value


def _step(value: Value, name: str, argument: Value) -> Value:
    if name == "plain":
        return sum(value.faces) if isinstance(value, Pool) else value
    if name == "held":
        return value
    if name == "field":
        return _field(value, str(argument))
    items = members(value)
    if name in FILTERS:
        counts = Counter(items)
        kept = tuple(item for item in items if (counts[item] > 1) == (name == "matched"))
        return Pool(tuple(map(whole, kept))) if isinstance(value, Pool) else kept
    if name == "size":
        return len(items)
    if name == "count":
        return sum(contains(argument, item) for item in items)
    numbers = [number(item) for item in items]
    return sum(numbers) if name == "sum" else (min if name == "min" else max)(numbers, default=0)


def _field(value: Value, name: str) -> Value:
    if isinstance(value, Thing):
        return value.field(name)
    if isinstance(value, tuple):
        return tuple(_field(item, name) for item in value)
    # Exact odds take a step's fields on every outcome, even those that a later `if` passes over.
    if value is None or value == "":
        return None
    hint = "only entries, rows and procedures have fields"
    raise DiceError(f"{quoted(value)} has no field '{name}'", hint, name)
