"""Manuscript: embeds are expanded, references resolved, values computed, keys and notes numbered, and secrets absent.

A `Span` in it is a place to point a message at, and its text is not for printing.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

from dicepress.diagnostics import Span
from dicepress.manuscript.blocks import Article, Title
from dicepress.manuscript.cards import Card, Deck
from dicepress.manuscript.fingerprint import fingerprint_of
from dicepress.manuscript.phrases import Note
from dicepress.manuscript.site import Form, KindListing, Roller
from dicepress.prose.tree import Block, Image, Inline, Node, walk
from dicepress.prose.typography import Language
from dicepress.publication.chapter_settings import ChapterSettings
from dicepress.publication.publication import Publication


class Place(NamedTuple):
    """Where a line of the index leads. The main one is a heading or an entry of the term's own name."""

    href: str
    title: str
    is_main: bool = False
    ends_run: bool = False
    """It is the last of some pages in a row, which start with the place before it."""


@dataclass
class Line:
    """A line of the contents or the index. `note` tells two alike apart, or names what an alias stands for."""

    title: str
    href: str
    note: str = ""
    children: list["Line"] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    see: list[Place] = field(default_factory=list)
    """Other terms of the index."""
    is_marked: bool = False

    def punctuated(self, language_at: Callable[[str], Language]) -> "Line":
        """Each title with the marks of the language in which its `href` stands."""

        def own(places: list[Place]) -> list[Place]:
            return [one._replace(title=language_at(one.href).punctuated(one.title)) for one in places]

        title, note = map(language_at(self.href).punctuated, (self.title, self.note))
        children = [child.punctuated(language_at) for child in self.children]
        return replace(
            self, title=title, note=note, children=children, places=own(self.places), see=own(self.see)
        )

    def by_page(self, page_of: Mapping[str, tuple[int, float]]) -> "Line":
        """With each page once, in order, and only the ends of a run of them."""
        if not self.is_marked and not self.places[1:]:
            return self
        on_page: dict[int, Place] = {}
        for place in sorted(self.places, key=lambda place: not place.is_main):
            if found := page_of.get(place.href.removeprefix("#")):
                on_page.setdefault(found[0], place)
        ends = [page for page in sorted(on_page) if not (page - 1 in on_page and page + 1 in on_page)]
        places = [on_page[page]._replace(ends_run=page - 1 in on_page) for page in ends]
        children = [child.by_page(page_of) for child in self.children]
        return replace(self, places=places or self.places, children=children)


class Filling(NamedTuple):
    """What a generator has rolled for one blank: each item as words, and how many boxes it ticks."""

    items: Sequence[Sequence[Inline]]
    whole: Sequence[Inline]
    ticks: float
    is_true: bool


Fill: TypeAlias = Mapping[str, Filling]
"""By the `name_key` of each blank."""


@dataclass(frozen=True, eq=False)
class Chapter:
    """A `role`, such as "credits" or "back", takes it out of the run of chapters. A divider opens a part."""

    name: str
    title: Title | None
    articles: Sequence[Article]
    notes: Sequence[Note]
    headings: Sequence[Title]
    page: str
    """Its own file, where each chapter has one."""
    href: str
    anchors: Sequence[str]
    settings: ChapterSettings
    later_settings: Sequence[ChapterSettings]
    """Those in the front matter of the pages that do not open it."""
    role: str
    own_title: Title | None
    """The heading that a chapter with a `role` was written with, and which its articles leave out."""
    is_divider: bool
    book: Publication | None
    """The other publication from which it was gathered."""

    @property
    def source(self) -> Span:
        return self.articles[0].source

    @property
    def blocks(self) -> list[Block]:
        return [*filter(None, [self.title]), *self.articles]

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.name, self.href, self.blocks, self.notes)

    @cached_property
    def nodes(self) -> list[Node]:
        return [node for node in walk(self.blocks) if not isinstance(node, str)]


class Offer(NamedTuple):
    """Another publication that these readers may have. It `is_within` this one if this has all its chapters."""

    publication: Publication
    has_secrets: bool = False
    is_within: bool = False


@dataclass(frozen=True)
class SiteParts:
    """`sheets` are the handouts that generators fill, and `backlinks` the sections that cite each title."""

    rollers: Mapping[str, Roller]
    forms: Sequence[Form]
    forms_in: Mapping[Chapter, Sequence[Form]]
    forms_after: Mapping[Chapter, Sequence[Form]]
    sheets: Mapping[Form, "Manuscript"]
    listings: Sequence[KindListing]
    backlinks: Mapping[Chapter, Mapping[str, Sequence[Line]]]
    summaries: Mapping[Chapter, str]
    translated_pages: Mapping[str, Mapping[str, str]]
    """For the site in each other language, by its name: its page for each chapter's page here."""


@dataclass(frozen=True, eq=False)
class Manuscript:
    publication: Publication
    date: datetime
    chapters: Sequence[Chapter]
    pictures: Mapping[Image, Path]
    """The file of each picture that the settings name."""
    index: Sequence[tuple[str, Sequence[Line]]] = ()
    cards: Sequence[Card] = ()
    deck: Deck = field(default_factory=Deck)
    fills: Sequence[Fill] = ()
    """One for each copy of a form."""
    offers: Sequence[Offer] = ()
    site: SiteParts | None = None

    @cached_property
    def nodes(self) -> list[Node]:
        on_cards = walk(card.entry for card in self.cards)
        return [*(node for chapter in self.chapters for node in chapter.nodes), *on_cards]

    def picture(self, image: object) -> Path | None:
        return self.pictures.get(image) if isinstance(image, Image) else None
