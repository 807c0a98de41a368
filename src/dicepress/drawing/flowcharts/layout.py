"""Where each node, link and group of a flowchart goes. One unit is the size of a node's type.

Graphviz is given measured boxes with made-up names, so it reads none of the author's words, and needs no font.
A link's label is a box of its own between the link's ends, so nothing can lie on it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from dicepress.drawing.canvas import Point
from dicepress.drawing.flowcharts.dot import Placed, placed_by_dot
from dicepress.drawing.flowcharts.shapes import Shape, leaving, rounded, shape_around
from dicepress.drawing.flowcharts.words import Compositor, Label
from dicepress.model.flowcharts.chart import Flowchart, Link
from dicepress.model.flowcharts.routes import reached
from dicepress.theme.styles import Theme

SMALL_TYPE, BADGE_TYPE = 0.9, 0.9
MANY_LINKS = 60
"""Past this, dot is slow, so it is spared long links and is asked for fewer layouts."""
_POINTS = 18
"""Graphviz's points to a unit. It rounds, and some of its gaps are fixed."""
_GROUP_PADDING = 0.75
_MARGIN = 0.35 + 0.35j
_BADGE_GAP = 0.35


@dataclass(frozen=True)
class Box:
    """A node or a group. Its `badge` and its label's `middle` are on the canvas, and its shape is about its centre."""

    centre: Point
    shape: Shape
    label: Label
    middle: Point
    badge: Point = 0

    @cached_property
    def ring(self) -> list[Point]:
        return [self.centre + point for point in self.shape.ring]


@dataclass(frozen=True)
class Route:
    """From its link's start to its end, in two `paths` if there is a label between them."""

    link: Link
    paths: list[list[Point]]
    label: Label
    middle: Point


@dataclass(frozen=True)
class Layout:
    boxes: dict[str, Box]
    routes: list[Route]

    @cached_property
    def bounds(self) -> tuple[Point, Point]:
        """Its corner and its size."""
        points = [point for box in self.boxes.values() for point in box.ring]
        for route in self.routes:
            points += [point for path in route.paths for point in path]
            points += [route.middle + route.label.size / side for side in (2, -2) if route.label.lines]
        across, down = [one.real for one in points], [one.imag for one in points]
        corner = complex(min(across), min(down)) - _MARGIN
        return corner, complex(max(across), max(down)) + _MARGIN - corner

    def scale_in(self, room: Point) -> float:
        size = self.bounds[1]
        return min(room.real / size.real, room.imag / size.imag)


@dataclass(frozen=True)
class Manner:
    """`measure` is the longest line of a label, and `gap` the space between one rank and the next."""

    direction: str
    measure: float = 11
    gap: float = 2.4


def laid_out(
    chart: Flowchart, badges: Mapping[str, str], theme: Theme, manners: Sequence[Manner]
) -> list[Layout]:
    """One for each manner. `badges` has the number of each node that has one."""
    compositor = Compositor(theme, "font-sans")
    drafts = [_Draft(chart, badges, compositor, manner) for manner in manners]
    placings = placed_by_dot(*(draft.graph() for draft in drafts))
    return [draft.layout(placed) for draft, placed in zip(drafts, placings, strict=True)]


class _Draft:
    def __init__(
        self, chart: Flowchart, badges: Mapping[str, str], compositor: Compositor, manner: Manner
    ) -> None:
        self.chart, self.manner, measure = chart, manner, manner.measure
        self.names = {id: f"n{index}" for index, id in enumerate(chart.nodes)}
        self.names |= {id: f"cluster{index}" for index, id in enumerate(chart.groups)}
        self.labels = {
            id: compositor.label(node.label, 1, measure * (0.7 if node.shape in _COMPACT else 1))
            for id, node in chart.nodes.items()
        }
        for id, group in chart.groups.items():
            bold = [run._replace(is_bold=True) for run in group.label]
            self.labels[id] = compositor.label(bold, 1, measure * 1.4)
        self.link_labels = [
            compositor.label(
                [run._replace(is_italic=not run.is_italic) for run in link.label], SMALL_TYPE, measure * 0.7
            )
            for link in chart.links
        ]
        self.badge_widths = {id: BADGE_TYPE * max(1.64, 0.72 * len(label)) for id, label in badges.items()}
        self.shapes = {id: shape_around(self._content(id), node.shape) for id, node in chart.nodes.items()}
        self.ends = [(self._node_for(link.start, -1), self._node_for(link.end, 0)) for link in chart.links]
        self.backward = _links_that_close_a_loop(list(chart.nodes), self.ends)

    def _is_stacked(self, id: str) -> bool:
        """Whether its badge is above its words, and not before them."""
        return self.chart.nodes[id].shape in _COMPACT

    def _content(self, id: str) -> Point:
        words, badge = self.labels[id].size, self.badge_widths.get(id)
        if not badge:
            return words
        if self._is_stacked(id):
            return complex(max(words.real, badge), words.imag + 1.6 * BADGE_TYPE)
        return complex(words.real + badge + _BADGE_GAP - 0.35, max(words.imag, 1.3))

    def _node_for(self, id: str, which: int) -> str:
        """A link to a group goes to its first node, and one from it leaves its last."""
        members = self.chart.members[id]
        inner = [link for link in self.chart.links if link.start in members and link.end in members]
        passed = {link.start if which else link.end for link in inner}
        outermost = [node for node in members if node not in passed] or members
        return outermost[len(outermost) // 2]

    def graph(self) -> str:
        chart, manner = self.chart, self.manner
        ranks = 2 if any(label.lines for label in self.link_labels) else 1
        gap = (manner.gap + (0.5 if chart.groups else 0)) / ranks
        inside: dict[str, list[str]] = {id: [] for id in ("", *chart.groups)}
        for id in self._nodes_in_order():
            inside[chart.nodes[id].group].append(_box(self.names[id], self.shapes[id].size))
        edges, is_large = [], len(chart.links) > MANY_LINKS
        for index, link in enumerate(chart.links):
            start, end = self.ends[index][:: -1 if index in self.backward else 1]
            stops, label = [self.names[start], self.names[end]], self.link_labels[index]
            if start == end:
                settings = f"label={_blank(_plate(label))}" if label.lines else ""
            else:
                if label.lines:
                    holders = [group for group in chart.around(link.start) if group in chart.around(link.end)]
                    inside[holders[0] if holders else ""].append(_box(f"l{index}", _plate(label)))
                    stops.insert(1, f"l{index}")
                parts, length = len(stops) - 1, 1 if is_large else link.length
                settings = f"minlen={length * ranks // parts} weight={parts} tailclip=false headclip=false"
            edges += [
                f"{tail} -> {head} [id=e{index}_{part} {settings}]"
                for part, (tail, head) in enumerate(pairwise(stops))
            ]
        settings = (
            f"rankdir={manner.direction} ranksep={_inches(gap)} nodesep={_inches(manner.gap * 0.45)} "
            f'nslimit={4 if is_large else 40} newrank=true node [shape=box fixedsize=true label=""] edge [dir=none]'
        )
        return "\n".join(["digraph {", settings, *self._within("", inside), *edges, "}"])

    def _nodes_in_order(self) -> list[str]:
        """Across a page, dot stacks the separate pieces of a chart from the bottom up."""
        chart = self.chart
        if self.manner.direction in ("TB", "BT"):
            return list(chart.nodes)
        pieces: dict[str, int] = {}
        links = [replace(link, line="solid") for link in chart.links]
        for index, id in enumerate(chart.nodes):
            if id not in pieces:
                pieces |= dict.fromkeys(reached(chart, [id], links, obeys_arrows=False), index)
        return sorted(chart.nodes, key=lambda id: -pieces[id])

    def _within(self, holder: str, inside: dict[str, list[str]]) -> Iterator[str]:
        side = "b" if self.manner.direction == "BT" else "t"  # Either way it comes out at the top.
        yield from inside[holder]
        for id in (id for id, group in self.chart.groups.items() if group.group == holder):
            yield f"subgraph {self.names[id]} {{ margin={_GROUP_PADDING * _POINTS:.0f} labelloc={side}"
            yield f"label={_blank(self.labels[id].size + 0.8)}"
            yield from self._within(id, inside)
            yield "}"

    def layout(self, placed: Placed) -> Layout:
        boxes = {id: self._node(id, _point(placed[self.names[id]])) for id in self.chart.nodes}
        frames = {id: _frame(placed[self.names[id]], self.labels[id]) for id in self.chart.groups}
        routes = [self._route(index, placed, boxes | frames) for index in range(len(self.chart.links))]
        lines = [point for route in routes for path in route.paths for point in path]
        return Layout({id: _with_clear_title(frame, lines) for id, frame in frames.items()} | boxes, routes)

    def _node(self, id: str, centre: Point) -> Box:
        shape, label, content = self.shapes[id], self.labels[id], self._content(id)
        middle = centre + shape.drop * 1j
        if not (badge := self.badge_widths.get(id)):
            return Box(centre, shape, label, middle, middle)
        spare = (content - label.size) / 2
        if self._is_stacked(id):
            top = middle - content.imag / 2 * 1j
            return Box(centre, shape, label, middle + spare.imag * 1j, top + 0.7j * BADGE_TYPE)
        return Box(centre, shape, label, middle + spare.real, middle - content.real / 2 + badge / 2 - 0.35)

    def _route(self, index: int, placed: Placed, boxes: dict[str, Box]) -> Route:
        link, label, (start, end) = self.chart.links[index], self.link_labels[index], self.ends[index]
        middle = _point(placed[f"l{index}" if start != end else f"e{index}_0 label"]) if label.lines else 0j
        has_stop = bool(label.lines) and start != end
        stops = [boxes[start].centre, *([middle] if has_stop else []), boxes[end].centre]
        paths = []
        for part, (here, there) in enumerate(pairwise(stops)):
            written = placed[f"e{index}_{len(stops) - 2 - part if index in self.backward else part}"]
            path = _flattened([_point(one) for one in written.split()] or [here, here, there, there])
            is_reversed = abs(path[-1] - here) < abs(path[0] - here) and here != there
            paths.append([here, *path[:: -1 if is_reversed else 1], there])
        rings = [boxes[link.start].ring, boxes[link.end].ring]
        # A link between a group and one of its own members has no frame to stop at.
        if start == end or start in self.chart.members[link.end] or end in self.chart.members[link.start]:
            rings = [boxes[start].ring, boxes[end].ring]
        if has_stop:
            rings.insert(1, [middle + point for point in rounded(_plate(label) / 2, 0.4)])
        cut = [
            leaving(leaving(path, first)[::-1], last)[::-1]
            for path, (first, last) in zip(paths, pairwise(rings), strict=True)
        ]
        return Route(link, cut, label, middle)


_COMPACT = ("circle", "double-circle", "diamond")


def _links_that_close_a_loop(nodes: list[str], ends: list[tuple[str, str]]) -> set[int]:
    """They are laid out backward. Graphviz might turn only the half of a link that is beyond its label."""
    backward: set[int] = set()
    seen: set[str] = set()

    def visit(node: str, above: set[str]) -> None:
        seen.add(node)
        for index, (start, end) in enumerate(ends):
            if start == node and end in above:
                backward.add(index)
            elif start == node and end not in seen:
                visit(end, above | {node})

    for node in nodes:
        if node not in seen:
            visit(node, set())
    return backward


def _plate(label: Label) -> Point:
    return label.size + 0.55 + 0.3j


def _frame(corners: str, label: Label) -> Box:
    left, foot, right, top = (float(side) / _POINTS for side in corners.split(","))
    centre, half = complex(left + right, -foot - top) / 2, complex(right - left, top - foot) / 2
    corner = centre - half + complex(_GROUP_PADDING, 0.4)
    return Box(centre, Shape(rounded(half, 0.3)), label, corner + label.size / 2)


def _with_clear_title(frame: Box, lines: list[Point]) -> Box:
    """Its title moves along to the first stretch that the fewest links cross."""
    half = frame.label.size / 2 + 0.35 + 0.1j
    near = [point.real for point in lines if abs(point.imag - frame.middle.imag) < half.imag]
    steps = max(0, int((frame.centre - frame.middle).real * 8))
    choices = (frame.middle + step / 4 for step in range(steps + 1))
    best = min(choices, key=lambda middle: sum(abs(across - middle.real) < half.real for across in near))
    return Box(frame.centre, frame.shape, frame.label, best)


def _flattened(spline: list[Point]) -> list[Point]:
    points = spline[:1]
    for index in range(0, len(spline) - 3, 3):
        a, b, c, d = spline[index : index + 4]
        count = max(2, round((abs(b - a) + abs(c - b) + abs(d - c)) * 2.5))
        for t in (step / count for step in range(1, count + 1)):
            points.append((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d)
    return points


def _point(written: str) -> Point:
    across, up = map(float, written.split(",")[-2:])
    return complex(across, -up) / _POINTS


def _inches(units: float) -> str:
    return f"{units * _POINTS / 72:.3f}"


def _box(name: str, size: Point) -> str:
    return f"{name} [width={_inches(size.real)} height={_inches(size.imag)}]"


def _blank(size: Point) -> str:
    """A label of that size, with no words in it."""
    cell = f'<td width="{size.real * _POINTS:.0f}" height="{max(size.imag * _POINTS, 1):.0f}"></td>'
    return f'<<table border="0" cellspacing="0" cellpadding="0"><tr>{cell}</tr></table>>'
