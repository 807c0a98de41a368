"""Files for a print shop: single pages with their bleed, and a cover in one piece."""

from dicepress.diagnostics import counted
from dicepress.formats.shop_checks import check_barcode_box, finished
from dicepress.press.placing import Box, Leaf, Mark, PlacedLeaf, Side, product_of
from dicepress.press.product import Product
from dicepress.publication.paper import INCH, MM, Size, millimetres
from dicepress.publication.publication import Publication
from dicepress.publication.shared import CROP_MARKS
from dicepress.publication.shops import Shop
from dicepress.render.document import Job

_SLUG = 7 * MM
"""The margin outside the bleed that holds the crop marks."""
BARCODE_INSET = 0.25 * INCH
"""From the spine, and from the foot."""


def shop_pages(job: Job, shop: Shop, leaves: list[Leaf], suffix: str = "") -> Product:
    """The first leaf is a right-hand page. If the shop needs the last one blank, it must be padding."""
    sides = []
    for index, leaf in enumerate(leaves):
        spine_edge = "" if shop.spine_bleed else ("left", "right")[index % 2]
        side = _framed(job, shop, leaves[0].size, spine_edge)
        if not (shop.blank_last_page and index == len(leaves) - 1):
            assert side.trim
            side.placements.append(PlacedLeaf(leaf, side.trim, within=side.bleed_box, bleed=shop.bleed))
        sides.append(side)
    where = "" if shop.spine_bleed else " (none at the spine)"
    note = f"{counted(len(leaves), 'page')} with {millimetres(shop.bleed)} of bleed{where}"
    return finished(job, shop, _product(job, shop, sides, suffix, note))


def shop_deck(job: Job, shop: Shop, faces: list[Leaf], backs: list[Leaf]) -> list[Product]:
    if shop.interleave and backs:
        return [shop_pages(job, shop, [leaf for pair in zip(backs, faces, strict=True) for leaf in pair])]
    return [shop_pages(job, shop, faces), *([shop_pages(job, shop, backs, "-backs")] if backs else [])]


def spine_width(job: Job, shop: Shop, pages: int, given: float | None) -> float | None:
    """A width that only the shop knows is asked for. Until then there is no cover, which the shop would refuse."""
    name = job.publication.name
    usual = shop.spine(pages)
    width = usual if given is None else given
    ask = f"get the width for {pages} pages from its template or quote, and write `spine: 6mm`, say"
    if width is None:
        message = f"only {shop.name} can give the width of the spine, so '{name}' has no cover file yet"
        hint = ask + ("; 0 is stitched" if shop.stitches(pages) else "")
        job.report.add("spine-needed", job.publication.span_of("shop"), message, hint)
    elif pages <= shop.stitched_up_to if width else not shop.stitches(pages):
        binds = "puts no spine on" if width else "does not stitch"
        message = f"{shop.name} {binds} a book of {pages} pages, so '{name}' has no cover file"
        hint = ask if usual is None else "remove `spine`"
        job.report.add("shop-refuses", job.publication.span_of("spine"), message, hint)
        return None
    return width


def shop_cover(job: Job, shop: Shop, back: Leaf, spine: Leaf | None, front: Leaf) -> Product:
    """Each part bleeds only where it meets the edge of the cover, never over its neighbour."""
    parts = [part for part in (back, spine, front) if part]
    side = _framed(job, shop, Size(sum(part.size.width for part in parts), front.size.height))
    assert side.trim
    x = side.trim.left
    for part in parts:
        box = Box.at(x, side.trim.bottom, part.size)
        # A hair of overlap, or a viewer draws a white line at each fold.
        left = 0 if part is back else x - 0.2
        right = side.size.width if part is front else box.right + 0.2
        within = Box(left, 0, right, side.size.height)
        side.placements.append(PlacedLeaf(part, box, within=within, bleed=shop.bleed))
        x = box.right
    if shop.barcode:
        left = side.trim.left + back.size.width - BARCODE_INSET - shop.barcode.width
        side.white_boxes.append(Box.at(left, side.trim.bottom + BARCODE_INSET, shop.barcode))
    binding = f"a {millimetres(spine.size.width)} spine" if spine else "no spine"
    cover = _product(job, shop, [side], "-cover", f"the back and front in one piece, with {binding}")
    for box in side.white_boxes:
        check_barcode_box(job, cover, box)
    return finished(job, shop, cover)


def _framed(job: Job, shop: Shop, size: Size, spine_edge: str = "") -> Side:
    """There is no bleed at `spine_edge`."""
    left, right = (0 if edge == spine_edge else shop.bleed for edge in ("left", "right"))
    slug = _SLUG if job.publication[CROP_MARKS] else 0
    trim = Box.at(slug + left, slug + shop.bleed, size)
    bleed_box = Box(slug, slug, trim.right + right, trim.top + shop.bleed)
    side = Side(bleed_box.grown(slug).size, trim=trim, bleed_box=bleed_box)
    if slug:
        length = _SLUG - 1 * MM
        for x in (trim.left, trim.right):
            side.marks += [Mark(x, 0, x, length), Mark(x, side.size.height - length, x, side.size.height)]
        for y in (trim.bottom, trim.top):
            side.marks += [Mark(0, y, length, y), Mark(side.size.width - length, y, side.size.width, y)]
    return side


def is_for_shop(product: Product, publication: Publication) -> bool:
    shop = publication.shop
    return bool(shop and product.path.startswith(f"{publication.name}-{shop.name}"))


def _product(job: Job, shop: Shop, sides: list[Side], suffix: str, note: str) -> Product:
    publication = job.publication
    path = f"{publication.name}-{shop.name}{suffix}.pdf"
    if "metadata" in shop.refuses:
        return product_of(sides, path, note, title="")
    return product_of(sides, path, note, publication.title, subject=publication.edition_line)
