"""What the template of a kind is given. Templates get plain data, never the model."""

from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from dicepress.dice.errors import DiceError
from dicepress.dice.numerals import printed
from dicepress.dice.values import Value
from dicepress.model.entry import Entry, Fields, Words
from dicepress.model.procedures import ProcedureEntry
from dicepress.model.record import Record
from dicepress.render.inlines import InlineWriter
from dicepress.source.names import title_from


@dataclass(frozen=True)
class FieldView:
    """`value` is a number, a boolean, text, or a list or dict of those, for a template to test."""

    name: str
    label: str
    type: str
    html: Markup
    value: object

    def __html__(self) -> str:
        return self.html

    def __bool__(self) -> bool:
        return self.value not in (None, [], "")


@dataclass(frozen=True)
class EntryView:
    """`shown` lists the fields that are neither hidden nor empty."""

    id: str
    kind: str
    title: Markup
    heading: Markup
    body: Markup
    fields: dict[str, FieldView]
    shown: list[FieldView]


def view_of(entry: Entry, heading: Markup, body: Markup, inlines: InlineWriter) -> EntryView:
    fields, hidden = {}, set()
    if isinstance(entry, Record):
        hidden = {name for name, field in entry.fields.items() if field.hidden}
        for name, field in entry.fields.items():
            value = _value_of(entry, name)
            is_prose = field.type == "prose" and isinstance(value, Words)
            html = (
                inlines.write_blocks(value.blocks)
                if is_prose and isinstance(value, Words)
                else inlines.value(value)
            )
            fields[name] = FieldView(name, field.label, field.type, html, _plain(value))
    elif isinstance(entry, ProcedureEntry):
        fields = _procedure_fields(entry)
    shown = [field for name, field in fields.items() if field and name not in hidden]
    return EntryView(entry.id, entry.kind, inlines.phrase([entry.title]), heading, body, fields, shown)


def _value_of(entry: Record, name: str) -> Value:
    try:
        return entry.field(name)
    except DiceError:
        return None  # Linking has reported it, and this is a draft.


def _plain(value: Value) -> object:
    match value:
        case None | bool() | int():
            return value
        case Fraction():
            return float(value)
        case tuple():
            return list(map(_plain, value))
        case Fields():
            return {name: _plain(own) for name, own in value.values.items()}
    return "".join(printed(value))


def _procedure_fields(entry: ProcedureEntry) -> dict[str, FieldView]:
    """Its working, in order, for a procedure that has no text to explain it."""
    lines = [("input", name, own.allowed) for name, own in entry.inputs.items()]
    lines += [("state", name, own.start) for name, own in entry.state.items()]
    lines += [("require", "only if", entry.require)]
    lines += [("step", name, step) for name, step in entry.steps.items()]
    lines += [("next", name, change) for name, change in entry.next.items()]
    return {
        f"{type} {name}": FieldView(name, title_from(name), type, Markup.escape(own.text), own.text)
        for type, name, own in lines
        if own
    }
