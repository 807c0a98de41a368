"""What an expression can come to, and how the language reaches things outside itself."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Protocol, TypeAlias

from dicepress.dice.errors import DiceError
from dicepress.dice.syntax import Expr
from dicepress.source.names import name_key, natural_order

Number: TypeAlias = int | Fraction
Value: TypeAlias = "bool | int | Fraction | str | range | Pool | Formula | Thing | tuple[Value, ...] | None"


class Chance(Fraction):
    """A probability, which prints as a percentage. Arithmetic on it gives an ordinary number."""


@dataclass(frozen=True)
class Pool:
    """Rolled dice, highest first."""

    faces: tuple[int, ...]


class Scope(Protocol):
    """Resolves the names that an expression does not bind itself."""

    def find(self, name: str, kind: str = "") -> Value:
        """The field or entry called `name`, which must be of `kind` if that is given."""

    def entries(self, kind: str) -> tuple[Value, ...]: ...


@dataclass(frozen=True)
class Printed:
    """Where a row prints some dice: in which column, and before what words."""

    row: "Thing"
    column: str
    before: str = ""


@dataclass(frozen=True)
class Formula:
    """Dice held in a field or a cell, which are rolled where a number is needed."""

    text: str
    expr: Expr
    scope: Scope
    printed: Printed | None = field(default=None, compare=False)


class Thing(ABC):
    """Anything with fields: an entry, a row, a record."""

    @property
    @abstractmethod
    def label(self) -> str: ...

    @abstractmethod
    def field(self, name: str) -> Value: ...

    @property
    def position(self) -> int | None:
        """Its place among its fellows, if they have an order of their own."""
        return None

    def is_called(self, name: str) -> bool:
        return name_key(name) == name_key(self.label)


class Rows(Thing):
    """A table."""

    @abstractmethod
    def row_for(self, key: Value) -> Thing: ...

    @abstractmethod
    def dice(self) -> Formula: ...

    @property
    @abstractmethod
    def usual_modifier(self) -> int:
        """What is added to a roll that is given none."""


def describe(value: Value) -> str:
    """A value as it would be written in an expression or a message."""
    match value:
        case bool():
            return "true" if value else "false"
        case None:
            return "nothing"
        case range():
            return f"{value.start}..{value.stop - 1}"
        case Pool(faces) | tuple(faces):
            return f"[{', '.join(map(describe, faces))}]"
        case Formula():
            return value.text
        case Thing():
            return value.label
    return str(value)


def number(value: Value) -> Number:
    """A pool counts as its sum, and a condition as 1 or 0."""
    if isinstance(value, (int, Fraction)):
        return value + 0
    if isinstance(value, Pool):
        return sum(value.faces)
    hint = "name one of its fields after a dot" if isinstance(value, Thing) else "use a number or dice here"
    raise DiceError(f"expected a number, but got {quoted(value)}", hint)


def whole(value: Value) -> int:
    found = number(value)
    if found.denominator != 1:
        raise DiceError(f"expected a whole number, but got {found}", "divide with // to round down")
    return int(found)


def truth(value: Value) -> bool:
    if not isinstance(value, bool):
        raise DiceError(f"expected a condition, but got {quoted(value)}", "compare it, as in 2d6 >= 8")
    return value


def members(value: Value) -> tuple[Value, ...] | range:
    if isinstance(value, Pool):
        return value.faces
    return value if isinstance(value, tuple | range) else () if value is None else (value,)


def equal(left: Value, right: Value) -> bool:
    """An entry or a row equals its name."""
    if isinstance(left, str) and not isinstance(right, str):
        left, right = right, left
    if isinstance(right, str):
        if isinstance(left, Thing):
            return left.is_called(right)
        return isinstance(left, str) and name_key(left) == name_key(right)
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) == len(right) and all(map(equal, left, right))
    return left == right


def contains(group: Value, item: Value) -> bool:
    if isinstance(group, range):
        return isinstance(item, int | Fraction) and group.start <= item <= group.stop - 1
    return any(equal(member, item) for member in members(group))


def quoted(value: Value) -> str:
    return f"'{describe(value)}'" if isinstance(value, str | Thing) else describe(value)


def sort_key(value: Value) -> tuple[int, Number, list[tuple[int, int, str]]]:
    """Numbers rise, rows keep their table's order, the rest go by name, and blanks come last."""
    if isinstance(value, int | Fraction):
        return 0, value, []
    if isinstance(value, Thing) and value.position is not None:
        return 1, value.position, []
    return 2 + (value is None), 0, natural_order(describe(value))
