"""One card of a deck, and what its cards share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dicepress.diagnostics import Span
from dicepress.manuscript.blocks import Article
from dicepress.manuscript.phrases import Note

TEXT = "text"
"""Stands for a card's own text among the names of its fields."""


class Suits(NamedTuple):
    """The field by which one deck is coloured, and its values there."""

    field: str
    values: Sequence[str]


@dataclass(frozen=True)
class Deck:
    """`words` and `place` tell its back from those of the project's other decks.

    `suits` are given their colours in rounds: those of the players' decks, and then, for the referee alone, those of
    all. So no secret moves a colour that players see. `palette` is what any of the decks says of these.
    """

    words: str = ""
    place: int = 0
    suits: Sequence[Sequence[Suits]] = ()
    palette: Mapping[str, str] = field(default_factory=dict)
    holds: str = ""
    """What readers call its cards, if they are all of one kind or one table."""


@dataclass(frozen=True, eq=False)
class Card:
    """`name` is for messages, and `label` is the small line above its title. `suit` decides its colour.

    `badges`, `dots` and `counted_by` name fields. A field that counts the copies is not printed.
    `order` names the fields that the deck has chosen, if it has.
    """

    entry: Article
    notes: Sequence[Note]
    name: str
    label: str
    copies: int
    counted_by: str
    back_label: str
    suit: str
    badges: tuple[str, ...]
    dots: str
    dot_count: int
    order: Sequence[str] | None
    shows_suit: bool

    @property
    def span(self) -> Span:
        return self.entry.span
