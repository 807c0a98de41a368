"""The entries and rows that a deck makes cards of, and their fields."""

from collections.abc import Iterator

from dicepress.dice.errors import DiceError
from dicepress.dice.values import Value
from dicepress.manuscript.outline.audience import StandIn
from dicepress.manuscript.outline.outline import Outline
from dicepress.model.entry import Entry, Target
from dicepress.model.record import Record
from dicepress.model.tables.table import Row, Table
from dicepress.prose.tree import Embed, Heading
from dicepress.source.names import name_key

Subject = Entry | Row


def subjects_of(outline: Outline) -> list[Subject]:
    return [subject for entry in outline.entries for subject in _subjects(entry, outline)]


def _subjects(entry: Entry, outline: Outline) -> Iterator[Subject]:
    """A page that is nothing but tables and embeds stands for those."""
    library = outline.library
    if not outline.may_show(Target(entry)):
        return
    if isinstance(entry, Table):
        yield from (row for row in outline.audience.rows(entry) if not isinstance(row, StandIn))
        return
    blocks = [block for block in entry.body if not isinstance(block, Heading)]
    targets = [library.targets.get(block.reference) if isinstance(block, Embed) else None for block in blocks]
    parts = [
        target.entry if target and not target.block else library.tables.get(block)
        for block, target in zip(blocks, targets, strict=True)
    ]
    if entry.kind == "page" and parts and all(parts):
        yield from (subject for part in parts if part for subject in _subjects(part, outline))
    else:
        yield entry


def field_names(subject: Subject) -> dict[str, str]:
    """The name of each field, by the key of that name and of its label."""
    if isinstance(subject, Row):
        of_entry = field_names(subject.entry) if subject.entry else {}
        return of_entry | {name_key(name): name for name in subject.table.columns if name}
    fields = subject.fields if isinstance(subject, Record) else {}
    by_label = {name_key(field.label): name for name, field in fields.items()}
    return (
        {name_key(name): name for name in subject.field_names()}
        | by_label
        | {name_key(name): name for name in fields}
    )


def value_of(subject: Subject, name: str, outline: Outline) -> Value:
    """Nothing, if this card has no such field: a deck may mix kinds."""
    written = field_names(subject).get(name_key(name))
    try:
        value = None if written is None else subject.field(written)
    except DiceError:
        return None  # Linking has reported it, and this is a draft.
    return None if value in ("", ()) or outline.hides(value) else value
