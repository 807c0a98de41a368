"""What is sent to a worker, and what comes back. Lengths are in points unless they are said to be pixels."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Literal, NamedTuple

from dicepress.layout.lines import Lane
from dicepress.layout.pdf_parts import PdfPart
from dicepress.source.cache import Cache, digest

PX_PER_POINT = 96 / 72


@dataclass(frozen=True)
class Task:
    """`makes` is one of:

    - `pdf`, a finished document;
    - `part`, pages to be bound, with no backgrounds or running heads;
    - `folios`, the backgrounds and running heads to go with such parts;
    - `measures`, which is only where things fall.

    A part cites pages outside itself: by `page_numbers`, or failing that by the `placeholder`.
    """

    html: str
    root: Path
    makes: Literal["pdf", "part", "folios", "measures"] = "pdf"
    placeholder: str = "22"
    shared_fonts: tuple[str, ...] = ()
    """The digests of the font files that the binder can embed for itself."""
    page_numbers: tuple[tuple[str, int], ...] = ()
    omitted: tuple[int, ...] | None = ()
    """The references to set without a page number. None stands for all that lead to somewhere in this document."""
    first_page: int = 1
    """An even page is a left-hand one."""
    cache: Cache = field(default_factory=Cache, compare=False)

    @property
    def key(self) -> str:
        return digest(*(getattr(self, setting.name) for setting in fields(self) if setting.compare))


class Rehearsal(NamedTuple):
    """Where to find a task of the last build, whose styles a new worker can read while it waits for work."""

    cache: Cache
    key: str


class Extent(NamedTuple):
    """The pages that a `data-part` has text on, its foot on the last, its right edge, and how far it runs over."""

    pages: int
    bottom: float
    right: float
    past_margin: float


class Rectangle(NamedTuple):
    """From the top left of a page's trim."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


class PageUse(NamedTuple):
    """`filled` is how far down its text area a page is used; `gaps` are the spaces left at its foot."""

    name: str
    filled: float
    gaps: tuple[Rectangle, ...]
    margins: float
    """Its top and bottom margins together, which a project's styles may have changed."""
    needed: float = 0
    """The depth that its contents take, without the room above a picture at its foot or in one that stretches."""


class PlacedReference(NamedTuple):
    """Where a reference's page number is, or would have been. A document's references are numbered in order."""

    number: int
    target: str
    page: int
    is_omitted: bool


@dataclass
class Layout:
    """Blocks are named by their `data-at`, parts by their `data-part`, and pages are counted from 0."""

    pages: list[PageUse] = field(default_factory=list)
    anchors: dict[str, tuple[int, float]] = field(default_factory=dict)
    """The page of each id, and how far down it is."""
    blocks: list[tuple[int, int, float, float, float, float]] = field(default_factory=list)
    """A block, a page or column of it, and its left, top, right and bottom there."""
    landmarks: list[tuple[str, int, float, float, float, float]] = field(default_factory=list)
    """The same for what is no block's text: a `data-setting`, a link as `#id`, or a running head as `=words`."""
    lanes: list[Lane] = field(default_factory=list)
    block_of: dict[str, int] = field(default_factory=dict)
    """The block of each `#id`, and of each title's `=words`."""
    lost: list[tuple[int, str]] = field(default_factory=list)
    overhangs: list[tuple[int, int, float]] = field(default_factory=list)
    """A page, a block, and how far that runs into the margin."""
    shortened: dict[str, str] = field(default_factory=dict)
    """The first `header` and `footer` that had to be cut to fit, as they were printed."""
    extents: dict[int, Extent] = field(default_factory=dict)
    part_pages: dict[int, range] = field(default_factory=dict)
    cited: tuple[str, ...] = ()
    """The ids to which a part links."""
    references: list[PlacedReference] = field(default_factory=list)
    needs_side: bool = False
    """It would be set otherwise if it began on the other side of the book."""
    complaints: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    fetched: dict[Path, str] = field(default_factory=dict)
    """The digest of each file that was asked for."""
    pdf: bytes = b""
    part: PdfPart | None = None

    @property
    def page_count(self) -> int:
        return len(self.pages)


class LayoutFailed(Exception):
    """`cause` ends a sentence about the layout engine, and `block` is what it was setting, if that is known."""

    def __init__(self, cause: str, block: int = -1, hint: str = "") -> None:
        super().__init__(cause, block, hint)
        self.cause, self.block, self.hint = cause, block, hint
