"""The colours that a setting can choose."""

import re
from collections.abc import Collection

import tinycss2.color3

from dicepress.diagnostics import did_you_mean
from dicepress.publication.options import TEXT, ValueType, group_of, one_of
from dicepress.source.nodes import Node
from dicepress.source.reader import Reader

OF_THE_BOOK = ("ink", "paper", "accent", "muted", "tint", "lines")
"""The colours that a style may name, and so follow."""
COLOURS = {
    **{name: name for name in ("ink", "paper", "accent", "muted", "tint")},
    **{"lines": "bar", "header": "head-ground", "header_text": "head-ink"},
    **{"cover": "cover-ground", "cover_text": "cover-ink", "card_back": "back-ground"},
}
"""Each setting, and the CSS property that it sets."""


def css_colour(text: str) -> str | None:
    """It goes into a style sheet, so nothing but a plain colour will do."""
    colour = re.sub(r"^(?=[0-9a-f]{6}$)", "#", text.strip().lower())
    is_plain = re.fullmatch(r"#?\w+|\w+\([\d\s.,%]+\)", colour)
    return colour if is_plain and isinstance(tinycss2.color3.parse_color(colour), tuple) else None


def read_colour(node: Node, reader: Reader, other_names: Collection[str] = ()) -> str | None:
    if not (written := reader.scalar(node)):
        return None
    if not (colour := css_colour(written.text)):
        hint = 'write it like "#1d4e6b", in quotes, or name one, as in navy'
        hint = did_you_mean(written.text, other_names) or hint
        reader.reject(written, f"'{written.text}' is not a colour", hint)
    return colour


COLOUR = ValueType(read_colour, TEXT.schema).of_kind("colour")
COLOUR_CHOICES = group_of(dict.fromkeys(COLOURS, COLOUR))
NIGHT_CHOICES = group_of(dict.fromkeys(OF_THE_BOOK, COLOUR))
MAP_CHOICES = group_of(
    {"rock": one_of(("hatch", "stipple", "solid"))}
    | dict.fromkeys(("floor", "shade", "water", "wood", "marsh", "earth"), COLOUR)
)
