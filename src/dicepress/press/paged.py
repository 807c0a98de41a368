"""A PDF in reading order, which knows where its sources fell."""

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


@dataclass(frozen=True, kw_only=True)
class PagedProduct(Product):
    """`untrimmed` makes the same PDF with its bleed."""

    blocks: tuple[PlacedBlock, ...] = field(repr=False, compare=False)
    untrimmed: Callable[[], bytes] = field(repr=False, compare=False)
