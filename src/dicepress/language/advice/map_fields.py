"""What may be typed in a `map` block, whose plan keeps it from being read as YAML."""

import re

from lsprotocol.types import CompletionItemKind as Sort

from dicepress.diagnostics import Span
from dicepress.language.advice.offers import Offer
from dicepress.model.maps.map_block import FIELD, MAP_FIELDS, NORTHS, WALLS

_OPEN_BLOCK = re.compile(r"^(?:```+|~~~+) *map *\n(?P<lines>(?:(?!```|~~~).*\n)*)\Z", re.MULTILINE)
_CHOICES = {"walls": WALLS, "north": NORTHS}
_ENDINGS = {"plan": ": |", "hexes": ": |", "levels": ":"}


def in_map_block(line: Span, before: str) -> tuple[str, list[Offer]] | None:
    """What has been typed, and what may stand there. The rows of a plan are indented, and get nothing."""
    if not (block := _OPEN_BLOCK.search(line.file.text, 0, line.start)):
        return None
    if before.isidentifier() and ":" not in line.text:
        names = (name for name in MAP_FIELDS if name not in FIELD.findall(block["lines"]))
        return before, [Offer(name, Sort.Property, ending=_ENDINGS.get(name, ": ")) for name in names]
    field = re.fullmatch(r"(\w+): +(\w*)", before)
    if field and field[2] not in (choices := _CHOICES.get(field[1], ())):
        return field[2], [Offer(choice, Sort.EnumMember) for choice in choices]
    return None
