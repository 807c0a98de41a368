"""What a manuscript holds for a reader who can roll dice and follow links."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.diagnostics import Span
from dicepress.manuscript.blocks import Article, Field
from dicepress.manuscript.phrases import Answer, Mention
from dicepress.model.kinds import Amount
from dicepress.publication.publication import Publication
from dicepress.source.names import RESERVED_ON_WINDOWS, slug, unused

OWN_PAGES = frozenset({"index", "a-z", "404", "assets", "downloads", "rollers", *RESERVED_ON_WINDOWS})
"""The names that no chapter's page may take."""


class Roller(NamedTuple):
    """`data` is JSON but for each `Answer` in it, which is to become HTML. `texts` says how each string is shown."""

    data: Mapping[str, object]
    texts: Mapping[str, Answer]
    source: Span


@dataclass(frozen=True, eq=False)
class Form:
    """`working` is the procedure as written. One that makes a record from nothing has a `page` of its own."""

    name: str
    entry_name: str
    title: str
    folder: str
    working: Sequence[Field]
    page: str
    keywords: str
    source: Span

    @property
    def anchor(self) -> str:
        """Its id at the end of a chapter. No heading's id has an underscore."""
        return f"form_{self.name}"


class Listed(NamedTuple):
    """A variant links to its `original`. One that `is_nameless` has only an id, which is kept out of the index."""

    entry: Article
    link: Mention
    original: Mention | None
    is_nameless: bool


class KindListing(NamedTuple):
    """Every record of one kind, and the book in which the first is printed."""

    kind: str
    plural: str
    book: Publication | None
    records: Sequence[Listed]
    units: Mapping[str, Amount]


def page_name(name: str, taken: set[str]) -> str:
    return f"{unused(slug(name)[:80] or 'page', taken)}.html"
