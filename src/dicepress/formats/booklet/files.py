"""The files of a booklet, and of a mini-zine, which is a booklet of eight small pages."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from dicepress.diagnostics import counted
from dicepress.formats.booklet.html import BookletWriter, Makeup
from dicepress.formats.booklet.options import (
    QR,
    SPREADS,
    has_cover_apart,
    is_minizine,
    qr_address,
)
from dicepress.formats.booklet.padding import (
    MINIZINE_PAGES,
    Padding,
    budget_of,
    cover_pages,
    most_pages,
    padding_for,
)
from dicepress.formats.booklet.parts import Closeness, Part
from dicepress.formats.booklet.setting.budget import Goals, goals_for, how_to_cut
from dicepress.formats.booklet.setting.cross_chapter_styles import tie_in
from dicepress.formats.booklet.setting.fitting import Pagination, check_fit, check_type_size
from dicepress.formats.booklet.setting.in_parts import CannotSplit, PartSetter
from dicepress.formats.booklet.setting.whole import WholeSetter
from dicepress.formats.booklet.shop_page import check_same_pages, note_on, page_for
from dicepress.formats.booklet.spot_art import Spot, spot_pictures, spots_for
from dicepress.layout.engine import Engine
from dicepress.layout.pages import Typeset, browser_file
from dicepress.manuscript.manuscript import Chapter
from dicepress.press.product import Product
from dicepress.publication.paper import MM
from dicepress.publication.proofs import PROOF, note_on_proof
from dicepress.publication.shared import PAGE_IMAGES
from dicepress.render.assets import Assets, InlinedAssets
from dicepress.render.document import Job
from dicepress.render.geometry import Geometry
from dicepress.render.html.pictures import natural_size

MINIZINE_SIZES = (9.0, 8.5, 8.0)


class Book:
    """A booklet, laid out: fitted, padded and verified. `whole_because` is empty if it was set in parts."""

    def __init__(self, job: Job, engine: Engine, wants_every_file: bool = False) -> None:
        self.job, self.engine, self._wants_every_file = job, engine, wants_every_file
        self._browser_writers: dict[Geometry, BookletWriter] = {}
        self._page = page_for(job, job.report)
        self.geometry, self.whole_because = self._page.geometry, tie_in(job)
        self._make_up_with_gutter()
        if is_minizine(job.publication) and self.pages.page_count > MINIZINE_PAGES:
            self._make_up_smaller()
        check_same_pages(self._page, self.makeup.padding, job.publication, job.report)
        self._check_promises()
        self._check_back()
        self._check_length()
        self._finished = self._as_proof(self.pages.verified())

    def reading_pdf(self) -> Product:
        product = self._finished.reading_pdf()
        whole = f"; laid out whole, since {self.whole_because}" if self.whole_because else ""
        proof = note_on_proof(self.job.publication)
        return replace(product, note=f"{product.note}{note_on(self._page)}{whole}{proof}")

    def products(self) -> list[Product]:
        publication = self.job.publication
        # This needs several times its size to write, and binding can then use that memory again.
        for_browser = [] if publication[PROOF] else [self._browser_file()]
        files = [self.reading_pdf(), *for_browser]
        asks_for_more = publication[SPREADS] or publication[PAGE_IMAGES] or publication.printer.sheet
        if asks_for_more or publication.shop or is_minizine(publication):
            # Loading the PDF libraries would be a tenth of the time that a rebuild takes.
            from dicepress.formats.booklet.printing import files_from_pages, shop_files

            files += files_from_pages(self._finished, self.for_home)
            files += shop_files(self.pages, self.makeup.padding, self.geometry, self.engine)
        return files

    def lay_ahead(self, chapter: Chapter, engine: Engine) -> None:
        if not (self.whole_because or chapter.role or chapter.is_divider):
            PartSetter(self.writer, engine).lay_ahead(chapter)

    def for_home(self) -> Typeset:
        """The same in lighter colours. A project's styles could make those break differently; then it is the book."""
        job = self.job.for_home_printer
        if job is self.job:
            return self._finished
        setter = self._setter(job)
        parts = [replace(part, is_settled=True) for part in self._as_fitted(setter.writer)]
        try:
            lighter = self._printed(setter.typeset(setter.set(parts), self.spots))
        except CannotSplit:
            return self._finished
        if job.publication[PROOF]:
            # Readers of the sheets and of the PDF must mean the same by a line's number.
            is_alike = lighter.layout.lanes == self.pages.layout.lanes
            return self._as_proof(lighter) if is_alike else self._finished
        return lighter if lighter.page_count == self.pages.page_count else self._finished

    def _as_proof(self, pages: Typeset) -> Typeset:
        if not self.job.publication[PROOF]:
            return pages
        from dicepress.formats.booklet.proof import as_proof

        return as_proof(
            pages,
            self.pages,
            self.geometry,
            {part.style.name for part in self.setting.parts if part.style.tab},
        )

    def _browser_file(self) -> Product:
        writer = self._browser_writer()
        return browser_file(self.job.publication, writer.whole(self._as_fitted(writer)))

    def _printed(self, pages: Typeset) -> Typeset:
        if self.geometry.scale == 1:
            return pages
        from dicepress.formats.booklet.printing import printed_smaller

        return printed_smaller(pages, self.geometry)

    def _setter(self, job: Job) -> WholeSetter | PartSetter:
        writer = BookletWriter(job, Assets(), self.geometry, is_whole=bool(self.whole_because))
        return WholeSetter(writer, self.engine) if writer.is_whole else PartSetter(writer, self.engine)

    def _make_up_smaller(self) -> None:
        """A mini-zine cannot have more pages, so all its type gives way together."""
        publication, usual = self.job.publication, self.geometry.type_size
        cut = how_to_cut(self.setting, self.pages.page_count - self.makeup.padding.pages - MINIZINE_PAGES)
        for size in (size for size in MINIZINE_SIZES if size < usual):
            self.geometry = replace(self.geometry, type_size=size)
            self._make_up_with_gutter()
            if self.pages.page_count <= MINIZINE_PAGES:
                why = f"to keep to its {MINIZINE_PAGES} pages"
                message = f"{why}, '{publication.name}' is set in {size:g} pt type instead of {usual:g} pt"
                hint = f"{cut}, or choose this size with `type_size: {size:g}pt`"
                self.job.report.add("smaller-type", publication.span_of("type_size"), message, hint)
                return

    def _make_up_with_gutter(self) -> None:
        """A thicker book needs a wider margin at the spine, which can make it thicker again."""
        shop, allowed_for = self.job.publication.shop, 0
        while True:
            try:
                self._make_up()
            except CannotSplit as reason:
                self.whole_because = str(reason)
                self._make_up()
            inside = self.makeup.padding.inside
            if not shop or shop.inner_margin(inside) <= shop.inner_margin(allowed_for):
                return
            self._page, allowed_for = page_for(self.job, self.job.report, inside), inside
            self.geometry = self._page.geometry

    def _make_up(self) -> None:
        """Each step lays out only the parts that it changes."""
        publication, setter = self.job.publication, self._setter(self.job)
        writer = self.writer = setter.writer
        if isinstance(setter, PartSetter):
            setter.start()
            if self._wants_every_file and not publication[PROOF]:
                # Done while the workers are busy, this leaves the chapters and the fonts ready for NAME.html.
                self._browser_writer().whole(self._browser_writer().parts(Makeup()))
        with_goal = cache(lambda part, goal: replace(part, goal=goal) if goal else part)

        def set_with(makeup: Makeup, goals: Goals) -> Pagination:
            # With no half title there is a blank page, which must not move the goals.
            parts = enumerate(writer.parts(makeup), 0 if makeup.padding.has_half_title else -1)
            return setter.set([with_goal(part, goals.get(place)) for place, part in parts])

        goals = self._within_budget(partial(set_with, Makeup()))
        makeup = Makeup(page_of=set_with(Makeup(), goals).layout.anchors)
        count = set_with(makeup, goals).layout.page_count
        padding = padding_for(publication, count)
        if not padding.has_half_title:
            # Each page is now on the other side, which may call for more blank pages or fewer.
            moved = set_with(replace(makeup, padding=Padding(has_half_title=False)), goals).layout
            padding = padding_for(publication, count, moved.page_count)
            makeup = makeup if padding.has_half_title else Makeup(page_of=moved.anchors)
        self.makeup = replace(makeup, padding=padding)
        self.setting = set_with(self.makeup, goals)
        self.spots = self._spots(self.setting)
        self.pages = self._printed(setter.typeset(self.setting, self.spots))

    def _within_budget(self, set_with: Callable[[Goals], Pagination]) -> Goals:
        most = most_pages(self.job.publication)
        if not most or set_with({}).layout.page_count <= most:
            return {}
        closest = Closeness.TIGHT if is_minizine(self.job.publication) else Closeness.TIGHTEST
        return goals_for(most, closest, set_with) or {}

    def _browser_writer(self) -> BookletWriter:
        if self.geometry not in self._browser_writers:
            writer = BookletWriter(self.job, InlinedAssets(), self.geometry.without_shop, is_whole=True)
            self._browser_writers[self.geometry] = writer
        return self._browser_writers[self.geometry]

    def _as_fitted(self, writer: BookletWriter) -> list[Part]:
        """Another writer's parts, each set as closely as the book's."""
        parts = writer.parts(self.makeup)
        if len(parts) != len(self.setting.parts):
            return parts
        pairs = zip(parts, self.setting.parts, strict=True)
        return [
            replace(part, closeness=fitted.closeness, map_growth=fitted.map_growth, side=fitted.side)
            for part, fitted in pairs
        ]

    def _spots(self, setting: Pagination) -> list[Spot]:
        job = self.job
        paths = spot_pictures(job.publication, job.folder, job.report)
        if not paths:
            return []
        job.assets_read.update(paths)
        text_roles = ("chapter", "contents", "index")
        closed = (setting.pages.get(part, ()) for part in setting.parts if part.role not in text_roles)
        numbers = set(range(setting.layout.page_count)).difference(*closed)
        pages = {number: setting.layout.pages[number] for number in sorted(numbers)}
        with_margins = {number: use for number, use in pages.items() if use.name != "bare"}
        spots = spots_for(with_margins, {path: _shape_of(path) for path in paths}, self.geometry)
        inks = {number: dict(part.style.inks) for part, run in setting.pages.items() for number in run}
        return [spot._replace(paper=inks.get(spot.page, {}).get("paper", "")) for spot in spots]

    def _check_promises(self) -> None:
        publication, report = self.job.publication, self.job.report
        for part in self.setting.parts:
            if part.fit and part in self.setting.pages:
                check_fit(part, self.setting.length_of(part), publication.name, report)
            elif part.fit:
                message = "the project's own booklet.html cannot keep this to its pages"
                hint = 'start that file with {% extends "default/booklet.html" %}, and keep only the blocks that differ'
                report.add("ignored-layout", part.fit.span, message, hint)
            elif part.goal:
                span = part.spans[0] if part.spans else publication.span_of("pages")
                why = f"to keep '{publication.name}' to its {budget_of(publication)} pages"
                subject = f"'{part.title}'" if part.title else f"the {part.role}"
                check_type_size(part, span, f"{why}, {subject}", ", or raise `pages`", report)
        if publication[QR] and not qr_address(self.job.manuscript):
            message = "there is no site with a `url` that these readers may see, so there is no QR code"
            hint = "give the site its `url:`, or write the address here"
            report.add("ignored-layout", publication.span_of(QR.name), message, hint)

    def _check_back(self) -> None:
        publication, foot = self.job.publication, self.pages.anchors.get("_back-foot")
        if not foot:
            return
        page, limit = foot
        bottoms = [block[-1] for block in self.pages.layout.blocks if block[1] == page]
        excess = max(bottoms, default=0) - limit
        if excess > 1:
            room = "the room kept for a code at the foot of the back cover"
            message = f"this runs {excess / MM:.0f} mm into {room}"
            self.job.report.add("overflow", publication.span_of("back"), message, "cut some text")

    def _check_length(self) -> None:
        publication = self.job.publication
        padding, budget = self.makeup.padding, budget_of(publication)
        count, bound = self.pages.page_count - padding.pages, padding.inside + cover_pages(publication)
        count = count + budget - most_pages(publication) if padding.has_half_title else budget
        if publication.shop and count <= budget < bound:
            message = f"{publication.shop.name} binds '{publication.name}' as {bound} pages, not {budget}"
            hint = f"write `pages: {bound}`, or choose a count that it can bind"
            self.job.report.add("page-count", publication.span_of("pages"), message, hint, "warning")
        if not budget or count <= budget:
            return
        at = f" even at {MINIZINE_SIZES[-1]:g} pt" if is_minizine(publication) else ""
        edition = f", as {publication.shop.name} prints it," if publication.shop else ""
        over = f"{count - budget} over its {budget}"
        message = f"'{publication.name}'{edition} runs to {count} pages{at}, {over}"
        lengths = Counter[str]()
        for part, pages in self.setting.pages.items():
            if part.role == "chapter":
                lengths[part.title] += len(pages)
        hint = "cut some text, or join chapters as [one, two]"
        for name, length in lengths.most_common(1):
            hint += f"; '{name}' takes {counted(length, 'page')}"
        if has_cover_apart(publication) and any(part.role == "inside_cover" for part in self.setting.parts):
            hint += "; this shop leaves the insides of the cover blank, so the text for them takes pages of its own"
        self.job.report.add("overflow", publication.span_of("pages"), message, hint)


def _shape_of(picture: Path) -> float:
    size = natural_size(picture)
    return size.width / size.height
