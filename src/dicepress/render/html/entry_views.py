"""What the template of a kind is given. Templates get plain data, never the model."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.dice.errors import DiceError
from dicepress.dice.numerals import printed
from dicepress.dice.values import Value
from dicepress.fences.statblock import BlockMonster
from dicepress.model.entry import Entry, Fields, Words
from dicepress.model.kinds import Field
from dicepress.model.procedures import ProcedureEntry
from dicepress.model.record import Record
from dicepress.prose.tree import Paragraph
from dicepress.source.names import name_key, title_from

if TYPE_CHECKING:
    from dicepress.render.inlines import InlineWriter

_LONGEST_FIGURE = 14


@dataclass(frozen=True)
class FieldView:
    """`value` is a number, a boolean, text, or a list or dict of those, for a template to test."""

    name: str
    label: str
    type: str
    html: Markup
    value: object
    parts: tuple["FieldView", ...] = ()
    """A list's items. One that is a `name` with a `desc` has that name as its label."""

    def __html__(self) -> str:
        return self.html

    @property
    def is_short(self) -> bool:
        """Whether it is a figure or a word or two, which can share a line."""
        return self.type != "prose" and len(self.html.striptags()) <= _LONGEST_FIGURE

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
    stat_style: str = ""

    def first(self, *names: str) -> FieldView | None:
        """The shown field that goes by the earliest of these names, whatever its case."""
        by_name = {name_key(field.name): field for field in self.shown}
        return next((by_name[name_key(name)] for name in names if name_key(name) in by_name), None)

    def others(self, names: list[str]) -> list[FieldView]:
        return [field for field in self.shown if field.name not in names]


def view_of(
    entry: Entry, heading: Markup, body: Markup, inlines: "InlineWriter", has_prose: bool = True
) -> EntryView:
    """Without `has_prose`, fields that hold more than a line are left empty, so that the rest can stand in one."""
    fields, hidden = {}, set()
    if isinstance(entry, Record):
        hidden = {name for name, field in entry.fields.items() if field.hidden}
        for name, field in entry.fields.items():
            value = _value_of(entry, name)
            is_too_long = not has_prose and not all(map(_is_one_line, _words_in(value)))
            fields[name] = _field_view(name, field, None if is_too_long else value, inlines, has_prose)
    elif isinstance(entry, ProcedureEntry):
        fields = _procedure_fields(entry)
    shown = [field for name, field in fields.items() if field and name not in hidden]
    style = inlines.rendering.outline.publication.stat_style if entry.kind == "monster" else ""
    if isinstance(entry, BlockMonster):
        style = style or entry.stat_style
    return EntryView(entry.id, entry.kind, inlines.phrase([entry.title]), heading, body, fields, shown, style)


def _field_view(name: str, field: Field, value: Value, inlines: "InlineWriter", has_prose: bool) -> FieldView:
    """Each value is written once, since writing it numbers its footnotes."""
    parts: tuple[FieldView, ...] = ()
    if (
        has_prose
        and field.type == "prose"
        and isinstance(value, Words)
        and not inlines.rendering.outline.hides(value)
    ):
        html = inlines.write_blocks(value.blocks)
    elif isinstance(value, tuple) and value:
        # A project's own kind keeps the labels that it declares.
        parts = tuple(_part(name, item, inlines, may_run_in=field.item is None) for item in value)
        between = (
            " "
            if parts[0].html.striptags().endswith(".") or parts[0].label
            else "; "
            if isinstance(value[0], Fields)
            else ", "
        )
        html = Markup(between).join(part.html for part in parts)
    else:
        html = inlines.value(value)
    return FieldView(name, field.label, field.type, html, _plain(value), parts)


def _part(name: str, item: Value, inlines: "InlineWriter", may_run_in: bool) -> FieldView:
    if may_run_in and isinstance(item, Fields) and item.values.get("name") and item.values.get("desc"):
        title, text = (inlines.value(item.values[key]) for key in ("name", "desc"))
        stop = "" if title.striptags().endswith((".", ":", "!", "?")) else "."
        html = Markup('<b class="feature-name">{}{}</b> {}').format(title, stop, text)
        for key, label in item.labels.items():
            if key not in ("name", "desc") and item.values[key] is not None:
                html += Markup(" <b>{}</b> {}").format(label, inlines.value(item.values[key]))
        return FieldView(name, title.striptags(), "record", html, _plain(item))
    if may_run_in and isinstance(item, Fields) and list(item.values) == ["name", "damage"]:
        html = Markup("{} ({})").format(*map(inlines.value, item.values.values()))
        return FieldView(name, "", "record", html, _plain(item))
    return FieldView(name, "", "any", inlines.value(item), _plain(item))


def _words_in(value: Value) -> list[Words]:
    if isinstance(value, tuple | Fields):
        items = value.values.values() if isinstance(value, Fields) else value
        return [words for item in items for words in _words_in(item)]
    return [value] if isinstance(value, Words) else []


def _is_one_line(words: Words) -> bool:
    return len(words.blocks) < 2 and all(isinstance(block, Paragraph) for block in words.blocks)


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
            return {name: _plain(inner) for name, inner in value.values.items()}
    return "".join(printed(value))


def _procedure_fields(entry: ProcedureEntry) -> dict[str, FieldView]:
    """Its working, in order, for a procedure that has no text to explain it."""
    lines = [("input", name, declared.allowed) for name, declared in entry.inputs.items()]
    lines += [("state", name, declared.start) for name, declared in entry.state.items()]
    lines += [("require", "only if", entry.require)]
    lines += [("step", name, step) for name, step in entry.steps.items()]
    lines += [("next", name, change) for name, change in entry.next.items()]
    return {
        f"{type} {name}": FieldView(name, title_from(name), type, Markup.escape(formula.text), formula.text)
        for type, name, formula in lines
        if formula
    }
