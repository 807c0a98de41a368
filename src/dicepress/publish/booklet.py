"""A booklet's files."""

from dicepress.diagnostics import counted
from dicepress.publish.boxes import PX_PER_POINT
from dicepress.publish.pdf import Progress, Typeset, typeset
from dicepress.publish.product import Product
from dicepress.render.assets import Assets, InlinedAssets
from dicepress.render.booklet import render_booklet
from dicepress.render.document import Job
from dicepress.render.geometry import Geometry, book_geometry

NEARLY_EMPTY = 0.22
"""The share of a page below which a chapter's last page is worth trying to save."""


def booklet(job: Job, progress: Progress) -> list[Product]:
    publication = job.outline.publication
    tight: frozenset[int] = frozenset()
    pages = typeset(job, render_booklet(job, Assets()), progress)
    if stubs := _with_nearly_empty_end(pages, book_geometry(publication.page, publication.columns)):
        closer = typeset(job, render_booklet(job, Assets(), stubs), progress)
        if closer.page_count < pages.page_count:
            pages, tight = closer, stubs
    pages.verify()
    html = render_booklet(job, InlinedAssets(), tight).html
    return [
        Product(
            f"{publication.name}.pdf",
            pages.pdf(),
            f"{counted(pages.page_count, 'page')}, {publication.page.name}",
        ),
        Product(f"{publication.name}.html", html.encode(), "the same in one file, for a browser"),
    ]


def _with_nearly_empty_end(pages: Typeset, geometry: Geometry) -> frozenset[int]:
    limit = (geometry.top + geometry.depth * NEARLY_EMPTY) * PX_PER_POINT
    return frozenset(
        part for part, (count, last) in pages.layout.extents().items() if count > 1 and last.bottom < limit
    )
