"""Shares the layout of a large deck between two workers."""

from typing import TypeVar

T = TypeVar("T")
_WORTH_SHARING = 48
"""In a smaller deck, a second worker costs more than it saves."""


def halves(cards: list[T], deck_size: int) -> list[list[T]]:
    middle = len(cards) // 2
    batches = [cards[:middle], cards[middle:]] if deck_size >= _WORTH_SHARING else [cards]
    return [batch for batch in batches if batch]
