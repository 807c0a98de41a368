"""Where each setting and list item stands in a YAML text, with its dash or name and its comments."""

import re
from dataclasses import dataclass

from dicepress.diagnostics import Report, SourceFile
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.yaml_in import read_yaml

Path = list[str | int]

_MASK = str.maketrans("*<", "ᛉᚲ")
_FILLER = r"(?:\s|#.*+)*+"
_OPENING = re.compile(rf"(?:[&!]\S*{_FILLER})*+")
_DASH = re.compile(rf"{_FILLER}-")
_COLON = re.compile(r"\s*:|")
_SWITCHED_OFF = re.compile(r"#\s*(- |[a-z_-]+:( |$))")
"""A setting or an item that is commented out says nothing about the next one."""


@dataclass(frozen=True)
class Member:
    """A setting or an item. It starts at its name or dash, and `opened` is just past its colon or dash."""

    key: Scalar | None
    node: Node
    start: int
    opened: int
    end: int


class Places:
    def __init__(self, text: str) -> None:
        self.text = text
        # An alias's node lies at its anchor. As plain text of the same length, it lies where it is written.
        documents = read_yaml(SourceFile("", text.translate(_MASK)).whole, Report())
        self.root = documents[0] if documents else None

    def find(self, path: Path) -> Member | None:
        """None if it is not written there, even if an alias puts it there."""
        found = Member(None, self.root, 0, 0, self._end_of(self.root)) if self.root else None
        for step in path:
            members = self.members(found.node) if found else []
            if isinstance(step, int):
                found = members[step] if 0 <= step < len(members) else None
            else:
                found = next(
                    (one for one in members if one.key and one.key.text == step.translate(_MASK)), None
                )
        return found

    def members(self, node: Node) -> list[Member]:
        if isinstance(node, Scalar):
            return []
        if isinstance(node, Mapping):
            return [
                Member(key, value, key.span.start, self._past(_COLON, key.span.end), self._end_of(value))
                for key, value in node.pairs
            ]
        members: list[Member] = []
        for item in node.items:
            start = opened = item.span.start
            if not self.in_brackets(node):
                opened = self._past(_DASH, members[-1].end if members else self.opening(node))
                start = opened - 1
            members.append(Member(None, item, start, opened, self._end_of(item)))
        return members

    def opening(self, node: Node) -> int:
        """Where a value starts, past any anchor."""
        return self._past(_OPENING, node.span.start)

    def style(self, node: Node) -> str:
        return self.text[self.opening(node) : node.span.end][:1]

    def in_brackets(self, node: Node) -> bool:
        return not isinstance(node, Scalar) and self.style(node) in ("[", "{")

    def line_start(self, place: int) -> int:
        return self.text.rfind("\n", 0, place) + 1

    def line_end(self, place: int) -> int:
        return self._past(re.compile(".*"), place)

    def indent(self, place: int) -> str:
        return " " * (place - self.line_start(place))

    def starts_line(self, place: int) -> bool:
        return not self.text[self.line_start(place) : place].strip()

    def with_comments(self, member: Member) -> int:
        """Its start, or that of the comments which stand directly above it and in line with it."""
        start, indent = member.start, self.indent(member.start)
        while self.starts_line(start) and (end := self.line_start(start)):
            above = self.line_start(end - 1)
            if not self.text.startswith(f"{indent}#", above):
                break
            if _SWITCHED_OFF.match(self.text[above:end].strip()):
                break
            start = above + len(indent)
        return start

    @property
    def step(self) -> str:
        """The text's own indent."""
        first = re.search(r"(?m)^\w.*: *(?:#.*)?\n(?: *(?:#.*)?\n)*( +)\w", self.text)
        return first[1] if first else "  "

    def _end_of(self, node: Node) -> int:
        """The span of a `|` text takes in the blank lines after it."""
        return len(self.text[: node.span.end].rstrip(" \n"))

    def _past(self, pattern: re.Pattern[str], place: int) -> int:
        found = pattern.match(self.text, place)
        return found.end() if found else place
