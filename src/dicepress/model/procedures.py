"""Reads `kind: procedure` into the form that the dice package runs."""

from dataclasses import dataclass
from dataclasses import field as attribute
from functools import cached_property

from dicepress.dice.errors import AlreadyReported
from dicepress.dice.evaluator import BUILT_IN, Context, Evaluator
from dicepress.dice.procedure import USES, Procedure, Runnable, Variable
from dicepress.dice.syntax import names_in
from dicepress.model.entry import Entry
from dicepress.model.expression import Expression, read_expression, read_named, usable
from dicepress.model.forms import FormSettings, read_form
from dicepress.model.kinds import Kind
from dicepress.model.rules import sound
from dicepress.source.nodes import Mapping, Node
from dicepress.source.reader import Reader

PROCEDURE_KEYS = {
    "inputs": "What the player chooses. Each is a range or a list, or has `range`, `default`, `label` and `help`.",
    "state": "What lasts between uses. Each is a number, or has `start`, `range` and `label`.",
    "require": "What must be true before a use.",
    "steps": "Named expressions, in order. `result`, or else the last, is the answer.",
    "next": "The state after a use.",
    "makes": "The kind whose fields the steps fill.",
    "form": "Its form on a site, or false for none.",
    "trials": "How many random uses to check, in place of every case.",
}
MAX_TRIALS = 10_000


@dataclass(frozen=True)
class WrittenVariable:
    allowed: Expression | None
    start: Expression | None
    label: str = ""
    help: str = ""


@dataclass(eq=False, repr=False)
class ProcedureEntry(Entry, Runnable):
    """With `makes`, the steps that are named after that kind's fields fill a record."""

    inputs: dict[str, WrittenVariable] = attribute(default_factory=dict)
    state: dict[str, WrittenVariable] = attribute(default_factory=dict)
    require: Expression | None = None
    steps: dict[str, Expression] = attribute(default_factory=dict)
    next: dict[str, Expression] = attribute(default_factory=dict)
    makes: Kind | None = None
    form: FormSettings = attribute(default_factory=FormSettings)
    trials: int = 0
    """How many random cases the build tries, in place of every case."""

    def procedure(self) -> Procedure:
        if self.broken:
            raise AlreadyReported(f"the procedure '{self.title}'")
        return self._procedure

    @cached_property
    def _procedure(self) -> Procedure:
        def variables(written: dict[str, WrittenVariable]) -> dict[str, Variable]:
            return {name: self.variable(one) for name, one in written.items()}

        steps = {name: step.expr for name, step in self.all_steps.items()}
        return Procedure(
            self.title,
            self.scope,
            variables(self.inputs),
            variables(self.state),
            self.require.expr if self.require else None,
            steps,
            {name: change.expr for name, change in self.next.items()},
            "result" if "result" in self.steps else next(reversed(self.steps)),
        )

    @property
    def all_steps(self) -> dict[str, Expression]:
        """The steps, then the derived fields of what they make."""
        fields = self.makes.fields if self.makes else {}
        return {**self.steps, **{name: field.formula for name, field in fields.items() if field.formula}}

    def variable(self, written: WrittenVariable) -> Variable:
        allowed = (
            Evaluator().settled(written.allowed.expr, Context(self.scope, {})) if written.allowed else None
        )
        return Variable(allowed, written.start.expr if written.start else None)


def fill_procedure(entry: ProcedureEntry, mapping: Mapping, reader: Reader) -> None:
    faults = reader.report.count
    entry.inputs = _variables(mapping.get("inputs"), "default", reader)
    entry.state = _variables(mapping.get("state"), "start", reader)
    entry.require = read_expression(mapping.get("require"), reader)
    steps = reader.required(
        mapping, "steps", f"the procedure '{entry.title}'", "add `steps:`, then `roll: 2d6`"
    )
    entry.steps = sound(read_named(steps, reader))
    entry.next = sound(read_named(mapping.get("next"), reader))
    _check_names(entry, mapping, reader)
    step_names = [name.text for name, _ in steps.pairs] if isinstance(steps, Mapping) else []
    entry.form = read_form(mapping.get("form"), step_names, list(entry.state), reader)
    entry.trials = _trials(mapping, reader)
    entry.broken = reader.report.count > faults or not entry.steps
    if entry.id in BUILT_IN:
        reader.reject(
            mapping, f"'{entry.id}' is the name of a built-in function", "give the procedure another id"
        )


def _trials(mapping: Mapping, reader: Reader) -> int:
    node = mapping.get("trials")
    trials = reader.integer(node, least=1) or 0
    if node and trials > MAX_TRIALS:
        reader.reject(node, f"{trials:,} trials would take too long", f"use at most {MAX_TRIALS:,}")
    if node and mapping.get("makes"):
        reader.reject(node, "what a procedure makes is checked on every case", "take out trials:")
    return trials


def _variables(node: Node | None, start_key: str, reader: Reader) -> dict[str, WrittenVariable]:
    """`spend: 1..8` gives an input its range, but `stress: 0` gives state its start."""
    found = {}
    for key, spec in reader.pairs(node):
        allowed: Node | None
        start: Node | None
        label = help = ""
        if isinstance(spec, Mapping):
            reader.mapping(spec, ("range", start_key, "label", "help"))
            reader.required(spec, "start" if start_key == "start" else "range", f"'{key.text}'")
            allowed, start = spec.get("range"), spec.get(start_key)
            label, help = reader.text(spec.get("label")), reader.text(spec.get("help"))
        else:
            allowed, start = (None, spec) if start_key == "start" else (spec, None)
        if usable(key, reader):
            found[key.text] = WrittenVariable(
                read_expression(allowed, reader), read_expression(start, reader), label, help
            )
    return found


def _check_names(entry: ProcedureEntry, mapping: Mapping, reader: Reader) -> None:
    report = reader.report
    known = [USES]
    for section in ("inputs", "state", "steps"):
        for key, _ in reader.pairs(mapping.get(section)):
            if key.text in known:
                report.add(
                    "duplicate-key", key.span, f"the name '{key.text}' is taken", "give this another name"
                )
            known.append(key.text)
    for name, change in entry.next.items():
        if name not in entry.state:
            report.add(
                "unknown-field", change.span, f"'{name}' is not part of the state", "declare it under state:"
            )
    order = list(entry.steps)
    for index, step in enumerate(entry.steps.values()):
        for name in sorted(names_in(step.expr) & set(order[index + 1 :])):
            message = f"'{name}' is used before the step that makes it"
            report.add("circular-reference", step.span.find(name), message, "steps run in order; move it up")
