"""A scene as a picture: across a cover, or small and round, as the device of a title page."""

from random import Random

from dicepress.drawing.canvas import UNIT
from dicepress.drawing.scenery import land, space
from dicepress.drawing.scenery.stage import WIDTH, Stage, brightened
from dicepress.pictures.preparing import data_address
from dicepress.render.context import Context
from dicepress.theme.colours import BLACK, WHITE, as_css, contrast, mixed, rgb_of

PAINTERS = {
    "orbit": (space.orbit, "A ringed planet on an orbital plot"),
    "horizon": (space.horizon, "An eclipse over a valley"),
    "city": (land.city, "A city under a full moon"),
    "hills": (land.hills, "The sun over hills and a house"),
    "shapes": (land.shapes, "Overlapping shapes and a sprig of leaves"),
}
"""For each scene, what paints it and what a screen reader says."""
_FAINTEST_ACCENT, _GLOWING = 1.4, 4
"""Ratios of contrast with the ground. An accent is chosen for white paper, and is often dull on a dark cover."""


def scene(
    name: str,
    context: Context,
    colours: tuple[str, str, str],
    words: str,
    shape: float = 0,
    is_above_title: bool = False,
) -> dict[str, str]:
    """`colours` are a seal's: line, fill and ground. `shape` is its height over its width; with none, it is round."""
    ink, fill, ground = colours
    tokens, (paint, description) = context.theme.tokens, PAINTERS[name]
    under = rgb_of(ground) or WHITE
    line = rgb_of(ink, under) or BLACK
    wanted = filter(None, (rgb_of(colour, under) for colour in (fill, tokens.get("accent", ""))))
    accent = next(
        (one for one in wanted if contrast(one, under) >= _FAINTEST_ACCENT), mixed(line, under, 0.6)
    )
    if contrast(WHITE, under) > contrast(BLACK, under) and contrast(accent, under) < _GLOWING:
        accent = brightened(accent, 0.88)
    dice, saves_ink = Random(words), tokens.get("seal-edge", "none") != "none"
    stage = Stage(WIDTH * (shape or 1), under, line, accent, dice, is_above_title, not shape, saves_ink)
    paint(stage)
    size = {"width": round(WIDTH * UNIT), "height": round(stage.height * UNIT), "unit": UNIT}
    drawing = context.templates.render(
        "scene.svg", shapes=stage.shapes, rim="" if shape else as_css(line), **size
    )
    return {"url": data_address(".svg", drawing.encode()), "description": description}
