"""One style sheet, parsed once: the files that it names, its custom properties and its fonts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import tinycss2
from tinycss2.serializer import serialize_string_value

_BRACKETS = {"() block": "()", "[] block": "[]", "{} block": "{}"}
_MOST_NESTED = 40
_LONGEST_VALUE = 2000


@dataclass(frozen=True)
class Address:
    """A url() or an @import, and where it stands."""

    url: str
    line: int
    column: int
    is_import: bool = False


@dataclass(frozen=True)
class FontFace:
    family: str
    url: str
    is_regular: bool


@dataclass(frozen=True)
class ParsedCss:
    """`parts` are its text with the addresses cut out. Every line keeps its number; comments are dropped."""

    parts: tuple[str | Address, ...]
    properties: Mapping[str, str] = field(default_factory=dict)
    """The custom properties on :root, without their dashes."""
    faces: tuple[FontFace, ...] = ()

    @property
    def addresses(self) -> list[Address]:
        return [part for part in self.parts if isinstance(part, Address)]

    def text(self, write: Callable[[Address], str]) -> str:
        written = "".join(part if isinstance(part, str) else write(part) for part in self.parts)
        # It must not be able to close the <style> that holds it.
        return written.replace("</", "<\\/")


@lru_cache(maxsize=128)
def parsed_css(text: str) -> ParsedCss:
    nodes = tinycss2.parse_component_value_list(text)
    properties: dict[str, str] = {}
    faces = []
    for rule in tinycss2.parse_stylesheet(nodes, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule" and _written(rule.prelude) == ":root":
            declared = _declarations(rule.content)
            properties |= {
                name[2:]: _written(value) for name, value in declared.items() if name.startswith("--")
            }
        elif rule.type == "at-rule" and rule.lower_at_keyword == "font-face" and rule.content:
            faces.append(_face(_declarations(rule.content)))
    parts: list[str | Address] = []
    run: list[str] = []
    for part in _parts(nodes):
        if isinstance(part, str):
            run.append(part)
        else:
            parts += ["".join(run), part]
            run = []
    return ParsedCss((*parts, "".join(run)), properties, tuple(faces))


def expanded(value: str, properties: Mapping[str, str], depth: int = 4) -> str:
    """With each var() replaced by what it stands for."""
    if "var(" not in value:
        return value
    parts = []
    for node in tinycss2.parse_component_value_list(value[:_LONGEST_VALUE]):
        if node.type == "function" and node.lower_name == "var":
            name, _, fallback = _written(node.arguments).partition(",")
            meant = properties.get(name.strip()[2:], fallback.strip())
            parts.append(expanded(meant, properties, depth - 1) if depth else "")
        else:
            parts.append(node.serialize())
    return "".join(parts)


@lru_cache(4)
def with_scalable_rem(css: str) -> str:
    """With `rem` following the property `--rem`, so that a card, a panel or a chapter can have its own."""

    def replace_in(tokens: list[Any]) -> None:
        for index, token in enumerate(tokens):
            if token.type == "dimension" and token.lower_unit == "rem":
                scalable = f"calc({token.representation} * var(--rem))"
                tokens[index] = tinycss2.parse_one_component_value(scalable)
            elif token.type == "function":
                replace_in(token.arguments)
            elif token.type in ("{} block", "() block"):
                replace_in(token.content)

    tokens = tinycss2.parse_component_value_list(css)
    replace_in(tokens)
    # Writing a string out again undoes the escape that keeps it from closing the <style> element.
    return str(tinycss2.serialize(tokens)).replace("</", "<\\/")


def quoted(words: str) -> str:
    return f'"{serialize_string_value(words)}"'


def first_family(value: str) -> str:
    return value.partition(",")[0].strip().strip("\"'")


def _written(nodes: Iterable[Any]) -> str:
    return str("".join(part for part in _parts(nodes) if isinstance(part, str))).strip()


def _declarations(content: list[Any]) -> dict[str, list[Any]]:
    return {
        item.name: item.value
        for item in tinycss2.parse_blocks_contents(content)
        if item.type == "declaration"
    }


def _face(declared: dict[str, list[Any]]) -> FontFace:
    family, weight, style = (
        _written(declared.get(f"font-{name}", [])) for name in ("family", "weight", "style")
    )
    url = next(filter(None, map(_url_in, declared.get("src", []))), "")
    return FontFace(first_family(family), url, weight in ("", "400", "normal") and style in ("", "normal"))


def _url_in(node: Any) -> str | None:
    if node.type == "url":
        return str(node.value)
    if node.type == "function" and node.lower_name == "url":
        return next((str(argument.value) for argument in node.arguments if argument.type == "string"), "")
    return None


def _parts(nodes: Iterable[Any], depth: int = 0) -> Iterator[str | Address]:
    in_import = False
    for node in nodes if depth < _MOST_NESTED else ():
        url = _url_in(node)
        if node.type == "comment":
            yield "\n" * node.value.count("\n") or " "
        elif node.type == "at-keyword" and node.lower_value == "import":
            in_import = True
        elif in_import:
            in_import = node != ";"
            if url or node.type == "string":
                yield Address(url or node.value, node.source_line, node.source_column, is_import=True)
            elif node.type == "whitespace":
                yield node.value
        elif url is not None and not url.startswith(("data:", "#")):
            yield Address(url, node.source_line, node.source_column)
        elif node.type == "function":
            yield f"{tinycss2.serialize_identifier(node.name)}("
            yield from _parts(node.arguments, depth + 1)
            yield ")"
        elif node.type in _BRACKETS:
            yield _BRACKETS[node.type][0]
            yield from _parts(node.content, depth + 1)
            yield _BRACKETS[node.type][1]
        else:
            yield node.serialize()
