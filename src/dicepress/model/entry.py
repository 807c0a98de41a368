"""Entry: anything with a name that a reference can point to."""

from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import field as attribute
from typing import Self

from dicepress.diagnostics import Span, choose_from
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.dice.values import Scope, Thing, Value
from dicepress.model.rules import GameRule
from dicepress.prose.tree import Block, Break, Heading, Image, plain_text, section_at
from dicepress.source.names import name_key, without_number
from dicepress.source.nodes import Mapping, Scalar


class Words(str):
    """Text to an expression, and parsed Markdown to a page."""

    blocks: list[Block]

    @classmethod
    def of(cls, blocks: list[Block]) -> Self:
        words = cls(plain_text(blocks))
        words.blocks = blocks
        return words


class Fields(Thing):
    """The value of a `record` field."""

    def __init__(self, values: dict[str, Value], labels: dict[str, str]) -> None:
        self.values, self.labels = values, labels

    @property
    def label(self) -> str:
        return "a record"

    def field(self, name: str) -> Value:
        for key, value in self.values.items():
            if name_key(key) == name_key(name):
                return value
        raise DiceError(f"this record has no field '{name}'", choose_from(name, self.values), name)


@dataclass(eq=False, repr=False)
class Entry(Thing):
    """A plain page, and the base of every other kind. `scope` is set when it joins a Library."""

    id: str
    kind: str
    title: str
    span: Span
    aliases: list[str] = attribute(default_factory=list)
    secret: bool = False
    is_for_players: bool = False
    """Whether the author has said so."""
    body: list[Block] = attribute(default_factory=list)
    heading: Heading | None = None
    rules: list[GameRule] = attribute(default_factory=list)
    retired: list[Scalar] = attribute(default_factory=list)
    governs: str = ""
    mark: str = ""
    indexed: bool = True
    listed: bool = True
    broken: bool = False
    icon: Scalar | None = None
    image: Image | None = None
    """`Library.images` has its file, if that was found."""
    layout: Mapping | None = None
    """The chapter settings in its front matter, such as `columns`, unread."""
    scope: Scope = attribute(init=False)

    @property
    def label(self) -> str:
        return self.title

    @property
    def folder(self) -> str:
        return self.span.file.folder

    @property
    def stands_alone(self) -> bool:
        """Whether it was written as an entry, and is not a part of a page or a whole file of entries."""
        return self.listed

    @property
    def names(self) -> list[str]:
        return [self.id, *self.aliases]

    @property
    def other_names(self) -> list[str]:
        """Names that hold only where nothing as near has them as its id or alias."""
        return [self.title, without_number(self.id)]

    def is_called(self, name: str) -> bool:
        return name_key(name) in map(name_key, (*self.names, *self.other_names))

    def field_names(self) -> list[str]:
        return ["id", "kind", "title"]

    def field(self, name: str) -> Value:
        if name in ("id", "kind", "title"):
            return str(getattr(self, name))
        if self.broken:
            raise AlreadyReported(f"'{self.title}'")
        raise DiceError(f"'{self.title}' has no field '{name}'", choose_from(name, self.field_names()), name)

    def prose(self) -> Iterator[Block]:
        """Every block that was written for this entry, wherever it is printed."""
        if self.heading:
            yield self.heading
        yield from self.body


@dataclass(frozen=True)
class Target:
    """An entry, or a heading or a block within one."""

    entry: Entry
    block: Block | None = None

    @property
    def home(self) -> Entry | Block:
        return self.block or self.entry

    @property
    def title(self) -> str:
        return plain_text([self.block]) if isinstance(self.block, Heading) else self.entry.title

    @property
    def blocks(self) -> list[Block]:
        """The block; for a heading, its whole section."""
        body, first = self.entry.body, self.block
        if not isinstance(first, Heading) or first not in body:
            return [first] if first else body
        section = section_at(first, body)
        # A break at the end of a section is for whatever follows it.
        while isinstance(section[-1], Break):
            section.pop()
        return section


def blocks_in(value: Value) -> Iterator[Block]:
    if isinstance(value, Words):
        yield from value.blocks
    elif isinstance(value, tuple | Fields):
        for item in value.values.values() if isinstance(value, Fields) else value:
            yield from blocks_in(item)
