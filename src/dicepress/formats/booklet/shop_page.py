"""The page of a shop's edition, which holds the same words as it would with no shop.

The text keeps its measure and depth. If the shop's margins then do not fit round it, it is set on a larger page of
the same shape, which is printed smaller. So bleeds, tabs and folios need no rule of their own.
"""

import math
from dataclasses import replace
from typing import NamedTuple

from dicepress.diagnostics import Report
from dicepress.formats.booklet.options import PAGES, geometry_of
from dicepress.formats.booklet.padding import Padding, budget_of
from dicepress.formats.booklet.setting.cross_chapter_styles import styles_the_page
from dicepress.prose.tree import Block
from dicepress.publication.look.page_settings import EDGES, MARGINS
from dicepress.publication.paper import MM
from dicepress.publication.publication import Publication
from dicepress.publication.shared import EXTENDS, PAGE, TYPE_SIZE
from dicepress.render.arrange.margin_notes import is_margin_note, reach_of_notes
from dicepress.render.document import Job
from dicepress.render.geometry import OVERHANG, Geometry
from dicepress.render.page_setup import lines_of, widened_for_shop

_LEAST_BODY, _LEAST_TABLE = 9, 8
_CLOSEST_LINE = 2.5 * MM


class ShopPage(NamedTuple):
    geometry: Geometry
    too_small: float = 0
    """The size that the type would have been, if that is why the text is set again within the shop's margins."""


def page_for(job: Job, report: Report, inside: int = 0) -> ShopPage:
    """For a book with so many pages `inside` its cover."""
    publication, shop = job.publication, job.publication.shop
    if not shop:
        return ShopPage(geometry_of(publication, report))
    inner, too_small = shop.inner_margin(inside), 0.0
    if not (_has_own(publication, MARGINS.name, TYPE_SIZE.name) or styles_the_page(job)):
        plain = geometry_of(replace(publication, shop=None), report)
        least = min(1, max(_LEAST_BODY, _LEAST_TABLE / plain.table_type) / plain.type_size)
        # Before the type is too small, a header or a footer comes closer, and then the text nears the safe line.
        roomy, close = (_reach(job, plain, gap) for gap in (plain.usual_line_gap, _CLOSEST_LINE))
        for clearance in (OVERHANG, OVERHANG / 4):
            safe = {edge: clearance + (inner if edge == "inner" else shop.safe) for edge in EDGES}
            scale = min(_largest(plain, safe, close), max(least, _largest(plain, safe, roomy)))
            if scale >= least:
                placed = _placed(plain, scale, {edge: safe[edge] / scale + close[edge] for edge in EDGES})
                return ShopPage(replace(placed, bleed=shop.bleed / scale, safe=safe["outer"] / scale))
        too_small = plain.type_size * scale
    page = geometry_of(publication, report)
    return ShopPage(widened_for_shop(page, "inner", inner, publication, report), too_small)


def _has_own(publication: Publication, *settings: str) -> bool:
    """Whether it gives any of these in place of those of the edition that it extends."""
    return publication.has(EXTENDS.name) and any(map(publication.sets, settings))


def _reach(job: Job, page: Geometry, line_gap: float) -> dict[str, float]:
    """How far words stand outside the text at each edge."""
    reach = dict.fromkeys(EDGES, 0.0) | dict.fromkeys(lines_of(job.publication), line_gap + page.line_depth)
    notes = reach_of_notes(page)
    if notes and any(isinstance(node, Block) and is_margin_note(node) for node in job.manuscript.nodes):
        reach["outer"] = notes
    return reach


def _largest(page: Geometry, safe: dict[str, float], reach: dict[str, float]) -> float:
    across = (page.width - safe["inner"] - safe["outer"]) / (page.measure + reach["outer"])
    down = (page.height - safe["top"] - safe["bottom"]) / (page.depth + reach["top"] + reach["bottom"])
    return min(1, across, down)


def _placed(page: Geometry, scale: float, least: dict[str, float]) -> Geometry:
    """Opposite margins grow alike, unless one needs more to have the `least` that it may."""
    added = {}
    for length, near, far in ((page.height, "top", "bottom"), (page.width, "inner", "outer")):
        spare = length / scale - length
        wanted = {edge: least[edge] - getattr(page, edge) for edge in (near, far)}
        # Margins are written to a hundredth of a point, and the text's size must round as it did.
        added[near] = round(max(wanted[near], min(spare / 2, spare - wanted[far])), 2)
        added[far] = round(spare - added[near], 2)
    return replace(page.with_more_margin(added), added=tuple(added.items()), scale=scale)


def note_on(page: ShopPage) -> str:
    """What the line for the finished file should say of this."""
    geometry = page.geometry
    if page.too_small:
        return "; set again within the shop's margins"
    if geometry.scale < 0.995:
        size = f"{geometry.type_size * geometry.scale:.1f} pt"
        return f"; set at {geometry.scale:.0%} ({size}), to keep its pages within the shop's margins"
    return "; moved within the shop's margins" if any(length for _, length in geometry.added) else ""


def check_same_pages(page: ShopPage, padding: Padding, publication: Publication, report: Report) -> None:
    """Where its author will expect those of another edition."""
    has_asked = _has_own(publication, PAGE.name, MARGINS.name, TYPE_SIZE.name)
    if not (publication.shop and publication.has(EXTENDS.name)) or has_asked:
        return
    base = publication.span_of(EXTENDS.name).text
    if page.too_small:
        size = math.floor(page.too_small * 10) / 10
        message = (
            f"'{publication.name}' is set again, so its pages are not those of '{base}': "
            f"within the margins of {publication.shop.name}, those would have type of only {size:g} pt"
        )
        margins = ", ".join(f"{edge}: {math.ceil(getattr(page.geometry, edge) / MM)}mm" for edge in EDGES)
        hint = f"for the same pages in both, give '{base}' `margins: {{{margins}}}`"
        report.add("other-pages", publication.span_of("shop"), message, hint)
    elif padding.moves_pages and not publication.sets(PAGES.name):
        moved = "the inside of its back cover has" if padding.has_half_title else "each page has"
        budget = budget_of(publication)
        message = f"to keep '{publication.name}' to {budget} pages, {moved} another number than in '{base}'"
        hint = (
            f"for the same numbers, let the shop bind more: give '{publication.name}' `pages: {budget + 4}`"
        )
        report.add("other-pages", publication.span_of(PAGES.name), message, hint)
