"""Board: all that the preview has to show. The builder posts to it, and browsers wait on it for news."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from dicepress.diagnostics import Diagnostic, Span
from dicepress.manuscript.outline.withheld import Withheld
from dicepress.press.product import Product
from dicepress.press.raster.viewer import sizes_of_pages
from dicepress.preview.edits import Sources
from dicepress.publication.publication import Publication
from dicepress.source.cache import digest

_IN_VIEW_SECONDS = 2.0
"""Every tab in sight asks again at each piece of news, so their questions all come within about this long."""


@dataclass(frozen=True, eq=False)
class Shown:
    """A publication's files, as made from `sources` after the edit numbered `edit`."""

    edit: int
    publication: Publication
    products: list[Product]
    sources: Sources
    head_start: Callable[[Span], None] | None

    @cached_property
    def stamps(self) -> dict[str, str]:
        """For each file, a word that changes with it. A web page changes with all that it loads."""
        stamps = {product.path: digest(product.content)[:16] for product in self.products}
        loaded = digest(*(stamp for path, stamp in stamps.items() if not path.endswith(".pdf")))[:16]
        return {path: loaded if path.endswith(".html") else stamp for path, stamp in stamps.items()}

    @cached_property
    def page_sizes(self) -> dict[str, list[tuple[float, float]]]:
        pdfs = (product for product in self.products if product.note and product.path.endswith(".pdf"))
        return {product.path: sizes_of_pages(product.content) for product in pdfs}


@dataclass(eq=False)
class Board:
    """Change it within `posting`, and read it within `reading`."""

    edit: int = 0
    """Counts the saves."""
    publications: dict[str, Publication] = field(default_factory=dict)
    sources: Sources = field(default_factory=dict)
    shown: dict[str, Shown] = field(default_factory=dict)
    tried: dict[str, int] = field(default_factory=dict)
    """The last edit for which each publication was made, or found to be impossible."""
    finished: int = -1
    """The last edit for which all was tried, so that `diagnostics` are what `build` would say."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    withheld: list[Withheld] = field(default_factory=list)
    change: Span | None = None
    change_number: int = 0
    has_old_settings: bool = False
    is_closed: bool = False

    def __post_init__(self) -> None:
        # A browser left open over a restart must not take the new state for the one that it has.
        self.version = time.time_ns() // 1_000_000
        self._news = threading.Condition()
        self._asked: dict[str, float] = {}

    @contextmanager
    def posting(self) -> Iterator[None]:
        with self._news:
            yield
            self.version += 1
            self._news.notify_all()

    def reading(self) -> threading.Condition:
        return self._news

    def wait_for(self, is_so: Callable[[], bool], seconds: float | None = None) -> bool:
        with self._news:
            return self._news.wait_for(is_so, seconds)

    def note_viewer(self, name: str) -> None:
        with self._news:
            self._asked[name] = time.monotonic()

    def in_view(self) -> list[str]:
        """The publications that browsers were last showing, the latest first."""
        with self._news:
            asked = {name: when for name, when in self._asked.items() if name in self.publications}
            latest = max(asked.values(), default=0.0)
            names = sorted(asked, key=asked.__getitem__, reverse=True)
            recent = [name for name in names if asked[name] > latest - _IN_VIEW_SECONDS]
            return recent or list(self.publications)[:1]

    def product(self, path: str) -> tuple[Shown, Product] | None:
        with self._news:
            # The files of a publication that has left the settings are still shown, but come last.
            latest_first = sorted(self.shown.values(), key=lambda shown: -shown.edit)
        pairs = ((shown, product) for shown in latest_first for product in shown.products)
        return next((pair for pair in pairs if pair[1].path == path), None)
