"""Paints a flowchart that has been laid out: groups, links, nodes and then words."""

from collections.abc import Sequence

from dicepress.drawing.canvas import Canvas, MapDrawing, Point, circle, curve, line, polygon
from dicepress.drawing.flowcharts.layout import Layout
from dicepress.drawing.flowcharts.shapes import Shape, clear_of, shape_around, shortened
from dicepress.drawing.palette import Palette
from dicepress.model.flowcharts.chart import Flowchart, Link

_WIDTHS = {"solid": 0.085, "dotted": 0.15, "thick": 0.24}
_OUTLINE = 0.085
_DASHES = (0.42, 0.26)
_ACCENTED = ("diamond", "hexagon", "circle", "double-circle")


def draw_flowchart(chart: Flowchart, layout: Layout, palette: Palette) -> MapDrawing:
    canvas, boxes = Canvas(), layout.boxes
    words = [(boxes[id].middle, boxes[id].label.size) for id in chart.groups]
    words += [(route.middle, route.label.size) for route in layout.routes]
    grounds = {id: palette.wash("muted", min(21, 7 + 6 * len(list(chart.around(id))))) for id in chart.groups}
    for id in sorted(chart.groups, key=lambda id: len(list(chart.around(id)))):
        ring, is_secret = boxes[id].ring, bool(chart.groups[id].secret_because)
        canvas.fill([polygon(*ring)], grounds[id])
        outline = [line(*run) for run in clear_of([*ring, ring[0]], words)]
        edge = palette.accent if is_secret else palette.wash("muted", 55)
        canvas.stroke(outline, edge, _OUTLINE if is_secret else 0.05, _DASHES if is_secret else ())
    for route in layout.routes:
        _paint_link(canvas, route.link, route.paths, palette, words)
    for id in chart.groups:
        boxes[id].label.paint(canvas, boxes[id].middle, palette.accent)
    for id, node in chart.nodes.items():
        _paint_shape(
            canvas, boxes[id].centre, boxes[id].shape, node.shape, bool(node.secret_because), palette
        )
        boxes[id].label.paint(canvas, boxes[id].middle, palette.ink)
    for route in layout.routes:
        route.label.paint(canvas, route.middle, palette.accent if route.link.secret_because else palette.ink)
    spots = {id: boxes[id].badge for id in chart.nodes}
    areas = {id: polygon(*boxes[id].ring) for id in chart.nodes}
    legend = {word: _sample(name, chart, palette) for name, word in chart.legend_names.items()}
    return MapDrawing(canvas, *layout.bounds, spots=spots, areas=areas, legend=legend)


def draw_mini_flowchart(chart: Flowchart, layout: Layout, place: str, palette: Palette) -> MapDrawing:
    """With no words, which could not be read."""
    canvas, (corner, size) = Canvas(), layout.bounds
    width = max(size.real, size.imag) / 110
    canvas.fill((polygon(*layout.boxes[id].ring) for id in chart.groups), palette.wash("muted", 12))
    for route in (route for route in layout.routes if route.link.line != "invisible"):
        canvas.stroke([curve([point for path in route.paths for point in path])], palette.ink, width)
    for id in chart.nodes:
        box = layout.boxes[id]
        canvas.fill(
            [polygon(*box.ring)], palette.accent if id == place else palette.paper, palette.ink, width
        )
    return MapDrawing(canvas, corner - width * (1 + 1j), size + width * (2 + 2j))


def _paint_shape(
    canvas: Canvas, centre: Point, shape: Shape, name: str, is_secret: bool, palette: Palette
) -> None:
    if name == "text" and not is_secret:
        return
    outline = [polygon(*(centre + point for point in shape.ring))]
    if is_secret:
        canvas.fill(outline, palette.paper)
        canvas.stroke(outline, palette.accent, _OUTLINE * 1.3, _DASHES)
    else:
        ground = palette.wash("accent", 14) if name in _ACCENTED else palette.wash("tint", 100)
        canvas.fill(outline, ground, palette.ink, _OUTLINE)
    details = (line(*(centre + point for point in detail)) for detail in shape.details)
    canvas.stroke(details, palette.accent if is_secret else palette.ink, _OUTLINE * 0.7)


def _paint_link(
    canvas: Canvas,
    link: Link,
    paths: list[list[Point]],
    palette: Palette,
    words: Sequence[tuple[Point, Point]] = (),
) -> None:
    """It breaks off where it would cross `words`, each of which is a centre and a size."""
    if link.line == "invisible":
        return
    colour, width = palette.accent if link.secret_because else palette.ink, _WIDTHS[link.line]
    paths, size = list(paths), 1.3 if link.line == "thick" else 1
    paths[0] = _paint_tip(canvas, paths[0], link.start_tip, size, colour)
    paths[-1] = _paint_tip(canvas, paths[-1][::-1], link.end_tip, size, colour)[::-1]
    dashes = (0.01, 0.32) if link.line == "dotted" else (0.42, 0.18 + width) if link.secret_because else ()
    canvas.stroke((curve(run) for path in paths for run in clear_of(path, words)), colour, width, dashes)


def _paint_tip(canvas: Canvas, path: list[Point], tip: str, size: float, colour: str) -> list[Point]:
    """At the path's start. Returns what is left for the line."""
    behind = shortened(path, 0.7 * size)[0] - path[0]
    if not tip or not behind:
        return path
    back = behind / abs(behind) * size
    point = path[0] + back * 0.08
    if tip == "arrow":
        wings = (point + back * place for place in (0.68 + 0.27j, 0.52, 0.68 - 0.27j))
        canvas.fill([polygon(point, *wings)], colour)
    elif tip == "circle":
        canvas.fill([circle(point + back * 0.26, 0.24 * size)], colour)
    else:
        arms = (
            line(point + back * (0.36 - arm), point + back * (0.36 + arm))
            for arm in (0.22 + 0.22j, 0.22 - 0.22j)
        )
        canvas.stroke(arms, colour, 0.11 * size)
    return [point + back * 0.4, *shortened(path, 0.7 * size)]


def _sample(name: str, chart: Flowchart, palette: Palette) -> MapDrawing:
    """Of a kind of line, a shape, or what is secret."""
    canvas, size = Canvas(), 2.6 + 1.6j
    if name in _WIDTHS:
        link = Link(chart.parts[0].span, start="", end="", line=name)
        _paint_link(canvas, link, [[-1.1, 1.1]], palette)
    else:
        shape = shape_around(0.7 + 0.2j, name)
        _paint_shape(canvas, 0, shape, name, name == "secret", palette)
        size = complex(max(size.real, shape.size.real + 0.2), max(size.imag, shape.size.imag + 0.2))
    return MapDrawing(canvas, -size / 2, size)
