"""A map's `legend:`, by which an author renames an entry, or leaves out one or all."""

from collections.abc import Mapping
from typing import TypeAlias

from dicepress.diagnostics import did_you_mean, listing
from dicepress.source.nodes import Node, Scalar
from dicepress.source.reader import Reader, truth_of

Legend: TypeAlias = Mapping[str, str] | None
"""The author's words for some entries, by name. An entry with no words is left out, and None is no legend."""


def read_legend(node: Node | None, names: Mapping[str, str], reader: Reader) -> Legend:
    """`names` has each way to write a symbol that the map uses, such as `~` and `water`, with its entry's name."""
    if isinstance(node, Scalar):
        if (is_wanted := truth_of(node.text)) is None:
            hint = "write `legend: false` for none, or rename an entry with `legend: {water: Coolant}`"
            reader.reject(node, f"'{node.text}' says nothing about the legend", hint)
        return None if is_wanted is False else {}
    spelt = {_plain(written): name for written, name in names.items()}
    found = {}
    for key, value in reader.pairs(node):
        words = " ".join(reader.text(value).split())
        if not (name := names.get(key.text) or spelt.get(_plain(key.text))):
            choices = sorted({written for written in spelt if len(written) > 1})
            hint = did_you_mean(key.text, choices)
            hint = hint or (f"it has {listing(choices, 'and')}" if choices else "delete this line")
            reader.report.add("ignored-layout", key.span, f"this map's legend has no '{key.text}'", hint)
        elif truth_of(words) is not True:
            found[name] = "" if truth_of(words) is False else words
    return found


def _plain(written: str) -> str:
    return written if len(written) == 1 else written.casefold().replace("_", " ").replace("-", " ")
