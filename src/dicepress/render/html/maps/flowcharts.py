"""What a flowchart needs beyond any other map: the right place for its type, and a word when it has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from dicepress.diagnostics import CannotMake
from dicepress.drawing.canvas import MapDrawing
from dicepress.drawing.flowcharts.dot import CannotLayOut
from dicepress.drawing.flowcharts.fitting import LEAST_SCALE, fits_as_written
from dicepress.drawing.flowcharts.layout import SMALL_TYPE
from dicepress.manuscript.maps import Plot
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.render.context import Context

_LEEWAY = 0.95
_LARGEST_SCALE = 14


@contextmanager
def laying_out(plot: Plot, context: Context) -> Iterator[None]:
    try:
        yield
    except CannotLayOut as error:
        hint = "try it with fewer subgraphs or links"
        if "ImportError" in str(error):
            hint = "install what it lacks; on Debian or Ubuntu, sudo apt-get install libxext6 libxrender1"
        context.report.add("layout-failed", plot.span, f"Graphviz failed on this flowchart: {error}", hint)
        raise CannotMake from None


def fits_a_column(plot: Plot, context: Context) -> bool:
    geometry = context.geometry
    if not geometry or not isinstance(plot.source, Flowchart):
        return False
    with laying_out(plot, context):
        return fits_as_written(plot, context.theme, complex(geometry.column_width, geometry.depth * 0.6))


def with_modest_type(plot: Plot, drawing: MapDrawing, points: float) -> MapDrawing:
    """A small chart that is told to fill a wide place gets space at its sides, and not huge type."""
    spare = points / _LARGEST_SCALE - drawing.size.real
    if spare <= 0 or not isinstance(plot.source, Flowchart):
        return drawing
    return replace(drawing, corner=drawing.corner - spare / 2, size=drawing.size + spare)


def check_type_size(plot: Plot, scale: float, context: Context) -> None:
    """`scale` is in points to a unit. On a screen, a chart scrolls instead."""
    if isinstance(plot.source, Flowchart) and context.assets.is_for_pdf and scale < LEAST_SCALE * _LEEWAY:
        name = context.publication.name
        message = f"to fit in '{name}', this flowchart has type as small as {scale * SMALL_TYPE:.1f} pt"
        hint = "shorten its labels, split it, or give it more room, as with <!-- full-page -->"
        context.report.add("chart-too-small", plot.span, message, hint)
