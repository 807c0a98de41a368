"""Gives everything that a publication prints one anchor, and lists the contents and the index."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from textwrap import shorten

from dicepress.dice.numerals import printed
from dicepress.manuscript.outline.contents import Chapter
from dicepress.manuscript.outline.outline import Outline
from dicepress.model.entry import Entry, Target
from dicepress.model.load.linking import nodes_of
from dicepress.model.tables.ranges import DICE
from dicepress.model.tables.table import Table
from dicepress.prose.tree import Block, Computed, Heading, Node, Paragraph, Reference, plain_text
from dicepress.source.names import name_key, natural_order, slug, unused
from dicepress.source.reserved import RESERVED_ON_WINDOWS

_OWN_IDS = ("contents", "index", "cover", "main", "roll-here")
_OWN_PAGES = ("index", "a-z", "404", "assets", "downloads", "rollers")
_PREVIEW_LENGTH = 160


@dataclass(frozen=True)
class Anchor:
    """Something printed more than once is anchored where it stands for itself, before any embed of it."""

    id: str
    chapter: Chapter
    is_embedded: bool


@dataclass
class Line:
    """A line of the contents or the index. `note` tells two alike apart, or names what an alias stands for."""

    title: str
    href: str
    note: str = ""
    children: list["Line"] = field(default_factory=list)


class Links:
    """On a site each chapter has a page; in a book, `pages` is empty."""

    def __init__(self, outline: Outline, has_pages: bool = False) -> None:
        self.outline = outline
        self.anchors: dict[Entry | Node | Chapter, Anchor] = {}
        self._taken: dict[str, set[str]] = defaultdict(lambda: set(_OWN_IDS))
        self._page_names = {*_OWN_PAGES, *RESERVED_ON_WINDOWS}
        self.pages = {
            chapter: self.new_page(f"{chapter.book.name if chapter.book else ''} {chapter.name}")
            for chapter in outline.chapters
            if has_pages
        }
        for chapter in outline.chapters:
            if chapter.title:
                self._anchor(chapter, chapter.title, chapter, False)
            for entry in chapter.entries:
                for item in _may_have_anchors([entry, *outline.audience.walk(nodes_of(Target(entry)))]):
                    self._add(item, chapter, False)
        for chapter in outline.chapters:
            for item in _may_have_anchors(outline.shown(map(Target, chapter.entries))):
                self._add(item, chapter, True)
        for table in [entry for entry in self.anchors if isinstance(entry, Table)]:
            for row in outline.audience.rows(table):
                if row.entry:
                    self._add(row.entry, self.anchors[table].chapter, self.anchors[table].is_embedded)

    def new_page(self, name: str) -> str:
        return f"{unused(slug(name)[:80] or 'page', self._page_names)}.html"

    def _add(self, item: Entry | Node, chapter: Chapter, is_embedded: bool) -> None:
        if isinstance(item, Entry):
            self._anchor(item, item.id, chapter, is_embedded)
        elif isinstance(item, Block) and (table := self.outline.library.tables.get(item)):
            self._anchor(table, f"{table.id}-table", chapter, is_embedded)
        elif isinstance(item, Block) and (item.id or isinstance(item, Heading)):
            self._anchor(item, item.id or plain_text([item]), chapter, is_embedded)
        elif isinstance(item, Block) and "credit" in item.marks:
            self._anchor(item, f"art in {chapter.name}", chapter, is_embedded)

    def _anchor(self, item: Entry | Node | Chapter, name: str, chapter: Chapter, is_embedded: bool) -> None:
        if item not in self.anchors:
            # Each page of a site numbers its own repeats, so that an edit elsewhere moves no anchor.
            free_id = unused(slug(name) or "section", self._taken[self.pages.get(chapter, "")])
            anchor = self.anchors[item] = Anchor(free_id, chapter, is_embedded)
            if isinstance(item, Entry) and item.heading:
                self.anchors[item.heading] = anchor

    def href(self, item: Entry | Node | Chapter, here: Chapter | None = None) -> str:
        """Nothing, if the item is not in this publication."""
        anchor = self.anchors.get(item)
        if anchor is None:
            return ""
        return f"{'' if anchor.chapter is here else self.pages.get(anchor.chapter, '')}#{anchor.id}"

    @cached_property
    def backlinks(self) -> dict[Chapter, dict[str, list[Line]]]:
        """For each chapter, the titles in it that other chapters cite, and the sections that cite them."""
        found: dict[Chapter, dict[str, dict[Chapter, Line]]] = defaultdict(lambda: defaultdict(dict))
        for chapter in self.pages:
            place = self.pages[chapter]
            for item in self.outline.shown(map(Target, chapter.entries)):
                if isinstance(item, Entry | Heading) and self.href(item, chapter).startswith("#"):
                    place = self.href(item)
                if not isinstance(item, Reference) or item.embeds or item.is_mark:
                    continue
                target = self.outline.library.targets.get(item)
                if target and (home := self.anchors.get(target.home)) and home.chapter is not chapter:
                    book = (
                        chapter.book.title if chapter.book and chapter.book is not home.chapter.book else ""
                    )
                    found[home.chapter][target.title].setdefault(chapter, Line(chapter.name, place, book))
        return {
            chapter: {title: list(lines.values()) for title, lines in cited.items()}
            for chapter, cited in found.items()
        }

    def preview(self, target: Target) -> str:
        """The opening words of what a link leads to."""
        library = self.outline.library

        def resolved(node: Node) -> str | None:
            if isinstance(node, Computed):
                answer = library.answers.get(node)
                return printed(answer) if isinstance(answer, int | Fraction) else "…"
            return None

        blocks = target.blocks or ([] if isinstance(target.entry, Table) else list(target.entry.prose()))
        shown = self.outline.audience.blocks(blocks)
        texts = (plain_text([block], resolved) for block in shown if isinstance(block, Paragraph))
        return shorten(next(texts, ""), _PREVIEW_LENGTH, placeholder="…")

    def index(self) -> list[tuple[str, list[Line]]]:
        """Every entry, alias and heading, by initial."""
        terms: dict[tuple[str, str], Line] = {}
        unindexed = [item for item in self.anchors if isinstance(item, Entry) and not item.indexed]
        left_out = {*unindexed, *(block for entry in unindexed for block in entry.prose())}
        for item, anchor in self.anchors.items():
            if item in left_out:
                continue
            if anchor.chapter.role or (isinstance(item, Table) and item.parent in self.anchors):
                continue
            if isinstance(item, Entry | Chapter | Heading):
                title = plain_text([item]) if isinstance(item, Heading) else item.title
                title = re.sub(rf"^(\d+[.)] |The |An? )(?=\w)| \({DICE}\)", "", title)
                terms.setdefault((name_key(title), anchor.chapter.name), Line(title, self.href(item)))
            for alias in item.aliases if isinstance(item, Entry) else ():
                terms.setdefault((name_key(alias), anchor.chapter.name), Line(alias, self.href(item), title))
        uses = Counter(key for key, _ in terms)
        for (key, chapter), line in terms.items():
            if uses[key] > 1 and name_key(chapter) != key:
                line.note = line.note or chapter
        lines = sorted((line for line in terms.values() if slug(line.title)), key=_index_order)
        return [(initial, list(group)) for initial, group in groupby(lines, key=_initial)]


def _may_have_anchors(items: Iterable[Entry | Node]) -> list[Entry | Node]:
    """Most of a book is words and plain paragraphs, which it is quicker to pass over here."""
    return [
        item
        for item in items
        if type(item) is not str and (type(item) is not Paragraph or item.id or item.marks)
    ]


def _index_order(line: Line) -> list[tuple[int, int, str]]:
    return natural_order(slug(line.title).replace("-", " "))


def _initial(line: Line) -> str:
    return _index_order(line)[0][2][:1].upper() or "0–9"
