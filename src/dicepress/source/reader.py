"""Converts YAML nodes by their declared type. A wrong value is reported, and comes back as None."""

import re
from collections.abc import Collection

from dicepress.diagnostics import Report, choose_from, did_you_mean
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.yaml_in import QUOTE_IT

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Reader:
    """Every method takes None for a value that was left out, and reports nothing for it."""

    def __init__(self, report: Report) -> None:
        self.report = report

    def reject(self, node: Node, message: str, hint: str) -> None:
        self.report.add("bad-value", node.span, message, hint)

    def scalar(self, node: Node | None) -> Scalar | None:
        if node is None or isinstance(node, Scalar):
            return node
        if is_reference(node):
            return Scalar(node.span.text, node.span)
        reading = "the colon here as the start of a field" if isinstance(node, Mapping) else "this as a list"
        self.reject(node, f"expected text, but YAML reads {reading}", QUOTE_IT)
        return None

    def text(self, node: Node | None, default: str = "") -> str:
        scalar = self.scalar(node)
        return scalar.text.strip() if scalar else default

    def integer(self, node: Node | None, least: int | None = None) -> int | None:
        if not (scalar := self.scalar(node)):
            return None
        number = whole_number(scalar.text)
        if number is None:
            self.reject(scalar, f"expected a whole number, not '{scalar.text}'", "write digits, like 3 or -1")
        elif least is not None and number < least:
            self.reject(scalar, f"{number} is too small here", f"use {least} or more")
            return None
        return number

    def boolean(self, node: Node | None) -> bool | None:
        if not (scalar := self.scalar(node)):
            return None
        if (truth := truth_of(scalar.text)) is None:
            self.reject(scalar, f"expected true or false, not '{scalar.text}'", "write true or false")
        return truth

    def choice(self, node: Node | None, choices: Collection[str]) -> str | None:
        if not (scalar := self.scalar(node)):
            return None
        chosen = next((choice for choice in choices if choice.casefold() == scalar.text.casefold()), None)
        if chosen is None:
            self.reject(
                scalar, f"'{scalar.text}' is not one of the choices", choose_from(scalar.text, choices)
            )
        return chosen

    def items(self, node: Node | None) -> list[Node]:
        """A list; a lone value counts as a list of one."""
        if node is None:
            return []
        return node.items if isinstance(node, Sequence) else [node]

    def scalars(self, node: Node | None) -> list[Scalar]:
        return [scalar for item in self.items(node) if (scalar := self.scalar(item))]

    def texts(self, node: Node | None) -> list[str]:
        return [scalar.text.strip() for scalar in self.scalars(node)]

    def mapping(
        self, node: Node | None, keys: Collection[str] | None = None, code: str = "unknown-field"
    ) -> Mapping | None:
        """A group of fields, whose names must be among `keys` if those are given."""
        if node is None:
            return None
        if not isinstance(node, Mapping):
            self.reject(node, "expected a group of fields here", "write `name: value`, one a line, indented")
            return None
        opener = ""
        for key, _ in node.pairs:
            if keys is not None and key.text not in keys:
                message = f"unknown {code.removeprefix('unknown-')} '{key.text}'"
                hint = choose_from(key.text, keys)
                if opener and not did_you_mean(key.text, keys):
                    hint = f"if it belongs under `{opener}:`, indent it by two more spaces"
                self.report.add(code, key.span, message, hint)
            elif keys is not None:
                opener = key.text if node.get(key.text) is None else ""
        return node

    def pairs(self, node: Node | None) -> list[tuple[Scalar, Node]]:
        mapping = self.mapping(node)
        return mapping.pairs if mapping else []

    def required(self, mapping: Mapping, key: str, owner: str, hint: str = "") -> Node | None:
        if (node := mapping.get(key)) is None:
            self.report.add("missing-field", mapping.span, f"{owner} has no '{key}'", hint or f"add `{key}:`")
        return node


def is_reference(node: Node) -> bool:
    """Whether this is `[[id]]`, which YAML takes for a list in a list."""
    return isinstance(node, Sequence) and bool(re.fullmatch(r"\[\[[^\[\]]+\]\]", node.span.text))


def truth_of(text: str) -> bool | None:
    return _TRUTH.get(text.lower())


def whole_number(text: str) -> int | None:
    """`010` is ten, and a typographer's minus is a minus."""
    text = re.sub("^[−–]", "-", text.strip())
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,18}", text) else None
