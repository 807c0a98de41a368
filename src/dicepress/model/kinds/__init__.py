"""Declared kinds: the names, fields, line and rules in a `kinds/NAME.yaml` file."""

import re
from collections.abc import Mapping as Lookup
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from dicepress.diagnostics import Report, Span, choose_from, did_you_mean
from dicepress.model.expression import Expression, read_expression, usable
from dicepress.model.kinds.line import NAME_KEYS, Group, read_line, slots_in
from dicepress.model.rules import GameRule, read_rules
from dicepress.source.names import name_key, title_from
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader

SIMPLE_TYPES = ("text", "prose", "integer", "dice", "boolean", "any")
_SHAPED_TYPES = ("integer", "choice", "ref", "list", "record")
FIELD_KEYS = ("type", *_SHAPED_TYPES, "optional", "default", "label", "hidden")
_WORDING_KEYS = ("name", "plural", "line", "units")
KIND_KEYS = ("fields", "derived", "rules", "open", *_WORDING_KEYS)


class Amount(NamedTuple):
    number: Fraction
    unit: str


@dataclass
class Field:
    """`type` "any" takes whatever is written."""

    type: str
    label: str
    optional: bool = False
    hidden: bool = False
    default: Node | None = None
    choices: list[str] = field(default_factory=list)
    bounds: range | None = None
    kind: str = ""
    item: "Field | None" = None
    fields: dict[str, "Field"] = field(default_factory=dict)
    formula: Expression | None = None


@dataclass(eq=False)
class Kind:
    """Derived fields come last in `fields`, and have the type "derived"."""

    name: str
    span: Span
    fields: dict[str, Field]
    rules: list[GameRule]
    is_open: bool = False
    """An entry may have fields of its own besides these."""
    title: str = ""
    plural: str = ""
    """What readers call one and several, if the author has said."""
    line: Group | None = None
    takes_columns: bool = False
    """It declares no fields, so its `fields` are the columns of its spreadsheets."""
    units: dict[str, Amount] = field(default_factory=dict)
    """How much each of the game's own units is, for a site's list to sort by."""


def read_kind(name: str, document: Node, reader: Reader, bundled: Lookup[str, Kind]) -> Kind:
    """One that gives its names, line or units, and no fields, keeps those of the bundled kind, or else takes any."""
    mapping = reader.mapping(document, KIND_KEYS) or Mapping([], document.span)
    is_only_worded = not mapping.get("fields") and any(map(mapping.get, _WORDING_KEYS))
    base = bundled.get(name_key(name)) if is_only_worded else None
    fields = dict(base.fields) if base else _read_fields(mapping.get("fields"), reader)
    for key, node in reader.pairs(mapping.get("derived")):
        if base:
            fields.pop(key.text, None)
        if key.text in fields:
            reader.report.add(
                "duplicate-key", key.span, f"'{key.text}' is already a field", "rename one of them"
            )
        elif usable(key, reader):
            derived = fields[key.text] = Field("derived", title_from(key.text))
            formula: Node | None = node
            if isinstance(node, Mapping):
                reader.mapping(node, ("value", "label", "hidden"))
                _read_options(derived, node, reader)
                formula = reader.required(node, "value", "this derived field")
            derived.formula = read_expression(formula, reader)
    is_open = reader.boolean(mapping.get("open"))
    return Kind(
        name,
        document.span,
        fields,
        read_rules(mapping.get("rules"), reader),
        is_only_worded if is_open is None else is_open,
        title=reader.text(mapping.get("name")),
        plural=reader.text(mapping.get("plural")),
        line=read_line(mapping.get("line"), reader),
        takes_columns=is_only_worded and not base,
        units=read_units(mapping.get("units"), reader),
    )


def read_units(node: Node | None, reader: Reader) -> dict[str, Amount]:
    units = {}
    for key, value in reader.pairs(node):
        size = re.fullmatch(r"(\d{1,18}(?:[.,]\d{1,18}|/[1-9]\d{0,17})?)\s*([^\W\d]+)\.?", reader.text(value))
        if not re.fullmatch(r"[^\W\d]+", key.text):
            reader.reject(
                key, f"'{key.text}' cannot be a unit", "name it with one word, as in `watch: 4 hours`"
            )
        elif size:
            count = re.sub(r"^([1-9]\d*),(?=\d{3}$)", r"\1", size[1]).replace(",", ".")
            units[key.text.lower()] = Amount(Fraction(count), size[2].lower())
        elif isinstance(value, Scalar):
            hint = f"give a number and another unit, as in `{key.text}: 10 minutes`"
            reader.reject(value, f"'{value.text}' is not an amount", hint)
    return units


def check_line(kind: Kind, of_entries: list[dict[str, Field]], report: Report) -> None:
    """An open kind's line may name any field that one of its entries has."""
    if not kind.line or (kind.is_open and not of_entries):
        return
    fields = {name: field for some in (kind.fields, *of_entries) for name, field in some.items()}
    known = {name_key(word) for name, field in fields.items() for word in (name, field.label)}
    for slot in slots_in(kind.line):
        name = slot.name.text
        if name_key(name) not in (*known, *NAME_KEYS):
            hint = choose_from(name, fields or NAME_KEYS)
            if re.search(r"[-+*/.|(:]", name) and not did_you_mean(name, fields):
                hint = "braces hold only a field's name; work a value out under `derived:`, and name that"
            report.add("unknown-field", slot.name.span, f"no {kind.name} has a field '{name}'", hint)


def _read_fields(node: Node | None, reader: Reader) -> dict[str, Field]:
    return {key.text: _read_field(key.text, spec, reader) for key, spec in reader.pairs(node)}


def _read_field(name: str, node: Node, reader: Reader) -> Field:
    found = Field("any", title_from(name))
    if isinstance(node, Scalar) and node.text not in SIMPLE_TYPES:
        hint = choose_from(node.text, SIMPLE_TYPES)
        if node.text in _SHAPED_TYPES:
            hint = "say of what, as in {ref: spell} or {list: text}"
        reader.reject(node, f"'{node.text}' is not a type of field", hint)
    elif isinstance(node, Scalar):
        found.type = node.text
    elif spec := reader.mapping(node, FIELD_KEYS):
        _read_shape(found, spec, reader)
        _read_options(found, spec, reader)
    return found


def _read_options(found: Field, spec: Mapping, reader: Reader) -> None:
    found.default = spec.get("default")
    found.optional = bool(reader.boolean(spec.get("optional")))
    found.hidden = bool(reader.boolean(spec.get("hidden")))
    found.label = reader.text(spec.get("label"), found.label)


def _read_shape(found: Field, spec: Mapping, reader: Reader) -> None:
    shapes = [(key, node) for key in ("type", *_SHAPED_TYPES) if (node := spec.get(key))]
    if len(shapes) != 1:
        reader.reject(spec, "a field needs exactly one type", "write it like {type: text, optional: true}")
        return
    found.type, detail = shapes[0]
    match found.type:
        case "type":
            found.type = reader.choice(detail, SIMPLE_TYPES) or "any"
        case "choice":
            found.choices = reader.texts(detail)
        case "ref":
            found.kind = reader.text(detail)
        case "list":
            found.item = _read_field(found.label, detail, reader)
        case "record":
            found.fields = _read_fields(detail, reader)
        case "integer":
            if bounds := re.fullmatch(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})", reader.text(detail)):
                found.bounds = range(int(bounds[1]), int(bounds[2]) + 1)
            else:
                reader.reject(detail, "expected the least and the most", "write it like {integer: 0..6}")
