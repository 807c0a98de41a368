"""Tables, procedures and expressions as JSON, for the evaluator in templates/site/scripts.

Names are resolved here, so a roller's data holds only what that roller can reach.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction

from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import BUILT_IN, Context, Evaluator, NoNames, check_arguments
from dicepress.dice.procedure import USES, Runnable, Variable
from dicepress.dice.syntax import (
    Call,
    Dice,
    Expr,
    FieldOf,
    Literal,
    Name,
    Operation,
    has_dice,
    names_in,
    names_totalled,
)
from dicepress.dice.values import Chance, Formula, Pool, Scope, Thing, Value, quoted
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.phrases import Answer
from dicepress.model.entry import Entry, Words
from dicepress.model.expression import Expression
from dicepress.model.forms import Sentence
from dicepress.model.procedures import ProcedureEntry
from dicepress.model.tables.table import Row, Table
from dicepress.prose.tree import plain_text
from dicepress.prose.typography import Language, Typesetter
from dicepress.source.names import name_key

Json = object
_EXACT = ("odds", "mean", "most", "least", "value")
_LARGEST_SAFE = 2**53


class Secret(Exception):
    """The roller would need something that is for the referee only."""


def nameless_dice(expr: Expr, outline: Outline) -> Json:
    """None unless it is dice that need nothing else to be rolled."""
    return RollData(outline).expression(expr, NoNames()) if has_dice(expr) and not names_in(expr) else None


class RollData:
    """`show` gives the words of a value. `texts` has every string that was met, with its words if it has any."""

    def __init__(
        self,
        outline: Outline,
        show: Callable[[Value], Answer | None] = lambda _: None,
        name_of: Callable[[Entry], str] = lambda _: "",
    ) -> None:
        self.outline, self.show, self.name_of = outline, show, name_of
        self.things: dict[Thing, int] = {}
        self.field_names: dict[str, None] = {}
        self.texts: dict[str, Answer | None] = {}
        self._named_tables: list[tuple[Scope, list[Json]]] = []

    def packed(self, root: Json, form: Json = None) -> dict[str, Json]:
        """`root`, with every thing that it reaches. A thing brings the fields that any expression reads."""
        written: list[dict[str, Json]] = []
        fields: dict[Thing, dict[str, Json]] = {}
        size_before = -1
        # Writing a thing can bring in more things, field names and text.
        while self._size != size_before:
            size_before = self._size
            written += [self._thing(thing) for thing in list(self.things)[len(written) :]]
            for thing in list(self.things):
                found = fields.setdefault(thing, {})
                for name in [name for name in self.field_names if name not in found]:
                    with suppress(DiceError):
                        found[name] = self.value(thing.field(name))
            self._find_named_tables()
        things = [
            data | {"fields": _map(fields[thing].items())}
            for thing, data in zip(self.things, written, strict=True)
        ]
        return {"root": root, "form": form, "things": things}

    @property
    def _size(self) -> int:
        return len(self.things) + len(self.field_names) + len(self.texts)

    def value(self, value: Value) -> Json:
        if self.outline.hides(value):
            raise Secret
        match value:
            case bool() | None:
                return value
            case int() | Fraction():
                ratio = value.as_integer_ratio()
                parts = [part if abs(part) < _LARGEST_SAFE else str(part) for part in ratio]
                return {"$number": [*parts, True] if isinstance(value, Chance) else parts}
            case str():
                text = self._said(value)
                if not self.texts.setdefault(text) and isinstance(value, Words):
                    self.texts[text] = self.show(value)
                return text
            case range():
                return {"$range": [value.start, value.stop - 1]}
            case Pool():
                return {"$pool": value.faces}
            case Formula():
                return {
                    "$formula": [value.text, self.expression(value.expr, value.scope), self._printed(value)]
                }
            case Thing():
                return {"$thing": self.things.setdefault(value, len(self.things))}
        return [self.value(item) for item in value]

    def _printed(self, formula: Formula) -> Json:
        """Nothing for a row that this roller cannot tell."""
        if not (printed := formula.printed) or printed.row not in self.things:
            return None
        column = self._language_of(printed.row).punctuated(printed.column)
        return {"row": self.value(printed.row), "column": column, "before": printed.before}

    def _language_of(self, thing: Thing) -> Language:
        publication = self.outline.publication
        return publication.language_at(thing.span) if isinstance(thing, Entry | Row) else publication.language

    def _said(self, text: str) -> str:
        return plain_text(text.blocks, self.outline.unsaid) if isinstance(text, Words) else "".join(text)

    def expression(self, expr: Expr, scope: Scope, bound: Iterable[str] = ()) -> Json:
        """A whole number, or a list that opens with its form. `bound` names get their values as it runs."""
        try:
            return self._expression(expr, scope, frozenset(bound))
        except DiceError as error:
            # Python too fails only if this part is reached.
            return ["fail", error.message]

    def _expression(self, expr: Expr, scope: Scope, bound: frozenset[str]) -> Json:
        def each(*parts: Expr) -> list[Json]:
            return [self.expression(part, scope, bound) for part in parts]

        match expr:
            case Literal(value):
                is_small = type(value) is int and abs(value) < _LARGEST_SAFE
                return value if is_small else ["value", self.value(value)]
            case Name(name):
                return ["name", name] if name in bound else ["value", self.value(scope.find(name))]
            case Dice(count, sides, explosions, keep):
                mode, kept = keep or ("", Literal(0))
                faces = {"faces": sides} if isinstance(sides, tuple) else each(sides)[0]
                return ["dice", *each(count), faces, explosions, mode, *each(kept)]
            case FieldOf(owner, name):
                self.field_names[name] = None
                return ["field", *each(owner), name]
            case Operation(operator, operands):
                return [operator, *each(*operands)]
        if expr.name not in BUILT_IN:
            return self._use(expr, 1, scope, bound)
        check_arguments(expr)
        name, (first, *rest) = expr.name, expr.arguments
        if name == "entries" or (name in _EXACT and bound.isdisjoint(names_in(first))):
            if name != "entries" and not self.outline.shows_secrets:
                inside = RollData(self.outline)
                inside.packed(inside.expression(first, scope))
            return ["value", self.value(Evaluator().settled(expr, Context(scope, {})))]
        match name:
            case "repeat":
                return self._use(first, each(*rest)[0], scope, bound)
            case "where" | "each":
                return [name, *each(first), self.expression(rest[0], scope, {*bound, "it"})]
            case "keep_best" | "keep_chosen":
                return [name, *each(first, rest[0]), self.expression(rest[1], scope, {*bound, "it"})]
            case "lookup" | "roll":
                key = each(*rest) or [None]
                if isinstance(first, Name) and first.name not in bound:
                    return [name, ["value", self.value(scope.find(first.name, "table"))], *key]
                tables: list[Json] = []
                self._named_tables.append((scope, tables))
                return [name, *each(first), *key, {"$map": tables}]
        return ["settled" if name == "value" else name, *each(first, *rest)]

    def _use(self, call: Expr, times: Json, scope: Scope, bound: frozenset[str]) -> Json:
        call = Call(call.name, ()) if isinstance(call, Name) else call
        if not isinstance(call, Call):
            raise DiceError("only a procedure can be repeated", "")
        if not isinstance(found := scope.find(call.name, "procedure"), Runnable):
            raise DiceError(f"{quoted(found)} is not a procedure", "")
        procedure = found.procedure()
        state, given = list(procedure.state), {}
        for name, argument in procedure.match(call).items():
            earlier = state[: state.index(name)] if name in state else state
            given[name] = self.expression(argument, scope, {*bound, *earlier})
        return ["use", self.value(found), _map(given.items()), times]

    def _find_named_tables(self) -> None:
        """Any text that is met may be the name of a table to roll on."""
        names = {
            name_key(name)
            for entry in (self.outline.library.entries if self._named_tables else ())
            if isinstance(entry, Table)
            for name in (*entry.names, *entry.other_names)
        }
        for scope, tables in self._named_tables:
            tables.clear()
            for text in [text for text in self.texts if name_key(text.rpartition("/")[2]) in names]:
                with suppress(DiceError):
                    tables.append([name_key(text), self.value(scope.find(text, "table"))])

    def _thing(self, thing: Thing) -> dict[str, Json]:
        if isinstance(thing, Row):
            return self._row(thing)
        names = (*thing.names, *thing.other_names) if isinstance(thing, Entry) else (thing.label,)
        label = self._language_of(thing).punctuated("".join(thing.label))
        found: dict[str, Json] = {"label": label, "names": sorted(set(map(name_key, names)))}
        found["html"] = self.show(thing)
        with suppress(DiceError):
            if isinstance(thing, Table):
                found["roller"] = self.name_of(thing)
                found["rows"] = self.value(tuple(self.outline.audience.rows(thing)))
                found["usualModifier"] = thing.usual_modifier
                found["cards"] = self._cards(thing)
                found["dice"] = self.value(thing.dice())
            elif isinstance(thing, ProcedureEntry):
                found["procedure"] = self._procedure(thing)
        return found

    def _cards(self, table: Table) -> Json:
        if not (deck := table.deck):
            return None
        return _map(
            (
                str(number),
                {"name": name, "skips": [one for one, _ in deck.columns if deck.skips(one, number)]},
            )
            for number, name in deck.shown.items()
        )

    def _row(self, row: Row) -> dict[str, Json]:
        table, outline, punctuated = row.table, self.outline, self._language_of(row).punctuated
        sub_tables = [named for named in outline.library.sub_tables(row) if not outline.hides(named)]
        ends = ((interval.low, interval.high) for interval in row.intervals)
        return {
            "label": punctuated("".join(row.labelled(outline.unsaid))),
            "names": sorted(row.named(outline.unsaid)),
            "table": self.value(table),
            "covers": [[None if math.isinf(end) else end for end in pair] for pair in ends],
            "cells": [
                [punctuated(name), self.show(cell)]
                for name, cell in zip(table.columns, row.cells, strict=False)
                if name_key(name) not in table.hidden
                and cell not in ("", None)
                and (cell != "—" or name == table.columns[0])
            ],
            "subTables": self.value(tuple(sub_tables)),
        }

    def _procedure(self, entry: ProcedureEntry) -> dict[str, Json]:
        procedure, known, typeset = entry.procedure(), set[str](), self._language_of(entry).typeset

        def in_turn(name: str, expr: Expr | None) -> Json:
            written = self.expression(expr, procedure.scope, known) if expr else None
            known.add(name)
            return written

        def variable(name: str, settled: Variable) -> Json:
            written = entry.inputs.get(name) or entry.state[name]
            return {
                "allowed": self.value(settled.allowed),
                "start": in_turn(name, settled.start),
                "label": typeset(written.label),
                "help": typeset(written.help),
            }

        return {
            "state": _map((name, variable(name, held)) for name, held in procedure.state.items()),
            "inputs": _map((name, variable(name, chosen)) for name, chosen in procedure.inputs.items()),
            "require": in_turn("", procedure.require),
            "requirement": entry.require.text if entry.require else "",
            "steps": _map((name, in_turn(name, expr)) for name, expr in procedure.steps.items()),
            "next": _map((name, in_turn(name, expr)) for name, expr in procedure.next.items()),
            "result": procedure.result,
        }

    def form(self, entry: ProcedureEntry) -> Json:
        """Only the procedure that is put before the player needs this, and none that it uses."""
        form, names = entry.form, {*entry.inputs, *entry.state, *entry.all_steps, USES}
        language = self._language_of(entry)
        typeset = language.typeset

        def written(expression: Expression | None) -> Json:
            return self.expression(expression.expr, entry.scope, names) if expression else None

        def sentence(line: Sentence) -> Json:
            setter = Typesetter(language)
            parts: list[Json] = []
            texts = [part if isinstance(part, str) else "0" for part in line.parts]
            for place, part in enumerate(line.parts):
                words = setter.set(texts[place], "".join(texts[place + 1 :]))
                parts.append(words if isinstance(part, str) else written(part))
            return {"parts": parts, "when": written(line.when)}

        shown = (
            (name, {"label": typeset(step.label), "when": written(step.when)})
            for name, step in (form.show or {}).items()
        )
        buttons = (
            (typeset(label), _map((name, written(change)) for name, change in changes.items()))
            for label, changes in (form.buttons or {}).items()
        )
        steps = entry.procedure().steps
        uses = [*steps.values(), *entry.procedure().next.values()]
        uses += [part.expr for line in form.outcome for part in line.parts if isinstance(part, Expression)]
        read_die_by_die = set().union(*map(names_in, uses)).difference(*map(names_totalled, uses))
        return {
            "reads": _map((name, sorted(names_in(expr))) for name, expr in steps.items()),
            "neverTotalled": sorted(read_die_by_die),
            "help": typeset(form.help),
            "button": typeset(form.button),
            "show": None if form.show is None else _map(shown),
            "outcome": [sentence(line) for line in form.outcome],
            "status": sentence(form.status) if form.status else None,
            "refusal": sentence(form.refusal) if form.refusal else None,
            "buttons": None if form.buttons is None else _map(buttons),
        }


def _map(pairs: Iterable[tuple[str, Json]]) -> Json:
    """Not an object, whose keys JavaScript may reorder or find on its prototype."""
    return {"$map": list(pairs)}
