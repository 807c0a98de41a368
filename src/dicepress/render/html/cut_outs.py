"""Text that follows the outline of a cut-out."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from dicepress.pictures.silhouettes import ink_edges
from dicepress.publication.paper import MM
from dicepress.render.arrange.placement import Frame, Placer
from dicepress.render.pieces import EMPTY

_STRIP_HEIGHT = 6.0
_STANDOFF = 2.5 * MM


def wrapped(
    placer: Placer,
    path: Path,
    frame: Frame,
    draw: Callable[[Frame, Markup], Markup],
    caption: Markup,
    attributes: Markup,
) -> Markup:
    """Nothing if it cannot be done, which has then been reported."""
    side, count = placer.placement.position, math.ceil(frame.height / _STRIP_HEIGHT)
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
    classes = f"cut-out {side}" + (" line-art" if placer.placement.is_line_art else "")
    if not placer.rendering.assets.is_for_pdf:
        image = draw(replace(frame, style="width: 100%"), EMPTY)
        style = f"width: {placer.css_width(frame.width)}; shape-outside: {_polygon(reaches, side)}"
        return Markup('<div class="{}" style="{}"{}>{}</div>').format(classes, style, attributes, image)
    # WeasyPrint has no `shape-outside`, so thin floats make the hole. The box that holds the picture is as tall
    # as they are but takes no room, which moves them all to the next page together if they do not fit.
    strip = Markup('<div class="strip {}" style="width: {:.2f}pt; height: {:.3f}pt"></div>')
    strips = EMPTY.join(
        strip.format(f"to-{side}", reach * frame.width + _STANDOFF if reach else 0.1, frame.height / count)
        for reach in reaches
    )
    holder = Markup(
        '<div class="holder to-{0}" style="height: {1:.2f}pt; margin-bottom: -{1:.2f}pt"{2}>{3}</div>'
    ).format(side, frame.height + 1, attributes, draw(frame, EMPTY))
    return Markup('<div class="wrap">{}{}</div>').format(holder, strips)


def _polygon(reaches: list[float], side: str) -> str:
    margin = 0 if side == "left" else 100
    points = [(margin, 0.0)]
    for index, reach in enumerate(reaches):
        points.append((round(abs(margin - reach * 100)), (index + 0.5) / len(reaches) * 100))
    points.append((margin, 100.0))
    return f"polygon({', '.join(f'{x}% {y:.0f}%' for x, y in points)}) border-box"
