"""Reads `kind: table`: rows by range, rows in order, or rows drawn from entries."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from dicepress.diagnostics import Span, choose_from, counted
from dicepress.dice.errors import DiceError
from dicepress.dice.parser import parse
from dicepress.dice.values import Value, describe
from dicepress.model.art import is_image_column
from dicepress.model.entry import Entry, Words
from dicepress.model.expression import Expression, read_expression, reporting
from dicepress.model.personal import hides_addresses
from dicepress.model.secrecy import (
    hides_field,
    is_audience,
    is_marked_group,
    marked_cells,
    markers_in,
    report_row,
)
from dicepress.model.selection import Selection, read_selection, value_for
from dicepress.model.tables.decks import deck_for
from dicepress.model.tables.grids import pictured
from dicepress.model.tables.numbering import numbered_for
from dicepress.model.tables.parts import card_rows, keyed_rows, roll_from, with_modifier
from dicepress.model.tables.ranges import DieHeader, parse_header
from dicepress.model.tables.secret_rows import is_secret_column
from dicepress.model.tables.table import Row, Table
from dicepress.prose.blocks.rules import parse_phrase
from dicepress.prose.marks import Marks
from dicepress.prose.tree import Paragraph, Quote, marks_row, revealed
from dicepress.source.limits import too_many
from dicepress.source.names import name_key, title_from
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.reader import Reader, is_reference

TABLE_KEYS = {
    "roll": "The dice, or `cards` or `tarot`. Without it, totals are only looked up.",
    "reroll_above": "Higher rolls are rolled again.",
    "modifier": "The range of what may be added, such as -3..3.",
    "key": "The heading of the first column.",
    "columns": "The result columns. A row is then a list of cells, or `name: value` pairs.",
    "hidden": "Columns for expressions to read, which are not printed.",
    "rows": "`range: text` pairs; a list, numbered for you; or `from:` a kind.",
    "odds": "Whether each row's odds are printed.",
    "wide": "Whether it spans the page's columns.",
    "note": "Words after the table.",
}


def fill_table(table: Table, mapping: Mapping, reader: Reader) -> None:
    _read_roll(table, mapping, reader)
    table.key_label = reader.text(mapping.get("key"))
    table.marks = Marks.of({mark: "" for mark in ("odds", "wide") if reader.boolean(mapping.get(mark))})
    table.note = _words(reader, mapping.get("note"))
    rows = reader.required(mapping, "rows", f"the table '{table.title}'")
    if isinstance(rows, Mapping) and rows.get("from"):
        _draw_from(table, rows, mapping.get("columns"), reader)
    elif isinstance(rows, Mapping | Sequence):
        table.header = [_words(reader, name) for name in reader.scalars(mapping.get("columns"))]
        table.columns = [str(name) for name in table.header]
        _read_rows(table, rows, reader)
    else:
        table.broken = True
        if rows:
            reader.reject(rows, "expected rows here", "write one a line, indented, as in `1-3: Rain.`")
    for name in reader.scalars(mapping.get("hidden")):
        if name_key(name.text) not in map(name_key, table.columns) and not is_audience(name.text):
            reader.reject(name, f"there is no column '{name.text}'", choose_from(name.text, table.columns))
        table.hidden.append(name_key(name.text))


def _words(reader: Reader, node: Node | None) -> Words:
    scalar = reader.scalar(node)
    return Words.of(parse_phrase(scalar.text, scalar.span, reader.report) if scalar and scalar.text else [])


def _read_roll(table: Table, mapping: Mapping, reader: Reader) -> None:
    if roll := reader.scalar(mapping.get("roll")):
        header = parse_header(roll.text) or DieHeader(roll.text)
        if isinstance(rows := mapping.get("rows"), Sequence):
            header = numbered_for(header, len(rows.items))
        table.roll = roll_from(header, reader.text(mapping.get("key"), roll.text), roll.span, reader.report)
        table.broken = table.roll is None
    for key in ("reroll_above", "modifier", "odds"):
        if mapping.get(key) and not roll:
            reader.required(
                mapping, "roll", f"this table has '{key}', but it", "add the dice, as in `roll: 2d6`"
            )
    if table.roll and (above := reader.integer(mapping.get("reroll_above"))) is not None:
        table.roll = replace(table.roll, reroll_above=above)
    if table.roll and (modifier := reader.scalar(mapping.get("modifier"))):
        table.roll = with_modifier(table.roll, modifier.text, modifier.span, reader.report)


def _read_rows(table: Table, rows: Mapping | Sequence, reader: Reader) -> None:
    nodes = [value for _, value in rows.pairs] if isinstance(rows, Mapping) else list(rows.items)
    if too_many("rows", len(nodes), table.span, reader.report):
        table.broken = True
        return
    secret = [False] * len(nodes)
    if not any(map(is_audience, table.columns)):
        for index, node in enumerate(nodes):
            nodes[index], secret[index] = _without_marker(node, table.columns, reader)
    if not table.columns:
        _name_columns(table, nodes)
    cells = [
        [_in_column(name, _words(reader, cell)) for name, cell in zip(table.columns, row, strict=True)]
        for row in (_cells(table, node, reader) for node in nodes)
    ]
    _read_secrets(table, cells, secret, [node.span for node in nodes], reader)
    if isinstance(rows, Mapping):
        keys = [(key.text, key.span.to(value.span)) for key, value in rows.pairs]
    else:
        keys = list(zip(_in_order(table, len(nodes)), (node.span for node in nodes), strict=True))
    written = [(key, list[Value](row), span) for (key, span), row in zip(keys, cells, strict=True)]
    table.written_rows = _rows(table, written, reader)
    for row, is_secret in zip(table.written_rows, secret, strict=True):
        row.secret = is_secret


def _without_marker(row: Node, columns: list[str], reader: Reader) -> tuple[Node, bool]:
    """A row such as `{text: A pit, audience: referee}` as it would be with no audience, and whether it is secret."""
    if not isinstance(row, Mapping):
        return row, False
    declared = set(map(name_key, columns))
    fields = Mapping([pair for pair in row.pairs if name_key(pair[0].text) not in declared], row.span)
    is_secret, stated = is_marked_group(fields, reader.report), fields.get("audience")
    marks = marked_cells("audience", [stated.text], row.span.file) if isinstance(stated, Scalar) else None
    is_for_players = marks == [False]
    if not is_secret and not is_for_players:
        return row, False
    markers = [key for key, _ in markers_in(fields)]
    rest = [(key, node) for key, node in row.pairs if key not in markers and key.text != "audience"]
    is_bare = len(rest) == 1 and rest[0][0].text == "text" and "text" not in declared
    return rest[0][1] if is_bare else Mapping(rest, row.span), is_secret


def _read_secrets(
    table: Table, cells: list[list[Words]], secret: list[bool], spans: list[Span], reader: Reader
) -> None:
    """Sets `secret` for each row that a cell marks, and makes ordinary cells of those."""
    for number, row in enumerate(cells):
        for index, cell in enumerate(row):
            match cell.blocks:
                case [Quote(kind="referee") as callout]:
                    secret[number], row[index] = True, Words.of(list(callout.blocks))
                case [Paragraph() as words] if marks_row(words):
                    secret[number], row[index] = True, Words.of([revealed(words)])
    report, width = reader.report, len(table.columns)
    for index, label in enumerate(table.columns):
        column, head = [row[index] for row in cells], table.span.find(label)
        marks = marked_cells(label, column, head.file) if width > 1 else None
        if hides_addresses(label, column, head, table.span, report):
            table.hidden.append(name_key(label))
            for row in cells:
                row[index] = Words.of([])
        elif marks is not None:
            table.hidden.append(name_key(label))
            for number in (number for number, mark in enumerate(marks) if mark):
                secret[number] = True
                report_row(label, column[number], spans[number], report)
        elif is_secret_column(label, width) and hides_field(label, head, table.span, report):
            for row, span in zip(cells, spans, strict=True):
                if row[index].blocks:
                    row[index] = Words.of([Quote(span, row[index].blocks, "referee")])


def _in_column(column: str, cell: Words) -> Words:
    match cell.blocks:
        case [Paragraph() as paragraph] if is_image_column(column):
            return Words.of([pictured(paragraph)])
    return cell


def _rows(table: Table, written: list[tuple[str, list[Value], Span]], reader: Reader) -> list[Row]:
    keys, roll = [key for key, _, _ in written], table.roll.dice.text if table.roll else ""
    if roll.lower() in ("cards", "tarot") and (deck := deck_for(keys, roll, table.columns, is_sure=True)):
        table.key_label = table.key_label or title_from(roll)
        return card_rows(table, deck, written, reader.report)
    if any(keys):
        return keyed_rows(table, written, reader.report)
    return [Row(table, "", [], cells, span) for _, cells, span in written]


def _name_columns(table: Table, nodes: list[Node]) -> None:
    if all(isinstance(node, Mapping) for node in nodes):
        names = [key.text for node in nodes if isinstance(node, Mapping) for key, _ in node.pairs]
        table.columns = list(dict.fromkeys(names))
        # Rows that each have one field of their own are text with a colon in it: `- Trap: a pit`.
        if len(nodes) < 2 or len(table.columns) < len(names):
            table.header = [title_from(name) for name in table.columns]
            return
    widths = [len(node.items) for node in nodes if isinstance(node, Sequence) and not is_reference(node)]
    table.columns = [""] * max(widths, default=1)
    table.header = list(table.columns)


def _cells(table: Table, node: Node, reader: Reader) -> list[Node | None]:
    width = len(table.columns)
    if isinstance(node, Mapping) and any(table.columns):
        given = {name_key(key.text): value for key, value in node.pairs}
        for key, _ in node.pairs:
            if name_key(key.text) not in map(name_key, table.columns):
                message = f"this table has no column '{key.text}'"
                reader.report.add("unknown-field", key.span, message, choose_from(key.text, table.columns))
        return [given.get(name_key(column)) for column in table.columns]
    cells: list[Node | None] = [node] if is_reference(node) else list(reader.items(node))
    if isinstance(node, Sequence) and not is_reference(node) and len(cells) != width:
        message = f"this row has {counted(len(cells), 'cell')}, but the table has {counted(width, 'column')}"
        reader.reject(node, message, 'give one cell a column, and put text that holds a comma in "quotes"')
    return (cells + [None] * width)[:width]


def _in_order(table: Table, count: int) -> list[str]:
    """Keys for rows that have none: the totals of the dice in turn, and then the numbers past them."""
    with suppress(DiceError):
        totals = list(table.work_out_chances())
        return [str(totals[i] if i < len(totals) else totals[-1] + i - len(totals) + 1) for i in range(count)]
    return [""] * count


def _draw_from(table: Table, rows: Mapping, columns: Node | None, reader: Reader) -> None:
    reader.mapping(rows, ("from", "where", "sort", "key"))
    selection = read_selection(rows, "from", reader)
    if isinstance(columns, Mapping):
        named = [(key.text, read_expression(value, reader)) for key, value in columns.pairs]
    else:
        named = [(title_from(name.text), read_expression(name, reader)) for name in reader.scalars(columns)]
    named = named or [(title_from(selection.kind), Expression("it", parse("it"), rows.span))]
    table.columns = [name for name, _ in named]
    table.header = [_words(reader, Scalar(name, rows.span)) for name in table.columns]
    key = read_expression(rows.get("key"), reader)
    table.draw = partial(_drawn_rows, table, selection, key, [cell for _, cell in named], reader)


def _drawn_rows(
    table: Table,
    selection: Selection,
    key: Expression | None,
    columns: list[Expression | None],
    reader: Reader,
) -> list[Row] | None:
    def cell(entry: Entry, expression: Expression | None) -> Value:
        if expression:
            with reporting(expression.span, reader.report):
                return value_for(entry, expression)
        return None

    entries = selection.entries(table.scope, reader.report)
    if entries is None:
        return None
    keys = [describe(cell(entry, key)) for entry in entries] if key else _in_order(table, len(entries))
    written = [
        (number, [cell(entry, column) for column in columns], entry.span)
        for number, entry in zip(keys, entries, strict=True)
    ]
    rows = _rows(table, written, reader)
    for row, entry in zip(rows, entries, strict=True):
        row.entry, row.secret = entry, entry.secret
    return rows
