"""The files that are made from a booklet's pages: spreads, pictures, folded sheets and a shop's."""

from collections.abc import Callable

from dicepress.formats.booklet.html import render_spine
from dicepress.formats.booklet.options import SPINE, SPREADS, has_cover_apart, is_minizine
from dicepress.formats.booklet.padding import MINIZINE_PAGES
from dicepress.formats.picture_files import page_pictures
from dicepress.formats.shop_files import shop_cover, shop_pages, spine_width
from dicepress.layout.engine import Engine
from dicepress.layout.pages import Typeset, typeset
from dicepress.press.impose import folding
from dicepress.press.impose.sheets import sheet_files
from dicepress.press.placing import product_of
from dicepress.press.product import Product
from dicepress.publication.paper import A4
from dicepress.publication.shops import Shop
from dicepress.render.geometry import Geometry


def files_from_pages(
    pages: Typeset, for_home: Callable[[], Typeset], geometry: Geometry, engine: Engine
) -> list[Product]:
    publication = pages.job.publication
    name, printer = publication.name, publication.printer
    files = page_pictures(publication, pages.pdf())
    if publication[SPREADS]:
        sides, note = folding.spreads(pages.leaves()), "facing pages, to read on a screen"
        files.append(product_of(sides, f"{name}-spreads.pdf", note, publication.title))
    is_mini = is_minizine(publication)
    can_be_folded = pages.page_count == MINIZINE_PAGES if is_mini else bool(printer.sheet)
    if can_be_folded:
        fold = folding.minizine if is_mini else folding.saddle
        imposition = fold(for_home().leaves(), printer.sheet or A4, printer)
        files += sheet_files(f"{name}-sheets", publication.title, imposition, printer)
    return files + (_shop_files(pages, publication.shop, geometry, engine) if publication.shop else [])


def _shop_files(pages: Typeset, shop: Shop, geometry: Geometry, engine: Engine) -> list[Product]:
    job, publication = pages.job, pages.job.publication
    leaves = pages.leaves()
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
            source = render_spine(job, geometry, width, is_lettered=len(inside) >= shop.lettered_from)
            spine = typeset(job, source, engine).leaves()[0]
        if width is not None:
            files.append(shop_cover(job, shop, leaves[-1], spine, leaves[0]))
    return files
