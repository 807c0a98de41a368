"""What loading knows of a kind of fenced block. `fences/` adds how each is resolved and written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from dicepress.diagnostics import Report
from dicepress.dice.values import Scope
from dicepress.model.catalogue import Catalogue
from dicepress.model.dice_memo import DiceMemo
from dicepress.model.maps.atlas import Atlas
from dicepress.prose.tree import Listing

Read = TypeVar("Read")


@dataclass(frozen=True)
class Surroundings:
    """`scope` gives the meaning of names where the block stands."""

    scope: Scope
    atlas: Atlas
    memo: DiceMemo
    report: Report


class FenceReader(Generic[Read]):
    def add_entries(self, catalogue: Catalogue, report: Report) -> None:
        """For blocks that define something with a name. This runs before any reference is linked."""

    def read(self, listing: Listing, around: Surroundings) -> Read | None:
        """Once for all publications. With None, the block is printed as code."""
        return None

    def worked_out(self, read: Read, /) -> Iterable[str]:
        """Each text that it prints and that may come from elsewhere. If one names a secret, players lose the block."""
        return ()


FenceReaders: TypeAlias = Mapping[str, FenceReader[Any]]
