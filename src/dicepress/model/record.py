"""Record: an entry of a declared kind, and the reading of its fields by type."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from dataclasses import field as attribute

from dicepress.diagnostics import Span
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.values import Formula, Value, describe
from dicepress.dice.views import WHOLE
from dicepress.model.entry import Entry, Fields, Words, blocks_in
from dicepress.model.expression import expression_at
from dicepress.model.kinds import Field, Kind
from dicepress.model.tables.grids import tidied
from dicepress.prose.blocks.rules import parse_markdown, parse_phrase
from dicepress.prose.tree import Block
from dicepress.source.files import is_sheet
from dicepress.source.names import name_key, title_from
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.reader import Reader, is_reference, whole_number
from dicepress.source.spreadsheets.numerals import NumberCell, number_in

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3}){1,5}")
COPIES = "copies"
"""A field of this name says how many cards to print, and is not itself printed."""


@dataclass(eq=False, repr=False)
class Record(Entry):
    """A field that could not be read is missing from `values`; one that was left out is None."""

    fields: dict[str, Field] = attribute(default_factory=dict)
    values: dict[str, Value] = attribute(default_factory=dict)
    spans: dict[str, Span] = attribute(default_factory=dict)
    declared: Kind | None = None
    base: Entry | None = None
    stat_style: str = ""
    """For a publication that names none."""
    is_foreign: bool = False
    """It is a block for another tool. Its note often has the same name, and `[[name]]` must go on meaning the note."""
    _deriving: list[str] = attribute(default_factory=list)

    @property
    def stands_alone(self) -> bool:
        return self.listed and not self.is_foreign

    @property
    def declared_keys(self) -> Collection[str]:
        """The fields that mean what the author's kind says. A sheet's columns are not declared."""
        kind = self.declared
        return kind.fields if kind and not (kind.takes_columns or is_sheet(kind.span.file)) else ()

    def hide(self, name: str) -> None:
        """Keep a field for expressions, but do not print it. The kind's own fields are shared, so they are copied."""
        if name in self.fields:
            self.fields = self.fields | {name: replace(self.fields[name], hidden=True)}

    def field_names(self) -> list[str]:
        return [*self.fields, *super().field_names()]

    def field(self, name: str) -> Value:
        found = name
        if name not in self.fields:
            found = next((known for known in self.fields if name_key(known) == name_key(name)), "")
        if not found:
            return super().field(name)
        if found not in self.values:
            self.values[found] = self._derive(found)
        return self.values[found]

    def _derive(self, name: str) -> Value:
        formula = self.fields[name].formula
        if formula is None:
            raise AlreadyReported(f"the {name} of '{self.title}'")
        if name in self._deriving:
            circle = " → ".join([*self._deriving[self._deriving.index(name) :], name])
            hint = "derive one of them from ordinary fields"
            raise DiceError(f"a field is derived from itself: {circle}", hint, code="circular-reference")
        self._deriving.append(name)
        try:
            return Evaluator().settled(formula.expr, Context(self.scope, {}), WHOLE)
        finally:
            self._deriving.pop()

    def prose(self) -> Iterator[Block]:
        for name, field in self.fields.items():
            if field.type != "derived":
                # A secret field is printed as a part of the body.
                yield from (block for block in blocks_in(self.values.get(name)) if block not in self.body)
        yield from super().prose()


@dataclass
class FieldReader:
    """`resolve` finds the entry that a scalar names, among those of a kind, or reports that it cannot."""

    owner: Record
    reader: Reader
    resolve: Callable[[Scalar, str], Entry | None]

    def read_all(self, fields: dict[str, Field], mapping: Mapping) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for name, field in fields.items():
            if field.type == "derived":
                continue
            if node := mapping.get(name) or field.default:
                if (value := self._convert(field, node)) is not None:
                    values[name] = value
            elif field.optional:
                values[name] = () if field.type == "list" else None
            else:
                self.reader.required(mapping, name, f"the {self.owner.kind} '{self.owner.title}'")
        return values

    def _convert(self, field: Field, node: Node) -> Value:
        """None once a fault has been reported."""
        reader = self.reader
        match field.type:
            case "any" if isinstance(node, NumberCell):
                return node.value
            case "any":
                return self._convert(inferred(field.label, node), node)
            case "boolean":
                return reader.boolean(node)
            case "choice":
                return reader.choice(node, field.choices)
            case "integer":
                number = _whole(node)
                if number is None:
                    number = reader.integer(node)
                if number is not None and field.bounds and int(number) not in field.bounds:
                    reader.reject(
                        node, f"{number} is out of range", f"use a number in {describe(field.bounds)}"
                    )
                return number
            case "list":
                items = [node] if is_reference(node) else reader.items(node)
                values = tuple(self._convert(field.item or Field("any", ""), item) for item in items)
                return None if None in values else values
            case "record":
                mapping = reader.mapping(node, field.fields)
                found = self.read_all(field.fields, mapping) if mapping else {}
                labels = {name: inner.label for name, inner in field.fields.items() if not inner.hidden}
                return Fields(found, labels) if len(found) == len(field.fields) else None
        scalar = reader.scalar(node)
        return self._from_text(field, scalar) if scalar else None

    def _from_text(self, field: Field, scalar: Scalar) -> Value:
        if field.type == "ref":
            return self.resolve(scalar, field.kind)
        if field.type == "dice":
            dice = expression_at(scalar.text, scalar.span, self.reader.report)
            return Formula(dice.text, dice.expr, self.owner.scope) if dice else None
        parse = parse_markdown if field.type == "prose" else parse_phrase
        return Words.of(tidied(parse(scalar.text, scalar.span, self.reader.report), self.reader.report))


def _whole(node: Node) -> int | None:
    """A whole number in a form that only spreadsheets and typesetters use, such as 1,200."""
    number: Value = None
    if isinstance(node, NumberCell):
        number = node.value
    elif isinstance(node, Scalar) and _THOUSANDS.fullmatch(node.text):
        number = number_in(node.text)
    return number if isinstance(number, int) else None


def inferred(name: str, node: Node) -> Field:
    """The type of a field that no kind declares."""
    label = title_from(name)
    if name == COPIES:
        return Field("integer", label, optional=True, hidden=True)
    if isinstance(node, Mapping):
        return Field(
            "record", label, fields={key.text: inferred(key.text, value) for key, value in node.pairs}
        )
    if isinstance(node, Sequence) and not is_reference(node):
        return Field("list", label, optional=True)
    text = node.text if isinstance(node, Scalar) else ""
    is_number = str(whole_number(text)) == text or bool(_THOUSANDS.fullmatch(text))
    return Field(
        "integer" if is_number else "prose" if "\n" in text.strip() else "text", label, optional=True
    )
