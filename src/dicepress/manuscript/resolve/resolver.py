"""Resolver: one pass over a chapter or a card, in reading order. `rules.py` says what resolves each kind of node."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from dicepress.diagnostics import Report
from dicepress.manuscript.blocks import Title
from dicepress.manuscript.outline.contents import ChosenChapter
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.phrases import Note, Picture, Rollable
from dicepress.manuscript.resolve.anchors import Anchor, Anchors
from dicepress.manuscript.resolve.dice.roll_data import nameless_dice
from dicepress.manuscript.resolve.dice.written_dice import DiceRun, with_dice_runs
from dicepress.model.entry import Entry
from dicepress.model.fences import FenceReader, Read
from dicepress.model.library import Library
from dicepress.prose.tree import Block, Footnote, Heading, Image, Inline, Listing, Node, markup_in

_RECENT = 40
"""So many characters are enough to hold the last two words."""


@dataclass(frozen=True)
class Rules:
    sequence: Callable[["Resolver", Sequence[Block]], list[Block]]
    blocks: Mapping[type, Callable[["Resolver", Any], Block | None]]
    inlines: Mapping[type, Callable[["Resolver", Any], Sequence[Inline]]]


@dataclass(eq=False)
class Resolver:
    outline: Outline
    anchors: Anchors
    rules: Rules
    report: Report
    rolls_dice: bool = False
    cited: Anchors | None = None
    """Those of the booklet that the publication `refers_to`."""
    roller_of: Callable[[Entry], str] = lambda _: ""
    chapter: ChosenChapter | None = None
    forms: Mapping[Entry | Block, str] = field(default_factory=dict)
    """The anchor of each form at the chapter's end, to which a procedure that is printed nowhere leads."""
    is_aside: bool = False
    """Its text is not in the run of a chapter, so it takes no anchor, calls no note and heads no section."""
    edited: Mapping[Entry, Sequence[Block]] = field(default_factory=dict)
    """The text of a page that has changed since the library was read."""
    replacing: Mapping[object, Any] = field(default_factory=dict)
    """The block or table whose anchor each edited one takes."""

    level: int = 1
    """Of the last heading."""
    levels: Mapping[int, int] = field(default_factory=dict)
    """The level at which each written level of the text in hand is printed."""
    is_embedded: bool = False
    excerpted: Block | None = None
    """The block, or the heading of the section, that is being embedded."""
    retitled: Mapping[Block, Sequence[Inline]] = field(default_factory=dict)
    previous: Block | None = None
    recent: str = ""
    """The end of the phrase so far."""
    headings: list[Title] = field(default_factory=list)
    notes: dict[Footnote, Note] = field(default_factory=dict)
    claimed: dict[Anchor, None] = field(default_factory=dict)

    @property
    def library(self) -> Library:
        return self.outline.library

    def starting(self, **changes: Any) -> "Resolver":
        """For another chapter or card."""
        return replace(self, level=1, headings=[], notes={}, claimed={}, **changes)

    def aside(self) -> "Resolver":
        return self.starting(is_aside=True)

    def claim(self, item: Entry | Node | ChosenChapter) -> str:
        """The item's anchor, if this is the one place where it stands."""
        anchor = self.anchors.of.get(self.replacing.get(item, item))
        is_here = anchor and (anchor.chapter, anchor.is_embedded) == (self.chapter, self.is_embedded)
        if not anchor or not is_here or self.is_aside or anchor in self.claimed:
            return ""
        self.claimed[anchor] = None
        return anchor.id

    def href(self, item: Entry | Block) -> str:
        return self.anchors.href(item, self.chapter) or (f"#{self.forms[item]}" if item in self.forms else "")

    def picture(self, image: Image) -> Picture:
        path, is_symbol = self.library.images.get(image), image in self.library.symbols
        return Picture(path, image.span, image.alt, image.caption, image.width, image.height, is_symbol)

    def blocks(self, blocks: Sequence[Block]) -> list[Block]:
        return self.rules.sequence(self, blocks)

    def section(self, blocks: Sequence[Block], level: int, has_peers: bool = False) -> list[Block]:
        """Blocks under a heading of `level`. Their own headings follow on from it, with no level skipped."""
        outer = self.levels
        written = sorted({node.level for node in markup_in(blocks) if isinstance(node, Heading)})
        first = level if has_peers and written[:1] == [1] else level + 1
        self.levels, self.level = {typed: first + index for index, typed in enumerate(written)}, level
        resolved = self.blocks(blocks)
        self.levels = outer
        return resolved

    def phrase(self, nodes: Iterable[Inline]) -> list[Inline]:
        outer, self.recent = self.recent, ""
        resolved = self.continued(nodes)
        self.recent = outer
        return resolved

    def continued(self, nodes: Iterable[Inline]) -> list[Inline]:
        """More of the phrase in hand."""
        resolved: list[Inline] = []
        for node in with_dice_runs(nodes, self.outline) if self.rolls_dice else nodes:
            if isinstance(node, str):
                resolved.append(node)
                self.recent = (self.recent + node)[-_RECENT:]
            elif isinstance(node, DiceRun):
                self.rolls_dice = False
                words, self.rolls_dice = self.continued(node.nodes), True
                dice = node.expr and nameless_dice(node.expr, self.outline)
                resolved += [Rollable(words, dice)] if dice else words
            else:
                resolved += self.rules.inlines[type(node)](self, node)
        return resolved


class FenceResolver(FenceReader[Read], Generic[Read]):
    def resolve(self, read: Read, listing: Listing, resolver: Resolver, /) -> Block:
        """What was read, as one publication's readers get it. The block is then given the listing's marks."""
        return listing
