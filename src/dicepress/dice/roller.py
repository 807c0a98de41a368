"""Rolls real dice through the same evaluator: every distribution here has one outcome."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from dicepress.dice.distribution import Distribution, certain
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.pools import Handful
from dicepress.dice.procedure import USES, Procedure
from dicepress.dice.running import Outcome, Settings, Use, given_roll, next_state, repeated
from dicepress.dice.syntax import Expr, names_in
from dicepress.dice.values import Formula, Pool, Printed, Rows, Thing, Value, contains, describe
from dicepress.dice.views import HELD, PLAIN, Seen, Views


@dataclass(frozen=True)
class Throw:
    """Each die lists its throws: more than one if it exploded."""

    handful: Handful
    dice: list[list[int]]
    kept: list[bool]


@dataclass(frozen=True)
class Landing:
    table: Rows
    key: Value
    row: Thing


@dataclass(frozen=True)
class StepTaken:
    """`reads` holds the names that the step's expression uses."""

    name: str
    value: Value
    reads: frozenset[str]


@dataclass(frozen=True)
class RowDiceRolled:
    """The row must then be told with this total, and not with a roll of its own."""

    printed: Printed
    total: Value


Event = Throw | Landing | StepTaken | RowDiceRolled


@dataclass(frozen=True, eq=False)
class Made(Thing):
    """All the named values of one use of a procedure."""

    procedure: Procedure
    values: dict[str, Value]

    @property
    def label(self) -> str:
        return describe(self.values[self.procedure.result])

    def field(self, name: str) -> Value:
        return self.values[self.procedure.output((("field", name),))[0]]


class Roller(Evaluator):
    """`pick(n)` gives a whole number from 0 to n - 1, so tests can script the dice."""

    def __init__(self, pick: Callable[[int], int]) -> None:
        super().__init__()
        self.pick = pick
        self.events: list[Event] = []
        self._exact = Evaluator()

    def exactly(self) -> Evaluator:
        return self._exact

    def show(self, value: Value, views: Views) -> Distribution[Seen]:
        if type(value) is not Made:
            return super().show(value, views)
        seen: Seen = ()
        for view in views:
            name, rest = value.procedure.output(view)
            seen += (value,) if view == HELD else _only(self.show(value.values[name], (rest,)))
        return certain(seen)

    def roll_formula(self, formula: Formula, views: Views) -> Distribution[Seen]:
        if not formula.printed:
            return super().roll_formula(formula, views)
        total, *seen = _only(super().roll_formula(formula, (PLAIN, *views)))
        self.events.append(RowDiceRolled(formula.printed, total))
        return certain(tuple(seen))

    def throw(self, handful: Handful, views: Views) -> Distribution[Seen]:
        dice = [self._die(handful) for _ in range(handful.count)]
        order = sorted(range(len(dice)), key=lambda index: sum(dice[index]), reverse=not handful.keep_lowest)
        kept = set(order[: handful.kept])
        self.events.append(Throw(handful, dice, [index in kept for index in range(len(dice))]))
        return self.show(Pool(tuple(sorted((sum(dice[index]) for index in kept), reverse=True))), views)

    def row(self, table: Rows, key: Value) -> Value:
        row = table.row_for(key)
        self.events.append(Landing(table, key, row))
        return row

    def reroll_total(
        self, expr: Expr, context: Context, unwanted: Value, times: int | None
    ) -> Distribution[Value]:
        # The exact answer raises the error for a roll that could never stop.
        self._exact.reroll_total(expr, context, unwanted, times)
        return certain(_until_wanted(lambda: self.settled(expr, context), unwanted, times))

    def use(self, use: Use, views: Views) -> Distribution[Seen]:
        procedure = use.procedure
        names = [*procedure.inputs, *procedure.steps, *procedure.state, USES]
        everything = tuple((("field", name), *HELD) for name in names)
        seen = _only(
            repeated(use, everything, self.see_in, partial(self._once, procedure, names), self.budget)
        )
        return self.show(Made(procedure, dict(zip(names, seen, strict=True))), views)

    def _once(self, procedure: Procedure, wanted: list[str], settings: Settings) -> Distribution[Outcome]:
        names = dict(settings)
        for name, expr in procedure.steps.items():
            if name in names:
                names[name] = given_roll(procedure, name, names[name], names, self._exact.see_in)
            else:
                names[name] = self.settled(expr, Context(procedure.scope, names), HELD)
            self.events.append(StepTaken(name, names[name], names_in(expr)))
        state = next_state(procedure, names, self.see_in, self.budget)
        return state.map(lambda after: (after, tuple(names.get(name) for name in wanted)))

    def _die(self, handful: Handful) -> list[int]:
        def face() -> int:
            self.budget.spend(1)
            return handful.faces[self.pick(len(handful.faces))]

        throws: list[int] = []
        while not throws or (throws[-1] == handful.faces[-1] and len(throws) <= handful.explosions):
            throws.append(_until_wanted(face, handful.unwanted, handful.rerolls))
        return throws


V = TypeVar("V", bound=Value)


def _until_wanted(roll: Callable[[], V], unwanted: Value, times: int | None) -> V:
    result, again = roll(), 0
    while contains(unwanted, result) and (times is None or again < times):
        result, again = roll(), again + 1
    return result


def _only(outcomes: Distribution[Seen]) -> Seen:
    return next(iter(outcomes.weights))
