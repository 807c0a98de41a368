"""A map's colours and manner, from the theme's `--map-` properties."""

from collections.abc import Mapping
from dataclasses import dataclass

from dicepress.theme.colours import BLACK, WHITE, Rgb, as_css, mixed, rgb_of


@dataclass(frozen=True)
class Palette:
    """On a site (`is_live`) the colours are left to the browser, so that they follow the dark scheme."""

    tokens: Mapping[str, str]
    is_live: bool = False

    @property
    def rock(self) -> str:
        """hatch, stipple or solid."""
        return self.tokens.get("map-rock", "hatch")

    @property
    def ink(self) -> str:
        return self.wash("ink", 100)

    @property
    def paper(self) -> str:
        return self.wash("paper", 100)

    @property
    def accent(self) -> str:
        return self.wash("accent", 100)

    def wash(self, token: str, percent: float, ground: str = "paper") -> str:
        """The colour thinned with the paper's, and still opaque."""
        if self.is_live:
            mixture = f"color-mix(in srgb, var(--{token}) {percent:g}%, var(--{ground}))"
            return f"var(--{token})" if percent == 100 else mixture
        return as_css(mixed(self._colour(token), self._colour(ground), percent / 100))

    def _colour(self, token: str) -> Rgb:
        return rgb_of(self.tokens.get(token, "")) or (WHITE if token == "paper" else BLACK)
