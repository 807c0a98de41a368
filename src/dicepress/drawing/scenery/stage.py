"""What a scene is painted on: its size, its colours and its dice."""

from dataclasses import dataclass, field
from random import Random

from dicepress.theme.colours import BLACK, Rgb, as_css, mixed, needs_light_ink

WIDTH = 100.0
_PATHS_PER_SHAPE = 100
"""The layout engine's time to parse a path grows with the square of its length."""


def brightened(colour: Rgb, level: float) -> Rgb:
    """The same hue, with its strongest channel at no less than `level`."""
    strongest = max(colour)
    return tuple(part * max(1, level / strongest) if strongest else level for part in colour)


@dataclass(frozen=True)
class Shape:
    path: str
    fill: str
    stroke: str
    width: float


@dataclass
class Stage:
    """It is WIDTH across. The title is above it unless `is_above_title`, and on that side it must end in `ground`.

    Print shops refuse transparency, so a paler tone is mixed with the ground.
    """

    height: float
    ground: Rgb
    ink: Rgb
    accent: Rgb
    dice: Random
    is_above_title: bool = False
    is_alone: bool = False
    """Whether it is a device, with no title at either edge."""
    saves_ink: bool = False
    shapes: list[Shape] = field(default_factory=list)

    @property
    def is_dark(self) -> bool:
        return needs_light_ink(self.ground)

    @property
    def shadow(self) -> Rgb:
        """The darkest tone."""
        return mixed(BLACK, self.ground, 0.55) if self.is_dark else self.ink

    def tone(self, colour: Rgb, share: float) -> Rgb:
        return mixed(colour, self.ground, share)

    def between(self, low: float, high: float) -> float:
        return self.dice.uniform(low, high)

    def fill(self, colour: Rgb, *paths: str) -> None:
        if self.saves_ink and colour != self.ground:
            self._add(paths, as_css(self.ground), as_css(mixed(self.ink, colour, 0.4)), 0.18)
        else:
            self._add(paths, as_css(colour), "none", 0)

    def stroke(self, colour: Rgb, width: float, *paths: str) -> None:
        self._add(paths, "none", as_css(colour), width * (2 if self.is_alone else 1))

    def _add(self, paths: tuple[str, ...], fill: str, stroke: str, width: float) -> None:
        for start in range(0, len(paths), _PATHS_PER_SHAPE):
            self.shapes.append(Shape("".join(paths[start : start + _PATHS_PER_SHAPE]), fill, stroke, width))
