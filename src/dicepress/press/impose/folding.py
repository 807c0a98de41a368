"""Where each page goes on a sheet that is to be folded: saddle stitch, mini-zine, tri-fold, reading spreads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicepress.diagnostics import counted
from dicepress.press.placing import Box, Leaf, Mark, PlacedLeaf, Side
from dicepress.publication.paper import MM, Size
from dicepress.publication.printer import Printer

MINIZINE_ROWS = ((5, 6, 7, 0), (4, 3, 2, 1))
"""The pages of the bottom row, and of the top row, which is upside down."""
TRIFOLD_SIDES = ((4, 5, 0), (1, 2, 3))
"""The panels of the outside and of the inside, from the left. In reading order, 3 and 4 are the flap that tucks in."""
_NEAR_ENOUGH = 1.015
"""A5 is half a millimetre narrower than half of A4, which is no reason to scale it."""
_TICK = (5 * MM, 9 * MM)


@dataclass(frozen=True)
class Imposition:
    """`sides` alternate front and back if `is_two_sided`. `then` says what to do with the printed sheets."""

    sides: list[Side]
    is_two_sided: bool
    then: str
    scale: float = 1


def saddle_order(page_count: int) -> Iterator[tuple[int, int]]:
    """The (left, right) pages of each side of one signature, from its outermost sheet in."""
    for early in range(page_count // 2):
        late = page_count - 1 - early
        yield (early, late) if early % 2 else (late, early)


def padded(leaves: list[Leaf], count: int) -> list[Leaf | None]:
    """Blanks go before the last page, which is the back cover."""
    blanks = [None] * (count - len(leaves))
    return [*leaves[:-1], *blanks, leaves[-1]] if len(leaves) > 1 else [*leaves, *blanks]


def saddle(leaves: list[Leaf], sheet: Size, printer: Printer) -> Imposition:
    pages = padded(leaves, len(leaves) + -len(leaves) % 4)
    page = _usual_size(leaves)
    sheet = max(
        (sheet, sheet.turned),
        key=lambda paper: (_fit(page, paper.width / 2, paper.height), paper.is_landscape),
    )
    scale = _fit(page, sheet.width / 2, sheet.height)
    slot = Size(page.width * scale, page.height * scale)
    fold, foot = sheet.width / 2, (sheet.height - slot.height) / 2
    halves = (Box.at(fold - slot.width, foot, slot), Box.at(fold, foot, slot))
    per_signature = printer.signature or len(pages)
    sides = []
    for first in range(0, len(pages), per_signature):
        signature = pages[first : first + per_signature]
        for number, pair in enumerate(saddle_order(len(signature))):
            # Inner sheets stick out at the fore-edge, and lose that much when the book is trimmed.
            creep = printer.creep * (number // 2)
            side = Side(
                sheet, marks=_fold_ticks(sheet, fold) if printer.fold_marks and number % 2 == 0 else []
            )
            for index, half, shift in zip(pair, halves, (creep, -creep), strict=True):
                if leaf := signature[index]:
                    box = Box.at(half.left + shift, half.bottom, slot)
                    side.placements.append(PlacedLeaf(leaf, box, _turn_to_fit(leaf, slot), within=half))
            sides.append(side)
    sections = -(-len(pages) // per_signature)
    then = (
        "fold and staple"
        if sections == 1
        else f"fold every {counted(per_signature // 4, 'sheet')} as a section"
    )
    return Imposition(sides, True, then, scale)


def minizine(leaves: list[Leaf], sheet: Size, printer: Printer) -> Imposition:
    sheet = sheet if sheet.is_landscape else sheet.turned
    pages, slot = padded(leaves, 8), Size(sheet.width / 4, sheet.height / 2)
    side = Side(sheet)
    for row, indexes in enumerate(MINIZINE_ROWS):
        for column, index in enumerate(indexes):
            if leaf := pages[index]:
                box = Box.at(column * slot.width, row * slot.height, slot)
                side.placements.append(PlacedLeaf(leaf, box, 180 * row + _turn_to_fit(leaf, slot)))
    side.marks.append(Mark(slot.width, slot.height, 3 * slot.width, slot.height, is_dashed=True))
    for column in range(1, 4) if printer.fold_marks else ():
        side.marks += _fold_ticks(sheet, column * slot.width)
    scale = _fit(_usual_size(leaves), slot.width, slot.height)
    return Imposition([side], False, "fold in eight, cut the dashed line, and push the ends together", scale)


def trifold(panels: list[Leaf], sheet: Size, fold_marks: bool, bleed: float = 0) -> Imposition:
    """Six panels in reading order, from the cover. They bleed at the edges of the sheet, never over a fold."""
    sides = []
    for numbers in TRIFOLD_SIDES:
        trim = Box.at(bleed, bleed, sheet)
        side = Side(
            Size(sheet.width + 2 * bleed, sheet.height + 2 * bleed, sheet.name), trim=trim if bleed else None
        )
        left = trim.left
        for number in numbers:
            box = Box.at(left, trim.bottom, panels[number].size)
            # A hair of overlap, or a viewer draws a white line at each fold.
            within = Box(
                0 if number == numbers[0] else box.left - 0.2,
                0,
                side.size.width if number == numbers[-1] else box.right + 0.2,
                side.size.height,
            )
            side.placements.append(PlacedLeaf(panels[number], box, within=within, bleed=max(bleed, 1)))
            if fold_marks and number != numbers[0]:
                side.marks += _fold_ticks(side.size, left)
            left = box.right
        sides.append(side)
    return Imposition(sides, True, "with the inside up, fold the right panel in, and the left one over it")


def spreads(leaves: list[Leaf]) -> list[Side]:
    """Facing pages side by side; the covers stand alone."""
    groups = [leaves[:1], *(leaves[first : first + 2] for first in range(1, len(leaves), 2))]
    page = leaves[0].size
    return [
        Side(
            Size(page.width * len(group), page.height),
            [PlacedLeaf(leaf, Box.at(page.width * n, 0, page)) for n, leaf in enumerate(group)],
        )
        for group in groups
    ]


def _usual_size(leaves: Sequence[Leaf]) -> Size:
    sizes = [leaf.size for leaf in leaves]
    rounded = [(round(size.width), round(size.height)) for size in sizes]
    return sizes[rounded.index(Counter(rounded).most_common(1)[0][0])]


def _fit(page: Size, width: float, height: float) -> float:
    scale = min(width / page.width, height / page.height)
    return 1 if 0.9995 < scale < _NEAR_ENOUGH else scale


def _turn_to_fit(leaf: Leaf, slot: Size) -> int:
    """A landscape map among portrait pages lies with its head to the left."""
    is_square = abs(leaf.size.width - leaf.size.height) < 1 or abs(slot.width - slot.height) < 1
    return 270 if leaf.size.is_landscape != slot.is_landscape and not is_square else 0


def _fold_ticks(sheet: Size, x: float) -> list[Mark]:
    return [Mark(x, _TICK[0], x, _TICK[1]), Mark(x, sheet.height - _TICK[0], x, sheet.height - _TICK[1])]
