"""What is sent to a worker, and what comes back. Lengths are in points unless they are said to be pixels."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

PX_PER_POINT = 96 / 72


@dataclass(frozen=True)
class Task:
    """`makes` is a finished PDF, a part to be bound, the untagged folios to go with such parts, or only measures.

    `placeholder` is what stands in a part's `data-page` attributes, if its page numbers are yet to come.
    """

    html: str
    root: Path
    makes: Literal["pdf", "part", "folios", "measures"] = "pdf"
    placeholder: str = ""
    shared_fonts: tuple[str, ...] = ()
    """The digests of the font files that the binder can embed for itself."""


class Glyphs(NamedTuple):
    """Text operators, and how many pixels they advance."""

    operators: bytes
    advance: float


@dataclass(frozen=True, eq=False)
class Slot:
    """A page reference that was laid out `width` pixels wide, with a placeholder for its number."""

    target: str
    before: Glyphs
    digits: tuple[Glyphs, ...]
    after: Glyphs
    width: float
    ends_line: bool
    """It follows a leader, so its right edge stays where it is."""


class Run(NamedTuple):
    """Where some text starts, in pixels. It closes up behind `follows`, and is drawn anew if it is a `slot`."""

    x: float
    y: float
    follows: tuple[Slot, ...]
    slot: Slot | None


class Link(NamedTuple):
    """`follows` holds the slots before its left edge, and those before its right. `element` is its tag's place."""

    rectangle: tuple[float, ...]
    target: str
    is_internal: bool
    follows: tuple[tuple[Slot, ...], tuple[Slot, ...]]
    element: int


@dataclass
class PartPage:
    """`area` is the left, top, width and height of its text area, in pixels. `strings` feed the running heads."""

    name: str
    area: tuple[float, ...]
    media_box: tuple[float, ...]
    bleed_box: tuple[float, ...]
    trim_box: tuple[float, ...]
    content: list[bytes | Run]
    strings: list[tuple[str, str]]
    bookmarks: list[tuple[int, str, float, float]]
    anchors: dict[str, tuple[float, float]]
    links: list[Link] = field(default_factory=list)
    marked: list[int] = field(default_factory=list)
    """The place of the tag that owns each marked run of content."""


class Written(NamedTuple):
    """A PDF object with `%7d` for each object that it refers to; `places` says which those are."""

    template: bytes
    places: list[int]
    stream: bytes | None = None


@dataclass
class FontUse:
    """`source` is the digest of the font's file, and `described` its descriptor without that file."""

    name: bytes
    source: str
    described: bytes
    widths: dict[int, int]
    letters: dict[int, str]


@dataclass
class Part:
    """Pages as loose PDF objects. A place holds an object of its own, or names one that the binder makes:
    ("page", n), ("link", page, n), ("font", key) or ("document",).
    """

    pages: list[PartPage]
    places: list[Written | tuple[str | int, ...]]
    resources: int
    tags: list[int]
    fonts: dict[str, FontUse]
    catalog: Written
    info: Written
    is_rigid: bool
    """Some page reference cannot be filled in afterwards, so the part must be laid out with its real numbers."""


class Extent(NamedTuple):
    """The pages that a `data-part` takes, its foot on the last, its right edge, and how far it runs over."""

    pages: int
    bottom: float
    right: float
    past_margin: float


@dataclass
class Laid:
    """`lost` and `overhangs` name blocks by their `data-at`. `fetched` holds the digest of each file asked for."""

    page_count: int = 0
    anchors: dict[str, tuple[int, float]] = field(default_factory=dict)
    lost: list[tuple[int, str]] = field(default_factory=list)
    overhangs: list[tuple[int, int, float]] = field(default_factory=list)
    extents: dict[int, Extent] = field(default_factory=dict)
    complaints: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    fetched: dict[Path, str] = field(default_factory=dict)
    pdf: bytes = b""
    part: Part | None = None


class LayoutFailed(Exception):
    """Its message ends a sentence about the layout engine."""
