"""The colours that a setting can choose."""

import re

import tinycss2.color3

from dicepress.publication.options import TEXT, ValueType, group_of
from dicepress.source.nodes import Node
from dicepress.source.reader import Reader

COLOURS = {
    **{name: name for name in ("ink", "paper", "accent", "muted", "tint")},
    **{"lines": "bar", "header": "head-ground", "header_text": "head-ink"},
    **{"cover": "cover-ground", "cover_text": "cover-ink", "card_back": "back-ground"},
}
"""Each setting, and the CSS property that it sets."""


def read_colour(node: Node, reader: Reader) -> str | None:
    """As CSS. It goes into a style sheet, so nothing but a plain colour will do."""
    if not (written := reader.scalar(node)):
        return None
    colour = re.sub(r"^(?=[0-9a-f]{6}$)", "#", written.text.strip().lower())
    is_plain = re.fullmatch(r"#?\w+|\w+\([\d\s.,%]+\)", colour)
    if is_plain and isinstance(tinycss2.color3.parse_color(colour), tuple):
        return colour
    hint = 'write it like "#1d4e6b", in quotes, or name one, as in navy'
    reader.reject(written, f"'{written.text}' is not a colour", hint)
    return None


COLOUR = ValueType(read_colour, TEXT.schema).of_kind("colour")
COLOUR_CHOICES = group_of(dict.fromkeys(COLOURS, COLOUR))
