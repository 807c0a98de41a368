"""What a card's template is told of its entry or its row."""

from dataclasses import replace

from markupsafe import Markup

from dicepress.dice.numerals import printed
from dicepress.dice.values import Value
from dicepress.manuscript.resolve.cards import Card
from dicepress.model.art import is_icon_column, is_image_column
from dicepress.model.entry import Entry, Words
from dicepress.model.tables.table import Row
from dicepress.prose.tree import Paragraph, Styled, plain_text
from dicepress.render.html.entries import Flow, joined
from dicepress.render.html.entry_views import EntryView, FieldView, view_of
from dicepress.render.inlines import EMPTY
from dicepress.source.names import name_key, title_from

_LONGEST_TITLE = 28
_LONGEST_FACT = 14
_TEXT_FIELDS = ("text", "description", "effect")
"""A spreadsheet has no body, so the column with one of these names stands for it."""


def view_of_card(card: Card, flow: Flow) -> tuple[EntryView, str]:
    """The entry, and the small line above its title."""
    subject = card.subject
    view, label = _of_row(subject, flow) if isinstance(subject, Row) else _of_entry(subject, flow)
    shown = [_as_text(field) for field in view.shown if name_key(field.name) != name_key(card.counted_by)]
    return replace(view, shown=shown, body=view.body + joined(flow.notes())), label


def _as_text(field: FieldView) -> FieldView:
    if field.type != "prose" and name_key(field.name) in _TEXT_FIELDS and isinstance(field.value, str):
        return replace(field, type="prose", html=Markup('<div class="words">{}</div>').format(field.html))
    return field


def _of_entry(entry: Entry, flow: Flow) -> tuple[EntryView, str]:
    view = view_of(entry, EMPTY, joined(flow.section(entry.body, 1)), flow.inlines)
    kind = "" if entry.kind == "page" else title_from(entry.kind)
    return view, " · ".join(filter(None, (kind, entry.mark)))


def _of_row(row: Row, flow: Flow) -> tuple[EntryView, str]:
    """A row's first cell is its title, or opens with it; its other cells are its fields."""
    table, inlines = row.table, flow.inlines
    cells = [
        (name, cell)
        for name, cell in zip(table.columns, row.cells, strict=True)
        if name_key(name) not in table.hidden
        and not (is_icon_column(name) and row.icon)
        and not (is_image_column(name) and row.image)
    ]
    title, fields = "", {}
    for index, (name, cell) in enumerate(cells):
        if index == 0:
            title, cell = _lead(cell)
        if cell in ("", None, ()):
            continue
        html, words = inlines.value(cell), printed(cell)
        if index > 0 and len(words) <= _LONGEST_FACT:
            fields[name] = FieldView(name, title_from(name), "text", html, words)
        else:
            html = Markup('<div class="words">{}</div>').format(html)
            fields[name] = FieldView(name, title_from(name), "prose", html, words)
    heading = inlines.phrase([title.rstrip(".:") or row.key or table.title])
    view = EntryView(table.id, "row", heading, EMPTY, EMPTY, fields, list(fields.values()))
    return view, " · ".join(filter(None, (table.title, row.key if title else "", table.mark)))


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
