"""A site's light and dark schemes. styles/site.css pairs the theme's own colours; this pairs those from settings."""

from collections.abc import Callable, Mapping

from dicepress.theme.colours import is_dark, mended, rgb_of

SCHEME_COLOURS = ("ink", "paper", "accent", "muted", "tint", "bar")
Recolouring = Callable[[Mapping[str, str]], dict[str, str]]


def night_of(tokens: Mapping[str, str]) -> dict[str, str]:
    """Where the night has no plain colour of its own, it has the day's, made readable."""
    chosen = {name: tokens.get(f"night-{name}", "") for name in SCHEME_COLOURS}
    night = {**tokens, **{name: colour for name, colour in chosen.items() if rgb_of(colour)}}
    return night | mended(night)


def in_both_schemes(tokens: Mapping[str, str], recolour: Recolouring) -> dict[str, str]:
    night = night_of(tokens)
    by_day, by_night = recolour(tokens), recolour(night)
    pairs = {
        name: (by_day.get(name, tokens.get(name)), by_night.get(name, night.get(name)))
        for name in by_day | by_night
    }
    return {
        name: str(day) if day == dark else f"light-dark({day}, {dark})" for name, (day, dark) in pairs.items()
    }


def with_dark_book_as_night(tokens: Mapping[str, str]) -> dict[str, str]:
    """A dark book's colours become the dark scheme, in which its site opens. The light one is made from them."""
    if not is_dark(tokens.get("paper", "")):
        return {}
    day = {"paper": "#ffffff", "paper-shade": "none"}
    night = {f"night-{name}": tokens[name] for name in SCHEME_COLOURS}
    return night | day | mended({**tokens, **day}) | {"schemes": "dark", "is-night": "1"}


def mended_night(tokens: Mapping[str, str]) -> dict[str, str]:
    night, given = night_of(tokens), {name: tokens.get(f"night-{name}", "") for name in SCHEME_COLOURS}
    # One that only a browser can mix is left to it.
    return {f"night-{name}": night[name] for name, one in given.items() if rgb_of(one) or not one}
