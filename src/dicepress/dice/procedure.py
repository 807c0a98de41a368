"""A procedure: inputs, named steps, and state that carries from one use to the next."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from dicepress.diagnostics import choose_from, listing
from dicepress.dice.errors import DiceError
from dicepress.dice.syntax import Call, Expr, FieldOf, Name, Operation, names_in, parts
from dicepress.dice.values import Scope, Thing, Value, contains, describe, members, quoted
from dicepress.dice.views import View
from dicepress.source.names import name_key

USES = "uses"
"""The field that counts how often a repeated procedure was used."""


@dataclass(frozen=True)
class Variable:
    """An input or a piece of state. `allowed` is a range or a list; None allows anything."""

    allowed: Value = None
    start: Expr | None = None


@dataclass(frozen=True, eq=False)
class Procedure:
    name: str
    scope: Scope
    inputs: Mapping[str, Variable]
    state: Mapping[str, Variable]
    require: Expr | None
    steps: Mapping[str, Expr]
    next: Mapping[str, Expr]
    result: str

    @cached_property
    def reads(self) -> dict[str, frozenset[str]]:
        """The names that each step uses."""
        return {name: names_in(expr) for name, expr in self.steps.items()}

    @cached_property
    def next_reads(self) -> frozenset[str]:
        """The names that decide the next state."""
        return frozenset(self.state).union(*map(names_in, self.next.values()))

    @cached_property
    def read_again(self) -> frozenset[str]:
        """The steps that give a row or an entry, of which one field is read twice. Its dice are rolled each time."""
        exprs = (*self.steps.values(), *self.next.values())
        readings = Counter(part for expr in exprs for part in parts(expr) if isinstance(part, FieldOf))
        owners = (_owner_of(part) for part, count in readings.items() if count > 1)
        return frozenset(one.name for one in owners if isinstance(one, Name) and self._gives_thing(one))

    def _gives_thing(self, expr: Expr) -> bool:
        """The fields of another procedure's use are its steps, and those are rolled once."""
        match expr:
            case Name(name) if name in self.steps and name not in self.reads[name]:
                return self._gives_thing(self.steps[name])
            case Operation("if", (_, yes, no)):
                return self._gives_thing(yes) and self._gives_thing(no)
            case FieldOf(owner):
                return self._gives_thing(owner)
        return not isinstance(expr, Call) or expr.name in ("lookup", "roll")

    def match(self, call: Call) -> dict[str, Expr]:
        """The call's arguments by name. Besides inputs, it may set the state, or say what a step rolled."""
        if len(call.arguments) > len(self.inputs):
            hint = f"it takes {listing(self.inputs) or 'none'}"
            raise DiceError(f"'{self.name}' is given too many inputs", hint, call.name)
        given = dict(zip(self.inputs, call.arguments, strict=False))
        for name, value in call.named:
            given[self.declared_name(name, "input")] = value
        for name, variable in self.inputs.items():
            if name not in given and variable.start is None:
                example = describe(next(iter(members(variable.allowed)), 1))
                spelt = "_".join(call.name.replace("-", " ").split())
                hint = f"give it in brackets, as in {spelt}({name}={example})"
                raise DiceError(f"'{self.name}' needs its input '{name}'", hint, call.name)
        return given

    def declared_name(self, name: str, noun: str) -> str:
        known = [*self.inputs, *self.state, *self.steps]
        found = next((spelt for spelt in known if name_key(spelt) == name_key(name)), None)
        if found is None:
            raise DiceError(f"'{self.name}' has no {noun} '{name}'", choose_from(name, known), name)
        return found

    def _allowed(self, name: str) -> Value:
        variable = self.inputs.get(name) or self.state.get(name)
        return variable.allowed if variable else None

    def allows(self, name: str, value: Value) -> bool:
        return self._allowed(name) is None or contains(self._allowed(name), value)

    def as_listed(self, name: str, value: Value) -> Value:
        """`value` as the variable lists it, so that a name given as text becomes the entry."""
        options = allowed if isinstance(allowed := self._allowed(name), tuple) else ()
        return next((option for option in options if contains(option, value)), value)

    def admit(self, name: str, value: Value) -> Value:
        if not self.allows(name, value):
            message = (
                f"in '{self.name}', {name} would be {quoted(value)}, outside {describe(self._allowed(name))}"
            )
            hint = "widen the range, or hold it in with min(...), max(...) or require:"
            raise DiceError(message, hint, name, "out-of-range")
        return self.as_listed(name, value)

    def output(self, view: View) -> tuple[str, View]:
        """Which name a view of a use is about, and the view of that name. The default is the result."""
        if view and view[0][0] == "field":
            name = str(view[0][1])
            return name if name == USES else self.declared_name(name, "step"), view[1:]
        return self.result, view


def _owner_of(expr: Expr) -> Expr:
    return _owner_of(expr.owner) if isinstance(expr, FieldOf) else expr


class Runnable(Thing):
    @abstractmethod
    def procedure(self) -> Procedure: ...
