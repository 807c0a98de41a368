"""The tree of a parsed expression. Nodes are plain data, so equal expressions are equal."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

FUDGE = (-1, 0, 1)


@dataclass(frozen=True)
class Literal:
    value: int | Fraction | str | bool


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Dice:
    """`sides` is a number of them, or else the faces, in order: those of Fudge dice, or of dice read as digits."""

    count: "Expr"
    sides: "Expr | tuple[int, ...]"
    explosions: int = 0
    keep: "tuple[str, Expr] | None" = None


@dataclass(frozen=True)
class FieldOf:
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


Expr = Literal | Name | Dice | FieldOf | Operation | Call
_READ_EACH_DIE = (
    "count",
    "size",
    "matched",
    "unmatched",
    "unique",
    "each",
    "where",
    "keep_best",
    "keep_chosen",
)


def digit_faces(sides: str) -> tuple[int, ...]:
    """Those of a die for each digit of `sides`. A 0 is a d10, which counts from 0."""
    dice = ("0123456789" if size == "0" else "123456789"[: int(size)] for size in sides)
    return tuple(int("".join(digits)) for digits in product(*dice))


def parts(expr: Expr) -> Iterator[Expr]:
    """`expr` and everything inside it."""
    yield expr
    for child in _children(expr):
        yield from parts(child)


def _children(expr: Expr) -> list[Expr]:
    children: tuple[object, ...] = ()
    match expr:
        case Dice(count, sides, _, keep):
            children = (count, sides, keep and keep[1])
        case FieldOf(owner, _):
            children = (owner,)
        case Operation(_, operands):
            children = operands
        case Call(_, arguments, named):
            children = (*arguments, *(value for _, value in named))
    return [child for child in children if isinstance(child, Expr)]


@lru_cache(maxsize=4096)
def names_in(expr: Expr) -> frozenset[str]:
    return frozenset(part.name for part in parts(expr) if isinstance(part, Name))


def names_totalled(expr: Expr) -> set[str]:
    """The names that it takes as one number, and not only die by die as `count(roll, 6)` does."""
    if isinstance(expr, Name):
        return {expr.name}
    children = _children(expr)
    if isinstance(expr, Call) and children and isinstance(children[0], Name):
        is_extreme = expr.name in ("min", "max") and len(children) == 1
        if is_extreme or expr.name in _READ_EACH_DIE:
            children = children[1:]
    return {name for child in children for name in names_totalled(child)}


def has_dice(expr: Expr) -> bool:
    return any(isinstance(part, Dice) for part in parts(expr))
