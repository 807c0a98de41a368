"""A PDF or a picture which knows where its sources fell."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from dicepress.diagnostics import Span
from dicepress.press.product import Product


class PlacedBlock(NamedTuple):
    """As much of a block as is in one column of a page. Pages count from 0, and points from the trim's top left."""

    span: Span
    page: int
    left: float
    top: float
    right: float
    bottom: float
    is_echo: bool = False
    """It only repeats what is printed elsewhere, as a line of the contents does."""


@dataclass(frozen=True, kw_only=True)
class PagedProduct(Product):
    """`untrimmed` makes the same PDF with its bleed, if that has been cut off."""

    blocks: tuple[PlacedBlock, ...] = field(repr=False, compare=False)
    untrimmed: Callable[[], bytes] | None = field(default=None, repr=False, compare=False)
