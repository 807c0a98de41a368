"""The options that only a pamphlet takes, and the panel that they come to."""

from dataclasses import replace

from dicepress.diagnostics import Report
from dicepress.publication import options as types
from dicepress.publication import shared
from dicepress.publication.options import Option
from dicepress.publication.paper import A4, MM, Size
from dicepress.publication.publication import Publication
from dicepress.render.geometry import Geometry, even_geometry
from dicepress.render.page_setup import with_settings

PANELS = 6
TUCK = 2 * MM
"""How much narrower the panel that folds in is, so that it clears the other fold."""
_CREDIT_DEPTH = 7 * MM

SHEET = shared.SHEET.changed(default=A4, help="The paper that is folded in three.")
BACK = Option(
    "back",
    types.PROSE,
    None,
    "Text for the back panel, or the id of a page.",
    title="Back panel",
    shown="first",
)


def geometry_of(publication: Publication, report: Report | None = None) -> Geometry:
    """Of the four wide panels. The flap gives up some of its margins, so its text is as wide as theirs."""
    sheet = publication.trim
    panel = Size((sheet.width + TUCK) / 3, sheet.height)
    plain = replace(even_geometry(panel, 7.5 * MM, 9), top=9 * MM, bottom=11 * MM)
    if not publication.shop:
        return with_settings(plain, publication, report)
    more = {"inner": TUCK / 2, "outer": TUCK / 2, "bottom": _CREDIT_DEPTH}
    side, foot = plain.outer + TUCK / 2, plain.bottom + _CREDIT_DEPTH
    return with_settings(replace(plain, inner=side, outer=side, bottom=foot), publication, report, more)
