"""The cards of a deck: one for each entry, or for each row of a table."""

from dataclasses import replace

from dicepress.diagnostics import Report
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.numerals import printed
from dicepress.dice.syntax import Name, names_in
from dicepress.dice.values import Value, whole
from dicepress.manuscript.blocks import Article, Field
from dicepress.manuscript.cards import TEXT, Card, Deck
from dicepress.manuscript.outline.kind_names import names_of_kind
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.cards.choosing import Choice, check_names, choice_for
from dicepress.manuscript.resolve.cards.decks import suit_of
from dicepress.manuscript.resolve.cards.subjects import Subject, field_names, subjects_of, value_of
from dicepress.manuscript.resolve.entries import facts_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.manuscript.resolve.stat_lines import with_line
from dicepress.manuscript.resolve.values import shown, text_of
from dicepress.model.art import is_icon_column, is_image_column
from dicepress.model.entry import Entry, Words
from dicepress.model.expression import Expression, reporting
from dicepress.model.record import Record
from dicepress.model.tables.table import Row
from dicepress.prose.tree import Icon, Paragraph, Styled, plain_text
from dicepress.publication import decks as options
from dicepress.source.files import is_sheet
from dicepress.source.full_width import length_of
from dicepress.source.names import capitalised, name_key, title_from

MOST_COPIES = 500
MOST_DOTS = 12
LONGEST_BADGE = 9
_LONGEST_TITLE = 28
_LONGEST_FACT = 14


def cards_of(resolver: Resolver, deck: Deck) -> list[Card]:
    outline, publication, report = resolver.outline, resolver.outline.publication, resolver.report
    subjects, colour_by, cards = subjects_of(outline), options.colour_field(publication), []
    check_names(subjects, outline, report)
    for subject in subjects:
        about, choice = f" (for '{subject.label[:30]}')", choice_for(subject, publication)
        back_label = _back_label(resolver, subject, about) or deck.words
        copies, counted_by = _copies_of(subject, outline, report, about)
        badges, (dots, dot_count) = (
            _badges_of(subject, choice, outline, report),
            _dots_of(subject, choice, outline, report),
        )
        if not copies:
            continue
        own = resolver.starting()
        face, label = (
            _of_row(own, subject, choice) if isinstance(subject, Row) else _of_entry(own, subject, choice)
        )
        card = Card(
            entry=_with_chosen_art(face, choice, publication[options.ICON]),
            notes=list(own.notes.values()),
            name=text_of(resolver, subject),
            label=label,
            copies=copies,
            counted_by=counted_by,
            back_label=back_label,
            suit=suit_of(resolver, subject),
            badges=badges,
            dots=dots,
            dot_count=dot_count,
            order=choice.order,
            shows_suit=bool(
                colour_by and field_names(subject).get(name_key(colour_by.text)) not in choice.hidden
            ),
        )
        cards.append(card)
    return cards


def _back_label(resolver: Resolver, subject: Subject, about: str) -> str:
    """Nothing, unless the author has asked for words."""
    back = options.back_of(resolver.outline.publication)
    if back and back.label:
        with reporting(back.label.span, resolver.report, about):
            try:
                return text_of(resolver, _value(back.label, subject))
            except DiceError as error:
                if isinstance(back.label.expr, Name) and not isinstance(error, AlreadyReported):
                    error.hint = options.label_hint(back.label.text, field_names(subject).values())
                raise
    return back.words if back else ""


def _with_chosen_art(face: Article, choice: Choice, usual_icon: Icon | None) -> Article:
    portrait = None if any(map(is_image_column, choice.hidden)) else face.portrait
    icon = None if any(map(is_icon_column, choice.hidden)) else face.icon or usual_icon
    return replace(face, portrait=portrait, icon=icon)


def _of_entry(resolver: Resolver, entry: Entry, choice: Choice) -> tuple[Article, str]:
    has_kind = entry.kind != "page" and "kind" not in choice.hidden
    kind = capitalised(names_of_kind([entry], resolver.outline.publication).one) if has_kind else ""
    face = facts_of(resolver, entry, chosen=choice.fields_of(entry) if isinstance(entry, Record) else None)
    if choice.order is None:
        face = with_line(resolver, entry, face, without=choice.hidden)
    face = replace(face, body=resolver.section(choice.body_of(entry), 1))
    return face, " · ".join(filter(None, (kind, entry.mark)))


def _of_row(resolver: Resolver, row: Row, choice: Choice) -> tuple[Article, str]:
    """A row's first cell is its title, or opens with it; its other cells are its fields."""
    table = row.table
    cells = [
        (name, cell)
        for name, cell in zip(table.columns, row.cells, strict=True)
        if name_key(name) not in table.hidden
        and not (is_icon_column(name) and row.icon)
        and not (is_image_column(name) and row.image)
    ]
    title, fields, first = "", [], cells[0][0] if cells else ""
    if cells and not resolver.outline.hides(cells[0][1]):
        title, rest = _lead(cells[0][1])
        cells[0] = first, rest
    unlisted = {*table.columns, *(row.entry.field_names() if row.entry else ())} - {"title", *dict(cells)}
    cells += [
        (name, value_of(row, name, resolver.outline))
        for name in choice.order or ()
        if name in unlisted and not (is_icon_column(name) or is_image_column(name))
    ]
    for name, cell in sorted(cells, key=lambda pair: choice.place_of(pair[0])):
        # What is left of the first cell is the card's text.
        is_printed = choice.hidden.isdisjoint((name, TEXT)) if name == first else choice.prints(name)
        if cell not in ("", None, ()):
            words = text_of(resolver, cell)
            type = "text" if name != first and length_of(words) <= _LONGEST_FACT else "prose"
            content = shown(resolver if is_printed else resolver.aside(), cell)
            fields.append(Field(name, title_from(name), type, content, words, is_hidden=not is_printed))
    heading = "".join(title.rstrip(".:") or row.key or table.title)
    portrait = resolver.picture(row.image) if row.image else None
    icon = Icon(row.icon.text, row.icon.span) if row.icon else None
    face = Article(row.span, table.id, "row", heading, row.span, fields=fields, portrait=portrait, icon=icon)
    return face, " · ".join(
        filter(None, ("" if "kind" in choice.hidden else table.title, row.key if title else "", table.mark))
    )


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


def _badges_of(subject: Subject, choice: Choice, outline: Outline, report: Report) -> tuple[str, ...]:
    """One for each corner; a corner that this card leaves bare has an empty name."""
    names = []
    for name in outline.publication[options.BADGES]:
        value = value_of(subject, name.text, outline)
        is_chosen = name_key(name.text) in map(name_key, choice.order or ())
        if isinstance(subject, Row) and name_key(name.text) in subject.table.hidden and not is_chosen:
            message = f"'{name.text}' is a hidden column of '{subject.table.title}', so it gives no badge"
            report.add("ignored-layout", name.span, message, "name it under the deck's `fields` too")
        elif value is not None and len(printed(value)) > LONGEST_BADGE:
            message = f"the {name.text} of '{subject.label[:30]}' is too long for a badge"
            hint = f"a badge holds {LONGEST_BADGE} characters; a longer value stays in the card's text"
            report.add("ignored-layout", subject.span, message, hint)
            value = None
        names.append("" if value is None else field_names(subject)[name_key(name.text)])
    return tuple(names)


def _dots_of(subject: Subject, choice: Choice, outline: Outline, report: Report) -> tuple[str, int]:
    asked = outline.publication[options.DOTS]
    written = asked.text if asked else "uses"
    name = field_names(subject).get(name_key(written), written)
    value = value_of(subject, name, outline)
    is_badge = any(name_key(badge.text) == name_key(name) for badge in outline.publication[options.BADGES])
    if type(value) is int and 0 < value <= MOST_DOTS and (asked or (choice.prints(name) and not is_badge)):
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
        value = value_of(subject, name, outline)
        if type(value) is int and 0 <= value <= MOST_COPIES:
            return value, name
    return 1, ""


def _copies(value: Value) -> int:
    count = 1 if value is None else whole(value)
    if not 0 <= count <= MOST_COPIES:
        raise DiceError(f"cannot print {count} copies of a card", f"use 0 to {MOST_COPIES}", code="bad-value")
    return count


def _value(expression: Expression, subject: Subject) -> Value:
    """In an expression about a row, a name is one of its columns."""
    if isinstance(subject, Entry):
        return Evaluator().settled(expression.expr, Context(subject.scope, {}))
    names = {name: subject if name == "it" else subject.field(name) for name in names_in(expression.expr)}
    return Evaluator().settled(expression.expr, Context(subject.table.scope, names))
