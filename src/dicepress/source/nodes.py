"""YAML as nodes that keep their spans and leave every scalar as the text that the author typed."""

from collections.abc import Container
from dataclasses import dataclass

from dicepress.diagnostics import Span


@dataclass(frozen=True, eq=False)
class Scalar:
    text: str
    span: Span


@dataclass(frozen=True, eq=False)
class Sequence:
    items: list["Node"]
    span: Span


@dataclass(frozen=True, eq=False)
class Mapping:
    pairs: list[tuple[Scalar, "Node"]]
    span: Span

    def get(self, key: str) -> "Node | None":
        """The value of `key`. A key with nothing after it counts as left out."""
        found = next((value for name, value in self.pairs if name.text == key), None)
        return None if isinstance(found, Scalar) and not found.span.text else found

    def key_span(self, key: str) -> Span:
        return next((name.span for name, _ in self.pairs if name.text == key), self.span)

    def without(self, keys: Container[str]) -> "Mapping":
        return Mapping([pair for pair in self.pairs if pair[0].text not in keys], self.span)

    def over(self, base: "Mapping", except_keys: tuple[str, ...] = ()) -> "Mapping":
        """These pairs, then those of `base` that they do not replace."""
        replaced = {*except_keys, *(key.text for key, _ in self.pairs)}
        return Mapping([*self.pairs, *base.without(replaced).pairs], self.span)


Node = Scalar | Sequence | Mapping
