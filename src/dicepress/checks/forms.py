"""Plays each procedure's form with seeded dice, to find a sentence or a step that cannot be worked out."""

import random
from contextlib import suppress

from dicepress.diagnostics import Report, Span
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.dice.evaluator import BUILT_IN, Context
from dicepress.dice.procedure import USES
from dicepress.dice.roller import Roller
from dicepress.dice.syntax import Call, Expr, FieldOf, Name, names_in, parts
from dicepress.dice.values import Value, members, truth
from dicepress.dice.views import HELD, PLAIN, View
from dicepress.manuscript.outline.project import Project
from dicepress.model.dice_memo import DiceMemo
from dicepress.model.expression import Expression, reporting, situation
from dicepress.model.forms import Sentence
from dicepress.model.procedures import ProcedureEntry

SENTENCE_TRIALS = 20
"""Enough for the sentences of a procedure whose steps are checked on every case."""
USES_IN_A_ROW = 6


def check_forms(project: Project, report: Report) -> None:
    memo = project.dice_memo
    for entry in project.library.entries:
        if isinstance(entry, ProcedureEntry) and not entry.broken:
            if chapter := entry.form.chapter:
                with reporting(chapter.span, report):
                    project.library.find(chapter.text, chapter.span.file)
            _check_stated_once(entry, report)
            if entry.trials or _after_use(entry) or _before_use(entry):
                _Trials(entry, report).run(memo)


def _check_stated_once(entry: ProcedureEntry, report: Report) -> None:
    """A second reading would roll the row's dice again, and so disagree with the first."""
    read: set[Expr] = set()
    for expression in (*entry.steps.values(), *entry.next.values(), *_after_use(entry)):
        for part in parts(expression.expr):
            match part:
                case FieldOf(FieldOf(Name(step), "stated"), word) if step in entry.steps:
                    if part in read:
                        message = f"{step}.stated.{word} is read twice, which would roll it twice"
                        hint = "read it in a step of its own, and use that step's name"
                        report.add("bad-expression", expression.span.find(f"{step}.stated"), message, hint)
                    read.add(part)


def _blanks(sentence: Sentence | None) -> list[Expression]:
    return [part for part in sentence.parts if isinstance(part, Expression)] if sentence else []


def _before_use(entry: ProcedureEntry) -> list[Expression]:
    """What is worked out with no roll made, and so can read only the inputs and the state."""
    changes = [change for button in (entry.form.buttons or {}).values() for change in button.values()]
    return [*_blanks(entry.form.status), *_blanks(entry.form.refusal), *changes]


def _after_use(entry: ProcedureEntry) -> list[Expression]:
    return [*entry.form.conditions, *(blank for line in entry.form.outcome for blank in _blanks(line))]


class _Trials:
    def __init__(self, entry: ProcedureEntry, report: Report) -> None:
        self.entry, self.report = entry, report
        self.random = random.Random(0)
        self.span: Span = entry.span
        self.case: dict[str, Value] = {}
        self.is_in_form = False

    def run(self, memo: DiceMemo) -> None:
        try:
            self._check_names()
            memo.recall(("trials", self.entry), self._play)
        except AlreadyReported:
            pass
        except DiceError as error:
            # Without `trials`, a fault in the steps is for the check of every case to report.
            if self.is_in_form or self.entry.trials:
                with reporting(self.span, self.report, situation(self.case)):
                    raise error

    def _check_names(self) -> None:
        """A rare sentence may never come up in the trials, so every name is looked up first."""
        entry = self.entry
        before = ["it", *entry.inputs, *entry.state]
        after = [*before, *entry.all_steps, USES]
        steps = [*entry.all_steps.values(), *entry.next.values()] if entry.trials else []
        self.is_in_form = True
        for expressions, known in ((_before_use(entry), before), ([*steps, *_after_use(entry)], after)):
            context = Context(entry.scope, dict.fromkeys(known))
            for expression in expressions:
                self.span = expression.span
                for part in parts(expression.expr):
                    if isinstance(part, Call) and part.name not in BUILT_IN:
                        entry.scope.find(part.name, "procedure")
                for name in sorted(names_in(expression.expr).difference(known)):
                    self._look_up(name, context)

    def _look_up(self, name: str, context: Context) -> None:
        for kind in ("table", "procedure"):
            with suppress(DiceError):
                context.scope.find(name, kind)
                return
        with suppress(DiceError):
            context.scope.entries(name)
            return
        context.find(name)

    def _play(self) -> None:
        entry, was_used = self.entry, False
        self.span, self.is_in_form = entry.span, False
        procedure = entry.procedure()
        state: dict[str, Value] = {}
        for trial in range(entry.trials or SENTENCE_TRIALS):
            self.is_in_form = False
            if trial % USES_IN_A_ROW == 0:
                state = {}
                for name, written in entry.state.items():
                    assert written.start
                    state[name] = procedure.admit(name, self._value(written.start, state))
            chosen = {
                name: self.random.choice(members(variable.allowed) or (None,))
                for name, variable in procedure.inputs.items()
            }
            self.case = chosen | state
            is_allowed = not entry.require or truth(self._value(entry.require, self.case))
            self._try_before(is_allowed)
            if is_allowed:
                state, was_used = self._use(), True
        if not was_used and entry.require:
            self.span, self.case, self.is_in_form = entry.require.span, {}, False
            raise DiceError(
                f"no trial of '{entry.title}' met its require: line", "check it, or raise trials:"
            )

    def _try_before(self, is_allowed: bool) -> None:
        self.is_in_form = True
        form = self.entry.form
        for blank in [*_blanks(form.status), *_blanks(None if is_allowed else form.refusal)]:
            self._value(blank, self.case)
        for changes in (form.buttons or {}).values():
            for name, change in changes.items():
                self.entry.procedure().admit(name, self._value(change, self.case))

    def _use(self) -> dict[str, Value]:
        """The state that one use leaves."""
        entry, names = self.entry, dict(self.case)
        self.is_in_form = False
        for name, step in entry.all_steps.items():
            names[name] = self._value(step, names, HELD)
        state = {name: names[name] for name in entry.state}
        for name, change in entry.next.items():
            state[name] = entry.procedure().admit(name, self._value(change, names))
        names |= {**state, USES: 1}
        self.is_in_form = True
        for condition in entry.form.conditions:
            truth(self._value(condition, names))
        for sentence in entry.form.outcome:
            if not sentence.when or self._value(sentence.when, names):
                for blank in _blanks(sentence):
                    self._value(blank, names)
        return state

    def _value(self, expression: Expression, names: dict[str, Value], view: View = PLAIN) -> Value:
        self.span = expression.span
        return Roller(self.random.randrange).settled(expression.expr, Context(self.entry.scope, names), view)
