"""The blocks that take the place of headings, embeds, tables and pictures. In a manuscript, an `id` is an anchor."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from dicepress.diagnostics import Span
from dicepress.manuscript.maps import Badge, Plot
from dicepress.manuscript.phrases import Mention, Picture
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.tables.ranges import Interval, Roll
from dicepress.prose.tree import Block, Heading, Icon, Inline, Node, Paragraph, Resolved


@dataclass(frozen=True, eq=False)
class Title(Heading):
    """A heading at the level at which it is printed. `key` is its number on a map."""

    key: str = ""
    sign: Icon | None = None
    tags: Sequence[str] = ()
    mini_map: Plot | None = None
    map_href: str = ""
    """Leads to the map that shows its key."""
    is_listed: bool = True
    """Whether it belongs in the contents."""
    is_written: bool = True
    """False for a chapter's title, which stands in no text."""


@dataclass(frozen=True, eq=False)
class Art(Block, Resolved):
    """A block that obeys its own size and place."""


@dataclass(frozen=True, eq=False)
class Illustration(Art):
    picture: Picture
    caption: Sequence[Inline] = ()

    def parts(self) -> Sequence[Node]:
        return [self.picture]


@dataclass(frozen=True, eq=False)
class Fenced(Block, Resolved):
    """The base of what a fenced block comes to."""

    def words(self) -> str:
        return ""


@dataclass(frozen=True, eq=False)
class MapBlock(Fenced, Art):
    """`links` are the keys that have no badge, and which their places still lead to."""

    plot: Plot
    caption: Sequence[Inline] = ()
    links: Sequence[Badge] = ()

    def words(self) -> str:
        return self.plot.description if isinstance(self.plot.source, Flowchart) else ""


def place_anchor(map: str, label: str) -> str:
    """From its map's anchor, or from a link to that. No other anchor has a full stop."""
    return f"{map}.{label}"


@dataclass(frozen=True, eq=False)
class Missing(Block, Resolved):
    """Stands in a draft for what could not be printed."""

    name: str

    def words(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class Excerpt(Block, Resolved):
    """A section or a block that is embedded from elsewhere."""

    name: str
    blocks: Sequence[Block]

    def parts(self) -> Sequence[Node]:
        return self.blocks

    def words(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class NameList(Block, Resolved):
    """One column of a sheet. Those of its names that are `secret` are for the referee only."""

    names: Sequence[Paragraph]
    secret: Sequence[Paragraph] = ()

    def parts(self) -> Sequence[Node]:
        return self.names


@dataclass(frozen=True, eq=False)
class Abreast(Block, Resolved):
    """Runs of blocks side by side, whose `shares` of the width add up to 1."""

    cells: Sequence[Sequence[Block]]
    shares: Sequence[float]
    is_wide: bool

    def parts(self) -> Sequence[Node]:
        return [block for cell in self.cells for block in cell]


class Cell(NamedTuple):
    """`role` is an alignment, or key, stub, name or figures. `art` is shown in place of the `content` that names it."""

    content: Sequence[Inline]
    role: str = ""
    span: Span | None = None
    is_secret: bool = False
    art: Icon | Picture | None = None


class GridRow(NamedTuple):
    """`anchor` is that of an entry which is printed only as this row."""

    cells: Sequence[Cell]
    key: str = ""
    span: Span | None = None
    intervals: Sequence[Interval] = ()
    is_secret: bool = False
    anchor: str = ""


@dataclass(frozen=True, eq=False)
class Tabular(Block, Resolved):
    """A grid, or with a `name` a table that expressions can use. One with a `key_label` has a column of keys."""

    header: Sequence[Cell]
    rows: Sequence[GridRow]
    may_fold: bool
    name: str = ""
    title: str = ""
    key_label: str | None = None
    roll: Roll | None = None
    chances: dict[int, Fraction] | None = None
    """Of each total of the roll."""
    note: Sequence[Inline] = ()
    sign: str = ""
    is_secret: bool = False
    roller: str = ""
    """The name of the data by which a reader rolls it."""

    def parts(self) -> Sequence[Node]:
        cells = [*self.header, *(cell for row in self.rows for cell in row.cells)]
        return [*(node for cell in cells for node in ([cell.art] if cell.art else cell.content)), *self.note]

    @property
    def row_chances(self) -> list[Fraction]:
        chances = self.chances or {}
        totals = sorted(chances)

        def covered(row: GridRow) -> set[int]:
            ends = ((bisect_left(totals, one.low), bisect_right(totals, one.high)) for one in row.intervals)
            return {total for start, stop in ends for total in totals[start:stop]}

        return [sum((chances[total] for total in covered(row)), Fraction()) for row in self.rows]


class Field(NamedTuple):
    """`value` is a number, a boolean, text, or a list or dict of those, for a template to test.

    A list has `items`, with a `separator`, in place of `content`. An item may open with a bold `lead`.
    """

    name: str
    label: str
    type: str
    content: Sequence[Inline]
    value: object
    is_hidden: bool = False
    items: Sequence["Field"] = ()
    separator: str = ""
    lead: Sequence[Inline] = ()

    @property
    def nodes(self) -> list[Node]:
        return [*self.lead, *self.content, *(node for item in self.items for node in item.nodes)]


@dataclass(frozen=True, eq=False)
class Article(Block, Resolved):
    """An entry where it is printed. `span` and `marks` are those of its embed, if it has one.

    It has no `heading` under one that says the same, and its anchor is then its own `id`.
    """

    name: str
    kind: str
    title: str
    source: Span
    heading: Title | None = None
    fields: Sequence[Field] = ()
    body: Sequence[Block] = ()
    table: Tabular | None = None
    portrait: Picture | None = None
    icon: Icon | None = None
    stat_style: str = ""
    line: Sequence[Inline] = ()
    in_line: Sequence[str] = ()
    """Its kind's `line:`, filled in, and the names of the fields that this prints."""
    is_secret: bool = False

    def parts(self) -> Sequence[Node]:
        fields = (node for field in self.fields if not field.is_hidden for node in field.nodes)
        return [node for node in (self.heading, self.portrait, *fields, *self.body, self.table) if node]

    def words(self) -> str:
        return self.title


@dataclass(frozen=True, eq=False)
class StatLine(Resolved):
    """An entry's figures, to stand in a line of text, or if it `is_apart` on lines of its own."""

    name: Mention
    entry: Article
    is_apart: bool = False

    def parts(self) -> Sequence[Node]:
        return [self.name]
