"""The faces and the backs of a deck as HTML."""

from dataclasses import replace

from markupsafe import Markup

from dicepress.dice.numerals import printed
from dicepress.model.deck import Card
from dicepress.model.entry import Entry
from dicepress.model.table import Row
from dicepress.render.assets import Assets
from dicepress.render.document import Document, Job, finish, start
from dicepress.render.flow import Flow, joined
from dicepress.render.geometry import geometry_of
from dicepress.render.inlines import EMPTY
from dicepress.render.records import EntryView, FieldView, view_of
from dicepress.source.names import name_key, title_from

_LONGEST_TITLE = 28


def render_faces(job: Job, assets: Assets, cards: list[tuple[Card, float]]) -> Document:
    """Each card at its own type size. The nth starts at the anchor `card-n`."""
    geometry = geometry_of(job.publication)
    rendering = start(job, assets, geometry)
    rendering.has_links = False
    flow, faces = Flow(rendering), []
    for card, size in cards:
        rendering.geometry, rendering.footnotes = replace(geometry, type_size=size), []
        subject = card.subject
        view, label = _of_row(subject, flow) if isinstance(subject, Row) else _of_entry(subject, flow)
        view = replace(view, body=view.body + joined(flow.notes(0)))
        name = f"cards/{view.kind}.html"
        html = rendering.templates.render(
            name if rendering.templates.has(name) else "cards/card.html", entry=view, label=label
        )
        faces.append(
            {"html": html, "size": size, "at": rendering.at(card.span), "title": view.title.striptags()}
        )
    return finish(
        rendering, rendering.templates.render("cards.html", faces=faces, backs=[]), mixes_sizes=True
    )


def render_backs(job: Job, labels: list[str]) -> Document:
    rendering = start(job, Assets(), geometry_of(job.publication))
    return finish(rendering, rendering.templates.render("cards.html", faces=[], backs=labels))


def _of_entry(entry: Entry, flow: Flow) -> tuple[EntryView, str]:
    view = view_of(entry, EMPTY, joined(flow.section(entry.body, 2)), flow.inlines)
    return view, "" if entry.kind == "page" else title_from(entry.kind)


def _of_row(row: Row, flow: Flow) -> tuple[EntryView, str]:
    """A row's first cell is its title, if that is short or opens in bold; its other cells are its fields."""
    table, inlines = row.table, flow.inlines
    cells = [
        (name, cell)
        for name, cell in zip(table.columns, row.cells, strict=True)
        if name_key(name) not in table.hidden
    ]
    title = row.label if len(row.label) <= _LONGEST_TITLE else ""
    if title and cells and name_key(printed(cells[0][1])) == name_key(title):
        cells.pop(0)
    fields = {
        name: FieldView(
            name,
            title_from(name),
            "prose",
            Markup("<div>{}</div>").format(inlines.value(cell)),
            printed(cell),
        )
        for name, cell in cells
        if cell not in ("", None, ())
    }
    heading = inlines.phrase([title.rstrip(".") or row.key or table.title])
    view = EntryView(table.id, "row", heading, EMPTY, EMPTY, fields, list(fields.values()))
    return view, " · ".join(filter(None, (table.title, row.key if title else "")))
