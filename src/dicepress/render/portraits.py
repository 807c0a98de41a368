"""An entry's own `image`, beside its heading."""

from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.model.entry import Entry
from dicepress.publication.paper import MM
from dicepress.render.arrange.placement import SCREEN_MEASURE, Placement
from dicepress.render.html.pictures import natural_size, picture
from dicepress.render.pieces import Piece

if TYPE_CHECKING:
    from dicepress.render.html.entries import Flow

_SHARE = 0.27
_TALLEST = 34 * MM
_ROOMY_COLUMN = 80 * MM


def portrait(flow: "Flow", entry: Entry, may_float: bool) -> Piece | None:
    """It floats to the right, or in a narrow column without `may_float` stands after the text."""
    rendering = flow.rendering
    path = rendering.library.images.get(entry.image) if entry.image else None
    if path is None or entry.image is None or rendering.outline.publication.omits_art:
        return None
    room = rendering.geometry.column_width if rendering.geometry else SCREEN_MEASURE
    is_beside, size = may_float or room >= _ROOMY_COLUMN, natural_size(path)
    most = max(_SHARE, min(0.4, 24 * MM / room)) if is_beside else 1
    share = min(most, _TALLEST * size.width / size.height / room)
    placement = Placement("right" if is_beside else "", width=f"{share * 100:.1f}%")
    return replace(picture(flow, path, placement, entry.image.alt or entry.title), leads_on=True)


def with_portrait(html: Markup, beside: Piece | None) -> Markup:
    """A stat block's boxes cannot flow round a picture, so the whole entry keeps clear of it."""
    if beside is None:
        return html
    if beside.floats is None:
        return html + beside.html
    frame = '<div class="portrayed">{}<div style="margin-right: calc({} + 0.9rem)">{}</div></div>'
    return Markup(frame).format(beside.html, beside.floats.width, html)
