"""Where in a YAML document the cursor is, even while the line that it is on is half typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.source.files import MARKDOWN, YAML
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.yaml_in import read_yaml

_MARK = "\ue000"
"""Stands for the cursor while the text is parsed. It is for private use, so no author means anything by it."""
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)(?:^(?:---|\.\.\.)[ \t]*$|\n\n|\Z)", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class YamlPlace:
    """`keys` lead down to the cursor, each a key of the group beside it in `groups`. Lists count for nothing.

    On a key, that key is the last. `typed` is the part of the key or value that stands before the cursor.
    """

    keys: tuple[str, ...]
    groups: tuple[Mapping, ...]
    typed: str
    is_key: bool
    is_item: bool = False


def yaml_place(cursor: Span) -> YamlPlace | None:
    text, name = cursor.file.text, cursor.file.name.lower()
    start, end = 0, len(text)
    if name.endswith(MARKDOWN) and (front := _FRONT_MATTER.match(text)):
        start, end = front.span(1)
    elif not name.endswith(YAML):
        return None
    if not start <= cursor.start <= end or (cursor.start == end < len(text) and text[end] != "\n"):
        return None
    for attempt in _mended(text[start : cursor.start], text[cursor.start : end]):
        for document in read_yaml(SourceFile("", attempt).whole, Report()) or []:
            if place := _place_in(document, (), (), False):
                return place
    return None


def _mended(before: str, after: str) -> Iterator[str]:
    """The text with the mark in it; and in case that is no YAML, with its brackets closed and less of what follows."""
    opened: list[str] = []
    for bracket in re.findall(r"[\[\]{}]", re.sub(r"(?m)(^|\s)#.*", "", before)):
        opened = [*opened, bracket] if bracket in "[{" else opened[:-1]
    line, (rest, newline, later) = before.rpartition("\n")[2], after.partition("\n")
    if not opened and re.fullmatch(r" *[\w-]*", line + rest) and not line.lstrip().startswith("-"):
        rest += ":"
    quote = '"' * (line.count('"') % 2)
    closed = before + _MARK + quote + "".join(reversed(opened)).translate(str.maketrans("[{", "]}"))
    yield from (
        before + _MARK + rest + newline + later,
        closed + newline + later,
        before + _MARK + rest,
        closed,
    )


def _place_in(
    node: Node, keys: tuple[str, ...], groups: tuple[Mapping, ...], is_item: bool
) -> YamlPlace | None:
    if _MARK not in node.span.text:
        return None
    if isinstance(node, Scalar):
        return YamlPlace(keys, groups, node.text.partition(_MARK)[0], False, is_item)
    if isinstance(node, Sequence):
        return next(filter(None, (_place_in(item, keys, groups, True) for item in node.items)), None)
    for key, value in node.pairs:
        if _MARK in key.text:
            own = key.text.replace(_MARK, "")
            return YamlPlace((*keys, own), (*groups, node), key.text.partition(_MARK)[0], True)
        if place := _place_in(value, (*keys, key.text), (*groups, node), False):
            return place
    return None
