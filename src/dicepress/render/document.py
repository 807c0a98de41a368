"""What every format does to start and to finish its HTML."""

import html
import string
from dataclasses import dataclass

from markupsafe import Markup

from dicepress.diagnostics import Report, Span
from dicepress.model.images import ImageFinder
from dicepress.model.outline import Outline
from dicepress.prose.tree import Image
from dicepress.render.assets import Assets
from dicepress.render.context import Rendering
from dicepress.render.geometry import Geometry
from dicepress.render.links import Links
from dicepress.render.seal import seal_for
from dicepress.render.templates import Templates
from dicepress.render.theme import Theme
from dicepress.render.typography import Typesetter
from dicepress.source.files import Folder

STYLES = "\x00styles\x00"
"""Stands for the CSS until the text is known, since fonts are cut down to the text."""


@dataclass(frozen=True)
class Job:
    """One publication, ready to be rendered."""

    folder: Folder
    outline: Outline
    theme: Theme
    report: Report


@dataclass(frozen=True)
class Document:
    html: str
    spans: list[Span]


def start(job: Job, assets: Assets, geometry: Geometry | None = None) -> Rendering:
    """With no geometry, each chapter is a page of a site."""
    publication, images = job.outline.publication, job.outline.library.images
    templates = Templates(job.folder, job.theme.name, job.report)

    def url(image: Image | None) -> str:
        return assets.url(images[image]) if image in images and image else ""

    def asset(path: str) -> str:
        found = ImageFinder(job.folder, job.report).find(Image(f"/{path}", "", "", publication.span))
        return assets.url(found) if found else ""

    cover = publication.cover
    book = {
        name: Typesetter().set(getattr(publication, name)) for name in ("title", "subtitle", "description")
    }
    templates.globals.update(
        book={
            **book,
            "authors": list(publication.authors),
            "lang": publication.lang,
            "name": publication.name,
        },
        cover=cover
        and {"image": url(cover.image), "emblem": url(cover.emblem), "shows_title": cover.shows_title},
        seal=seal_for(publication.title),
        theme=job.theme.tokens,
        page=geometry,
        styles=Markup(STYLES),
        asset=asset,
    )
    links = Links(job.outline, has_pages=geometry is None)
    return Rendering(job.outline, job.theme, templates, assets, links, geometry)


def styles_for(rendering: Rendering, pages: list[Markup]) -> str:
    assets = rendering.assets
    generated = "".join(sheet.source.text for sheet in rendering.theme.sheets) + string.printable
    assets.text = "".join(
        sorted({*generated, *(char for page in pages for char in set(html.unescape(page)))})
    )
    return rendering.theme.css(assets.url)


def finish(rendering: Rendering, page: Markup) -> Document:
    return Document(str(page).replace(STYLES, styles_for(rendering, [page])), rendering.spans)
