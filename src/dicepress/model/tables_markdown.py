"""Finds the roll tables in a page: pipe tables headed by dice, and numbered lists under a heading with dice."""

from collections.abc import Iterator
from contextlib import suppress

from dicepress.diagnostics import Report, Span
from dicepress.dice.errors import DiceError
from dicepress.dice.syntax import names_in
from dicepress.dice.values import Value
from dicepress.model.entry import Entry, Words
from dicepress.model.ranges import DieHeader, header_in_title, parse_cell, parse_header, title_without_dice
from dicepress.model.table import Table
from dicepress.model.table_parts import keyed_rows, roll_from, with_modifier
from dicepress.prose.tree import Block, Grid, Heading, ItemList, Paragraph, Quote, is_secret, plain_text
from dicepress.source.names import slug, unused

_Written = list[tuple[str, list[Value], Span]]


def tables_in(page: Entry, report: Report) -> list[Table]:
    tables = []
    taken: set[str] = set()
    rolled_sections: set[Block | None] = set()
    for block, section, secret in _with_sections(page.body, None, page.secret):
        title = _title_of(section) or page.title
        header = None
        if isinstance(block, Grid):
            header = parse_header(plain_text(block.header[:1]))
        elif (
            isinstance(block, ItemList)
            and block.items[0].number is not None
            and section not in rolled_sections
        ):
            header = header_in_title(title)
        if header is None or "plain" in block.marks:
            continue
        label = plain_text(block.header[:1]) if isinstance(block, Grid) else header.dice
        table = _new_table(page, block, header, label, report)
        if table.roll and not names_in(table.roll.dice.expr):
            rolled_sections.add(section)
            table.title, table.secret = title_without_dice(title), secret
            table.id = unused(block.id or (slug(table.title) if section else "") or page.id, taken)
            written = _from_grid(table, block) if isinstance(block, Grid) else _from_list(table, block)
            table.written_rows = keyed_rows(table, written, report)
            tables.append(table)
    return tables


def _with_sections(
    blocks: list[Block], section: Block | None, secret: bool
) -> Iterator[tuple[Block, Block | None, bool]]:
    """Each block, with the heading or the titled callout that it stands under."""
    for block in blocks:
        if isinstance(block, Heading):
            section = block
        elif isinstance(block, Quote):
            yield from _with_sections(
                block.blocks, block if block.title else section, secret or is_secret(block)
            )
        else:
            yield block, section, secret
            for item in block.items if isinstance(block, ItemList) else ():
                grids = (inner for inner in item.blocks if isinstance(inner, Grid))
                yield from ((grid, section, secret) for grid in grids)


def _title_of(section: Block | None) -> str:
    return plain_text(section.title if isinstance(section, Quote) else [section] if section else [])


def _new_table(page: Entry, block: Block, header: DieHeader, label: str, report: Report) -> Table:
    table = Table("", "table", "", block.span, parent=page, block=block, marks=block.marks)
    table.scope = page.scope
    table.roll = roll_from(header, label, block.span, report)
    if table.roll and "modifier" in block.marks:
        table.roll = with_modifier(table.roll, block.marks["modifier"], block.span, report)
    return table


def _from_grid(table: Table, grid: Grid) -> _Written:
    width = _fold_width(grid)
    table.header = [Words.of([cell]) for cell in grid.header[1:width]]
    table.columns = [str(words) for words in table.header]
    table.aligns = grid.aligns[1:width]
    groups: list[list[Paragraph]] = [
        row[start : start + width] for start in range(0, len(grid.header), width) for row in grid.rows
    ]
    written: _Written = [
        (plain_text(cells[:1]), [Words.of([cell]) for cell in cells[1:]], cells[0].span.to(cells[-1].span))
        for cells in groups
        if any(cell.children for cell in cells)
    ]
    return written if width == len(grid.header) else sorted(written, key=_first_roll)


def _first_roll(row: tuple[str, list[Value], Span]) -> float:
    intervals = parse_cell(row[0], 100)
    return intervals[0].low if intervals else float("inf")


def _fold_width(grid: Grid) -> int:
    """The columns in each part of a table that is folded side by side, where the die heads each part."""
    headers = [plain_text([cell]) for cell in grid.header]
    for width in range(2, len(headers) // 2 + 1):
        starts = range(0, len(headers), width)
        if len(headers) % width == 0 and all(headers[start] in (headers[0], "") for start in starts):
            keys = [key for start in starts for row in grid.rows if (key := plain_text([row[start]]))]
            if len(set(keys)) * 2 > len(keys) > len(grid.rows) and all(parse_cell(key) for key in keys):
                return width
    return len(headers)


def _from_list(table: Table, block: Block) -> _Written:
    """The numbers count as written, so a deleted line leaves a gap; `1.` on every line means "in order"."""
    assert isinstance(block, ItemList)
    table.columns, table.header = [""], [""]
    numbers = [item.number or 0 for item in block.items]
    if len(set(numbers)) == 1:
        numbers = [numbers[0] + index for index in range(len(numbers))]
        with suppress(DiceError):
            numbers = list(table.chances) if len(table.chances) == len(numbers) else numbers
    return [
        (str(number), [Words.of(item.blocks)], item.span)
        for number, item in zip(numbers, block.items, strict=True)
    ]
