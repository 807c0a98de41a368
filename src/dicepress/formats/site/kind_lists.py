"""A site's list of each kind: one line for every record, with the fields that fit in a column."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from dicepress.formats.site.amounts import Scale
from dicepress.formats.site.search import words_in_html
from dicepress.manuscript.phrases import Verbatim
from dicepress.manuscript.site import KindListing, Listed, page_name
from dicepress.prose.articles import without_article
from dicepress.render.context import Context
from dicepress.render.html.entry_views import EntryView, FieldView, view_of
from dicepress.source.full_width import length_of
from dicepress.source.names import capitalised, name_key, plural, title_from

FEWEST_RECORDS = 3
_FEWEST_BARE_NAMES = 20
_LONGEST_CELL = 60
_BLANK = Markup("—")


@dataclass(frozen=True)
class ListedRecord:
    """A variant links to its `original`. Its `effect` is the first text that is too long for a column.

    `places` has each field's place among the amounts of its column, if it is one.
    """

    link: Markup
    fields: list[FieldView]
    original: Markup
    effect: Markup
    sorts_as: str
    href: str
    places: Sequence[int | None] = ()


@dataclass(frozen=True)
class KindList:
    """`label` is its line in the menu."""

    title: str
    label: str
    href: str
    book: str
    columns: list[str]
    rows: list[ListedRecord]


def kind_lists(listings: Sequence[KindListing], context: Context, page_names: set[str]) -> list[KindList]:
    lists = []
    for kind, noun, book, records, units in listings:
        if len(records) < FEWEST_RECORDS:
            continue
        views = _with_blanks([view_of(record.entry, context) for record in records])
        labels = {field.name: field.label for view in views for field in view.shown if field.type != "prose"}
        short = [name for name in labels if _fits_a_column(name, views)]
        if not short and len(records) < _FEWEST_BARE_NAMES:
            continue
        names = [name for name in short if _tells_the_reader_something(name, views)]
        texts = [name for name in names if all(view.fields[name].type == "text" for view in views)]
        named_by = texts[0] if texts and all(record.is_nameless for record in records) else ""
        names = [name for name in names if name != named_by]
        rows = [
            _listed(record, view, names, named_by, context)
            for record, view in zip(records, views, strict=True)
        ]
        scale = Scale(units, context.publication.language_at(records[0].entry.source))
        columns = zip(*(map(_words_of, row.fields) for row in rows), strict=True)
        places = [scale.places(column) for column in columns]
        rows = [replace(row, places=[column[index] for column in places]) for index, row in enumerate(rows)]
        title, opening, book_name = capitalised(noun), context.words["list_of"], book.name if book else ""
        label = f"{opening} {title if opening.endswith(':') else noun}"
        # The address follows the kind's id, so that links outlast a change in what readers call it.
        page = page_name(f"list {book_name} {title_from(plural(kind))}", page_names)
        lists.append(KindList(title, label, page, book_name, [labels[name] for name in names], rows))
    return lists


def _with_blanks(views: list[EntryView]) -> list[EntryView]:
    """A record has a blank for a field that it hides, and for one that it lacks and most others have."""
    uses = Counter(name for view in views for name in view.fields)
    blanks = {
        name: replace(field, html=_BLANK, value=None) for view in views for name, field in view.fields.items()
    }
    usual = [name for name, count in uses.items() if 2 * count > len(views)]
    return [
        replace(
            view,
            fields={name: blanks[name] for name in (*usual, *view.fields)}
            | {one.name: one for one in view.shown},
        )
        for view in views
    ]


def _words_of(field: FieldView) -> str:
    return words_in_html(field.html) if field else ""


def _fits_a_column(name: str, views: list[EntryView]) -> bool:
    return (
        all(name in view.fields for view in views)
        and all(length_of(_words_of(view.fields[name])) <= _LONGEST_CELL for view in views)
        and any(view.fields[name].value != view.title.striptags() for view in views)
    )


def _tells_the_reader_something(name: str, views: list[EntryView]) -> bool:
    """Not an id or a key, which only repeats the name."""
    fields = [(view, view.fields[name]) for view in views if view.fields[name]]
    repeats_name = all(
        name_key(str(field.value)) in (name_key(view.id), name_key(view.title.striptags()))
        for view, field in fields
    )
    return not repeats_name and name_key(name) not in ("id", "slug", "uid", "uuid")


def _listed(
    record: Listed, view: EntryView, columns: list[str], named_by: str, context: Context
) -> ListedRecord:
    name = record.link
    if named_by and view.fields[named_by]:
        name = replace(name, children=[Verbatim(view.fields[named_by].html.striptags())])
    link, original, effect = context.phrase([name]), context.phrase(filter(None, [record.original])), Markup()
    if original or named_by:
        rest = (field for field in view.shown if field.name not in (*columns, named_by))
        effect = next((field.html for field in rest if field.type in ("text", "prose")), Markup())
    sorts_as = without_article(link.striptags(), context.publication.lang_at(record.entry.source))
    return ListedRecord(link, [view.fields[name] for name in columns], original, effect, sorts_as, name.href)
