"""The margins, columns and type size that suit a page."""

from dataclasses import dataclass

from dicepress.model.paper import MM, Size
from dicepress.render.tables import Room

_TABLE_TYPE = 0.92
_CHARACTER_WIDTH = 0.44
"""Of the table's type size: the mean advance of Alegreya Sans in running text, with a little to spare."""
_LEADING = 1.3
_ROW_HEIGHT = 1.72
_LONGEST_LINE = 150 * MM


@dataclass(frozen=True)
class Geometry:
    """In points."""

    width: float
    height: float
    top: float
    bottom: float
    inner: float
    outer: float
    type_size: float
    columns: int = 1
    gap: float = 6 * MM
    has_footnotes: bool = False

    @property
    def measure(self) -> float:
        return self.width - self.inner - self.outer

    @property
    def depth(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def lines(self) -> float:
        return self.depth / (self.type_size * _LEADING)

    @property
    def column_width(self) -> float:
        return (self.measure - self.gap * (self.columns - 1)) / self.columns

    @property
    def room(self) -> Room:
        size = self.type_size * _TABLE_TYPE
        character = size * _CHARACTER_WIDTH
        return Room(
            self.column_width / character, self.depth / (size * _ROW_HEIGHT), self.measure / character
        )


def book_geometry(page: Size, columns: int) -> Geometry:
    unit = min(page.width, page.height, 200 * MM)
    inner, outer = unit * 0.105, unit * 0.088
    spare = max(0.0, page.width - inner - outer - _LONGEST_LINE * columns)
    is_large = page.width > 180 * MM and columns == 1
    type_size = 11.5 if is_large else 10.0 if page.width > 120 * MM and columns == 1 else 9.5
    inner, outer = inner + spare * 0.55, outer + spare * 0.45
    return Geometry(
        page.width,
        page.height,
        unit * 0.09,
        unit * 0.118,
        inner,
        outer,
        type_size,
        columns,
        has_footnotes=columns == 1,
    )
