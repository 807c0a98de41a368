"""Board: all that the preview has to show. The builder posts to it, and browsers wait on it for news."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from dicepress.diagnostics import Diagnostic, SourceFile, Span
from dicepress.manuscript.outline.withheld import Withheld
from dicepress.press.product import Product
from dicepress.press.raster.viewer import size_of_picture, sizes_of_pages
from dicepress.preview.edits import Sources
from dicepress.preview.settings import Trouble
from dicepress.publication.publication import Publication
from dicepress.source.cache import digest

_IN_VIEW_SECONDS = 2.0
"""Every tab in sight asks again at each piece of news, so their questions all come within about this long."""


class View(NamedTuple):
    """What a browser wants of a publication: all its files, or only the one to read."""

    name: str
    is_whole: bool


@dataclass(frozen=True, eq=False)
class Shown:
    """A publication's files, as made from `sources` after the edit numbered `edit`."""

    edit: int
    publication: Publication
    products: list[Product]
    sources: Sources
    head_start: Callable[[Span], None] | None
    shows_secrets: bool
    is_whole: bool
    last_whole: "Shown | None" = None
    """Its other files stand in until they have been made again."""

    def files(self) -> dict[str, tuple["Shown", Product]]:
        earlier = self.last_whole.files() if self.last_whole else {}
        return earlier | {product.path: (self, product) for product in self.products}

    def source(self, name: str) -> SourceFile | None:
        settings = self.publication.span.file
        return self.sources.get(name, settings if name == settings.name else None)

    @cached_property
    def stamps(self) -> dict[str, str]:
        """For each file, a word that changes with it. A web page changes with all that it loads."""
        stamps = {product.path: digest(product.content)[:16] for product in self.products}
        loaded = digest(*(stamp for path, stamp in stamps.items() if not path.endswith(".pdf")))[:16]
        return {path: loaded if path.endswith(".html") else stamp for path, stamp in stamps.items()}

    @cached_property
    def page_sizes(self) -> dict[str, list[tuple[float, float]]]:
        """A picture is one page, with a point to a pixel."""
        sizes = {}
        for product in self.products:
            if product.note and product.path.endswith(".pdf"):
                sizes[product.path] = sizes_of_pages(product.content)
            elif product.note and product.path.endswith(".png"):
                sizes[product.path] = [size_of_picture(product.content)]
        return sizes


@dataclass(eq=False)
class Board:
    """Change it within `posting`, and read it within `reading`."""

    edit: int = 0
    """Counts the saves."""
    publications: dict[str, Publication] = field(default_factory=dict)
    sources: Sources = field(default_factory=dict)
    shown: dict[str, Shown] = field(default_factory=dict)
    tried: dict[View, int] = field(default_factory=dict)
    """The last edit for which each was made, or found to be impossible."""
    finished: int = -1
    """The last edit for which all was tried, so that `diagnostics` are what `build` would say."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    withheld: list[Withheld] = field(default_factory=list)
    change: Span | None = None
    change_number: int = 0
    settings_trouble: Trouble = ""
    """Why the last good settings are in use, if they are."""
    is_closed: bool = False

    def __post_init__(self) -> None:
        # A browser left open over a restart must not take the new state for the one that it has.
        self.version = time.time_ns() // 1_000_000
        self._news = threading.Condition()
        self._asked: dict[View, float] = {}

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

    def note_viewer(self, view: View) -> None:
        with self._news:
            self._asked[view] = time.monotonic()

    def in_view(self) -> list[View]:
        """What browsers were last showing, the latest first."""
        with self._news:
            asked = {view: when for view, when in self._asked.items() if view.name in self.publications}
            latest = max(asked.values(), default=0.0)
            views = sorted(asked, key=asked.__getitem__, reverse=True)
            recent = [view for view in views if asked[view] > latest - _IN_VIEW_SECONDS]
            return recent or [View(name, False) for name in self.publications][:1]

    def product(self, path: str) -> tuple[Shown, Product] | None:
        with self._news:
            found = (shown.files().get(path) for shown in self.shown.values())
            # The files of a publication that has left the settings are still shown, but come last.
            return max(filter(None, found), key=lambda pair: pair[0].edit, default=None)


def view_of(name: str, path: str) -> View:
    return View(name, path not in ("", f"{name}.pdf"))
