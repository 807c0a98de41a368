"""Works out the exact distribution of an expression.

Names are bound to settled values before an expression is evaluated, and each dice literal is a new roll.
So the operands of any operator are independent, and their distributions simply combine.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import itemgetter
from typing import TypeAlias

from dicepress.dice import pools
from dicepress.dice.distribution import Distribution, certain
from dicepress.dice.errors import NODE_COST, Budget, DiceError, too_big
from dicepress.dice.functions import FUNCTIONS, OPERATORS
from dicepress.dice.pools import Handful, faces_of
from dicepress.dice.procedure import Runnable
from dicepress.dice.running import Bindings, Plans, Summary, Use, run
from dicepress.dice.signatures import SIGNATURES
from dicepress.dice.syntax import Call, Dice, Expr, FieldOf, Literal, Name, Operation
from dicepress.dice.values import (
    Chance,
    Formula,
    Number,
    Pool,
    Rows,
    Scope,
    Value,
    contains,
    members,
    number,
    quoted,
    truth,
    whole,
)
from dicepress.dice.views import FILTERS, PLAIN, TOTALS, WHOLE, Seen, Step, View, Views, look

MAX_NESTING = 120
_ONLY_PLAIN = (PLAIN,)
_FIRST = itemgetter(0)
KeptDice: TypeAlias = tuple[tuple[int, ...], int]
"""Faces, and how many of them to keep."""


class NoNames:
    """The scope of an expression outside any project."""

    def find(self, name: str, kind: str = "") -> Value:
        hint = "put text in 'single quotes'; to use a game's tables and procedures, add --project"
        raise DiceError(f"nothing is called '{name}'", hint, name, "unknown-reference")

    def entries(self, kind: str) -> tuple[Value, ...]:
        return (self.find(kind),)


@dataclass(frozen=True)
class Context:
    scope: Scope
    names: Bindings

    def find(self, name: str) -> "Value | Summary":
        try:
            return self.names[name] if name in self.names else self.scope.find(name)
        except DiceError as error:
            error.suggest(self.names)
            raise

    def with_names(self, names: Bindings) -> "Context":
        return Context(self.scope, {**self.names, **names})


class Evaluator:
    """Answers a question within a budget."""

    def __init__(self) -> None:
        self.budget = Budget()
        self.plans = Plans()
        self._nesting = 0
        self._handfuls: dict[tuple[Handful, Views], Distribution[Seen]] = {}
        self._rows: dict[tuple[Rows, int], Value] = {}

    def afresh(self) -> "Evaluator":
        """Start the next question of a series with a full budget, keeping what has been worked out."""
        self.budget = Budget()
        return self

    def values(self, expr: Expr, context: Context, view: View = PLAIN) -> Distribution[Value]:
        # Most operands are numbers that are already at hand.
        if view is PLAIN and isinstance(expr, Literal):
            return certain(expr.value)
        if view is PLAIN and isinstance(expr, Name):
            bound = context.names.get(expr.name)
            if isinstance(bound, int):
                return certain(bound)
            if isinstance(bound, Summary):
                return certain(bound.see(_ONLY_PLAIN)[0])
        return self.see(expr, context, (view,)).map(_FIRST)

    def settled(self, expr: Expr, context: Context, view: View = PLAIN) -> Value:
        """The value of an expression that must not depend on a roll."""
        outcomes = list(self.values(expr, context, view).weights)
        if len(outcomes) > 1:
            hint = "ask for odds(...), mean(...), most(...) or least(...) of it"
            raise DiceError("this depends on a roll, so it has no one value", hint)
        return outcomes[0]

    def see(self, expr: Expr, context: Context, views: Views) -> Distribution[Seen]:
        """The joint distribution of several views of one value."""
        self.budget.spend(NODE_COST)
        self._nesting += 1
        try:
            if self._nesting > MAX_NESTING:
                raise too_big("this goes too deep; a procedure or a formula may be using itself")
            return self._see(expr, context, views)
        finally:
            self._nesting -= 1

    def _see(self, expr: Expr, context: Context, views: Views) -> Distribution[Seen]:
        match expr:
            case Name():
                found = context.find(expr.name)
                if isinstance(found, Summary) and found.is_read_again:
                    found = found.see((WHOLE,))[0]
                return certain(found.see(views)) if isinstance(found, Summary) else self.show(found, views)
            case Operation() if expr.operator != "if":
                return self._show_each(self._operation(expr.operator, expr.operands, context), views)
            case Operation():
                condition, yes, no = expr.operands
                tests = self.values(condition, context).map(truth)
                return tests.then(lambda met: self.see(yes if met else no, context, views), self.budget)
            case Call():
                return self._call(expr, context, views)
            case Literal(value):
                return self.show(value, views)
            case FieldOf(owner, name):
                return self._through(("field", name), owner, context, views)
            case Dice():
                return self._handful(expr, context).then(lambda dice: self.throw(dice, views), self.budget)

    def show(self, value: Value, views: Views) -> Distribution[Seen]:
        """Views of a settled value. Dice kept in a field are rolled here, once for all the views of them."""
        if views == _ONLY_PLAIN and isinstance(value, int | str):
            return certain((value,))
        seen: list[Value] = []
        rolls: dict[tuple[View, Formula], dict[int, View]] = {}
        for index, view in enumerate(views):
            part = value
            for taken, step in enumerate(view):
                if isinstance(part, Formula):
                    rolls.setdefault((view[:taken], part), {})[index] = view[taken:]
                    break
                if isinstance(part, tuple | range):
                    self.budget.spend(len(part))
                part = look(part, (step,))
            seen.append(part)
        result = certain(tuple(seen))
        for (_, formula), wanted in rolls.items():
            rolled = self.roll_formula(formula, tuple(wanted.values()))
            result = result.combine(rolled, _filling(list(wanted)), self.budget)
        return result

    def roll_formula(self, formula: Formula, views: Views) -> Distribution[Seen]:
        return self.see(formula.expr, Context(formula.scope, {}), views)

    def throw(self, handful: Handful, views: Views) -> Distribution[Seen]:
        if (handful, views) not in self._handfuls:
            self._handfuls[handful, views] = pools.exact(handful, views, self.budget)
        return self._handfuls[handful, views]

    def use(self, use: Use, views: Views) -> Distribution[Seen]:
        return run(use, views, self.see_in, self.plans, self.budget)

    def row(self, table: Rows, key: Value) -> Value:
        if type(key) is not int:
            return table.row_for(key)
        if (table, key) not in self._rows:
            self._rows[table, key] = table.row_for(key)
        return self._rows[table, key]

    def exactly(self) -> "Evaluator":
        """The evaluator for questions about odds, which even a roll of real dice answers exactly."""
        return self

    def see_in(self, expr: Expr, scope: Scope, names: Bindings, views: Views) -> Distribution[Seen]:
        return self.see(expr, Context(scope, names), views)

    def _show_each(self, values: Distribution[Value], views: Views) -> Distribution[Seen]:
        return values.then(lambda value: self.show(value, views), self.budget)

    def _through(self, step: Step, inner: Expr, context: Context, views: Views) -> Distribution[Seen]:
        return self.see(inner, context, tuple((step, *view) for view in views))

    def _together(self, exprs: tuple[Expr, ...], context: Context, view: View = PLAIN) -> Distribution[Seen]:
        joint: Distribution[Seen] = certain(())
        for expr in exprs:
            joint = joint.combine(self.see(expr, context, (view,)), tuple.__add__, self.budget)
        return joint

    def _operation(self, operator: str, operands: tuple[Expr, ...], context: Context) -> Distribution[Value]:
        if operator == "list":
            return self._together(operands, context)
        if operator == "every":
            name, group, test = str(self.settled(operands[0], context)), operands[1], operands[2]
            tests = self.values(group, context, WHOLE).then(
                lambda items: self._for_each(items, test, context, False, name), self.budget
            )
            return tests.map(FUNCTIONS["all"].apply)
        left = self.values(operands[0], context)
        if operator == "not":
            return left.map(lambda value: not truth(value))
        if operator in ("and", "or"):
            return left.map(truth).then(
                lambda met: (
                    certain(met)
                    if met == (operator == "or")
                    else self.values(operands[1], context).map(truth)
                ),
                self.budget,
            )
        right = self.values(operands[1], context, WHOLE if operator.endswith("in") else PLAIN)
        return left.combine(right, OPERATORS[operator], self.budget)

    def _handful(self, dice: Dice, context: Context) -> Distribution[Handful]:
        mode, keep = dice.keep or ("", Literal(0))
        sides = Literal(0) if isinstance(dice.sides, tuple) else dice.sides

        def settle(seen: Seen) -> Handful:
            count, named = whole(seen[0]), max(0, whole(seen[2]))
            faces = dice.sides if isinstance(dice.sides, tuple) else faces_of(whole(seen[1]))
            kept = None if not mode else named if mode[0] == "k" else max(0, count - named)
            return Handful(count, faces, dice.explosions, kept, keep_lowest=mode in ("kl", "dh"))

        return self._together((dice.count, sides, keep), context).map(settle)

    def _call(self, call: Call, context: Context, views: Views) -> Distribution[Seen]:
        name, arguments = call.name, call.arguments
        if name not in BUILT_IN:
            return self.use(self._use_of(call, context), views)
        check_arguments(call)
        first = arguments[0]
        if name in (*FILTERS, *TOTALS) and len(arguments) == 1:
            return self._through((name, None), first, context, views)
        match name:
            case "count":
                return self.values(arguments[1], context).then(
                    lambda wanted: self._through(("count", wanted), first, context, views), self.budget
                )
            case "reroll":
                return self._reroll(arguments, context, views)
            case "repeat":
                use = self._use_of(first, context)
                return self.values(arguments[1], context).then(
                    lambda times: self.use(replace(use, times=whole(times)), views), self.budget
                )
            case "value":
                return self.show(self.exactly().settled(first, context), views)
        return self._show_each(self._function(name, arguments, context), views)

    def _function(self, name: str, arguments: tuple[Expr, ...], context: Context) -> Distribution[Value]:
        first = arguments[0]
        match name:
            case "odds":
                return certain(Chance(self.exactly().values(first, context).chance(truth)))
            case "mean":
                return certain(mean(self.exactly().values(first, context)))
            case "most" | "least":
                outcomes = map(number, self.exactly().values(first, context).weights)
                return certain(max(outcomes) if name == "most" else min(outcomes))
            case "entries":
                kind = first.name if isinstance(first, Name) else str(self.settled(first, context))
                return certain(context.scope.entries(kind))
            case "lookup" | "roll":
                return self._named(first, context, "table").then(
                    lambda table: self._row(table, name == "roll", arguments[1:], context), self.budget
                )
            case "where" | "each":
                return self.values(first, context, WHOLE).then(
                    lambda group: self._for_each(group, arguments[1], context, name == "where"), self.budget
                )
            case "keep_best" | "keep_chosen":
                choices = self.values(first, context, WHOLE).combine(
                    self.values(arguments[1], context), _ways_to_keep, self.budget
                )
                return choices.then(lambda ways: self._best(ways, arguments[2], context), self.budget)
        function = FUNCTIONS[name]
        joint = self._together(arguments, context, WHOLE if function.takes_lists else PLAIN)
        return joint.map(lambda values: function.apply(*values))

    def _best(self, ways: KeptDice, score: Expr, context: Context) -> Distribution[Value]:
        """Of several ways that score alike, the one with the highest dice."""

        def scored(kept: Pool) -> Number:
            return number(self.exactly().settled(score, context.with_names({"it": kept})))

        return certain(max(pools.selections(*ways), key=scored))

    def _named(self, expr: Expr, context: Context, kind: str) -> Distribution[Value]:
        """Where a table or a procedure is expected, a chapter of the same name is no rival."""
        if isinstance(expr, Name) and expr.name not in context.names:
            return certain(context.scope.find(expr.name, kind))
        return self.values(expr, context).map(
            lambda value: context.scope.find(value, kind) if isinstance(value, str) else value
        )

    def _row(
        self, table: Value, rolls: bool, rest: tuple[Expr, ...], context: Context
    ) -> Distribution[Value]:
        if not isinstance(table, Rows):
            raise DiceError(
                f"{quoted(table)} is not a table", "give the table first, as in lookup(omens, 2d6)"
            )
        keys = self.values(rest[0], context) if rest else certain(table.usual_modifier)
        if rolls:
            dice = self.show(table.dice(), (PLAIN,))
            keys = dice.combine(keys, lambda seen, modifier: number(seen[0]) + number(modifier), self.budget)
        return keys.map(lambda key: self.row(table, key))

    def _for_each(
        self, group: Value, body: Expr, context: Context, filters: bool, name: str = "it"
    ) -> Distribution[Value]:
        found: Distribution[Seen] = certain(())
        for item in members(group):
            seen = self.see(body, context.with_names({name: item}), (PLAIN,))
            if filters:
                seen = seen.map(_keeping(item))
            self.budget.spend(len(next(iter(found.weights))) // 16)
            found = found.combine(seen, tuple.__add__, self.budget)
        return found

    def _reroll(self, arguments: tuple[Expr, ...], context: Context, views: Views) -> Distribution[Seen]:
        rolled = arguments[0]

        def again(seen: Seen) -> Distribution[Seen]:
            unwanted, times = seen[0], whole(seen[1]) if len(seen) > 1 else None
            if not isinstance(rolled, Dice):
                return self._show_each(self.reroll_total(rolled, context, unwanted, times), views)
            return self._handful(rolled, context).then(
                lambda dice: self.throw(replace(dice, unwanted=unwanted, rerolls=times), views), self.budget
            )

        return self._together(arguments[1:], context).then(again, self.budget)

    def reroll_total(
        self, expr: Expr, context: Context, unwanted: Value, times: int | None
    ) -> Distribution[Value]:
        result = first = self.values(expr, context)
        if times is None:
            result = Distribution(pair for pair in first.weights.items() if not contains(unwanted, pair[0]))
            if not result.total:
                raise DiceError("every result would be rolled again", "leave at least one out", "reroll")
        for _ in range(times or 0):
            result = first.combine(
                result, lambda old, new: new if contains(unwanted, old) else old, self.budget
            )
        return result

    def _use_of(self, call: Expr, context: Context) -> Use:
        if isinstance(call, Name):
            call = Call(call.name, ())
        if not isinstance(call, Call):
            raise DiceError("only a procedure can be repeated", "write it like repeat(cast(spend=2), 3)")
        try:
            found = context.scope.find(call.name, "procedure")
        except DiceError as error:
            error.suggest(sorted(BUILT_IN))
            raise
        if not isinstance(found, Runnable):
            raise DiceError(f"{quoted(found)} is not a procedure", "leave out the brackets", call.name)
        procedure = found.procedure()
        return Use(procedure, procedure.match(call), context.scope, context.names)


BUILT_IN = frozenset(SIGNATURES)


def check_arguments(call: Call) -> None:
    least, most, example, _ = SIGNATURES[call.name]
    if call.named or not least <= len(call.arguments) <= most:
        hint = "write == to compare" if call.named else f"write it like {example}"
        raise DiceError(f"{call.name}() is not given what it needs", hint, call.name)


def mean(outcomes: Distribution[Value]) -> Fraction:
    return Fraction(sum(number(value) * weight for value, weight in outcomes.weights.items()), outcomes.total)


def _filling(slots: list[int]) -> Callable[[Seen, Seen], Seen]:
    def fill(seen: Seen, rolled: Seen) -> Seen:
        by_slot = dict(zip(slots, rolled, strict=True))
        return tuple(by_slot.get(slot, value) for slot, value in enumerate(seen))

    return fill


def _ways_to_keep(dice: Value, count: Value) -> KeptDice:
    return tuple(sorted(map(whole, members(dice)), reverse=True)), max(0, whole(count))


def _keeping(item: Value) -> Callable[[Seen], Seen]:
    return lambda test: (item,) if truth(test[0]) else ()
