"""The files that are made from a booklet's pages: spreads, pictures, folded sheets and a shop's."""

from typing import TYPE_CHECKING

from dicepress.formats.booklet.html import render_spine
from dicepress.formats.booklet.options import SPINE, SPREADS, has_cover_apart, is_minizine
from dicepress.formats.booklet.padding import MINIZINE_PAGES
from dicepress.formats.picture_files import page_pictures
from dicepress.formats.shop_files import shop_cover, shop_pages, spine_width
from dicepress.layout.pages import typeset
from dicepress.press.impose import folding
from dicepress.press.impose.sheets import sheet_files
from dicepress.press.placing import leaves_of, printed
from dicepress.press.product import Product
from dicepress.publication.paper import A4
from dicepress.publication.shops import Shop

if TYPE_CHECKING:
    from dicepress.formats.booklet.files import Book


def files_from_pages(book: "Book") -> list[Product]:
    publication = book.job.publication
    name, printer = publication.name, publication.printer
    files = page_pictures(publication, book.pages.pdf())
    if publication[SPREADS]:
        content = printed(folding.spreads(leaves_of(book.pages.untrimmed)), publication.title)
        files.append(Product(f"{name}-spreads.pdf", content, "facing pages, to read on a screen"))
    if is_minizine(publication) and book.pages.page_count == MINIZINE_PAGES:
        imposition = folding.minizine(leaves_of(book.for_home().untrimmed), printer.sheet or A4, printer)
        files += sheet_files(f"{name}-sheets", publication.title, imposition, printer)
    elif not is_minizine(publication) and printer.sheet:
        imposition = folding.saddle(leaves_of(book.for_home().untrimmed), printer.sheet, printer)
        files += sheet_files(f"{name}-sheets", publication.title, imposition, printer)
    return files + (_shop_files(book, publication.shop) if publication.shop else [])


def _shop_files(book: "Book", shop: Shop) -> list[Product]:
    job, publication = book.job, book.job.publication
    leaves = leaves_of(book.pages.untrimmed)
    inside = leaves[2:-2] if has_cover_apart(publication) else leaves
    if shop.most_pages and len(inside) > shop.most_pages:
        message = (
            f"'{publication.name}' has {len(inside)} pages, and {shop.name} binds at most {shop.most_pages}"
        )
        job.report.add("page-count", publication.span_of("shop"), message, "split it into volumes")
    files = [shop_pages(job, shop, inside)]
    if has_cover_apart(publication):
        width, spine = spine_width(job, shop, len(inside), publication[SPINE]), None
        if width:
            source = render_spine(job, book.geometry, width, is_lettered=len(inside) >= shop.lettered_from)
            spine = leaves_of(typeset(job, source, book.engine).untrimmed)[0]
        if width is not None:
            files.append(shop_cover(job, shop, leaves[-1], spine, leaves[0]))
    return files
