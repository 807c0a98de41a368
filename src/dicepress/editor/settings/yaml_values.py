"""YAML values as plain data, and the ways to write one."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dicepress.source.nodes import Node, Scalar, Sequence

Value = Any
"""Text, a whole number, a truth, or a list or a dictionary of these."""

_SHORT_LIST = 60
_NOT_TEXT = re.compile(
    r"yes|no|on|off|true|false|null|~|=|<<|[-+]?(\.inf|\.nan|0[xob][\da-f_]+|[\d_.:]+(e[-+]?\d+)?)"
    r"|\d{4}-\d\d?-\d\d?([t ]+\d.*)?",
    re.IGNORECASE,
)
"""dicepress would read these as typed, but other programs would not."""
_CONFUSING = re.compile(r"""^[-?:,\[\]{}#&*!|>'"%@` ]|: | #|[: ]$|^\.\.\.|^$""")
_CONFUSING_IN_BRACKETS = re.compile(r"[,\[\]{}?:]")


def value_of(node: Node) -> Value:
    if isinstance(node, Scalar):
        is_bare = node.span.text == node.text
        is_typed = is_bare and re.fullmatch(r"true|false|0|-?[1-9][0-9]{0,14}", node.text)
        return json.loads(node.text) if is_typed else node.text
    if isinstance(node, Sequence):
        return [value_of(item) for item in node.items]
    return {key.text: value_of(value) for key, value in node.pairs}


def as_read(value: Value) -> Value:
    """dicepress tells `2` from `"2"` only by the setting that it is for."""
    if isinstance(value, list):
        return [as_read(item) for item in value]
    if isinstance(value, dict):
        return {key: as_read(item) for key, item in value.items()}
    return value if isinstance(value, str) else json.dumps(value)


def on_one_line(value: Value, in_brackets: bool = False, quote: str = "") -> str:
    """`quote` is the mark to put round text, if that will do."""
    if isinstance(value, list):
        return "[" + ", ".join(on_one_line(item, True) for item in value) + "]"
    if isinstance(value, dict):
        pairs = (f"{on_one_line(key, True)}: {on_one_line(item, True)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if not isinstance(value, str):
        return json.dumps(value)
    if value.isprintable():
        is_confusing = _CONFUSING.search(value) or (in_brackets and _CONFUSING_IN_BRACKETS.search(value))
        if quote == "'":
            return "'" + value.replace("'", "''") + "'"
        if quote != '"' and not is_confusing and not _NOT_TEXT.fullmatch(value):
            return value
    return '"' + "".join(map(_escaped, value)) + '"'


def _escaped(char: str) -> str:
    if char in '"\\\n\t':
        return json.dumps(char)[1:-1]
    return (
        char if char.isprintable() else f"\\U{ord(char):08x}" if ord(char) > 0xFFFF else f"\\u{ord(char):04x}"
    )


def spellings(value: Value, indent: str, step: str, style: str = "") -> Iterator[tuple[str, str]]:
    """Ways to write a value outside brackets, best first: what follows its name, and the lines below that.

    `style` is the first character of the value that it replaces.
    """
    if isinstance(value, str) and (style in ("|", ">") or ("\n" in value and style != '"')):
        lines = value.removesuffix("\n").split("\n")
        chomp = "" if value.endswith("\n") else "-"
        if all(line.isprintable() for line in lines) and lines[0][:1].strip() and lines[-1].strip():
            if style == ">":
                yield f">{chomp}", "\n".join(f"\n{indent}{line}" if line else "" for line in lines)
            yield f"|{chomp}", "".join(f"\n{indent}{line}" if line else "\n" for line in lines)
    elif isinstance(value, dict) and value and style != "{":
        below = (
            f"\n{indent}{pair(key, *next(spellings(item, indent + step, step)))}"
            for key, item in value.items()
        )
        yield "", "".join(below)
    elif isinstance(value, list) and len(on_one_line(value)) > _SHORT_LIST:
        yield "", "".join(f"\n{indent}- {on_one_line(item)}" for item in value)
    yield on_one_line(value, quote=style), ""


def pair(key: str, beside: str, below: str) -> str:
    return f"{on_one_line(key)}: {beside}".rstrip(" ") + below
