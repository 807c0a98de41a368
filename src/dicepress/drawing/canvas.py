"""Shapes as SVG path data, and a Canvas that paints many of them with one element.

The layout engine is slow on thousands of elements, and print shops refuse transparency, so everything is an
opaque path.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeAlias

from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path
from markupsafe import Markup

Point: TypeAlias = complex
"""Across and down, in squares. Complex numbers add, scale and turn as points do."""

UNIT = 100
"""SVG units to a square, so that whole numbers are fine enough."""
_SHAPES_PER_PATH = 120
"""The layout engine's time to parse a path grows with the square of its length."""


def _at(point: Point) -> str:
    return f"{round(point.real * UNIT)} {round(point.imag * UNIT)}"


def line(*points: Point) -> str:
    return "M" + "L".join(map(_at, points))


def polygon(*points: Point) -> str:
    return line(*points) + "Z"


def box(centre: Point, width: float, height: float, turn: complex = 1) -> str:
    corners = (complex(x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    return polygon(*(centre + corner * turn for corner in corners))


def arcs(start: Point, *controls_and_ends: Point) -> str:
    pairs = zip(controls_and_ends[::2], controls_and_ends[1::2], strict=True)
    return f"M{_at(start)}" + "".join(f"Q{_at(control)} {_at(end)}" for control, end in pairs)


def blob(points: Sequence[Point]) -> str:
    """A closed curve that rounds off each corner."""
    ring = [*points, points[0]]
    curves = (point for here, after in pairwise(ring) for point in (here, (here + after) / 2))
    return arcs((points[-1] + points[0]) / 2, *curves) + "Z"


def curve(points: Sequence[Point]) -> str:
    """An open curve from the first point to the last, which rounds off those between."""
    if len(points) < 3:
        return line(*points)
    curves = [point for here, after in pairwise(points[1:]) for point in (here, (here + after) / 2)]
    return arcs(points[0], *curves[:-1], points[-1])


def circle(centre: Point, radius: float) -> str:
    reach = max(1, round(radius * UNIT))
    half = f"a{reach} {reach} 0 1 1 "
    return f"M{_at(centre - radius)}{half}{2 * reach} 0{half}{-2 * reach} 0Z"


def dot(centre: Point) -> str:
    """With a round cap, a stroke this short is a dot of the stroke's width."""
    return f"M{_at(centre)}h1"


def extent_of(shape: str) -> tuple[Point, Point]:
    """The top left corner of its bounds, and their size."""
    pen = BoundsPen(None)
    parse_path(shape, pen)
    left, top, right, bottom = pen.bounds or (0, 0, 0, 0)
    return complex(left, top) / UNIT, complex(right - left, bottom - top) / UNIT


def heading(turns: float) -> complex:
    return complex(math.cos(turns * math.tau), math.sin(turns * math.tau))


def smoothed(ring: Sequence[Point], passes: int) -> list[Point]:
    points = list(ring)
    for _ in range(passes):
        points = [
            (points[i - 1] + 2 * here + points[(i + 1) % len(points)]) / 4 for i, here in enumerate(points)
        ]
    return points


def rings(tiles: Iterable[Sequence[Point]]) -> list[list[Point]]:
    """The outlines of tiles that fit together. Each tile lists its corners clockwise, in whole numbers."""
    edges = {(start, end) for tile in tiles for start, end in pairwise([*tile, tile[0]])}
    onward: dict[Point, list[Point]] = defaultdict(list)
    for start, end in sorted(edges, key=lambda edge: [(point.imag, point.real) for point in edge]):
        if (end, start) not in edges:
            onward[start].append(end)
    found = []
    for start in list(onward):
        while onward[start]:
            ring, here = [start], onward[start].pop()
            while here != start:
                # Where two tiles touch only at a corner, turning right keeps them apart.
                came = here - ring[-1]
                turns = {end: ((end - here) / came).imag for end in onward[here]}
                ring.append(here)
                end = max(turns, key=turns.__getitem__)
                onward[here].remove(end)
                here = end
            found.append(ring)
    return found


@dataclass(frozen=True)
class Clip:
    """Opens a group that shows only inside an outline."""

    outline: str

    def svg(self, id: str) -> str:
        return f'<clipPath id="{id}"><path d="{self.outline}"/></clipPath><g clip-path="url(#{id})">'


@dataclass
class Canvas:
    elements: list[str | Clip] = field(default_factory=list)

    def fill(self, shapes: Iterable[str], colour: str, edge: str = "", width: float = 0) -> None:
        """Shapes that do not cut holes in each other; join those that do into one."""
        self._paint(shapes, Markup('fill="{}"').format(colour) + (_stroke(edge, width) if edge else ""))

    def stroke(
        self,
        shapes: Iterable[str],
        colour: str,
        width: float,
        dashes: Sequence[float] = (),
        is_sharp: bool = False,
    ) -> None:
        paint = Markup('fill="none"') + _stroke(colour, width)
        if dashes:
            paint += Markup(' stroke-dasharray="{}"').format(
                " ".join(f"{dash * UNIT:.3g}" for dash in dashes)
            )
        if is_sharp:
            paint += Markup(' stroke-linecap="butt" stroke-linejoin="miter"')
        self._paint(shapes, paint)

    def _paint(self, shapes: Iterable[str], paint: str) -> None:
        waiting = [shape for shape in shapes if shape]
        for first in range(0, len(waiting), _SHAPES_PER_PATH):
            self.elements.append(f'<path {paint} d="{"".join(waiting[first : first + _SHAPES_PER_PATH])}"/>')

    @contextmanager
    def within(self, outline: str) -> Iterator[None]:
        self.elements.append(Clip(outline))
        yield
        self.elements.append("</g>")


@dataclass(frozen=True)
class MapDrawing:
    """`corner` and `size` bound what is shown of the canvas."""

    canvas: Canvas
    corner: Point
    size: Point
    spots: dict[str, Point] = field(default_factory=dict)
    """Where each place's badge goes."""
    areas: dict[str, str] = field(default_factory=dict)
    """Each place's outline, as path data: where a reader may tap it."""
    legend: dict[str, "MapDrawing"] = field(default_factory=dict)
    """A sample of each symbol that it uses, by the name of its word. A sample is cut to its bounds."""
    signs: Sequence[Point] = ()
    """The middle of each square whose sign a badge should not cover."""

    def svg(self, description: str, name: str = "map", attributes: str = "") -> Markup:
        """Its ids start with `name`, which no other drawing on the page may have. An ornament has no description."""
        parts = (
            part.svg(f"{name}-{index}") if isinstance(part, Clip) else part
            for index, part in enumerate(self.canvas.elements)
        )
        role = (
            ' role="img" aria-label="{2}"{3}><title>{2}</title>' if description else ' aria-hidden="true"{3}>'
        )
        opening = Markup(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{0} {1}"'
            + role
            + '<g stroke-linecap="round" stroke-linejoin="round">'
        ).format(_at(self.corner), _at(self.size), description, attributes)
        return opening + Markup("".join(parts) + "</g></svg>")

    def share_of(self, point: Point) -> tuple[float, float]:
        """As percentages across and down."""
        offset = point - self.corner
        return 100 * offset.real / self.size.real, 100 * offset.imag / self.size.imag


def _stroke(colour: str, width: float) -> Markup:
    return Markup(' stroke="{}" stroke-width="{:.4g}"').format(colour, width * UNIT)
