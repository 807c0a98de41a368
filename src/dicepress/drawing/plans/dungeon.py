"""Draws a level that is cut in rock: built walls, or a cave's."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise

from dicepress.drawing.canvas import Point, box, dot, line, polygon
from dicepress.drawing.plans.floor import Floor, centre_of, corners_of, rings_of
from dicepress.drawing.plans.rock import Rock
from dicepress.model.maps import plan as signs
from dicepress.model.maps.plan import patches

WALL = 0.16


class Dungeon(Floor):
    @property
    def is_cave(self) -> bool:
        return self.plan.walls == "cave"

    def draw(self, is_sample: bool = False) -> None:
        canvas, palette = self.canvas, self.palette
        floor = "".join(polygon(*corners_of([point for point, _ in ring])) for ring in self._edges)
        if not is_sample:
            Rock(self.plan, self.is_cave).draw(canvas, palette)
        # The floor covers the inner half of the stroke, so that every square stays whole.
        canvas.stroke(self._walls(0), palette.ink, 2 * WALL, is_sharp=not self.is_cave)
        canvas.fill([floor], self.floor_colour)
        with canvas.within(floor):
            shade = palette.wash("map-shade", 24, "map-floor")
            canvas.stroke(self._walls(0.07 + 0.07j), shade, 0.2, is_sharp=not self.is_cave)
            self._water()
            canvas.stroke(self._grid(self.plan.signs), palette.wash("ink", 38, "map-floor"), 0.024)
            self._stairs()
        self._lifts()
        self._doors()
        self._furniture()
        for mouth in patches(self.plan.ways_out):
            outward = complex(*self.plan.ways_out[min(mouth)])
            self.arrow(sum(map(centre_of, mouth)) / len(mouth) + outward * 0.66, outward)

    @cached_property
    def _edges(self) -> list[list[tuple[Point, bool]]]:
        """The floor's outlines. Each point says whether a wall runs on from it, or the open end of a passage."""
        mouths = {centre_of(at) + complex(*step) / 2 for at, step in self.plan.ways_out.items()}
        frames = {centre_of(at) for at in self.plan.squares_of(signs.DOORS)}
        found = []
        for ring in rings_of(self.plan.signs):
            points = []
            for before, here, after in zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False):
                middle = (here + after) / 2
                is_wall = middle not in mouths
                if not self.is_cave:
                    points.append((here, is_wall))
                    continue
                is_pinned = not is_wall or (before + here) / 2 in mouths
                is_framed = middle + (after - here) * 0.5j in frames
                points.append((here if is_pinned else self._rough((before + 4 * here + after) / 6), is_wall))
                for share in (0.34, 0.66) if is_wall else ():
                    point = here + (after - here) * share
                    points.append((point if is_framed else self._rough(point), True))
            found.append(points)
        return found

    def _walls(self, shift: Point) -> Iterator[str]:
        for ring in self._edges:
            gap = next((index for index, (_, is_wall) in enumerate(ring) if not is_wall), None)
            if gap is None:
                yield polygon(*(point + shift for point in corners_of([point for point, _ in ring])))
                continue
            turned = [*ring[gap:], *ring[: gap + 1]]
            for is_wall, run in groupby(pairwise(turned), key=lambda edge: edge[0][1]):
                edges = list(run)
                if is_wall:
                    points = [edges[0][0][0], *(end for _, (end, _) in edges)]
                    yield line(*(point + shift for point in corners_of(points)))

    def _doors(self) -> None:
        canvas, ink = self.canvas, self.palette.ink
        jambs, leaves, bars, secrets = [], [], [], []
        for square in self.plan.squares_of(signs.DOORS):
            centre, sign = centre_of(square), self.plan.signs[square]
            across = complex(*(self.plan.way_through(square) or (1, 0))) * 1j
            if sign == signs.SECRET_DOOR:
                jambs.append(box(centre, 1.04, WALL * 1.3, across))
                secrets.append(centre)
                continue
            jambs += [box(centre + across * side * 0.43, 0.2, 0.24, across) for side in (-1, 1)]
            if sign == signs.DOOR:
                leaves.append(box(centre, 0.68, 0.32, across))
            else:
                bars += [dot(centre + across * offset) for offset in (-0.2, 0, 0.2)]
        canvas.fill(jambs, ink)
        canvas.fill(leaves, self.floor_colour, ink, 0.06)
        canvas.stroke(bars, ink, 0.12)
        self._secret_marks(secrets)
