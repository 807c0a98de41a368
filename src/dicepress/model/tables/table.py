"""Table: the one form that pipe tables, numbered lists and YAML tables all take."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from dataclasses import field as attribute
from fractions import Fraction
from functools import cached_property, lru_cache

from dicepress.diagnostics import Span, choose_from
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.dice.evaluator import Context, Evaluator, NoNames
from dicepress.dice.parser import parse
from dicepress.dice.syntax import Call, Expr, Literal, Name, Operation, parts
from dicepress.dice.values import Formula, Printed, Rows, Scope, Thing, Value, describe, quoted, whole
from dicepress.model.art import icon_named, is_icon_column, is_image_column
from dicepress.model.entry import Entry, Words, blocks_in
from dicepress.model.tables.decks import Deck
from dicepress.model.tables.ranges import DICE, Interval, Roll
from dicepress.model.tables.stated import stated_amount
from dicepress.prose.marks import NO_MARKS, Marks
from dicepress.prose.tree import (
    Block,
    Computed,
    Embed,
    Image,
    Inset,
    Node,
    Paragraph,
    Reference,
    Styled,
    plain_text,
    walk,
)
from dicepress.source.names import name_key
from dicepress.source.nodes import Scalar
from dicepress.source.reader import whole_number


@dataclass(eq=False, repr=False)
class Row(Thing):
    """`key` is the printed range, and `entry` the entry that the row was drawn from."""

    table: "Table"
    key: str
    intervals: list[Interval]
    cells: list[Value]
    span: Span
    entry: Entry | None = None
    secret: bool = False
    """Whether this row is for the referee only, though its table may not be."""

    @cached_property
    def icon(self) -> Scalar | None:
        for column, cell in zip(self.table.columns, self.cells, strict=False):
            if is_icon_column(column) and isinstance(cell, Words) and cell.blocks:
                return icon_named(cell, cell.blocks[0].span.find(cell))
        return self.entry.icon if self.entry else None

    @cached_property
    def image(self) -> Image | None:
        for column, cell in zip(self.table.columns, self.cells, strict=False):
            for node in walk(blocks_in(cell)) if is_image_column(column) else ():
                if isinstance(node, Image):
                    return node
        return self.entry.image if self.entry else None

    @cached_property
    def label(self) -> str:
        return self.labelled(None)

    def labelled(self, resolve: Callable[[Node], str | None] | None) -> str:
        """The bold words that open the row, or else its first cell. `resolve` is that of `plain_text`."""
        match next(blocks_in(self.cells[0]), None) if self.cells else None:
            case Paragraph(children=[Styled(tag="strong") as lead, *_]):
                return plain_text([lead], resolve).rstrip(".:")
        return self._first_cell(resolve)

    def _first_cell(self, resolve: Callable[[Node], str | None] | None) -> str:
        if resolve and self.cells and isinstance(self.cells[0], Words):
            return plain_text(self.cells[0].blocks, resolve)
        return describe(self.cells[0]) if self.cells else self.key

    @cached_property
    def position(self) -> int:
        return self.table.rows.index(self) + 1

    def covers(self, value: float) -> bool:
        return any(value in interval for interval in self.intervals)

    def is_called(self, name: str) -> bool:
        # A misspelt name would otherwise give odds of nothing, in silence.
        if name_key(name) not in self.table.row_names:
            hint = choose_from(name, [row.label for row in self.table.rows[:100]])
            raise DiceError(
                f"'{self.table.title}' has no row called '{name}'", hint, name, "unknown-reference"
            )
        return name_key(name) in self.names

    @cached_property
    def names(self) -> set[str]:
        return self.named(None)

    def named(self, resolve: Callable[[Node], str | None] | None) -> set[str]:
        """All that it answers to. `resolve` is that of `plain_text`."""
        written = [
            self.labelled(resolve),
            self._first_cell(resolve),
            *(self.entry.names if self.entry else ()),
            *([self.key] if self.table.deck and self.key else ()),
        ]
        return set(map(name_key, written))

    def field(self, name: str) -> Value:
        for column, cell in zip(self.table.columns, self.cells, strict=False):
            if name_key(column) == name_key(name):
                return self._typed(cell, column)
        if name == "text" and self.cells:
            return self._typed(self.cells[0], next(iter(self.table.columns), ""))
        if name == "position":
            return self.position
        if name == "stated" and not (self.entry and name in self.entry.field_names()):
            return Stated(self)
        if self.entry:
            return self.entry if name == "entry" else self.entry.field(name)
        known = [re.sub(r"\W+", "_", column.lower()) for column in self.table.columns if column]
        hint = choose_from(name, [*known, "text", "position", "stated"])
        raise DiceError(f"'{self.table.title}' has no column '{name}'", hint, name)

    def _typed(self, cell: Value, column: str) -> Value:
        """A cell that is only a number, dice, a reference or a computed value counts as that thing."""
        if not isinstance(cell, Words):
            return cell
        scope = self.table.scope
        match cell.blocks:
            case [Paragraph(children=[Inset(blocks=[Embed() as embed])])] if not embed.reference.section:
                return scope.find(embed.reference.name)
            case [Paragraph(children=[Reference(section="") as reference])]:
                return scope.find(reference.name)
            case [Paragraph(children=[Computed() as computed])]:
                return Evaluator().settled(parse(computed.expression), Context(scope, {}))
        if (number := whole_number(re.sub(r"(?<=\d),(?=\d{3}\b)", "", cell))) is not None:
            return number
        if re.fullmatch(rf"{DICE}(\s*[-+−×x*]\s*\d+)?", cell):
            return Formula(cell, parse(cell), scope, Printed(self, column))
        return {"true": True, "false": False}.get(cell, cell)


@dataclass(frozen=True)
class Stated(Thing):
    """Its fields are the amounts in a row's words. One that only other rows speak of is 0."""

    row: Row

    @property
    def label(self) -> str:
        return "stated"

    def field(self, name: str) -> Value:
        return self.row.table.amounts_of(name).get(self.row, 0)


@dataclass(eq=False, repr=False)
class Table(Entry, Rows):
    """With no `roll` it is a ladder if its rows have ranges, and otherwise a plain table.

    A table written within a page has that page as `parent`, and the grid or list as `block`. One that is
    read from a further column of a grid has no block, and is checked but not printed.
    """

    roll: Roll | None = None
    key_label: str = ""
    note: Value = None
    columns: list[str] = attribute(default_factory=list)
    header: list[Value] = attribute(default_factory=list)
    aligns: list[str] = attribute(default_factory=list)
    hidden: list[str] = attribute(default_factory=list)
    marks: Marks = NO_MARKS
    written_rows: list[Row] = attribute(default_factory=list)
    draw: Callable[[], list[Row] | None] | None = None
    """Gives None if the rows cannot be chosen, for a reason that it has reported."""
    is_guess: bool = False
    """Nothing says for sure that it is rolled, or with what, so its faults are only warnings."""
    parent: Entry | None = None
    block: Block | None = None
    _amounts: dict[str, dict[Row, Value]] = attribute(default_factory=dict)
    _is_drawing: bool = False

    @cached_property
    def rows(self) -> list[Row]:
        return self._rows_if_any or []

    @property
    def is_unusable(self) -> bool:
        """For a reason that has been reported."""
        return self.broken or self._rows_if_any is None

    @cached_property
    def _rows_if_any(self) -> list[Row] | None:
        """Drawn rows wait until they are wanted, since the fields that choose them may look up tables."""
        if self._is_drawing:
            hint = "choose its rows by fields that do not look it up"
            raise DiceError(
                f"the rows of '{self.title}' depend on the table itself", hint, code="circular-reference"
            )
        self._is_drawing = True
        try:
            return self.draw() if self.draw else self.written_rows
        finally:
            self._is_drawing = False

    @cached_property
    def row_names(self) -> set[str]:
        return {name for row in self.rows for name in row.names}

    @property
    def stands_alone(self) -> bool:
        return self.parent is None

    @property
    def is_keyed(self) -> bool:
        return bool(self.roll or any(row.intervals for row in self.rows))

    def field_names(self) -> list[str]:
        return [*super().field_names(), "rows"]

    def field(self, name: str) -> Value:
        return tuple(self.rows) if name == "rows" else super().field(name)

    def amounts_of(self, name: str) -> dict[Row, Value]:
        """Every row is read at once, so that a fault in a rare one is not left for a player to meet."""

        def amount(row: Row) -> Value:
            cells = zip(self.columns, row.cells, strict=False)
            shown = {
                Printed(row, column): cell for column, cell in cells if name_key(column) not in self.hidden
            }
            return stated_amount(name, shown, self.scope, row.span)

        if name not in self._amounts:
            self._amounts[name] = {row: found for row in self.rows if (found := amount(row)) is not None}
        if not self._amounts[name]:
            hint = f"a row must say something like 'd6 {name}'"
            raise DiceError(f"no row of '{self.title}' states any {name}", hint, name, "unknown-field")
        return self._amounts[name]

    def dice(self) -> Formula:
        if self.broken and not self.roll:
            raise AlreadyReported(f"the table '{self.title}'")
        if not self.roll:
            raise DiceError(
                f"'{self.title}' has no dice to roll", "give it a roll:, or use lookup(table, number)"
            )
        expr = self.roll.dice.expr
        if self.roll.reroll_above is not None:
            too_high = Operation("..", (Literal(self.roll.reroll_above + 1), Call("most", (expr,))))
            expr = Call("reroll", (Call("sum", (expr,)), too_high))
        return Formula(self.roll.dice.text, expr, self.scope)

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        """The chance of each total of a roll that is given no modifier, in order."""
        return {total + self.usual_modifier: chance for total, chance in self.work_out_chances().items()}

    @property
    def usual_modifier(self) -> int:
        return self.roll.usual_modifier if self.roll else 0

    @property
    def deck(self) -> Deck | None:
        return self.roll.deck if self.roll else None

    def work_out_chances(self) -> dict[int, Fraction]:
        """Of the bare dice. This is not kept, since the roll may change while the table is being read."""
        expr = self.dice().expr
        has_names = any(isinstance(part, Name | Call) for part in parts(expr))
        return _chances(expr, self.scope) if has_names else dict(_chances_of_bare_dice(expr))

    def row_for(self, key: Value) -> Row:
        if isinstance(key, str | Thing):
            name = name_key(describe(key))
            found = next((row for row in self.rows if name in row.names), None)
        else:
            total = whole(key)
            found = next((row for row in self.rows if row.covers(total)), None)
        if found:
            return found
        if self.is_unusable:
            raise AlreadyReported(f"the table '{self.title}'")
        hint = f"add a row at {self.span.place}, or leave an end open, as in '1 or less' or '12+'"
        if self.roll and (self.roll.deck or self.roll.reading):
            hint = f"use roll() on it, which gives {min(self.chances)} to {max(self.chances)}, or {hint}"
        raise DiceError(f"'{self.title}' has no row for {quoted(key)}", hint, code="table-gap")

    def prose(self) -> Iterator[Block]:
        if not self.parent:
            yield from super().prose()
            yield from blocks_in((self.note, *self.header, *(tuple(row.cells) for row in self.written_rows)))


def _chances(expr: Expr, scope: Scope) -> dict[int, Fraction]:
    return dict(sorted(Evaluator().values(expr, Context(scope, {})).map(whole).chances().items()))


@lru_cache(maxsize=64)
def _chances_of_bare_dice(expr: Expr) -> dict[int, Fraction]:
    """A book's hundreds of tables are rolled with the same few dice."""
    return _chances(expr, NoNames())
