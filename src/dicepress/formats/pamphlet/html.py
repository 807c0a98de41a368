"""A pamphlet as HTML: six narrow pages in reading order, from the cover."""

from collections.abc import Sequence
from dataclasses import replace

from dicepress.formats.pamphlet.options import TUCK, geometry_of
from dicepress.model.entry import Entry
from dicepress.prose.typography import Typesetter
from dicepress.publication import shared
from dicepress.publication.publication import Publication
from dicepress.render.assets import Assets
from dicepress.render.context import Rendering
from dicepress.render.document import Document, Job, finish, start
from dicepress.render.html.entries import Flow, joined
from dicepress.source.names import name_key


def render_pamphlet(job: Job, assets: Assets, size: float, notes: Sequence[float] = ()) -> Document:
    """The text ends at the anchor `text-end`. `notes` are the heights of the ruled spaces that follow it."""
    rendering = replace(
        start(job, assets, replace(geometry_of(job.publication), type_size=size)),
        # Panels have no numbers for a reference to cite.
        has_links=False,
        cite=lambda target: "" if target.home in job.outline.homes else job.cite(target),
    )
    flow, lead = Flow(rendering), _lead_page(job)
    text, back = [], []
    for chapter in job.outline.chapters:
        pieces = flow.chapter_pieces(chapter)
        if chapter.role:
            back += pieces
        else:
            is_on_cover = lead in chapter.entries[:1] and not chapter.title and pieces[0].role == "title"
            text += pieces[1:] if is_on_cover else pieces
    front = _front(job, rendering, lead) if job.publication.cover else None
    page = rendering.templates.render(
        "pamphlet.html",
        front=front,
        text=joined(text),
        back=joined(back),
        notes=notes,
        tuck=TUCK,
        icon_credit=rendering.icons.credit(rendering.words),
    )
    return finish(rendering, page)


def _lead_page(job: Job) -> Entry | None:
    """The page that gives the cover its title: the only one, unless the pamphlet has another title of its own."""
    publication = job.publication
    chapters = [chapter for chapter in job.outline.chapters if not chapter.role]
    if not publication.cover or not chapters or chapters[0].title:
        return None
    first = chapters[0].entries[0]
    is_alone = len(chapters) == 1 and first.kind == "page" and not _sets(publication, shared.TITLE.name)
    return first if is_alone or name_key(first.title) == name_key(publication.title) else None


def _sets(publication: Publication, key: str) -> bool:
    """Whether it has a value of its own, and not the project's."""
    written = publication.written
    return bool(written and publication.has(key) and written.span.holds(publication.span_of(key)))


def _front(job: Job, rendering: Rendering, lead: Entry | None) -> dict[str, object]:
    publication = job.publication
    title = lead.title if lead else publication.title
    is_other = name_key(title) != name_key(publication.title)
    icon, path = lead and lead.icon, rendering.library.images.get(lead.image) if lead and lead.image else None
    has_emblem = publication.cover and (publication.cover.image or publication.cover.emblem)
    return {
        "title": Typesetter().set(title),
        "longest_word": max(map(len, title.split()), default=1),
        "series": Typesetter().set(publication.title) if is_other else "",
        # The project's subtitle goes with the project's title.
        "has_subtitle": not is_other or _sets(publication, shared.SUBTITLE.name),
        "picture": rendering.assets.url(path) if path else "",
        "icon": rendering.icons.draw(icon.text, icon.span, size="", label=icon.text)
        if icon and not path and not has_emblem
        else "",
    }
