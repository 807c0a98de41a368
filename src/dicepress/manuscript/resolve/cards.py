"""The cards of a deck: one for each entry, or for each row of a table."""

from collections.abc import Iterator
from dataclasses import replace

from dicepress.diagnostics import Report, choose_from
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.numerals import printed
from dicepress.dice.syntax import Name, names_in
from dicepress.dice.values import Value, whole
from dicepress.manuscript.blocks import Article, Field
from dicepress.manuscript.cards import Card
from dicepress.manuscript.outline.audience import StandIn
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.entries import facts_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.manuscript.resolve.values import shown, text_of
from dicepress.model.art import is_icon_column, is_image_column
from dicepress.model.entry import Entry, Target, Words
from dicepress.model.expression import Expression, reporting
from dicepress.model.tables.table import Row, Table
from dicepress.prose.tree import Embed, Heading, Icon, Paragraph, Styled, plain_text
from dicepress.publication import decks as options
from dicepress.source.files import is_sheet
from dicepress.source.names import name_key, title_from
from dicepress.source.nodes import Scalar

MOST_COPIES = 500
MOST_DOTS = 12
LONGEST_BADGE = 9
_LONGEST_TITLE = 28
_LONGEST_FACT = 14
Subject = Entry | Row


def cards_of(resolver: Resolver) -> list[Card]:
    outline, publication, report = resolver.outline, resolver.outline.publication, resolver.report
    subjects = [subject for entry in outline.entries for subject in _subjects(entry, outline)]
    colour_by, dots = (
        publication[options.COLOUR_BY] or publication[options.COLOR_BY],
        publication[options.DOTS],
    )
    for name in (colour_by, dots, *publication[options.BADGES]):
        if name and subjects:
            _check_field(name, subjects, report)
    back, cards = options.back_of(publication), []
    for subject, suit in zip(subjects, _suits(resolver, subjects, colour_by), strict=True):
        about, back_label = f" (for '{subject.label[:30]}')", publication.title
        if back and back.label:
            with reporting(back.label.span, report, about):
                back_label = text_of(resolver, _value(back.label, subject))
        copies, counted_by = _copies_of(subject, outline, report, about)
        corners = (_badges_of(subject, outline, report), *_dots_of(subject, outline, report))
        if copies:
            own = resolver.starting()
            entry, label = _of_row(own, subject) if isinstance(subject, Row) else _of_entry(own, subject)
            entry = replace(entry, icon=entry.icon or publication[options.ICON])
            title, notes = text_of(resolver, subject), list(own.notes.values())
            cards.append(Card(entry, notes, title, label, copies, counted_by, back_label, suit, *corners))
    return cards


def _of_entry(resolver: Resolver, entry: Entry) -> tuple[Article, str]:
    kind = "" if entry.kind == "page" else title_from(entry.kind)
    face = replace(facts_of(resolver, entry), body=resolver.section(entry.body, 1))
    return face, " · ".join(filter(None, (kind, entry.mark)))


def _of_row(resolver: Resolver, row: Row) -> tuple[Article, str]:
    """A row's first cell is its title, or opens with it; its other cells are its fields."""
    table = row.table
    cells = [
        (name, cell)
        for name, cell in zip(table.columns, row.cells, strict=True)
        if name_key(name) not in table.hidden
        and not (is_icon_column(name) and row.icon)
        and not (is_image_column(name) and row.image)
    ]
    title, fields = "", []
    for index, (name, cell) in enumerate(cells):
        if index == 0 and not resolver.outline.hides(cell):
            title, cell = _lead(cell)
        if cell not in ("", None, ()):
            words = text_of(resolver, cell)
            type = "text" if index > 0 and len(words) <= _LONGEST_FACT else "prose"
            fields.append(Field(name, title_from(name), type, shown(resolver, cell), words))
    heading = "".join(title.rstrip(".:") or row.key or table.title)
    face = Article(
        row.span,
        table.id,
        "row",
        heading,
        row.span,
        fields=fields,
        portrait=resolver.picture(row.image) if row.image else None,
        icon=Icon(row.icon.text, row.icon.span) if row.icon else None,
    )
    return face, " · ".join(filter(None, (table.title, row.key if title else "", table.mark)))


def _lead(cell: Value) -> tuple[str, Value]:
    """A short bold opening or first sentence, and what is left of the cell without it."""
    if not isinstance(cell, Words):
        return printed(cell), None
    match cell.blocks:
        case [Paragraph(children=[Styled(tag="strong") as bold, *after]) as first, *others]:
            lead = plain_text([bold])
        case [Paragraph(children=[str() as text, *after]) as first, *others] if ". " in text or not after:
            lead, _, more = text.partition(". ")
            after = [more, *after]
        case _:
            return "", cell
    if len(lead) > _LONGEST_TITLE:
        return "", cell
    rest = Words.of([Paragraph(first.span, after), *others])
    return lead, rest if any(after) or others else None


def _field_names(subject: Subject) -> list[str]:
    if isinstance(subject, Entry):
        return subject.field_names()
    return [*subject.table.columns, *(subject.entry.field_names() if subject.entry else ())]


def _field(subject: Subject, name: str, outline: Outline) -> Value:
    """Nothing, if this card has no such field: a deck may mix kinds."""
    written = next((known for known in _field_names(subject) if name_key(known) == name_key(name)), None)
    try:
        value = None if written is None else subject.field(written)
    except DiceError:
        return None  # Linking has reported it, and this is a draft.
    return None if value in ("", ()) or outline.hides(value) else value


def _check_field(name: Scalar, subjects: list[Subject], report: Report) -> None:
    known = {name_key(field): field for subject in subjects for field in _field_names(subject) if field}
    if name_key(name.text) not in known:
        hint = choose_from(name.text, known.values())
        report.add("unknown-field", name.span, f"no card in this deck has a field '{name.text}'", hint)


def _suits(resolver: Resolver, subjects: list[Subject], name: Scalar | None) -> list[str]:
    outline, publication, report = resolver.outline, resolver.outline.publication, resolver.report
    palette = publication[options.PALETTE]
    if not name:
        if palette:
            hint = "name the field that has these values, as in `colour_by: rarity`"
            report.add("ignored-layout", publication.span_of("palette"), "nothing uses this palette", hint)
        return [""] * len(subjects)
    fields = (_field(subject, name.text, outline) for subject in subjects)
    values = ["" if value is None else text_of(resolver, value) for value in fields]
    for unused in sorted(palette.keys() - map(name_key, values)):
        hint = choose_from(unused, dict.fromkeys(filter(None, values)))
        message = f"no card has '{unused}' as its {name.text}, so that colour is not used"
        report.add("ignored-layout", publication.span_of("palette").find(unused), message, hint)
    return values


def _badges_of(subject: Subject, outline: Outline, report: Report) -> tuple[str, ...]:
    """One for each corner; a corner that this card leaves bare has an empty name."""
    names = []
    for name in outline.publication[options.BADGES]:
        value = _field(subject, name.text, outline)
        if value is not None and len(printed(value)) > LONGEST_BADGE:
            message = f"the {name.text} of '{subject.label[:30]}' is too long for a badge"
            hint = f"a badge holds {LONGEST_BADGE} characters; a longer value stays in the card's text"
            report.add("ignored-layout", subject.span, message, hint)
            value = None
        names.append("" if value is None else name.text)
    return tuple(names)


def _dots_of(subject: Subject, outline: Outline, report: Report) -> tuple[str, int]:
    asked = outline.publication[options.DOTS]
    name = asked.text if asked else "uses"
    value = _field(subject, name, outline)
    is_badge = any(name_key(badge.text) == name_key(name) for badge in outline.publication[options.BADGES])
    if type(value) is int and 0 < value <= MOST_DOTS and (asked or not is_badge):
        return name, value
    if asked and value:
        message = f"the {name} of '{subject.label[:30]}' cannot be shown as dots"
        hint = f"dots are for a whole number up to {MOST_DOTS}; anything else stays in the card's text"
        report.add("ignored-layout", subject.span, message, hint)
    return "", 0


def _copies_of(subject: Subject, outline: Outline, report: Report, about: str) -> tuple[int, str]:
    """How many, and the field that says so. Outside a spreadsheet, a Qty is part of the game: 20 arrows."""
    if wanted := outline.publication[options.COPIES]:
        with reporting(wanted.span, report, about):
            return _copies(_value(wanted, subject)), wanted.expr.name if isinstance(wanted.expr, Name) else ""
        return 1, ""
    is_from_sheet = is_sheet(subject.span.file)
    for name in ("copies", "qty", "quantity") if is_from_sheet else ("copies",):
        value = _field(subject, name, outline)
        if type(value) is int and 0 <= value <= MOST_COPIES:
            return value, name
    return 1, ""


def _copies(value: Value) -> int:
    count = 1 if value is None else whole(value)
    if not 0 <= count <= MOST_COPIES:
        raise DiceError(f"cannot print {count} copies of a card", f"use 0 to {MOST_COPIES}", code="bad-value")
    return count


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


def _value(expression: Expression, subject: Subject) -> Value:
    """In an expression about a row, a name is one of its columns."""
    if isinstance(subject, Entry):
        return Evaluator().settled(expression.expr, Context(subject.scope, {}))
    names = {name: subject if name == "it" else subject.field(name) for name in names_in(expression.expr)}
    return Evaluator().settled(expression.expr, Context(subject.table.scope, names))
