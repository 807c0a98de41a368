"""The tree of a parsed expression. Nodes are plain data, so equal expressions are equal."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache


@dataclass(frozen=True)
class Literal:
    value: int | Fraction | str | bool


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Dice:
    """`sides` is a number, "F" for Fudge dice, or "66" or "666" for dice read as digits."""

    count: "Expr"
    sides: "Expr | str"
    explosions: int = 0
    keep: "tuple[str, Expr] | None" = None


@dataclass(frozen=True)
class Field:
    owner: "Expr"
    name: str


@dataclass(frozen=True)
class Operation:
    """An operator and its operands. "if" takes the condition first, and "list" any number.

    "every" has no written form: it takes a name, its values and a condition, as a rule's `for:` does.
    """

    operator: str
    operands: tuple["Expr", ...]


@dataclass(frozen=True)
class Call:
    name: str
    arguments: tuple["Expr", ...]
    named: tuple[tuple[str, "Expr"], ...] = ()


Expr = Literal | Name | Dice | Field | Operation | Call


def parts(expr: Expr) -> Iterator[Expr]:
    """`expr` and everything inside it."""
    yield expr
    children: tuple[object, ...] = ()
    match expr:
        case Dice(count, sides, _, keep):
            children = (count, sides, keep and keep[1])
        case Field(owner, _):
            children = (owner,)
        case Operation(_, operands):
            children = operands
        case Call(_, arguments, named):
            children = (*arguments, *(value for _, value in named))
    for child in children:
        if isinstance(child, Expr):
            yield from parts(child)


@lru_cache(maxsize=4096)
def names_in(expr: Expr) -> frozenset[str]:
    return frozenset(part.name for part in parts(expr) if isinstance(part, Name))


def has_dice(expr: Expr) -> bool:
    return any(isinstance(part, Dice) for part in parts(expr))
