"""Tries each rule on every combination of its values, and reports the first that breaks it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from dicepress.diagnostics import Report, Span
from dicepress.dice.distribution import Distribution
from dicepress.dice.errors import DiceError, too_big
from dicepress.dice.evaluator import Context, Evaluator, mean
from dicepress.dice.numerals import printed
from dicepress.dice.running import described
from dicepress.dice.syntax import Literal, Operation, names_in
from dicepress.dice.values import Chance, Value, describe, members, truth
from dicepress.dice.views import HELD
from dicepress.manuscript.outline.project import Project
from dicepress.model.dice_memo import DiceMemo
from dicepress.model.entry import Entry
from dicepress.model.expression import Expression, reporting, situation
from dicepress.model.record import Record
from dicepress.model.rules import GameRule

MAX_CASES = 20_000
Names = dict[str, Value]


def check_rules(project: Project, report: Report) -> None:
    memo = project.dice_memo
    for entry in project.library.entries:
        for rule in entry.rules:
            Trial(rule, entry, memo, report).run(rule.expression.span)
        if isinstance(entry, Record) and entry.declared:
            for rule in entry.declared.rules:
                read = [span for name, span in entry.spans.items() if name in names_in(rule.expression.expr)]
                Trial(rule, entry, memo, report).run(
                    read[0] if read else entry.span, f"'{entry.title}' breaks a rule: "
                )


@dataclass
class Trial:
    """One rule, tried in the scope of one entry."""

    rule: GameRule
    entry: Entry
    memo: DiceMemo
    report: Report

    def __post_init__(self) -> None:
        self.evaluator = Evaluator()
        self.at: tuple[Expression, Names] = (self.rule.expression, {})

    def run(self, span: Span, opening: str = "") -> None:
        rule = self.rule
        try:
            faults = self._faults()
        except DiceError:
            expression, names = self.at
            with reporting(expression.span, self.report, situation(names)):
                raise
            return
        if faults:
            says = rule.message or (self.entry.title if self.entry.kind == "rule" else rule.expression.text)
            more = f", and in {len(faults) - 1} more of the cases" if len(faults) > 1 else ""
            detail = f" ({faults[0]}{more})" if faults[0] else ""
            hint = (
                rule.hint
                or f"the rule is `{rule.test}: {rule.expression.text}` at {rule.expression.span.place}"
            )
            self.report.add("rule-broken", span, f"{opening}{says.rstrip('.')}{detail}", hint)

    def _faults(self) -> list[str]:
        rule = self.rule

        def tried() -> list[str]:
            return list(self._unmet() if rule.test == "require" else self._out_of_order())

        # A rule that only compares an entry's fields is quicker to try than to look up.
        if (
            not rule.sweep
            and not rule.let
            and names_in(rule.expression.expr) <= set(self.entry.field_names())
        ):
            return tried()
        return self.memo.recall(("rule", rule, self.entry.scope), tried)

    def _context(self, expression: Expression, names: Names) -> Context:
        self.at = (expression, names)
        self.evaluator.afresh()
        return Context(self.entry.scope, names)

    def _values(self, expression: Expression, names: Names) -> Distribution[Value]:
        return self.evaluator.values(expression.expr, self._context(expression, names))

    def _cases(self) -> list[Names]:
        """A `let:` that rolls dice gives one case for each thing that it can come to."""
        cases: list[Names] = [{}]
        for name, expression in [*self.rule.sweep.items(), *self.rule.let.items()]:
            wider: list[Names] = []
            for case in cases:
                outcomes = self.evaluator.values(
                    expression.expr, self._context(expression, case), HELD
                ).weights
                values = (
                    [v for group in outcomes for v in members(group)] if name in self.rule.sweep else outcomes
                )
                if len(wider) + len(values) > MAX_CASES:
                    raise too_big(f"a rule can be tried on at most {MAX_CASES:,} cases")
                wider += ({**case, name: value} for value in values)
            if not wider and isinstance(expression.expr, Operation) and expression.expr.operator == "..":
                raise DiceError(
                    "this range is empty, so nothing would be checked", "write the lower number first"
                )
            cases = wider
        where = self.rule.where
        return [case for case in cases if not where or self._values(where, case).chance(truth)]

    def _unmet(self) -> Iterator[str]:
        for case in self._cases():
            chance = self._values(self.rule.expression, case).chance(truth)
            if chance < 1:
                how_often = f"on {printed(Chance(1 - chance))} of rolls" if chance else self._sides(case)
                yield "; ".join(
                    filter(None, (f"when {described(tuple(case.items()))}" if case else "", how_often))
                )

    def _sides(self, case: Names) -> str:
        """What the two sides of a failed comparison came to."""
        match self.rule.expression.expr:
            case Operation("==" | "!=" | "<" | "<=" | ">" | ">=" as sign, (left, right)):
                sides = [
                    list(self.evaluator.values(side, Context(self.entry.scope, case)).weights)
                    for side in (left, right)
                ]
                if all(len(side) == 1 for side in sides) and not all(
                    isinstance(s, Literal) for s in (left, right)
                ):
                    return f"it comes to {describe(sides[0][0])} {sign} {describe(sides[1][0])}"
        return ""

    def _out_of_order(self) -> Iterator[str]:
        """A roll is compared by its mean, and a condition by its odds."""
        rule = self.rule
        lines: dict[tuple[tuple[str, Value], ...], list[tuple[Value, Fraction]]] = {}
        for case in self._cases():
            outcomes = self._values(rule.expression, case)
            is_chance = isinstance(next(iter(outcomes.weights)), bool | Chance)
            others = tuple((name, case[name]) for name in rule.sweep if name != rule.along)
            lines.setdefault(others, []).append(
                (case[rule.along], (Chance if is_chance else Fraction)(mean(outcomes)))
            )
        for others, line in lines.items():
            for (earlier, before), (later, after) in pairwise(line):
                if after < before if rule.test == "never_falls" else after > before:
                    yield (
                        f"it {'falls' if after < before else 'rises'} from {printed(before)} at {rule.along} = "
                        f"{describe(earlier)} to {printed(after)} at {rule.along} = {describe(later)}"
                        + (f", when {described(others)}" if others else "")
                    )
