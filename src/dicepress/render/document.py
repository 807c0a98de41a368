"""What every format does to start and to finish its HTML."""

import html
import string
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from markupsafe import Markup

from dicepress.diagnostics import Report, Span
from dicepress.manuscript.manuscript import Manuscript
from dicepress.manuscript.phrases import Mention
from dicepress.pictures.finding import ImageFinder
from dicepress.pictures.icons import Icons
from dicepress.prose.tree import Image
from dicepress.publication.look.cover import Cover
from dicepress.publication.publication import Publication
from dicepress.publication.shared import INK_SAVER
from dicepress.render.assets import Assets
from dicepress.render.context import Context, Writers
from dicepress.render.cover.variables import cover_variables
from dicepress.render.geometry import Geometry
from dicepress.source.cache import Cache
from dicepress.source.files import Folder
from dicepress.theme.css import with_scalable_rem
from dicepress.theme.loading import load_theme
from dicepress.theme.styles import Theme
from dicepress.theme.templates import Templates

STYLES = "\x00styles\x00"
"""Stands for the CSS until the text is known, since fonts are cut down to the text."""


@dataclass(frozen=True)
class Job:
    """One publication, ready to be rendered."""

    folder: Folder
    publication: Publication
    resolve: Callable[[], Manuscript]
    """Gives the same one each time. Many a check needs none."""
    theme: Theme
    writers: Writers
    report: Report
    cite: Callable[[Mention], str] = lambda _: ""
    """The page of another publication on which something stands."""
    assets_read: set[Path] = field(default_factory=set)
    """The images that its templates have asked for."""
    cache: Cache = field(default_factory=Cache)
    traces_source: bool = False
    """Whether the blocks of its web pages say where they were written, for the preview."""
    is_for_home: bool = False

    @property
    def manuscript(self) -> Manuscript:
        return self.resolve()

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


def start(
    job: Job, assets: Assets, geometry: Geometry | None = None, card_back: Cover | None = None
) -> Context:
    """With no geometry, there are no pages."""
    publication = job.publication
    templates = Templates(job.folder, job.theme.name, job.report, job.cache)
    assets.prepare(publication, job.cache, geometry)

    def asset(path: str) -> str:
        found = ImageFinder(job.folder, job.report).find(Image(f"/{path}", "", "", publication.span))
        job.assets_read.update([found] if found else [])
        return assets.url(found) if found else ""

    book = {
        name: publication.language.typeset(getattr(publication, name))
        for name in ("title", "subtitle", "description")
    }
    templates.globals.update(
        book={
            **book,
            "authors": list(map(publication.language.punctuated, publication.authors)),
            "colon": publication.language.colon,
            "edition": publication.edition,
            "lang": publication.lang,
            "name": publication.name,
        },
        wording=publication.words,
        for_pdf=assets.is_for_pdf,
        # A site's drawings follow its light and dark schemes.
        theme=job.theme.tokens if geometry else {name: f"var(--{name})" for name in job.theme.tokens},
        page=geometry,
        styles=Markup(STYLES),
        asset=asset,
    )
    icons, traces_source = Icons(job.folder, job.report), job.traces_source and not geometry
    context = Context(publication, job.theme, templates, assets, icons, job.writers, geometry)
    context = replace(context, cite=job.cite, traces_source=traces_source)
    templates.globals.update(
        cover_variables(context, job.manuscript, card_back), from_setting=context.from_setting
    )
    return context


def start_loose_pages(job: Job, assets: Assets, geometry: Geometry) -> Context:
    """They have no numbers, so a reference cites a page only for what they do not hold."""
    context = start(job, assets, geometry)
    return replace(context, has_links=False, cite=lambda one: "" if one.href else job.cite(one))


_USUAL_CHARACTERS = string.printable + "\u00a0‘’“”–—…−×·•½©"
"""Always in a web font, since each new set of characters costs a second or two of compressing."""


def styles_for(context: Context, pages: list[Markup]) -> str:
    assets = context.assets
    generated = "".join(sheet.source.text for sheet in context.theme.sheets) + _USUAL_CHARACTERS
    written = (char for page in pages for char in set(html.unescape(page)))
    assets.text = "".join(sorted({*generated, *written}))
    return context.theme.css(assets.url)


def finish(context: Context, page: Markup, mixes_sizes: bool = False) -> Document:
    """With `mixes_sizes`, `rem` follows the property `--rem`, so that each card or panel can have its own."""
    css = styles_for(context, [page])
    if mixes_sizes:
        css = with_scalable_rem(css)
    return Document(str(page).replace(STYLES, css), context.ledger.spans)
