"""Where each card or handout goes on a sheet that is to be cut."""

from dataclasses import dataclass
from itertools import product

from dicepress.press.impose.folding import Imposition
from dicepress.press.placing import Box, Leaf, Mark, PlacedLeaf, Side
from dicepress.publication.paper import MM, Size, millimetres
from dicepress.publication.printer import Printer

PRINTER_MARGIN = 6 * MM
_ARM = 1.5 * MM
_BACK_BLEED = 2.0


class DoesNotFit(Exception):
    pass


@dataclass(frozen=True)
class CutGrid:
    """Cells that touch, centred on the sheet, so that a mirror image of the grid lies on the grid."""

    sheet: Size
    cell: Size
    across: int
    down: int

    def box(self, column: int, row: int) -> Box:
        left = (self.sheet.width - self.across * self.cell.width) / 2
        top = (self.sheet.height + self.down * self.cell.height) / 2
        return Box.at(left + column * self.cell.width, top - (row + 1) * self.cell.height, self.cell)


def card_grid(card: Size, sheet: Size, printer: Printer) -> CutGrid:
    """The way round that holds most. To fold over, half of the columns are for backs."""
    sides = 2 if printer.duplex == "fold" else 1
    grids = []
    for paper in (sheet, sheet.turned):
        across = int((paper.width - 2 * PRINTER_MARGIN) / card.width / sides + 1e-6) * sides
        down = int((paper.height - 2 * PRINTER_MARGIN) / card.height + 1e-6)
        wanted = (printer.grid[0] * sides, printer.grid[1]) if printer.grid else (across, down)
        if 0 < wanted[0] <= across and 0 < wanted[1] <= down:
            grids.append(CutGrid(paper, card, *wanted))
    if not grids:
        across, down = printer.grid or (1, 1)
        needed = f"{millimetres(across * sides * card.width)} × {millimetres(down * card.height)}"
        room = " × ".join(millimetres(side - 2 * PRINTER_MARGIN) for side in (sheet.width, sheet.height))
        raise DoesNotFit(
            f"{across} × {down} cards need {needed}, but a printer reaches {room} of {sheet.label} paper"
        )
    return max(grids, key=lambda grid: grid.across * grid.down)


def card_sheets(faces: list[Leaf], backs: list[Leaf], sheet: Size, printer: Printer) -> Imposition:
    """Each back is placed from its own face's cell, so a part-filled sheet lines up like a full one."""
    grid = card_grid(faces[0].size, sheet, printer)
    folds = printer.duplex == "fold"
    columns = range(grid.across // 2, grid.across) if folds else range(grid.across)
    cells = [(column, row) for row in range(grid.down) for column in columns]
    sides = []
    for first in range(0, len(faces), len(cells)):
        used = cells[: len(faces) - first]
        front = Side(grid.sheet, marks=_cut_guides(grid, used))
        front.placements = [PlacedLeaf(faces[first + n], grid.box(*cell)) for n, cell in enumerate(used)]
        mirrored = [
            (backs[first + n], grid.box(grid.across - 1 - c, r)) for n, (c, r) in enumerate(used) if backs
        ]
        # The backs bleed a little at the edge of the grid, and are then drawn again to stop at their neighbours.
        behind = [PlacedLeaf(leaf, box, bleed=bleed) for bleed in (_BACK_BLEED, 0) for leaf, box in mirrored]
        if folds:
            front.placements = behind[len(mirrored) :] + front.placements
            front.marks.append(
                Mark(grid.sheet.width / 2, 0, grid.sheet.width / 2, grid.sheet.height, is_dashed=True)
            )
        sides += [front, Side(grid.sheet, behind)] if backs and not folds else [front]
    then = "fold on the dashed line, glue, and cut at the crosses" if folds else "cut at the crosses"
    return Imposition(sides, bool(backs) and not folds, then)


def _cut_guides(grid: CutGrid, used: list[tuple[int, int]]) -> list[Mark]:
    """A cross at every corner: marks in the margin alone would fall away with the first cut."""
    boxes = [grid.box(*cell) for cell in used]
    points = (point for box in boxes for point in product((box.left, box.right), (box.bottom, box.top)))
    corners = sorted({(round(x, 3), round(y, 3)) for x, y in points})
    marks = []
    for x, y in corners:
        marks += [Mark(x - _ARM, y, x + _ARM, y), Mark(x, y - _ARM, x, y + _ARM)]
    first, last = grid.box(0, 0), grid.box(grid.across - 1, grid.down - 1)
    for x in sorted({x for x, _ in corners}):
        marks += [Mark(x, 0, x, last.bottom), Mark(x, first.top, x, grid.sheet.height)]
    for y in sorted({y for _, y in corners}):
        marks += [Mark(0, y, first.left, y), Mark(last.right, y, grid.sheet.width, y)]
    return marks


def copies_on_sheets(leaves: list[Leaf], sheet: Size, are_alike: bool, two_sided: bool) -> Imposition:
    """Handouts, as many to a sheet as fit: copies of each page, or else different ones side by side."""
    page = leaves[0].size
    # A half-letter page will go on half an A4 sheet if it shrinks a little.
    grids = [
        CutGrid(paper, page, int(paper.width / page.width + 0.12), int(paper.height / page.height + 0.12))
        for paper in (sheet, sheet.turned)
    ]
    best = max(
        grids, key=lambda grid: (grid.across * grid.down, grid.sheet.is_landscape == page.is_landscape)
    )
    across, down = (best.across, best.down) if best.across * best.down else (1, 1)
    scale = min(
        1, best.sheet.width / across / page.width + 1e-4, best.sheet.height / down / page.height + 1e-4
    )
    grid = CutGrid(best.sheet, Size(page.width * scale, page.height * scale), across, down)
    cells = [grid.box(column, row) for row in range(down) for column in range(across)]
    if are_alike:
        groups = [[leaf] * len(cells) for leaf in leaves]
    else:
        groups = [leaves[n : n + len(cells)] for n in range(0, len(leaves), len(cells))]
    cuts = [Mark(cell.left, 0, cell.left, grid.sheet.height, True) for cell in cells[1:across]]
    cuts += [Mark(0, cell.top, grid.sheet.width, cell.top, True) for cell in cells[across::across]]
    sides = [Side(grid.sheet, list(map(PlacedLeaf, group, cells)), cuts) for group in groups]
    then = f"cut on the dashed line for {len(cells)} to a sheet" if cuts else "no cutting"
    return Imposition(sides, two_sided and are_alike and len(sides) > 1, then, scale)
