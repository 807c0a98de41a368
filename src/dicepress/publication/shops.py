"""What a print shop asks of one publication. Its fields are the settings of a profile."""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from dicepress.publication import options as types
from dicepress.publication.lengths import read_length, read_size
from dicepress.publication.options import Option, ValueType
from dicepress.publication.paper import PAPERS, Size
from dicepress.publication.shared import SPACE
from dicepress.source.nodes import Node
from dicepress.source.reader import Reader


def _read_inner_margins(node: Node, reader: Reader) -> tuple[tuple[int, float], ...]:
    bands = ((reader.integer(pages), read_length(margin, reader)) for pages, margin in reader.pairs(node))
    return tuple(sorted((pages, margin) for pages, margin in bands if pages and margin))


def _read_by_width(node: Node, reader: Reader) -> tuple[tuple[float, int], ...]:
    bands = (
        (read_length(width, reader), reader.integer(count, least=1)) for width, count in reader.pairs(node)
    )
    return tuple(sorted((width, count) for width, count in bands if width and count))


def _read_trims(node: Node, reader: Reader) -> tuple[Size, ...]:
    return tuple(filter(None, (read_size(size, reader) for size in reader.scalars(node))))


def _read_refused(node: Node, reader: Reader) -> tuple[str, ...]:
    return tuple(filter(None, (_REFUSABLE.read(word, reader) for word in reader.scalars(node))))


_REFUSABLE = types.one_of(("rgb", "crop_marks", "metadata"))
_SAME_SIZE = 1.5
"""In points. Shops round the metric sizes to a hundredth of an inch."""
_WHOLE = ValueType(lambda node, reader: reader.integer(node, least=0), {})


def _setting(type: ValueType[Any], default: object, help: str) -> Any:
    return field(default=default, metadata={"type": type, "help": help})


@dataclass(frozen=True)
class Shop:
    """One section of a profile, for books or for cards. Lengths are in points."""

    name: str
    would_refuse: bool = False
    """The publication breaks one of the rules below, so its files are not "to upload"."""
    trims: tuple[Size, ...] = _setting(ValueType(_read_trims, {}), (), "The page sizes that it cuts.")
    smallest: Size | None = _setting(types.size_among(PAPERS), None, "Its smallest page.")
    largest: Size | None = _setting(types.size_among(PAPERS), None, "Its largest page.")
    refuses: tuple[str, ...] = _setting(
        ValueType(_read_refused, {}), (), "Any of `rgb`, `crop_marks` and `metadata`."
    )
    bleed: float = _setting(types.LENGTH, 0.0, "How far art runs past the trim.")
    spine_bleed: bool = _setting(types.FLAG, True, "False for no bleed at the spine.")
    safe: float = _setting(types.LENGTH, 0.0, "The safe margin.")
    gutter: float = _setting(types.LENGTH, 0.0, "Added to the safe margin at the spine.")
    inner_margins: tuple[tuple[int, float], ...] = _setting(
        ValueType(_read_inner_margins, {}),
        (),
        "The margin at the spine, up to each page count: `{150: 0.5in}`.",
    )
    ppi: int = _setting(_WHOLE, 0, "The least resolution.")
    multiple: int = _setting(_WHOLE, 0, "The page count must be a multiple of this.")
    multiples: tuple[tuple[float, int], ...] = _setting(
        ValueType(_read_by_width, {}), (), "Another multiple, up to each page width: `{6.14in: 6}`."
    )
    least_pages: int = _setting(_WHOLE, 0, "The fewest pages inside the cover.")
    most_pages: int = _setting(_WHOLE, 0, "The most pages inside the cover.")
    page_limits: tuple[tuple[float, int], ...] = _setting(
        ValueType(_read_by_width, {}), (), "The most pages, up to each page width."
    )
    blank_last_page: bool = _setting(types.FLAG, False, "Whether the printer needs the last page.")
    cover_apart: bool = _setting(types.FLAG, False, "Whether the cover is a file of its own.")
    stitched_up_to: int = _setting(_WHOLE, 0, "Up to this many pages, there is no spine.")
    most_stitched: int | None = _setting(_WHOLE, None, "The most pages with `spine: 0`.")
    page_thickness: float = _setting(types.LENGTH, 0.0, "What each page adds to the spine.")
    spine_extra: float = _setting(types.LENGTH, 0.0, "Added to the spine once.")
    spine_by_template: bool = _setting(types.FLAG, False, "Whether only the shop knows the spine's width.")
    lettered_from: int = _setting(_WHOLE, 0, "The fewest pages for lettering on the spine.")
    barcode: Size | None = _setting(types.size_among({}), None, "The size of a white box on the back cover.")
    interleave: bool = _setting(types.FLAG, False, "Whether a deck is one file, each back before its face.")
    colour: str = _setting(SPACE, "rgb", "Its usual colours.")
    ink_limit: int = _setting(_WHOLE, 400, "The most ink, in per cent.")
    pdfx: int = _setting(types.number_among(2001, 2003), 2001, "The year of its PDF/X standard.")
    flatten: bool = _setting(types.FLAG, False, "Whether an RGB file's transparency is flattened.")

    def cuts(self, trim: Size) -> bool:
        def is_within(small: Size | None, large: Size | None) -> bool:
            return (
                not (small and large)
                or max(small.width - large.width, small.height - large.height) < _SAME_SIZE
            )

        is_listed = not self.trims or any(is_within(one, trim) and is_within(trim, one) for one in self.trims)
        return is_listed and is_within(self.smallest, trim) and is_within(trim, self.largest)

    def stitches(self, pages: int) -> bool:
        return self.most_stitched is None or pages <= self.most_stitched

    def spine(self, pages: int) -> float | None:
        """A stitched book has none. None is for a width that the author must get from the shop."""
        if pages <= self.stitched_up_to:
            return 0
        if self.spine_by_template and not self.page_thickness:
            return None
        return pages * self.page_thickness + self.spine_extra

    def inner_margin(self, pages: int) -> float:
        """From the trim at the spine. A thicker book opens less far."""
        reached = [margin for most, margin in self.inner_margins if pages <= most]
        banded = reached or [margin for _, margin in self.inner_margins[-1:]]
        return max([self.safe + self.gutter, *banded[:1]])

    def bound_pages(self, pages: int, also_multiple_of: int = 1) -> int:
        """What so many pages inside the cover come to, once they are padded."""
        multiple = math.lcm(self.multiple or 1, also_multiple_of)
        needed = max(pages + 1 if self.blank_last_page else pages, self.least_pages)
        return math.ceil(needed / multiple) * multiple


def for_width(bands: tuple[tuple[float, int], ...], trim: Size, otherwise: int) -> int:
    return next((count for width, count in bands if trim.width <= width + 0.5), otherwise)


PROFILE_OPTIONS = [
    Option(one.name, one.metadata["type"], one.default, one.metadata["help"])
    for one in fields(Shop)
    if one.metadata
]
PROFILE_KEYS = tuple(option.name for option in PROFILE_OPTIONS)
