"""Clocks and tracks, drawn in the colour of the text around them."""

import cmath
import math

from markupsafe import Markup

from dicepress.prose.tree import Tally
from dicepress.prose.typography import Typesetter
from dicepress.render.context import Context

_RADIUS = 19
"""In twentieths of an em."""
_LONGEST_ROW, _ROW = 6, 5


def tally(node: Tally, context: Context, setter: Typesetter) -> Markup:
    setter.follow("x")
    label = label_of(node, context)
    if node.shape == "clock":
        return context.html.clock(label, *_clock(node))
    # A long track is drawn in pieces, between which a line may break.
    step = node.size if node.size <= _LONGEST_ROW else _ROW
    rows = [range(start, min(start + step, node.size)) for start in range(0, node.size, step)]
    return context.html.track(label, [[box < node.filled for box in row] for row in rows])


def label_of(node: Tally, context: Context) -> str:
    return f"{context.words[node.shape]} {node.filled}/{node.size}"


def ems_of(node: Tally) -> float:
    """Its width, as far as it must be on one line."""
    return 2.2 if node.shape == "clock" else min(node.size, 2 * _ROW) * 1.3


def _clock(node: Tally) -> tuple[str, str]:
    """The paths of its spokes, and of its filled wedges. Those stand clear of the spokes, so they can be counted."""
    half = math.pi / node.size
    spokes = "".join(f"M0 0L{_at(_RADIUS, 2 * half * step)}" for step in range(node.size))
    clear, reach = min(1.8, _RADIUS * math.sin(half) / 4), _RADIUS - 2.2
    turn = half - math.asin(clear / reach)
    middles = (half * (2 * step + 1) for step in range(node.filled))
    wedges = "".join(
        f"M{_at(clear / math.sin(half), middle)}L{_at(reach, middle - turn)}"
        f"A{reach:g} {reach:g} 0 0 1 {_at(reach, middle + turn)}Z"
        for middle in middles
    )
    return spokes, wedges


def _at(distance: float, angle: float) -> str:
    """Clockwise from noon."""
    point = cmath.rect(distance, angle - math.pi / 2)
    return f"{point.real:z.2f} {point.imag:z.2f}"
