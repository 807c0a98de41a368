"""The files that are made from a booklet's pages: spreads, pictures, folded sheets and a shop's."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from dicepress.formats.booklet.html import BookletWriter, render_spine
from dicepress.formats.booklet.options import SPINE, SPREADS, has_cover_apart, is_minizine
from dicepress.formats.booklet.padding import MINIZINE_PAGES, Padding
from dicepress.formats.picture_files import page_pictures
from dicepress.formats.shop_files import shop_cover, shop_pages, spine_width
from dicepress.layout.engine import Engine
from dicepress.layout.pages import Typeset, typeset
from dicepress.press.impose import folding
from dicepress.press.impose.sheets import sheet_files
from dicepress.press.placing import Leaf, product_of
from dicepress.press.product import Product
from dicepress.press.zoom import zoomed
from dicepress.publication.paper import A4
from dicepress.publication.proofs import PROOF
from dicepress.publication.shops import for_width
from dicepress.render.assets import Assets
from dicepress.render.document import Job
from dicepress.render.geometry import Geometry


def files_from_pages(pages: Typeset, for_home: Callable[[], Typeset]) -> list[Product]:
    publication = pages.job.publication
    name, printer = publication.name, publication.printer
    files = [] if publication[PROOF] else page_pictures(publication, pages.pdf())
    if publication[SPREADS]:
        sides, note = folding.spreads(pages.leaves()), "facing pages, to read on a screen"
        files.append(product_of(sides, f"{name}-spreads.pdf", note, publication.title))
    is_mini = is_minizine(publication)
    can_be_folded = pages.page_count == MINIZINE_PAGES if is_mini else bool(printer.sheet)
    if can_be_folded:
        fold = folding.minizine if is_mini else folding.saddle
        imposition = fold(for_home().leaves(), printer.sheet or A4, printer)
        files += sheet_files(f"{name}-sheets", publication.title, imposition, printer)
    return files


def shop_files(pages: Typeset, padding: Padding, geometry: Geometry, engine: Engine) -> list[Product]:
    job, publication, shop = pages.job, pages.job.publication, pages.job.publication.shop
    if not shop or publication[PROOF]:
        return []
    leaves = pages.leaves()
    inside = _within_cover(leaves, job, padding, geometry, engine) if has_cover_apart(publication) else leaves
    if shop.most_pages and len(inside) > shop.most_pages:
        message = (
            f"'{publication.name}' has {len(inside)} pages, and {shop.name} binds at most {shop.most_pages}"
        )
        job.report.add("page-count", publication.span_of("shop"), message, "split it into volumes")
    elif len(inside) > (most := for_width(shop.page_limits, publication.trim, len(inside))):
        message = (
            f"'{publication.name}' has {len(inside)} pages, and {shop.name} binds at most {most} of this size"
        )
        job.report.add(
            "shop-refuses", publication.span_of("shop"), message, "split it, or use a narrower page"
        )
        shop = replace(shop, would_refuse=True)
    files = [shop_pages(job, shop, inside)]
    if has_cover_apart(publication):
        width, spine = spine_width(job, shop, len(inside), publication[SPINE]), None
        if width:
            page = replace(geometry.without_shop, bleed=shop.bleed)
            source = render_spine(job, page, width, is_lettered=len(inside) >= shop.lettered_from)
            spine = typeset(job, source, engine).leaves()[0]
        if width is not None:
            files.append(shop_cover(job, shop, leaves[-1], spine, leaves[0]))
    return files


def _within_cover(
    leaves: list[Leaf], job: Job, padding: Padding, geometry: Geometry, engine: Engine
) -> list[Leaf]:
    source = BookletWriter(job, Assets(), geometry, is_whole=True).shops_leaves()
    half_title, *_, blank = printed_smaller(typeset(job, source, engine), geometry).leaves()
    inside = [half_title, *leaves[1:-1]] if padding.has_half_title else leaves[2:-1]
    return [*inside, blank][: padding.inside]


def printed_smaller(pages: Typeset, geometry: Geometry) -> Typeset:
    """Brought to the size of the paper, from that at which they were laid out."""
    trim, layout = pages.job.publication.trim, pages.layout
    across, down = trim.width / geometry.width, trim.height / geometry.height

    def shrunk(boxes: list[Any]) -> list[Any]:
        return [(*box[:2], *(edge * across for edge in box[2:])) for box in boxes]

    anchors = {name: (page, far * down) for name, (page, far) in layout.anchors.items()}
    lanes = [lane._replace(scale=across) for lane in layout.lanes]
    layout = replace(
        layout, blocks=shrunk(layout.blocks), landmarks=shrunk(layout.landmarks), anchors=anchors, lanes=lanes
    )
    return replace(
        pages, layout=layout, write=cache(lambda is_cut: zoomed(pages.write(is_cut), across, down))
    )
