"""Chooses how a flowchart is wrapped, and which way it runs, so that its type can be read in the room it has."""

from dicepress.drawing.canvas import Point
from dicepress.drawing.flowcharts.layout import MANY_LINKS, SMALL_TYPE, Layout, Manner, laid_out
from dicepress.manuscript.maps import Plot
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.theme.styles import Theme

LEAST_SCALE = 7 / SMALL_TYPE
"""Points to a unit, at which the smallest type is 7 pt."""
_EASY_SCALE = 8.6
_TURNED = {"TB": "LR", "LR": "TB", "BT": "RL", "RL": "BT"}
_TIGHTER = ((7.5, 2.1), (4.5, 1.8), (18, 1.8))
"""Measures and gaps. Long lines save depth."""
_TITLE, _LEGEND = 34j, 20j


def fitted(plot: Plot, theme: Theme, room: Point) -> Layout:
    """It is turned only if it cannot be read the way that it was written. `room` is in points."""
    chart, badges = _chart_of(plot)
    has_legend = plot.legend is not None and (plot.legend or chart.has_secrets)
    room -= (_TITLE if plot.title else 0) + (_LEGEND if has_legend else 0)
    turned = _TURNED[chart.direction]
    others = _TIGHTER[:1] if len(chart.links) > MANY_LINKS else _TIGHTER
    rounds = (
        ([Manner(chart.direction)], _EASY_SCALE),
        ([Manner(chart.direction, *tighter) for tighter in others], LEAST_SCALE),
        ([Manner(turned), *(Manner(turned, *tighter) for tighter in others)], 0),
    )
    layouts: list[Layout] = []
    for manners, enough in rounds:
        layouts += laid_out(chart, badges, theme, manners)
        best = max(layouts, key=lambda one: min(one.scale_in(room), _EASY_SCALE))
        if best.scale_in(room) >= enough:
            break
    return best


def fits_as_written(plot: Plot, theme: Theme, room: Point) -> bool:
    chart, badges = _chart_of(plot)
    return laid_out(chart, badges, theme, [Manner(chart.direction)])[0].scale_in(room) >= _EASY_SCALE


def _chart_of(plot: Plot) -> tuple[Flowchart, dict[str, str]]:
    assert isinstance(plot.source, Flowchart)
    return plot.source, {badge.place: badge.label for badge in plot.badges}
