"""Format: all that the pipeline knows of a kind of publication."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, Protocol, TypeVar

from dicepress.layout.engine import Engine
from dicepress.manuscript.manuscript import Chapter
from dicepress.manuscript.phrases import Mention
from dicepress.press.product import Product
from dicepress.publication.publication import FormatSpec, Publication
from dicepress.render.document import Job

T = TypeVar("T")


class Publisher(Protocol):
    """What a format may ask of the build that it is part of."""

    @property
    def engine(self) -> Engine: ...

    def make(self, names: list[str]) -> dict[str, list[Product]]:
        """The files of other publications."""

    def once(self, what: str, name: str, work: Callable[[Job], T]) -> T:
        """The result of some work on a publication's job, which is done once however many ask for it."""


class Format(FormatSpec, ABC):
    """`make` and `cite` import what they need when called, so that `check` loads no PDF library."""

    has_reading_copy: ClassVar[bool] = False
    """Whether that is less than all its files."""

    def check(self, job: Job) -> None:
        """Its own checks that need no layout."""

    @abstractmethod
    def make(self, job: Job, publisher: Publisher) -> list[Product]: ...

    def check_output(self, job: Job, made: dict[str, list[Product]], output: Path) -> list[Path]:
        """Its checks of what it needs from earlier builds. Gives the files on which their result depends."""
        return []

    def reading_copy(self, job: Job, publisher: Publisher) -> list[Product] | None:
        """The file to read, for the preview to show first, if that is much quicker to make than all the files."""
        return None

    def head_start(self, job: Job, publisher: Publisher) -> Callable[[Chapter, Engine], None] | None:
        """What lays out a guess at a chapter after the next edit, into the cache. A wrong one is never asked for."""
        return None

    def cite(self, job: Job, publisher: Publisher, mention: Mention) -> str:
        """Where a reader of another publication finds something in this one, if it `can_be_cited`."""
        return ""


def format_of(publication: Publication) -> Format:
    assert isinstance(publication.format, Format)
    return publication.format
