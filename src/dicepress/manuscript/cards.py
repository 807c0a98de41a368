"""One card of a deck."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicepress.diagnostics import Span
from dicepress.manuscript.blocks import Article
from dicepress.manuscript.phrases import Note


@dataclass(frozen=True, eq=False)
class Card:
    """`name` is for messages, and `label` is the small line above its title. `suit` decides its colour.

    `badges`, `dots` and `counted_by` name fields. A field that counts the copies is not printed.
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

    @property
    def span(self) -> Span:
        return self.entry.span
