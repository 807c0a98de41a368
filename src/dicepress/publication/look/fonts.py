"""The fonts that a setting can choose, and the size of the body text."""

import re

from dicepress.publication.options import TEXT, WRITTEN_TEXT, ValueType, group_of
from dicepress.source.nodes import Node
from dicepress.source.reader import Reader

FONTS = {
    "body": "font-body",
    "headings": "font-heading",
    "tables": "font-sans",
    "titles": "font-display",
    "mono": "font-mono",
}
"""Each setting, and the CSS property that it sets."""


def _read_body_size(node: Node, reader: Reader) -> float | None:
    written = reader.text(node)
    size = re.fullmatch(r"(\d\d?(?:\.\d+)?) ?(?:pt)?", written)
    if size and 6 <= float(size[1]) <= 24:
        return float(size[1])
    reader.reject(node, f"'{written}' is not a size for type", "give 6 to 24 points, as in 11pt")
    return None


BODY_SIZE = ValueType(_read_body_size, TEXT.schema)
FONT = WRITTEN_TEXT.of_kind("font")
FONT_CHOICES = group_of(dict.fromkeys(FONTS, FONT))
