"""Flowchart: nodes, the links between them, and the groups that they stand in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dicepress.diagnostics import Span


class Run(NamedTuple):
    """Words in one style. A newline in them breaks the line."""

    text: str
    is_bold: bool = False
    is_italic: bool = False


@dataclass(frozen=True)
class Part:
    """`secret_because` is the reason to give for one that is marked as secret."""

    span: Span
    label: tuple[Run, ...] = ()
    secret_because: str = ""

    @property
    def words(self) -> str:
        return " ".join("".join(run.text for run in self.label).split())


@dataclass(frozen=True, kw_only=True)
class Node(Part):
    """`group` is the id of the innermost that holds it. Obsidian's `internal-link` says that it `names_a_page`."""

    id: str
    shape: str = "box"
    group: str = ""
    names_a_page: bool = False


@dataclass(frozen=True, kw_only=True)
class Group(Part):
    """A subgraph, which stands in the one that `group` names."""

    id: str
    group: str = ""


@dataclass(frozen=True, kw_only=True)
class Link(Part):
    """It joins nodes or groups. `line` is solid, dotted, thick or invisible; a tip is arrow, circle, cross or none."""

    start: str
    end: str
    line: str = "solid"
    start_tip: str = ""
    end_tip: str = ""
    length: int = 1

    @property
    def is_one_way(self) -> bool:
        return bool(self.end_tip) and not self.start_tip


@dataclass(frozen=True, eq=False)
class Flowchart:
    """`direction` is TB, BT, LR or RL. `summary` is what its author wrote for those who cannot see it."""

    direction: str
    nodes: dict[str, Node]
    links: tuple[Link, ...]
    groups: dict[str, Group]
    summary: str = ""

    @property
    def parts(self) -> list[Part]:
        return [*self.groups.values(), *self.nodes.values(), *self.links]

    @property
    def labels(self) -> list[str]:
        return [part.words for part in self.parts if part.words]

    @cached_property
    def has_secrets(self) -> bool:
        return any(part.secret_because for part in self.parts)

    @property
    def legend_names(self) -> dict[str, str]:
        """The kinds of line and the shapes that it uses, each with the name of its entry in the legend."""
        used = {link.line for link in self.links} | {node.shape for node in self.nodes.values()}
        names = {name: f"chart_{name}" for name in sorted(used - {"invisible", "text"})}
        return names | ({"secret": "referee_only"} if self.has_secrets else {})

    def named(self, id: str) -> Node | Group:
        return self.nodes.get(id) or self.groups[id]

    def around(self, id: str) -> Iterator[str]:
        """The groups that hold a node or a group, innermost first."""
        while id := self.named(id).group:
            yield id

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The nodes that each id stands for: a node itself, or all that are in a group."""
        found: dict[str, list[str]] = {id: [] for id in (*self.groups, *self.nodes)}
        for id in self.nodes:
            for holder in (id, *self.around(id)):
                found[holder].append(id)
        return found

    def told(self, link: Link) -> str:
        sign = "→" if link.is_one_way else "↔" if link.end_tip else "—"
        ends = f"{self.named(link.start).words} {sign} {self.named(link.end).words}".strip()
        return f"{ends}: {link.words}" if link.words else ends

    def in_words(self) -> list[str]:
        """A line for each group, each link, and each node that has neither."""
        lines = [
            f"{group.words}: {', '.join(filter(None, (self.nodes[id].words for id in self.members[group.id])))}"
            for group in self.groups.values()
            if group.words
        ]
        told = {id for group in self.groups.values() if group.words for id in self.members[group.id]}
        for link in self.links:
            if link.line != "invisible" or link.words:
                lines.append(self.told(link))
                told |= {link.start, link.end}
        return lines + [node.words for node in self.nodes.values() if node.words and node.id not in told]
