"""The strip under a drawn map, with its scale, its title and its north arrow."""

from dataclasses import replace

from dicepress.drawing.canvas import Canvas, MapDrawing, Point, box, circle, heading, polygon
from dicepress.drawing.lettering import Typeface, face_of
from dicepress.drawing.maps import Measures
from dicepress.drawing.palette import Palette
from dicepress.manuscript.maps import Plot
from dicepress.theme.styles import Theme

_NORTHS = {"up": -1j, "right": 1 + 0j, "down": 1j, "left": -1 + 0j}
_DEPTH, _SPARE = 2.6, 1.2


def with_margin(
    drawing: MapDrawing, map: Plot, measures: Measures, north: str, palette: Palette, theme: Theme
) -> MapDrawing:
    """`north` is the letter on the arrow."""
    if not (em := _em(drawing, map, measures)):
        return drawing
    display, small = face_of(theme, "font-display"), face_of(theme, "font-body")
    canvas, step = Canvas(list(drawing.canvas.elements)), measures.step
    width = max(drawing.size.real, 16 * em) if map.title or map.scale else drawing.size.real
    corner = drawing.corner - (width - drawing.size.real) / 2
    left = corner + (drawing.size.imag + (_DEPTH - 1.25) * em) * 1j
    used = 4.0 * em
    if map.scale:
        count = max(1, min(10, round(3.6 * em / step)))
        start = left + 0.6 * em - 0.2j * em
        for index in range(count):
            bar = box(start + (index + 0.5) * step, step, 0.26 * em)
            canvas.fill([bar], palette.paper if index % 2 else palette.ink, palette.ink, 0.045 * em)
        # The words stand by the first division alone, as that is what they measure.
        size = 0.72 * em
        half = small.width_of(map.scale, size) / 2
        canvas.fill([small.outline(map.scale, start + max(half, step / 2) + 0.95j * em, size)], palette.ink)
        canvas.fill([box(start + x + 0.1j * em, 0.045 * em, 0.5 * em) for x in (0, step)], palette.ink)
        used = max(used, count * step + 1.2 * em, 2 * half + 1.2 * em)
    if map.title:
        room = max(width - 2 * used, 4 * em)
        size = min(1.55 * em, room / display.width_of(map.title, 1))
        canvas.fill([display.outline(map.title, left + width / 2 + 0.3j * size, size)], palette.ink)
    if map.north in _NORTHS:
        way = _NORTHS[map.north] * 0.85 * em
        # Its letter stands beyond its point, so the two are centred together.
        _compass(canvas, left + width - 1.8 * em - 0.33 * way, way, north, palette, small)
    return replace(
        drawing, canvas=canvas, corner=corner, size=complex(width, drawing.size.imag + _DEPTH * em)
    )


def spare_depth(drawing: MapDrawing, map: Plot, measures: Measures) -> float:
    """The space that would be left around the strip, and which a legend may use."""
    return _SPARE * _em(drawing, map, measures)


def _em(drawing: MapDrawing, map: Plot, measures: Measures) -> float:
    """The strip's own measure, so that it prints at much the same size under any map. 0 if it would be empty."""
    if not (map.title or map.scale or map.north in _NORTHS):
        return 0
    return measures.em or max(drawing.size.real / 26, drawing.size.imag / 34, measures.step * 0.3)


def _compass(
    canvas: Canvas, centre: Point, north: complex, letter: str, palette: Palette, face: Typeface
) -> None:
    em = abs(north)
    canvas.stroke([circle(centre, 0.6 * em)], palette.ink, 0.035 * em)
    for count, reach, offset in ((4, 0.62, 0.125), (4, 1.05, 0)):
        for index in range(count):
            way = north * heading(index / count + offset)
            tip, shoulder = centre + way * reach, 0.17 * reach * (1 + 1j)
            is_north = not index and not offset
            dark = palette.accent if is_north else palette.ink
            for side, colour in ((shoulder, dark), (shoulder.conjugate(), palette.paper)):
                canvas.fill([polygon(centre, tip, centre + way * side)], colour, palette.ink, 0.03 * em)
    canvas.fill([face.outline(letter, centre + north * 1.45 + 0.24j * em, 0.72 * em)], palette.ink)
