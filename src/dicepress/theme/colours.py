"""Keeps text readable on whatever ground it stands on, by changing only the colours that would not be."""

import colorsys
from collections.abc import Mapping
from contextlib import suppress

from tinycss2.color4 import parse_color

Rgb = tuple[float, ...]
WHITE, BLACK = (1.0, 1.0, 1.0), (0.0, 0.0, 0.0)
READABLE_IF_BOLD, READABLE = 3.0, 4.5
"""The contrast ratios that WCAG asks of large or bold type, and of body text."""
_GROUNDS = {"tint": 0.12, "map-floor": 0.0}
"""What body text stands on besides the paper, and how much ink each holds when it has to be mixed afresh."""
_ON_PAPER = ("accent", "muted")
_PAIRS = (
    ("head-ink", "head-ground"),
    ("th-ink", "th-ground"),
    ("cover-ink", "cover-ground"),
    ("back-ink", "back-ground"),
)


def rgb_of(css: str, under: Rgb = WHITE) -> Rgb | None:
    """The colour that is seen when this one is laid over `under`. None if it is no plain colour."""
    colour = parse_color(css)
    if colour is None or isinstance(colour, str):
        return None
    if colour.space in ("srgb", "hsl", "hwb"):
        channels = colour.to("srgb").coordinates
    else:
        from coloraide import Color  # Slow to load, and few themes need it.

        with suppress(ValueError):
            return mixed(tuple(Color(css).convert("srgb").fit().coords(nans=False)), under, colour.alpha)
        return None
    return mixed(tuple(channel or 0 for channel in channels), under, colour.alpha)


def mixed(over: Rgb, under: Rgb, share: float) -> Rgb:
    return tuple(top * share + bottom * (1 - share) for top, bottom in zip(over, under, strict=True))


def as_css(colour: Rgb) -> str:
    return "#" + "".join(f"{round(255 * min(1, max(0, channel))):02x}" for channel in colour)


def contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Rgb) -> float:
    linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def _readable(colour: Rgb, ground: Rgb, least: float) -> Rgb:
    """The same hue, made no lighter or darker than it must be."""
    extreme = max((WHITE, BLACK), key=lambda end: contrast(end, ground))
    hue, lightness, saturation = colorsys.rgb_to_hls(*(min(1, max(0, channel)) for channel in colour))
    levels = (lightness + (extreme[0] - lightness) * step / 20 for step in range(21))
    steps = (colorsys.hls_to_rgb(hue, level, saturation) for level in levels)
    return next((step for step in steps if contrast(step, ground) >= least), extreme)


def readable_on(ground: Rgb, colour: Rgb, bearable: float) -> Rgb:
    return colour if contrast(colour, ground) >= bearable else _readable(colour, ground, least=6)


def needs_light_ink(ground: Rgb) -> bool:
    return contrast(WHITE, ground) > contrast(BLACK, ground)


def is_dark(css: str) -> bool:
    return needs_light_ink(rgb_of(css) or WHITE)


def _tint(ink: Rgb, ground: Rgb, share: float) -> Rgb:
    """Towards the ink, unless a middling ground has no contrast to spare."""
    tint = mixed(ink, ground, share)
    away = BLACK if _luminance(ink) > _luminance(ground) else WHITE
    return tint if contrast(ink, tint) >= READABLE else mixed(away, ground, share)


def shades_between(ink: Rgb, ground: Rgb) -> dict[str, str]:
    """For stripes and thin rules."""
    return {"tint": as_css(_tint(ink, ground, 0.08)), "bar": as_css(mixed(ink, ground, 0.35))}


def inks_on(ground: Rgb, chosen: Rgb | None, tokens: Mapping[str, str]) -> dict[str, str]:
    """The colours inside a box. Unless one is `chosen`, its text has the page's ink or is reversed out."""
    of_page = {name: rgb_of(tokens.get(name, ""), ground) or BLACK for name in ("ink", "paper", "accent")}
    ink = chosen or max(of_page["ink"], of_page["paper"], key=lambda one: contrast(one, ground))
    ink = readable_on(ground, ink, READABLE)
    keeps_accent = not chosen and contrast(of_page["accent"], ground) >= READABLE
    muted = mixed(ink, ground, 0.75)
    colours = {
        "paper": ground,
        "ink": ink,
        "accent": of_page["accent"] if keeps_accent else ink,
        "muted": muted if contrast(muted, ground) >= READABLE else ink,
    }
    return {name: as_css(colour) for name, colour in colours.items()} | shades_between(ink, ground)


def mended(tokens: Mapping[str, str]) -> dict[str, str]:
    """New values for those of a theme's properties that would leave some text unreadable."""
    paper = rgb_of(tokens.get("paper", "")) or WHITE
    changed: dict[str, Rgb] = {}

    def seen(name: str, under: Rgb = paper) -> Rgb | None:
        return changed.get(name) or rgb_of(tokens.get(name, ""), under)

    def keep_readable(name: str, ground: Rgb, least: float, bearable: float = READABLE_IF_BOLD) -> None:
        if (colour := seen(name, ground)) and contrast(colour, ground) < bearable:
            changed[name] = _readable(colour, ground, least)

    was_reversed = contrast(seen("ink") or BLACK, paper) < READABLE_IF_BOLD
    keep_readable("ink", paper, least=14 if was_reversed else 7, bearable=READABLE)
    ink = seen("ink") or BLACK
    for name, share in _GROUNDS.items():
        if contrast(ink, seen(name) or paper) < READABLE:
            changed[name] = _tint(ink, paper, share)
    # Colours that were chosen for a very different paper get no benefit of the doubt.
    is_reversed = "ink" in changed or needs_light_ink(paper)
    if "ink" in changed and tokens.get("accent") == tokens.get("ink"):
        # In a book of one ink, the headings would be left fainter than the text.
        changed["accent"] = ink
    for name in _ON_PAPER:
        keep_readable(name, paper, least=6, bearable=READABLE if is_reversed else READABLE_IF_BOLD)
    if was_reversed and tokens.get("head-ground") == tokens.get("ink"):
        # A band of the old ink would be lost on the new paper.
        changed["head-ground"] = changed["head-edge"] = mixed(ink, paper, 0.2)
    for name, ground in _PAIRS:
        under = seen(ground) or paper
        if tokens.get(name) == tokens.get("paper") and contrast(paper, under) < READABLE_IF_BOLD:
            changed[name] = ink
        keep_readable(name, under, least=7)
    # A band or a cover whose colour was made from the old ink must not follow the new.
    pinned = (
        {name: tokens[name] for pair in _PAIRS for name in pair if name in tokens} if "ink" in changed else {}
    )
    return pinned | {name: as_css(colour) for name, colour in changed.items()}
