"""Booklets, and mini-zines, which are booklets of eight small pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from dicepress.formats.booklet import options as own
from dicepress.formats.booklet.checks import check_booklet
from dicepress.formats.booklet.spot_art import spot_pictures
from dicepress.formats.format import Format, Publisher
from dicepress.layout.engine import Engine
from dicepress.manuscript.manuscript import Chapter
from dicepress.manuscript.phrases import Mention
from dicepress.press.product import Product
from dicepress.publication import shared
from dicepress.publication.look import page_settings
from dicepress.publication.paper import A4, Size
from dicepress.publication.proofs import PROOF, check_proof
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.source.nodes import Scalar
from dicepress.source.reader import Reader

if TYPE_CHECKING:
    from dicepress.formats.booklet.files import Book


class _Bound(Format):
    is_bound = True
    has_reading_copy = True

    def inserts(self, publication: Publication) -> dict[str, Scalar]:
        texts = {one.name: publication[one] for one in (own.CREDITS, own.INSIDE_FRONT, own.INSIDE_BACK)}
        back = publication[own.BACK]
        texts[own.BACK.name] = back.text if back else None
        return {role: text for role, text in texts.items() if text}

    def check(self, job: Job) -> None:
        check_booklet(job)
        spot_pictures(job.publication, job.folder, job.report)

    def make(self, job: Job, publisher: Publisher) -> list[Product]:
        return self._book(job, publisher, wants_every_file=True).products()

    def reading_copy(self, job: Job, publisher: Publisher) -> list[Product]:
        return [self._book(job, publisher).reading_pdf()]

    def head_start(self, job: Job, publisher: Publisher) -> Callable[[Chapter, Engine], None]:
        return self._book(job, publisher).lay_ahead

    def _book(self, job: Job, publisher: Publisher, wants_every_file: bool = False) -> "Book":
        from dicepress.formats.booklet.files import Book

        return publisher.once(
            "book", job.publication.name, lambda _: Book(job, publisher.engine, wants_every_file)
        )


class Booklet(_Bound):
    name = "booklet"
    title = "Booklet"
    help = "A book or a zine, to read on a screen, print at home or send to a shop."
    options = (
        shared.PAGE,
        shared.TYPE_SIZE,
        shared.COLUMNS,
        *page_settings.OPTIONS,
        own.TOC,
        own.INDEX,
        own.CREDITS,
        own.BACK,
        own.INSIDE_FRONT,
        own.INSIDE_BACK,
        own.QR,
        own.SPOT_ART,
        own.DROP_CAP,
        own.TAB,
        own.PAGES,
        own.SPREADS,
        PROOF,
        shared.INK_SAVER,
        *shared.TWO_SIDED,
        shared.CREEP,
        shared.SIGNATURE,
        shared.FOLD_MARKS,
        *shared.FOR_SHOPS,
        own.SPINE,
        shared.PAGE_IMAGES,
    )
    style_sheets = ("paged", "booklet", "grid", "closer")
    links_references = True
    can_be_cited = True
    shop_section = "books"

    def settled(self, publication: Publication, reader: Reader) -> list[Publication]:
        check_proof(publication, reader.report)
        budget = publication[own.PAGES]
        written = publication.written and publication.written.get(own.PAGES.name)
        is_folded = publication.has("sheet")
        if budget and written and not shared.can_be_bound(budget, written, reader, in_fours=is_folded):
            return [publication.changed(pages=None)]
        return [publication]

    def cite(self, job: Job, publisher: Publisher, mention: Mention) -> str:
        if not mention.cited:
            return ""
        pages, book = self._book(job, publisher).pages, job.publication
        place = pages.anchors.get(mention.cited)
        return f"{book.title} {book.words['page']}\u00a0{place[0] + 1}" if place else ""


class Minizine(_Bound):
    name = "minizine"
    title = "Mini-zine"
    help = "Eight small pages, folded from one sheet."
    options = (
        shared.SHEET,
        shared.TYPE_SIZE,
        *page_settings.OPTIONS,
        own.BACK,
        own.QR,
        own.SPOT_ART,
        own.DROP_CAP,
        shared.INK_SAVER,
        shared.FOLD_MARKS,
        shared.PAGE_IMAGES,
        shared.REFERS_TO,
    )
    style_sheets = ("paged", "booklet", "minizine", "grid", "closer")

    def settled(self, publication: Publication, reader: Reader) -> list[Publication]:
        return [publication.changed(toc=False, index=False)]

    def trim(self, publication: Publication) -> Size:
        """An eighth of its sheet."""
        sheet = publication[shared.SHEET] or A4
        short, long = sorted((sheet.width, sheet.height))
        return Size(long / 4, short / 2, "pocket size")
