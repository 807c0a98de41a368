"""What every format does to start and to finish its HTML."""

import html
import string
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import tinycss2
from markupsafe import Markup

from dicepress.diagnostics import Report, Span
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.anchors import Links
from dicepress.model.entry import Target
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.tree import Image
from dicepress.prose.typography import Typesetter
from dicepress.publication.cover import Cover
from dicepress.publication.dates import date_of
from dicepress.publication.publication import Publication
from dicepress.publication.shared import INK_SAVER
from dicepress.render.assets import Assets
from dicepress.render.context import Rendering
from dicepress.render.geometry import Geometry
from dicepress.source.cache import Cache
from dicepress.source.files import Folder
from dicepress.theme.seal import seal_for
from dicepress.theme.styles import Theme, load_theme
from dicepress.theme.templates import Templates

STYLES = "\x00styles\x00"
"""Stands for the CSS until the text is known, since fonts are cut down to the text."""


@dataclass(frozen=True)
class Job:
    """One publication, ready to be rendered."""

    folder: Folder
    outline: Outline
    theme: Theme
    report: Report
    cite: Callable[[Target], str] = lambda _: ""
    """The page of another publication on which something stands."""
    others: tuple[Outline, ...] = ()
    """Every publication of the project."""
    assets_read: set[Path] = field(default_factory=set)
    """The images that its templates have asked for."""
    cache: Cache = field(default_factory=Cache)
    traces_source: bool = False
    """Whether the blocks of its web pages say where they were written, for the preview."""
    is_for_home: bool = False

    @property
    def publication(self) -> Publication:
        return self.outline.publication

    @cached_property
    def links(self) -> Links:
        """For whatever has pages, which may be rendered several times."""
        return Links(self.outline)

    @cached_property
    def date(self) -> datetime:
        sources = [self.publication.span.file.name, *self.outline.library.files]
        return date_of(self.publication.edition, self.folder, sources)

    @property
    def saves_ink(self) -> bool:
        return self.is_for_home or bool(self.publication[INK_SAVER])

    @property
    def for_home_printer(self) -> "Job":
        """The same with no solid fills, unless the author has said which they want."""
        if self.publication[INK_SAVER] is not None:
            return self
        theme = load_theme(self.publication.changed(ink_saver=True), self.folder, self.report)
        return replace(self, theme=theme, is_for_home=True)


@dataclass(frozen=True)
class Document:
    html: str
    spans: list[Span]
    links: Links


def start(
    job: Job, assets: Assets, geometry: Geometry | None = None, card_back: Cover | None = None
) -> Rendering:
    """With no geometry, each chapter is a page of a site."""
    publication, images = job.outline.publication, job.outline.library.images
    templates = Templates(job.folder, job.theme.name, job.report, job.cache)
    assets.prepare(publication, job.cache, geometry)

    def url(image: Image | None) -> str:
        return assets.url(images[image]) if image in images and image else ""

    def asset(path: str) -> str:
        found = ImageFinder(job.folder, job.report).find(Image(f"/{path}", "", "", publication.span))
        job.assets_read.update([found] if found else [])
        return assets.url(found) if found else ""

    def art(cover: Cover | None) -> dict[str, object] | None:
        return (
            {"image": url(cover.image), "emblem": url(cover.emblem), "shows_title": cover.shows_title}
            if cover
            else None
        )

    book = {
        name: Typesetter().set(getattr(publication, name)) for name in ("title", "subtitle", "description")
    }
    templates.globals.update(
        book={
            **book,
            "authors": list(publication.authors),
            "edition": publication.edition,
            "lang": publication.lang,
            "name": publication.name,
        },
        wording=publication.words,
        cover=art(publication.cover),
        card_back=art(card_back),
        for_pdf=assets.is_for_pdf,
        seal=seal_for(publication.title),
        # A site's drawings follow its light and dark schemes.
        theme=job.theme.tokens if geometry else {name: f"var(--{name})" for name in job.theme.tokens},
        page=geometry,
        styles=Markup(STYLES),
        asset=asset,
    )
    links = job.links if geometry else Links(job.outline, has_pages=True)
    return Rendering(
        job.outline,
        job.theme,
        templates,
        assets,
        links,
        geometry,
        cite=job.cite,
        traces_source=job.traces_source and not geometry,
    )


def styles_for(rendering: Rendering, pages: list[Markup]) -> str:
    assets = rendering.assets
    generated = "".join(sheet.source.text for sheet in rendering.theme.sheets) + string.printable
    assets.text = "".join(
        sorted({*generated, *(char for page in pages for char in set(html.unescape(page)))})
    )
    return rendering.theme.css(assets.url)


def finish(rendering: Rendering, page: Markup, mixes_sizes: bool = False) -> Document:
    """With `mixes_sizes`, `rem` follows the property `--rem`, so that each card or panel can have its own."""
    css = styles_for(rendering, [page])
    if mixes_sizes:
        css = _with_scalable_rem(css)
    return Document(str(page).replace(STYLES, css), rendering.spans, rendering.links)


@lru_cache(4)
def _with_scalable_rem(css: str) -> str:
    def replace_in(tokens: list[Any]) -> None:
        for index, token in enumerate(tokens):
            if token.type == "dimension" and token.lower_unit == "rem":
                tokens[index] = tinycss2.parse_one_component_value(
                    f"calc({token.representation} * var(--rem))"
                )
            elif token.type == "function":
                replace_in(token.arguments)
            elif token.type in ("{} block", "() block"):
                replace_in(token.content)

    tokens = tinycss2.parse_component_value_list(css)
    replace_in(tokens)
    # Writing a string out again undoes the escape that keeps it from closing the <style> element.
    return str(tinycss2.serialize(tokens)).replace("</", "<\\/")
