"""The colours of a deck's suits and of its back."""

import colorsys
from collections.abc import Collection, Iterator, Mapping
from itertools import count, islice

from dicepress.manuscript.cards import Deck
from dicepress.source.names import name_key
from dicepress.theme.colours import BLACK, READABLE, WHITE, Rgb, as_css, contrast, mended, mixed, rgb_of

INKS = (
    *("#2c5a7a", "#9b2d1f", "#3d6b35", "#5e3a82", "#a3620c", "#1f6b6b"),
    *("#8c2f5c", "#55524b", "#6b4423", "#6b6b1a", "#2b3480", "#b34a12"),
)
"""Neighbours differ most, since most decks use only the first few."""
_GREYS = ("#111111", "#ffffff", "#777777", "#cccccc", "#444444")
"""For the backs, in a theme that has no colour."""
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
_GOLDEN_TURN = 0.381966
_NEAR_IN_HUE, _NEAR_IN_LIGHTNESS, _LEAST_CHROMA = 0.06, 0.25, 0.08


def colours_for(deck: Deck, own_palette: Mapping[str, str]) -> dict[str, str]:
    """By the key of each value: the author's colour, or the one that it names, or else the next that is free."""
    lent = {key: colour for key, colour in deck.palette.items() if colour not in own_palette.values()}
    chosen: dict[str, str] = {}
    stated: dict[str, str] = {}
    for decks in deck.suits:
        values = {name_key(value): value for suits in decks for value in suits.values}
        stated |= {key: colour for key, value in values.items() if (colour := lent.get(key) or _named(value))}
        chosen |= stated
        by_field: dict[str, set[str]] = {}
        for suits in decks:
            by_field.setdefault(suits.field, set()).update(map(name_key, suits.values))
        own = {key: own_palette[key] for key in values if key in own_palette}
        stated, chosen = stated | own, chosen | own
        for key in [key for key in values if key not in chosen]:
            rivals = {rival for keys in by_field.values() if key in keys for rival in keys}
            taken = {chosen[rival] for rival in rivals & chosen.keys()}
            free = _inks_unlike([stated[rival] for rival in rivals & stated.keys()])
            chosen[key] = next(ink for ink in free if ink not in taken)
    return chosen


def properties_for(colour: str, tokens: Mapping[str, str]) -> dict[str, str]:
    """The theme's properties as one card has them. Where the theme has no solid fills, the card has none."""
    suit, paper, ink = rgb_of(colour) or BLACK, _paper(tokens), rgb_of(tokens.get("ink", "")) or BLACK
    is_pale, is_dark_card = _lightness(suit) > _TOO_PALE_FOR_TEXT, _lightness(paper) < _lightness(ink)
    dark, light = (paper, ink) if is_dark_card else (ink, paper)
    accent = as_css(mixed(suit, BLACK, 0.4 / _lightness(suit) if is_pale and not is_dark_card else 1))
    accent = mended({**tokens, "accent": accent}).get("accent", accent)
    if tokens.get("head-ground") == "transparent":
        return {"accent": accent, "head-ink": accent, "head-edge": accent}
    return {
        "accent": accent,
        "head-ground": as_css(suit),
        "head-edge": accent,
        "head-ink": as_css(max(dark, mixed(WHITE, light, 0.5), key=lambda text: contrast(text, suit))),
        "tint": as_css(mixed(suit, paper, 0.3 if is_pale != is_dark_card else 0.15)),
        "bar": as_css(mixed(rgb_of(accent) or suit, paper, 0.45)),
    }


def back_colour(place: int, tokens: Mapping[str, str]) -> str:
    """For a project's later decks, as the first has the theme's."""
    first = tokens.get("back-ground", "")
    is_plain = all(
        _chroma(rgb_of(tokens.get(name, "")) or BLACK) < _LEAST_CHROMA for name in ("accent", "back-ground")
    )
    greys = [grey for grey in _GREYS if is_plain and not _are_alike(grey, first)]
    return [*greys, *islice(_inks_unlike([first]), place)][place - 1]


def back_properties(colour: str, tokens: Mapping[str, str], saves_ink: bool) -> dict[str, str]:
    """To save ink, the ground stays bare, and the colour goes to the drawing and the words."""
    ground, ink = (
        (tokens.get("back-ground", ""), colour) if saves_ink else (colour, tokens.get("back-ink", ""))
    )
    under = rgb_of(ground) or WHITE
    inks = (ink, tokens.get("ink", ""), tokens.get("paper", ""), as_css(BLACK), as_css(WHITE))
    legible = next(one for one in inks if contrast(rgb_of(one) or under, under) >= READABLE)
    return {"back-ground": ground, "back-ink": legible, "cover-ink": legible}


def seal_fill(tokens: Mapping[str, str]) -> str:
    """The cover's colour, if the ink of the backs shows on that."""
    fill, ink = (rgb_of(tokens.get(name, "")) or WHITE for name in ("cover-ground", "back-ink"))
    return tokens.get("cover-ground" if contrast(fill, ink) >= READABLE else "back-ground", "")


def _inks_unlike(colours: Collection[str]) -> Iterator[str]:
    """Without end, since a deck may have any number of suits."""
    yield from (ink for ink in INKS if not any(_are_alike(ink, colour) for colour in colours))
    for step in count(1):
        hue, lightness = step * _GOLDEN_TURN % 1, (0.42, 0.2, 0.7)[step % 3]
        yield as_css(colorsys.hls_to_rgb(hue, lightness, 0.3 + step * _GOLDEN_TURN**2 % 0.4))


def _are_alike(one: str, other: str) -> bool:
    """Whether a player would call them by one name."""
    first, second = rgb_of(one) or WHITE, rgb_of(other) or WHITE
    if abs(_lightness(first) - _lightness(second)) > _NEAR_IN_LIGHTNESS:
        return False
    if min(_chroma(first), _chroma(second)) < _LEAST_CHROMA:
        return max(_chroma(first), _chroma(second)) < _LEAST_CHROMA
    turn = abs(colorsys.rgb_to_hls(*first)[0] - colorsys.rgb_to_hls(*second)[0])
    return min(turn, 1 - turn) < _NEAR_IN_HUE


def _named(value: str) -> str:
    name = value.strip().lower()
    if name in _NAMED:
        return INKS[_NAMED[name]]
    channels = rgb_of(name)
    return as_css(channels) if channels and name != "transparent" else ""


def _paper(tokens: Mapping[str, str]) -> Rgb:
    return rgb_of(tokens.get("paper", "")) or WHITE


def _chroma(colour: Rgb) -> float:
    return max(colour) - min(colour)


def _lightness(colour: Rgb) -> float:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue
