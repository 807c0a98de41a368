"""Scenes for story games and mysteries, in flat colour, as if cut from paper."""

import math
from cmath import phase, rect
from collections.abc import Callable
from itertools import combinations

from dicepress.drawing.canvas import Point, arcs, blob, box, circle, line, polygon
from dicepress.drawing.scenery.stage import WIDTH, Stage, brightened
from dicepress.theme.colours import WHITE, Rgb, mixed


def hills(stage: Stage) -> None:
    """A low sun, trees, and one house."""
    height, side = stage.height, stage.dice.choice((-1, 1))
    unit = min(height, 95) / 100
    sun = complex(50 + side * stage.between(8, 20), max(height * 0.4, height - 64))
    if stage.is_above_title or stage.is_alone:
        stage.fill(stage.tone(stage.accent, 0.1), box(complex(50, height / 2 - 1), WIDTH + 2, height))
    for radius, share in ((39, 0.16), (31, 0.28), (24, 0.48), (17, 1)):
        stage.fill(stage.tone(stage.accent, share), circle(sun, radius * unit))
    for step in range(3):
        bird = sun + complex(-side * (34 + step * 6), -stage.between(14, 30)) * unit
        wings = (complex(x, y) * unit for x, y in ((-0.9, -1.4), (0, 0), (0.9, -1.5), (2.1, -0.9)))
        stage.stroke(stage.ink, 0.3, arcs(bird + (-2.1 - 0.7j) * unit, *(bird + point for point in wings)))
    far, layers = mixed(stage.shadow, stage.tone(stage.accent, 0.55), 0.2), 5
    for layer in range(layers):
        near = layer / (layers - 1)
        level = sun.imag + 7 * unit + (height - sun.imag - 17 * unit) * near
        ridge = _ridge(stage, level, 5.5 * unit, layer * 2.4 + side)
        is_page = stage.is_above_title and layer == layers - 1
        colour = stage.ground if is_page else mixed(stage.shadow, far, near)
        if layer == 2:
            x = 50 - side * stage.between(3, 8)
            _house(stage, complex(x, ridge(x) + unit), unit, mixed(stage.shadow, far, 0.9))
        grove = 50 + side * (-1) ** layer * stage.between(22, 34)
        for tree in range(3 if layer and not is_page else 0):
            x, size = (
                grove + (tree - 1) * (3 + 5 * near) * unit,
                (5 + 13 * near) * unit * stage.between(0.7, 1.1),
            )
            foot = complex(x, ridge(x) + 0.5)
            crown = [foot + point * size for point in (-0.3 - 0.2j, 0.3 - 0.2j, 0.1 - 1.1j, -0.1 - 1.1j)]
            stage.fill(colour, blob(crown))
            stage.stroke(colour, size * 0.04, line(foot, foot - 0.3j * size))
        outline = [complex(x, ridge(x)) for x in range(-1, 102)]
        stage.fill(colour, polygon(*outline, complex(101, height + 1), complex(-1, height + 1)))


def _ridge(stage: Stage, level: float, swell: float, start: float) -> Callable[[float], float]:
    rate, ripple = stage.between(0.045, 0.065), stage.between(0, 7)
    return lambda x: level + swell * (math.sin(x * rate + start) + 0.25 * math.sin(x * rate * 2.3 + ripple))


def _house(stage: Stage, door: Point, unit: float, dark: Rgb) -> None:
    def shape(*points: complex) -> str:
        return polygon(*(door + point * unit for point in points))

    stage.fill(dark, shape(2 - 6j, 2 - 11j, 3.3 - 11j, 3.3 - 6j))
    stage.fill(
        stage.ink if stage.is_dark else stage.ground, shape(-4.5 + 3j, -4.5 - 6j, -10j, 4.5 - 6j, 4.5 + 3j)
    )
    stage.fill(dark, shape(-5.8 - 5.4j, -11j, 5.8 - 5.4j, 5 - 4.7j, -9.3j, -5 - 4.7j))
    windows = (box(door + complex(x, -4) * unit, 1.7 * unit, 2.1 * unit) for x in (-1.8, 1.8))
    stage.fill(stage.accent, *windows)


def city(stage: Stage) -> None:
    """Towers under a full moon, with a few windows still lit."""
    height = stage.height
    tall, radius = min(height, 95), min(height * 0.27, 27)
    moon = complex(
        50 + stage.dice.choice((-1, 1)) * stage.between(10, 20), height - tall + radius + tall * 0.06
    )
    haze = brightened(stage.ground, max(stage.ground) + 0.26) if stage.is_dark else stage.ink
    if stage.is_above_title:
        stage.fill(
            stage.tone(haze, 0.3 if stage.is_dark else 0.1),
            box(complex(50, height / 2 - 1), WIDTH + 2, height),
        )
    stage.fill(stage.accent, circle(moon, radius))
    nearest = stage.ground if stage.is_above_title else stage.shadow
    far = haze if stage.is_dark else stage.tone(haze, 0.3)
    for near, low, high, wide in ((0, 0.46, 0.7, 7), (0.5, 0.3, 0.54, 10), (1, 0.12, 0.38, 14)):
        towers, windows, left = [], [], -stage.between(0, 5)
        while left < WIDTH:
            width, top = wide * stage.between(0.7, 1.3), height - tall * stage.between(low, high)
            middle = left + width / 2
            towers.append(box(complex(middle, (top + height) / 2 + 1), width + 0.1, height - top + 2))
            for share, rise in ((0.62, 2.2), (0.3, 4.4), (0.035, 10))[: stage.dice.choice((0, 0, 1, 1, 3))]:
                towers.append(box(complex(middle, top), width * share, rise * 2 * tall / 95))
            pitch = 1.2 + 0.9 * near
            across, down = int(width / pitch) - 1, int((height - top - 4) / pitch / 1.5)
            windows += [
                box(
                    complex(middle + (x - (across - 1) / 2) * pitch, top + 3 + y * pitch * 1.5),
                    pitch * 0.42,
                    pitch * 0.7,
                )
                for x in range(across)
                for y in range(down)
                if stage.dice.random() < 0.2 + 0.15 * near
            ]
            left += width
        colour = mixed(nearest, far, near)
        stage.fill(colour, *towers)
        lamp = stage.ink if stage.is_dark else stage.accent if stage.is_above_title else stage.ground
        stage.fill(mixed(lamp, colour, 0.3 + 0.45 * near), *windows[1::5], *windows[2::5], *windows[3::5])
        stage.fill(mixed(stage.accent, colour, 0.4 + 0.6 * near), *windows[::5])


def shapes(stage: Stage) -> None:
    """Three great pebbles that overlap like coloured glass, and a sprig."""
    height, side = stage.height, stage.dice.choice((-1, 1))
    unit = min(height, 100) / 100

    def at(across: float, inward: float) -> Point:
        """`inward` is from the edge of the page, towards the title."""
        return complex(50 + side * across, inward * height if stage.is_above_title else (1 - inward) * height)

    pale = mixed(WHITE, stage.accent, 0.55)
    pebbles = [
        (_pebble(stage, at(27, 0.5), 44 * unit), stage.accent),
        (_pebble(stage, at(-30, 0.16), 46 * unit), stage.tone(stage.ink, 0.88)),
        (_pebble(stage, at(-17, 0.66), 25 * unit), pale),
    ]
    for count in (1, 2, 3):
        for group in combinations(pebbles, count):
            outlines, colour = [outline for outline, _ in group], group[0][1]
            shared = [
                point for one in outlines for point in one if all(_holds(other, point) for other in outlines)
            ]
            for _, other in group[1:]:
                colour = mixed(
                    tuple(a * b for a, b in zip(colour, other, strict=True)), mixed(colour, other, 0.5), 0.4
                )
            if len(shared) > 2:
                middle = sum(shared) / len(shared)
                stage.fill(colour, polygon(*sorted(shared, key=lambda point: phase(point - middle))))
    root, bend, tip = at(34, -0.02), at(14, 0.3), at(29, 0.68)
    colour = stage.ink if stage.saves_ink or stage.is_dark else stage.ground
    stage.stroke(colour, 0.45, arcs(root, bend, tip))
    for step in range(3, 14):
        t = step / 13
        joint = root * (1 - t) ** 2 + bend * 2 * t * (1 - t) + tip * t * t
        heading = phase((bend - root) * (1 - t) + (tip - bend) * t)
        leaf = rect(
            (17 - 8 * t) * unit, heading + (0 if step == 13 else (-1) ** step * stage.between(0.7, 0.95))
        )
        stage.fill(
            colour,
            arcs(joint, joint + leaf * (0.5 + 0.36j), joint + leaf, joint + leaf * (0.5 - 0.36j), joint),
        )


def _pebble(stage: Stage, centre: Point, radius: float) -> list[Point]:
    """It is convex, and its points go clockwise."""
    oval, egg = stage.between(0, 7), stage.between(0, 7)
    turns = (step * math.tau / 160 for step in range(160))
    return [
        centre
        + rect(radius * (1 + 0.055 * math.sin(2 * turn + oval) + 0.03 * math.sin(3 * turn + egg)), turn)
        for turn in turns
    ]


def _holds(outline: list[Point], point: Point) -> bool:
    edges = zip(outline, [*outline[1:], outline[0]], strict=True)
    return all(((end - start).conjugate() * (point - start)).imag >= -1e-9 for start, end in edges)
