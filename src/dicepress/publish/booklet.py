"""The files of a booklet, and of a mini-zine, which is a booklet of eight small pages."""

import math
from dataclasses import replace
from typing import Any

from dicepress.diagnostics import counted
from dicepress.model.publication import A4
from dicepress.model.shops import Shop
from dicepress.publish import folding
from dicepress.publish.boxes import PX_PER_POINT
from dicepress.publish.pdf import Progress, Typeset, typeset
from dicepress.publish.press import Leaf, leaves_of, printed
from dicepress.publish.product import Product
from dicepress.publish.sheets import sheet_files
from dicepress.publish.shop import shop_cover, shop_pages
from dicepress.render.assets import Assets, InlinedAssets
from dicepress.render.booklet import Makeup, render_booklet, render_spine
from dicepress.render.document import Job
from dicepress.render.geometry import geometry_of

NEARLY_EMPTY = 0.22
"""The share of a page below which a chapter's last page is worth trying to save."""
MINIZINE_PAGES = 8
MINIZINE_SIZES = (9.5, 9.0, 8.5, 8.0)
_COVER_PAGES = 4


class Book:
    """A booklet, laid out: fitted, padded and verified."""

    def __init__(self, job: Job, progress: Progress) -> None:
        self.job, self.progress = job, progress
        self.makeup = Makeup(geometry_of(job.publication))
        self.pages = self._typeset(job, self.makeup)
        if job.publication.format == "minizine":
            for size in MINIZINE_SIZES[1:]:
                if self.pages.page_count > MINIZINE_PAGES:
                    self._change(geometry=replace(self.makeup.geometry, type_size=size))
        self._save_stub_pages()
        if padding := self._pages_wanted() - self.pages.page_count:
            self._change(padding=padding)
        self.pages.verify()

    def products(self) -> list[Product]:
        job, publication = self.job, self.job.publication
        name, printer = publication.name, publication.printer
        files = self.pages.reading_files(render_booklet(job, InlinedAssets(), self.makeup))
        if publication.spreads:
            content = printed(folding.spreads(leaves_of(self.pages.untrimmed)), publication.title)
            files.append(Product(f"{name}-spreads.pdf", content, "facing pages, to read on a screen"))
        if publication.format == "minizine" and self.pages.page_count == MINIZINE_PAGES:
            imposition = folding.minizine(self._for_home(), printer.sheet or A4, printer)
            files += sheet_files(f"{name}-sheets", publication.title, imposition, printer)
        elif publication.format == "booklet" and printer.sheet:
            imposition = folding.saddle(self._for_home(), printer.sheet, printer)
            files += sheet_files(f"{name}-sheets", publication.title, imposition, printer)
        return files + (self._shop_files(publication.shop) if publication.shop else [])

    def _typeset(self, job: Job, makeup: Makeup) -> Typeset:
        return typeset(job, render_booklet(job, Assets(), makeup), self.progress)

    def _change(self, **changes: Any) -> None:
        self.makeup = replace(self.makeup, **changes)
        self.pages = self._typeset(self.job, self.makeup)

    def _save_stub_pages(self) -> None:
        geometry = self.makeup.geometry
        limit = (geometry.top + geometry.depth * NEARLY_EMPTY) * PX_PER_POINT
        extents = self.pages.layout.extents()
        if stubs := frozenset(
            part for part, (count, last) in extents.items() if count > 1 and last.bottom < limit
        ):
            before = (self.makeup, self.pages)
            self._change(tight=stubs)
            if self.pages.page_count >= before[1].page_count:
                self.makeup, self.pages = before

    def _pages_wanted(self) -> int:
        publication, count = self.job.publication, self.pages.page_count
        budget = MINIZINE_PAGES if publication.format == "minizine" else publication.pages
        if budget and count > budget:
            at = f" even at {MINIZINE_SIZES[-1]:g} pt" if publication.format == "minizine" else ""
            message = f"'{publication.name}' runs to {count} pages{at}, {count - budget} over its {budget}"
            extents = self.pages.layout.extents()
            chapters = [chapter for chapter in self.job.outline.chapters if not chapter.role]
            lengths = [(extents[n][0], chapter.name) for n, chapter in enumerate(chapters, 1) if n in extents]
            length, name = max(lengths, default=(0, ""))
            hint = f"cut some text, or join chapters as [one, two]; '{name}' takes {counted(length, 'page')}"
            self.job.report.add("overflow", publication.span_of("pages"), message, hint)
        covers = _COVER_PAGES * publication.has_cover_apart
        multiple = math.lcm(
            4 if publication.printer.sheet else 1, (publication.shop and publication.shop.multiple) or 1
        )
        least = max(count, budget or 0, publication.shop.least_pages + covers if publication.shop else 0)
        return least + -(least - covers) % multiple

    def _for_home(self) -> list[Leaf]:
        """A project's own styles could make the lighter pages break differently; then the book's are used."""
        lighter = self.job.for_home_printer
        pages = self.pages if lighter is self.job else self._typeset(lighter, self.makeup)
        return leaves_of((pages if pages.page_count == self.pages.page_count else self.pages).untrimmed)

    def _shop_files(self, shop: Shop) -> list[Product]:
        job, publication = self.job, self.job.publication
        leaves = leaves_of(self.pages.untrimmed)
        inside = leaves[2:-2] if publication.has_cover_apart else leaves
        if shop.most_pages and len(inside) > shop.most_pages:
            message = f"'{publication.name}' has {len(inside)} pages, and {shop.name} binds at most {shop.most_pages}"
            job.report.add("page-count", publication.span_of("shop"), message, "split it into volumes")
        files = [shop_pages(job, shop, inside)]
        if publication.has_cover_apart:
            width = shop.spine(len(inside)) if publication.spine is None else publication.spine
            spine = (
                typeset(job, render_spine(job, self.makeup.geometry, width), self.progress) if width else None
            )
            files.append(
                shop_cover(job, shop, leaves[-1], leaves_of(spine.untrimmed)[0] if spine else None, leaves[0])
            )
        return files
