"""Part: something in a publication that a reader could point at, with nothing of how it was typed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Literal

from dicepress.diagnostics import Span
from dicepress.manuscript.maps import Plot
from dicepress.source.cache import digest

Kind = Literal[
    "section", "entry", "card", "table", "map", "procedure", "cover",
    "text", "field", "picture", "column", "row", "cell", "room", "drawing", "case", "odds",
]  # fmt: skip
"""Those of the first line stand in a publication, and the rest within them. A text is one sentence."""


@dataclass(eq=False)
class Part:
    """`title` is what a reader calls it: a heading, a field's label, a row's range.

    `name` is not printed, and may outlast a change of title or of language: an id, a range in figures, a digest.
    """

    kind: Kind
    span: Span
    title: str = ""
    name: str = ""
    words: str = ""
    parts: list["Part"] = field(default_factory=list)
    is_secret: bool = False
    stands_in: bool = False
    """For a row that these readers do not get."""
    has_place: bool = True
    """False for a text that is one of a set, such as a name or a link, so that its order does not count."""
    chance: Fraction | None = None
    chapter: str = ""
    """In a deck, the title of its card."""
    under: str = ""
    """The heading above it."""
    anchor: str = ""
    """The last one at or before it."""

    cites: str = ""
    """For a field in a stat line, the id of its entry."""
    plot: Plot | None = None
    """A map's."""

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def all_words(self) -> str:
        return " ".join(part.words for part in self.walk() if part.words)


def content_of(picture: Path) -> str:
    """A name that owes nothing to its file's, nor to the line endings that a checkout has given an SVG."""
    return digest(picture.read_bytes().replace(b"\r\n", b"\n"))
