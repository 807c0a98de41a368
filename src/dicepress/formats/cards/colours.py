"""The colours of a deck that is coloured by a field."""

from collections.abc import Iterable, Mapping
from itertools import cycle

from dicepress.source.names import name_key
from dicepress.theme.colours import BLACK, WHITE, Rgb, as_css, mixed, rgb_of

INKS = (
    *("#2c5a7a", "#9b2d1f", "#3d6b35", "#5e3a82", "#a3620c", "#1f6b6b"),
    *("#8c2f5c", "#55524b", "#6b4423", "#6b6b1a", "#2b3480", "#b34a12"),
)
"""Neighbours differ most, since most decks use only the first few."""
_NAMED = {
    "blue": 0,
    "red": 1,
    "green": 2,
    "purple": 3,
    "orange": 11,
    "teal": 5,
    "grey": 7,
    "gray": 7,
    "brown": 8,
}
"""A suit called Red should be red, in an ink that sits well with the others."""
_TOO_PALE_FOR_TEXT = 0.5


def colours_for(values: Iterable[str], palette: Mapping[str, str]) -> dict[str, str]:
    """A colour for each value: the author's, or the one that it names, or else the next that is free."""
    values = list(dict.fromkeys(values))
    chosen = {value: palette.get(name_key(value)) or _named(value) for value in values}
    free = cycle([ink for ink in INKS if ink not in chosen.values()] or INKS)
    by_key: dict[str, str] = {}
    for value in values:
        if name_key(value) not in by_key:
            by_key[name_key(value)] = chosen[value] or next(free)
    return {value: by_key[name_key(value)] for value in values}


def properties_for(colour: str, tokens: Mapping[str, str]) -> dict[str, str]:
    """The theme's properties as one card has them. Where the theme has no solid fills, the card has none."""
    ink, paper = rgb_of(colour) or BLACK, rgb_of(tokens.get("paper", "")) or WHITE
    is_pale = _lightness(ink) > _TOO_PALE_FOR_TEXT
    accent = _mixed(ink, BLACK, 0.4 / _lightness(ink) if is_pale else 1)
    if tokens.get("head-ground") == "transparent":
        return {"accent": accent, "head-ink": accent, "head-edge": accent}
    solid = _mixed(ink, paper, 1)
    return {
        "accent": accent,
        "head-ground": solid,
        "head-edge": accent,
        "head-ink": "#111111" if is_pale else _mixed(WHITE, paper, 0.5),
        "tint": _mixed(ink, paper, 0.3 if is_pale else 0.15),
        "bar": _mixed(rgb_of(accent) or ink, paper, 0.45),
    }


def _named(value: str) -> str:
    name = value.strip().lower()
    if name in _NAMED:
        return INKS[_NAMED[name]]
    channels = rgb_of(name)
    return as_css(channels) if channels and name != "transparent" else ""


def _lightness(colour: Rgb) -> float:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _mixed(colour: Rgb, ground: Rgb, share: float) -> str:
    return as_css(mixed(colour, ground, share))
