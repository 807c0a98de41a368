"""Reads sizes and lengths from settings."""

from dicepress.publication.paper import PAPERS, Size, parse_length, parse_size, size_hint
from dicepress.source.nodes import Node
from dicepress.source.reader import Reader


def read_size(node: Node | None, reader: Reader, named: dict[str, str] = PAPERS) -> Size | None:
    if not (scalar := reader.scalar(node)):
        return None
    if not (size := parse_size(scalar.text, named)):
        hint = size_hint(scalar.text, named)
        reader.reject(scalar, f"'{scalar.text}' is not a size that can be printed", hint)
    return size


def read_length(node: Node | None, reader: Reader, signed: bool = False) -> float | None:
    if not (scalar := reader.scalar(node)):
        return None
    length = parse_length(scalar.text)
    if length is None or (length < 0 and not signed):
        hint = "give a number and its unit, as in 3mm or 0.125in"
        reader.reject(scalar, f"'{scalar.text}' is not a length", hint)
        return None
    return length
