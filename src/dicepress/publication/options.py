"""A setting is declared once, as an Option. The reader, the JSON Schema, the editor's form and a test use that."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from dicepress.model.expression import read_expression
from dicepress.prose.tree import Image
from dicepress.publication.lengths import read_length, read_size
from dicepress.publication.paper import Size
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader

T = TypeVar("T", covariant=True)
Schema = dict[str, Any]
Kind = Literal["prose", "picture", "colour", "font", "theme", "paper", "publication"]
"""What a text stands for, as its schema's `format`. The form has a way to choose each."""


@dataclass(frozen=True)
class ValueType(Generic[T]):
    """`read` gives None for a value that it has reported as wrong, and the option's default then applies."""

    read: Callable[[Node, Reader], T | None]
    schema: Schema

    def of_kind(self, kind: "Kind") -> "ValueType[T]":
        return replace(self, schema=self.schema | {"format": kind})

    def described(self, help: str) -> "ValueType[T]":
        """For a part of a group, which has no Option to say it."""
        return replace(self, schema={"description": help} | self.schema)


@dataclass(frozen=True)
class Option(Generic[T]):
    """The form calls it by its `title`, or else its name. `unset` says what happens if `default` does not."""

    name: str
    type: ValueType[T]
    default: T
    help: str
    title: str = ""
    shown: Literal["first", "under more", "if set"] = "under more"
    unset: str = ""

    @property
    def schema(self) -> Schema:
        default = self.default.name if isinstance(self.default, Size) else self.default
        is_plain = isinstance(default, str | int) and default != ""
        words = {"title": self.title or title_of(self.name), "description": self.help}
        return words | ({"default": default} if is_plain else {}) | self.type.schema

    def also_spelt(self, name: str) -> "Option[T]":
        return replace(self, name=name, help=f"The same as {self.name}.", title="", shown="if set")

    def changed(self, **changes: Any) -> "Option[T]":
        """The same setting, for a format in which it has another default or other choices."""
        return replace(self, **changes)


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def read_options(options: Iterable[Option[Any]], mapping: Mapping, reader: Reader) -> dict[str, Any]:
    values = {}
    for option in options:
        node = mapping.get(option.name)
        value = None if node is None else option.type.read(node, reader)
        values[option.name] = option.default if value is None else value
    return values


def group_schema(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def group_of(parts: dict[str, ValueType[T]]) -> ValueType[dict[str, T]]:
    """A group of named values, of which any may be left out."""

    def read(node: Node, reader: Reader) -> dict[str, T]:
        pairs = reader.pairs(reader.mapping(node, parts, "unknown-setting"))
        values = {
            name.text: parts[name.text].read(part, reader) for name, part in pairs if name.text in parts
        }
        return {name: value for name, value in values.items() if value is not None}

    return ValueType(read, group_schema({name: part.schema for name, part in parts.items()}))


def such_as(*examples: str) -> Schema:
    return {"type": "string", "examples": list(examples)}


def one_of(choices: Collection[str]) -> ValueType[str]:
    return ValueType(lambda node, reader: reader.choice(node, choices), {"enum": list(choices)})


def some_of(choices: Collection[str]) -> ValueType[tuple[str, ...]]:
    def read(node: Node, reader: Reader) -> tuple[str, ...]:
        return tuple(chosen for item in reader.items(node) if (chosen := reader.choice(item, choices)))

    one = {"enum": list(choices)}
    return ValueType(read, {"anyOf": [one, {"type": "array", "items": one}]})


def number_among(*choices: int) -> ValueType[int]:
    def read(node: Node, reader: Reader) -> int | None:
        chosen = reader.choice(node, [str(choice) for choice in choices])
        return None if chosen is None else int(chosen)

    return ValueType(read, {"enum": list(choices)})


def flag_or(word: str, pattern: str = "") -> ValueType[bool | str]:
    """`pattern` matches each way to write the word, if it has several."""

    def read(node: Node, reader: Reader) -> bool | str | None:
        is_word = isinstance(node, Scalar) and re.fullmatch(pattern or word, node.text.strip().lower())
        return word if is_word else reader.boolean(node)

    return ValueType(read, {"enum": [*FLAG.schema["enum"], word]})


def size_among(named: dict[str, str], *more_examples: str) -> ValueType[Size]:
    schema = such_as(*named, *more_examples)
    return ValueType(lambda node, reader: read_size(node, reader, named), schema).of_kind("paper")


def read_image(node: Node | None, reader: Reader) -> Image | None:
    scalar = reader.scalar(node)
    return Image(scalar.text, "", "", scalar.span) if scalar else None


_TEXT: Schema = {"type": ["string", "number"]}
_TEXTS: Schema = {"type": ["string", "array"], "items": _TEXT}

TEXT = ValueType(lambda node, reader: reader.text(node), _TEXT)
TEXTS = ValueType(lambda node, reader: tuple(reader.texts(node)), _TEXTS)
WRITTEN_TEXT = ValueType(lambda node, reader: reader.scalar(node), _TEXT)
"""Text with its span: a name to look up, or Markdown."""
WRITTEN_TEXTS = ValueType(lambda node, reader: tuple(reader.scalars(node)), _TEXTS)
PROSE = WRITTEN_TEXT.of_kind("prose")
PICTURE = ValueType(read_image, _TEXT).of_kind("picture")
FLAG = ValueType(lambda node, reader: reader.boolean(node), {"enum": [True, False, "yes", "no", "on", "off"]})
COUNT = ValueType(lambda node, reader: reader.integer(node, least=1), {"type": "integer", "minimum": 1})
LENGTH = ValueType(read_length, _TEXT)
EXPRESSION = ValueType(read_expression, _TEXT)
UNREAD: ValueType[Node] = ValueType(lambda node, _: node, {})
"""For a value that can be read only once the entries are known."""
