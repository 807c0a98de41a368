"""Scenes for science fiction, in lines, as an instrument would plot them."""

import math
from cmath import rect
from itertools import groupby

from dicepress.drawing.canvas import Point, box, circle, line, polygon
from dicepress.drawing.scenery.stage import WIDTH, Stage


def orbit(stage: Stage) -> None:
    """A ringed world on the edge of night, and one small thing that has been sighted beside it."""
    height, side = stage.height, stage.dice.choice((-1, 1))
    unit = min(height, 105)
    radius = unit * stage.between(0.33, 0.38)
    centre = complex(50 + side * stage.between(14, 20), height * 0.56)
    tilt = rect(1, side * stage.between(0.3, 0.48))

    def on_orbit(size: float, turn: float) -> Point:
        return centre + complex(math.cos(turn), 0.3 * math.sin(turn)) * size * radius * tilt

    def seen(size: float) -> list[str]:
        """The far half of an orbit passes behind the world."""
        turns = (step * math.tau / 180 for step in range(181))
        points = [(on_orbit(size, turn), turn < math.pi) for turn in turns]
        runs = groupby(points, lambda one: one[1] or abs(one[0] - centre) > radius + 0.6)
        return [line(*(point for point, _ in run)) for is_seen, run in runs if is_seen]

    _stars(stage, height)
    crosses = [complex(x, height / 2 + y) for x in range(10, 100, 20) for y in range(-100, 101, 20)]
    arms = (line(at - arm, at + arm) for at in crosses for arm in (0.8, 0.8j) if 6 < at.imag < height - 6)
    stage.stroke(stage.tone(stage.ink, 0.4), 0.13, *arms)
    stage.fill(stage.ground, circle(centre, radius + 0.6))
    _lit_globe(stage, centre, radius, tilt, -side)
    stage.stroke(stage.ground, 1.5, *(path for size in (1.3, 1.37, 1.44, 1.51) for path in seen(size)))
    for size, share in ((1.3, 0.5), (1.36, 1), (1.4, 1), (1.44, 0.7), (1.52, 0.4), (2.5, 0.4), (3.3, 0.3)):
        stage.stroke(stage.tone(stage.ink, share), 0.2, *seen(size))
    stage.stroke(stage.tone(stage.ink, 0.6), 0.14, *seen(1.9))

    target = complex(50 - side * stage.between(27, 33), height * 0.5 + unit * stage.between(0.27, 0.32))
    start, bend = complex(50 - side * 20, -2), complex(50 - side * 52, height * 0.35)
    course = [
        start * (1 - t) ** 2 + bend * 2 * t * (1 - t) + target * t * t for t in (n / 70 for n in range(66))
    ]
    stage.stroke(stage.accent, 0.3, *map(line, course[::2], course[1::2]))
    corners = [complex(x, y) for x in (-1, 1) for y in (-1, 1)]
    marks = (
        line(target + 4 * at - 2 * at.real, target + 4 * at, target + 4 * at - 2j * at.imag) for at in corners
    )
    stage.stroke(stage.ink, 0.4, *marks)
    stage.fill(stage.accent, box(target, 2, 2, rect(1, math.pi / 4)))
    if not stage.is_alone:
        _scale(stage)


def _lit_globe(stage: Stage, centre: Point, radius: float, tilt: complex, sun: int) -> None:
    """Scan lines, which swell towards the light."""
    rows, bands = 46, []
    for row in range(rows):
        y = (row + 0.5) * 2 / rows - 1
        reach, weather = math.sqrt(1 - y * y), stage.between(0.72, 1)
        upper, lower = [], []
        for step in range(25):
            x = -reach * math.cos(step * math.pi / 24)
            light = 0.8 * sun * x - 0.42 * y + 0.42 * math.sqrt(max(0, 1 - x * x - y * y))
            half = max(0.03, light * weather * (0.3 if stage.saves_ink else 0.95)) / rows
            upper.append(centre + complex(x, y - half) * radius * tilt)
            lower.append(centre + complex(x, y + half) * radius * tilt)
        bands.append(polygon(*upper, *reversed(lower)))
    stage.fill(stage.accent, *bands)


def _scale(stage: Stage) -> None:
    """A ruled edge, where the plot meets the title."""
    edge, inward = (stage.height - 0.5, -1j) if stage.is_above_title else (0.5, 1j)
    stage.fill(stage.ground, box(complex(50, edge), WIDTH, 1.4))
    ticks = (line(at := complex(x, edge), at + inward * (1 if x % 10 else 2.4)) for x in range(0, 101, 2))
    stage.stroke(stage.tone(stage.ink, 0.7), 0.16, line(edge * 1j, WIDTH + edge * 1j), *ticks)


def _stars(stage: Stage, depth: float) -> None:
    for count, size, share in ((1.3, 0.1, 0.55), (0.25, 0.19, 0.9)):
        places = [
            complex(stage.between(0, WIDTH), stage.between(2, depth)) for _ in range(int(count * depth))
        ]
        stage.fill(stage.tone(stage.ink, share), *(circle(place, size) for place in places))


def horizon(stage: Stage) -> None:
    """An eclipse over a valley that has been surveyed, one ridge behind another."""
    height = stage.height
    skyline, radius = height * 0.6, min(height * 0.2, 24)
    sun = complex(50 + stage.between(-14, 14), skyline - radius * 1.25)
    _stars(stage, skyline)
    turns = [rect(1, step * math.tau / 200) for step in range(200)]
    reaches = [radius * (1.08 + 0.55 * stage.between(0, 1) ** 3) for _ in turns]
    rays = (line(sun + turn * radius, sun + turn * reach) for turn, reach in zip(turns, reaches, strict=True))
    stage.stroke(stage.accent, 0.2, *rays)
    stage.fill(stage.accent, circle(sun, radius * 1.04))
    stage.fill(stage.ground, circle(sun + radius * complex(0.035, 0.03), radius * 0.985))
    waves = [
        (stage.between(0.08, 0.12) * 1.9**n, stage.between(0, 7), stage.between(-9, 9)) for n in range(4)
    ]
    rows = 26
    for row in range(rows):
        near = row / (rows - 1)
        base, ridge = skyline + (height - 2 - skyline) * near**1.6, []
        for x in range(-1, 102):
            across = (x - sun.real) / (0.7 + near)
            rough = sum(
                abs(math.sin(across * rate + phase + near * drift)) / 1.9**n
                for n, (rate, phase, drift) in enumerate(waves)
            )
            walls = 1 - math.exp(-((across / 27) ** 2))
            ridge.append(complex(x, base - rough * (0.04 + walls) * min(height, 90) * 0.1 * (1 - near**4)))
        stage.fill(stage.ground, polygon(*ridge, complex(101, height), complex(-1, height)))
        stage.stroke(stage.tone(stage.ink, 0.45 + 0.55 * near), 0.14 + 0.14 * near, line(*ridge))
