"""Text that follows the outline of a cut-out."""

import math
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from dicepress.pictures.silhouettes import ink_edges
from dicepress.publication.paper import MM
from dicepress.render.arrange.placement import Draw, Frame, Placer
from dicepress.render.context import attribute
from dicepress.render.pieces import EMPTY

_STRIP_HEIGHT = 6.0
_STANDOFF = 2.5 * MM


def cut_out(
    placer: Placer, path: Path, frame: Frame, draw: Draw, caption: Markup, attributes: Markup
) -> Markup:
    """Nothing if it cannot be done, which has then been reported."""
    side, count = placer.position, math.ceil(frame.height / _STRIP_HEIGHT)
    if caption or frame.crops:
        hint = "leave out its caption or its height, or leave out 'wrap'"
        placer.refuse("wrap", "text cannot follow a picture that has a caption or is cropped", hint)
        return EMPTY
    edges = ink_edges(path, count)
    # How far the ink reaches from the margin towards the text, as a share of the width.
    reaches = [right if side == "left" else 1 - left for left, right in edges]
    if min(reaches) > 0.97:
        hint = "use a picture with a transparent or white background"
        placer.refuse("wrap", "this picture fills its rectangle, so it has no outline to follow", hint)
        return EMPTY
    classes = f"cut-out {side}" + (" line-art" if placer.marks.line_art else "")
    html = placer.context.html
    if not placer.context.assets.is_for_pdf:
        style = f"width: {placer.css_width(frame.width)}; shape-outside: {_polygon(reaches, side)}"
        return html.div(
            classes, draw(replace(frame, style="width: 100%"), EMPTY), attribute("style", style) + attributes
        )
    widths = [reach * frame.width + _STANDOFF if reach else 0.1 for reach in reaches]
    return html.cut_out(side, draw(frame, EMPTY), frame.height, widths, attributes)


def _polygon(reaches: list[float], side: str) -> str:
    margin = 0 if side == "left" else 100
    points = [(margin, 0.0)]
    for index, reach in enumerate(reaches):
        points.append((round(abs(margin - reach * 100)), (index + 0.5) / len(reaches) * 100))
    points.append((margin, 100.0))
    return f"polygon({', '.join(f'{x}% {y:.0f}%' for x, y in points)}) border-box"
