"""Runs each procedure on every input, from every state that it can reach, to find where it goes wrong."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod

from dicepress.diagnostics import Report, Span
from dicepress.dice.distribution import Distribution
from dicepress.dice.errors import DiceError, too_big
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.numerals import printed
from dicepress.dice.procedure import Procedure
from dicepress.dice.running import Use, typed
from dicepress.dice.syntax import Expr, Literal, Name, Operation, names_in
from dicepress.dice.values import Chance, Value, describe, members, truth
from dicepress.dice.views import PLAIN, Seen
from dicepress.manuscript.outline.project import Project
from dicepress.model.dice_memo import DiceMemo
from dicepress.model.entry import Entry
from dicepress.model.expression import Expression, reporting, situation
from dicepress.model.kinds import Field, Kind
from dicepress.model.procedures import ProcedureEntry
from dicepress.model.rules import GameRule

MAX_CASES = 5000
MAX_UNBOUNDED_USES = 20
"""State with no range may grow for ever, so it is followed only this far."""
Names = dict[str, Value]


def check_procedures(project: Project, report: Report) -> None:
    memo = project.dice_memo
    for entry in project.library.entries:
        if isinstance(entry, ProcedureEntry) and not entry.broken and not entry.trials:
            _Sweep(entry, report).run(memo)


@dataclass(frozen=True)
class _CutShort:
    """A sweep that reached a limit, which is the slowest kind. `place` is an index into `_Sweep._places`."""

    place: int
    message: str
    hint: str


class _Sweep:
    def __init__(self, entry: ProcedureEntry, report: Report) -> None:
        self.entry, self.report = entry, report
        self.evaluator = Evaluator()
        self.at: tuple[Span, Names] = (entry.span, {})
        self._answers: dict[Hashable, Distribution[Seen]] = {}

    def run(self, memo: DiceMemo) -> None:
        self._check_complete()
        try:
            cut_short = memo.recall(("sweep", self.entry), self._sweep_to_limit)
        except DiceError as error:
            span, names = self.at
            error.suggest(self.entry.steps)
            with reporting(span, self.report, situation(names)):
                raise
        else:
            if cut_short:
                span = self._places[cut_short.place]
                self.report.add("limit-exceeded", span, cut_short.message, cut_short.hint, "warning")

    def _sweep_to_limit(self) -> _CutShort | None:
        try:
            self._sweep()
        except DiceError as error:
            if error.code != "limit-exceeded":
                raise
            span, names = self.at
            message = f"'{self.entry.title}' could not be checked in full: {error.message}{situation(names)}"
            return _CutShort(self._places.index(span) if span in self._places else 0, message, error.hint)
        return None

    @cached_property
    def _places(self) -> list[Span]:
        """Everywhere that a sweep can stop, in an order that holds when the text moves."""
        entry = self.entry
        variables = (*entry.inputs.values(), *entry.state.values())
        expressions = [
            *(part for variable in variables for part in (variable.allowed, variable.start)),
            entry.require,
            *entry.all_steps.values(),
            *entry.next.values(),
            *(rule.expression for rule in self._rules()),
        ]
        return [entry.span, *(expression.span for expression in expressions if expression)]

    def _sweep(self) -> None:
        entry = self.entry
        for written in (*entry.inputs.values(), *entry.state.values()):
            self.at = (written.allowed.span if written.allowed else entry.span, {})
            entry.variable(written)
        procedure = entry.procedure()
        choices = [members(variable.allowed) for variable in procedure.inputs.values()]
        if prod(map(len, choices)) > MAX_CASES:
            raise too_big(f"it has more than {MAX_CASES:,} combinations of inputs")
        inputs = [dict(zip(procedure.inputs, values, strict=True)) for values in product(*choices)]
        states = self._starts(procedure)
        seen, used = set(states), False
        is_bounded = all(variable.allowed is not None for variable in procedure.state.values())
        for _ in range(MAX_CASES if is_bounded else MAX_UNBOUNDED_USES):
            if len(seen) * len(inputs) > MAX_CASES:
                raise too_big(f"it has more than {MAX_CASES:,} combinations of inputs and state")
            reached = [
                self._try(procedure, {**given, **dict(zip(procedure.state, state, strict=True))})
                for state in states
                for given in inputs
            ]
            used |= any(reached)
            states = list(dict.fromkeys(state for some in reached for state in some if state not in seen))
            seen.update(states)
            if not states:
                break
        if not used:
            self.at = (entry.require.span if entry.require else entry.span, {})
            raise DiceError(
                f"'{entry.title}' can never be used", "no inputs meet require: in the starting state"
            )

    def _check_complete(self) -> None:
        entry = self.entry
        filled = {*entry.all_steps, *entry.inputs, *entry.state}
        for name, field in entry.makes.fields.items() if entry.makes else ():
            if name not in filled and not field.optional and not field.default:
                message = f"'{entry.title}' has no step to fill the field '{name}'"
                self.report.add("missing-field", entry.span, message, f"add a step called {name}")

    def _starts(self, procedure: Procedure) -> list[tuple[Value, ...]]:
        starts: list[tuple[Value, ...]] = [()]
        for name, written in self.entry.state.items():
            assert written.start
            self.at = (written.start.span, {})
            contexts = [
                (s, Context(procedure.scope, dict(zip(procedure.state, s, strict=False)))) for s in starts
            ]
            starts = [
                (*start, procedure.admit(name, value))
                for start, context in contexts
                for value in self.evaluator.values(written.start.expr, context).weights
            ]
        return starts

    @cached_property
    def _probed(self) -> Procedure:
        """The procedure with its state as inputs, and each change of state and each rule as a step to ask about."""
        procedure = self.entry.procedure()
        probes: dict[str, Expr] = {
            f"next {name}": procedure.next.get(name, Name(name)) for name in procedure.state
        }
        probes |= {f"rule {n}": _as_condition(rule) for n, rule in enumerate(self._rules())}
        inputs, steps = {**procedure.inputs, **procedure.state}, {**procedure.steps, **probes}
        return replace(procedure, inputs=inputs, state={}, steps=steps, next={}, require=None)

    def _rules(self) -> list[GameRule]:
        rules = self.entry.makes.rules if self.entry.makes else []
        return [rule for rule in rules if rule.test == "require"]

    def _try(self, procedure: Procedure, names: Names) -> list[tuple[Value, ...]]:
        """Check one use, and give the states that it can leave; none if `require` forbids it."""
        entry = self.entry

        def outcomes(step: str, expression: Expression | None) -> dict[Value, int]:
            self.at = (expression.span if expression else entry.span, names)
            return self._ask((step,), names).map(lambda seen: seen[0]).weights

        if entry.require:
            self.at = (entry.require.span, names)
            if (
                not self.evaluator.afresh()
                .values(entry.require.expr, Context(procedure.scope, names))
                .chance(truth)
            ):
                return []
        try:
            for name in self._last_steps:
                values = outcomes(name, entry.all_steps[name])
                if entry.makes and name in entry.makes.fields:
                    _check_field(entry.makes, name, list(values))
            states = list(self._ask(tuple(f"next {name}" for name in procedure.state), names).weights)
        except DiceError:
            # The fault may lie in an earlier step, and going through them in order finds it.
            at = self.at
            for name, step in (
                *entry.all_steps.items(),
                *((f"next {state}", to) for state, to in entry.next.items()),
            ):
                outcomes(name, step)
            self.at = at
            raise
        for number, rule in enumerate(self._rules()):
            weights = outcomes(f"rule {number}", rule.expression)
            if failing := sum(weight for met, weight in weights.items() if not truth(met)):
                self.at = (entry.span, names)
                says = (rule.message or rule.expression.text).rstrip(".")
                share = printed(Chance(failing, sum(weights.values())))
                message = f"{share} of what '{entry.title}' makes breaks a rule: {says}"
                raise DiceError(
                    message, rule.hint or f"the rule is at {rule.expression.span.place}", code="rule-broken"
                )
        for index, name in enumerate(procedure.state):
            self.at = (entry.next[name].span if name in entry.next else entry.span, names)
            for state in states:
                procedure.admit(name, state[index])
        return states

    def _ask(self, steps: tuple[str, ...], names: Names) -> Distribution[Seen]:
        """What some steps come to together. Cases that agree on all that leads to them share one answer."""
        procedure, sources = self._probed, set(steps)
        for step, reads in reversed(procedure.reads.items()):
            if step in sources:
                sources |= reads
        key = (steps, typed(tuple(value for name, value in names.items() if name in sources)))
        if key not in self._answers:
            use = Use(procedure, {name: Name(name) for name in names}, procedure.scope, names)
            views = tuple((("field", step), *PLAIN) for step in steps)
            self._answers[key] = self.evaluator.afresh().use(use, views)
        return self._answers[key]

    @cached_property
    def _last_steps(self) -> list[str]:
        """Asking about these works out all the others too. Each field of a record is asked about anyway."""
        entry = self.entry
        read = {
            name for step in (*entry.all_steps.values(), *entry.next.values()) for name in names_in(step.expr)
        }
        return [
            name
            for name in entry.all_steps
            if name not in read or (entry.makes and name in entry.makes.fields)
        ]


def _as_condition(rule: GameRule) -> Expr:
    """A whole rule as one expression, with `every` binding each of its names in turn."""
    condition = rule.expression.expr
    if rule.where:
        condition = Operation("if", (rule.where.expr, condition, Literal(True)))
    for name, bound in reversed([*rule.sweep.items(), *rule.let.items()]):
        values = bound.expr if name in rule.sweep else Operation("list", (bound.expr,))
        condition = Operation("every", (Literal(name), values, condition))
    return condition


def _check_field(kind: Kind, name: str, values: list[Value]) -> None:
    for value in values:
        if not _fits(kind.fields[name], value):
            hint = f"the field is declared in {kind.span.file.name}"
            message = f"'{name}' can come to {describe(value)}, which a {kind.name} cannot have"
            raise DiceError(message, hint, code="bad-value")


def _fits(field: Field, value: Value) -> bool:
    match field.type:
        case _ if value is None:
            return field.optional
        case "integer":
            return isinstance(value, int) and (field.bounds is None or value in field.bounds)
        case "boolean":
            return isinstance(value, bool)
        case "choice":
            return describe(value).casefold() in map(str.casefold, field.choices)
        case "ref":
            return isinstance(value, Entry) and field.kind in ("any", value.kind)
        case "list" if field.item:
            return all(_fits(field.item, item) for item in members(value))
    return True
