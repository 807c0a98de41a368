"""Which fields a card prints, and in what order, as the deck's `fields` and `hide` ask."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from dicepress.diagnostics import Report, choose_from
from dicepress.manuscript.cards import TEXT
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.cards.subjects import Subject, field_names
from dicepress.model.entry import Entry, blocks_in
from dicepress.model.kinds import Field
from dicepress.model.record import Record
from dicepress.prose.tree import Block, is_secret
from dicepress.publication import decks as options
from dicepress.publication.publication import Publication
from dicepress.source.names import name_key
from dicepress.source.nodes import Scalar

_PARTS = {"name": "title", "description": TEXT} | {
    part: part for part in ("title", TEXT, "kind", "icon", "image")
}
"""What every card has besides its fields, by the words for it."""


@dataclass(frozen=True)
class Choice:
    """By the names that one card has for them. With no `order`, it prints all but those `hidden`."""

    order: list[str] | None
    hidden: set[str]

    def prints(self, name: str) -> bool:
        return name not in self.hidden and (self.order is None or name in self.order)

    def place_of(self, name: str) -> int:
        return self.order.index(name) if self.order and name in self.order else len(self.order or ())

    def fields_of(self, record: Record) -> dict[str, Field]:
        fields = {}
        for name in sorted(record.fields, key=self.place_of):
            field = record.fields[name]
            is_called_for = self.order is not None and _is_hidden_only_by_its_kind(record, name)
            fields[name] = replace(
                field, hidden=not self.prints(name) or (field.hidden and not is_called_for)
            )
        return fields

    def body_of(self, entry: Entry) -> list[Block]:
        """A secret field is a callout at the end of the text, and comes and goes with the field."""
        spans = (
            {name: entry.spans[name] for name in entry.fields if name in entry.spans}
            if isinstance(entry, Record)
            else {}
        )

        def is_printed(block: Block) -> bool:
            owners = (name for name, span in spans.items() if is_secret(block) and span.encloses(block.span))
            return self.prints(name) if (name := next(owners, "")) else TEXT not in self.hidden

        return list(filter(is_printed, entry.body))


def choice_for(subject: Subject, publication: Publication) -> Choice:
    known = _PARTS | field_names(subject)

    def named(names: Iterable[Scalar | None]) -> list[str]:
        keys = (name_key(name.text) for name in names if name)
        return list(dict.fromkeys(known[key] for key in keys if key in known))

    # A value that is too long for its corner falls back to the text, so these are chosen too.
    cornered = (*publication[options.BADGES], publication[options.DOTS])
    listed = publication[options.FIELDS]
    return Choice(
        None if listed is None else named((*listed, *cornered)), set(named(publication[options.HIDE]))
    )


def check_names(subjects: list[Subject], outline: Outline, report: Report) -> None:
    """Secret entries of the same kinds count, so that a players' deck can share the referee's settings."""
    publication = outline.publication
    valued = (options.colour_field(publication), publication[options.DOTS], *publication[options.BADGES])
    chosen = (*(publication[options.FIELDS] or ()), *publication[options.HIDE])
    if not subjects or not any((*valued, *chosen)):
        return
    kinds = {subject.declared for subject in subjects if isinstance(subject, Record)}
    secret = (
        one
        for one in outline.library.entries
        if isinstance(one, Record) and one.secret and one.declared in kinds
    )
    known = {key: name for subject in (*subjects, *secret) for key, name in field_names(subject).items()}
    for names, choices in ((valued, known), (chosen, _PARTS | known)):
        for name in filter(None, names):
            if name_key(name.text) not in choices:
                hint = choose_from(name.text, dict.fromkeys(choices.values()))
                if "," in name.text:
                    hint = f"put a list in square brackets: [{name.text}]"
                report.add(
                    "unknown-field", name.span, f"no card in this deck has a field '{name.text}'", hint
                )
    for name in publication[options.HIDE]:
        if (_PARTS | known).get(name_key(name.text)) == "title":
            hint = "for a face without one, give the deck a `template:`"
            report.add("ignored-layout", name.span, "a card always has its title", hint)


def _is_hidden_only_by_its_kind(record: Record, name: str) -> bool:
    is_declared_so = record.declared and name in record.declared_keys and record.declared.fields[name].hidden
    return bool(is_declared_so) and not any(map(is_secret, blocks_in(record.values.get(name))))
