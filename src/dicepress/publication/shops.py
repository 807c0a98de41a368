"""What a print shop asks of one publication."""

import math
from dataclasses import dataclass

from dicepress.publication.paper import Size


@dataclass(frozen=True)
class Shop:
    """One section of a profile, for books or for cards, as it applies to one publication. Lengths are in points."""

    name: str
    bleed: float
    spine_bleed: bool
    safe: float
    gutter: float
    inner_margins: tuple[tuple[int, float], ...]
    ppi: int
    multiple: int
    least_pages: int
    most_pages: int
    blank_last_page: bool
    cover_apart: bool
    stitched_up_to: int
    page_thickness: float
    spine_extra: float
    spine_by_template: bool
    lettered_from: int
    barcode: Size | None
    interleave: bool
    colour: str
    ink_limit: int
    pdfx: int
    flatten: bool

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
