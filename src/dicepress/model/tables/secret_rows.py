"""Turns a grid's Audience column, and its like, into secret rows and cells."""

from collections.abc import Sequence
from dataclasses import replace

from dicepress.diagnostics import Report, Span
from dicepress.dice.values import Value
from dicepress.model.entry import Words
from dicepress.model.secrecy import (
    hides_field,
    is_audience,
    is_tagged_secret,
    marked_cells,
    may_mark,
    report_row,
)
from dicepress.model.tables.ranges import parse_cell
from dicepress.prose.secret_words import SECRET_LABEL, labels_secret
from dicepress.prose.tree import Grid, Inset, Paragraph, Quote, marks_row, plain_text, revealed


def with_secret_rows(grid: Grid, report: Report) -> Grid:
    """Every cell of a secret row becomes a secret, so that nothing that walks the tree can leak one."""
    grid = _audience_upright(grid)
    has_marked_row = any(marks_row(cell) for cell in grid.rich_cells if cell not in grid.header)
    if not has_marked_row and not any(may_mark(plain_text([head])) for head in grid.header):
        return grid
    secret = [any(map(marks_row, row)) for row in grid.rows]
    rows = [[revealed(cell) for cell in row] for row in grid.rows]
    is_rolled = bool(rows and rows[0] and parse_cell(plain_text(rows[0][:1])))
    kept, has_secret_column = [], False
    for index, head in enumerate(grid.header):
        label, cells = plain_text([head]), [plain_text([row[index]]) for row in rows]
        marks = marked_cells(label, cells, grid.span.file) if len(grid.header) > 1 else None
        if marks is None:
            kept.append(index)
            if is_secret_column(label, len(grid.header) - is_rolled) and hides_field(
                label, head.span, grid.span, report
            ):
                has_secret_column = True
                for row in rows:
                    row[index] = secret_cell(row[index])
            continue
        for number, is_marked in enumerate(marks):
            if is_marked:
                secret[number] = True
                report_row(label, cells[number], _span_of(rows[number]), report)
    if len(kept) == len(grid.header) and not any(secret) and not has_secret_column:
        return grid
    kept = kept or [0]
    return replace(
        grid,
        header=[grid.header[index] for index in kept],
        aligns=[grid.aligns[index] for index in kept],
        rows=[
            [_marked(row[index]) if is_secret else row[index] for index in kept]
            for row, is_secret in zip(rows, secret, strict=True)
        ],
    )


def _span_of(cells: Sequence[Paragraph]) -> Span:
    return Span(
        cells[0].span.file, min(cell.span.start for cell in cells), max(cell.span.end for cell in cells)
    )


def is_secret_column(label: str, columns: int) -> bool:
    """`columns` leaves out the rolls. The only column of a table just says what is rolled for."""
    return columns > 1 and (
        labels_secret(label) or is_tagged_secret(label) or bool(SECRET_LABEL.match(label))
    )


def secret_cell(cell: Paragraph) -> Paragraph:
    """The empty text before the secret keeps it from marking its whole row."""
    return Paragraph(cell.span, ["", *_marked(cell).children]) if cell.children else cell


def secrets_in_column(cells: Sequence[Value]) -> list[Value] | None:
    """What each cell says, if the column holds nothing but secrets."""
    said: list[Value] = []
    has_secret = False
    for cell in cells:
        match cell.blocks if isinstance(cell, Words) else None:
            case [Quote(kind="referee") as secret] | [
                Paragraph(children=["", Inset(blocks=[Quote(kind="referee") as secret])])
            ]:
                said.append(Words.of(secret.blocks))
                has_secret = True
            case [] | [Paragraph(children=[])]:
                said.append(cell)
            case _:
                return None
    return said if has_secret else None


def _marked(cell: Paragraph) -> Paragraph:
    return Paragraph(cell.span, [Inset([Quote(cell.span, [cell], "referee")])])


def _audience_upright(grid: Grid) -> Grid:
    """In a table that runs sideways, the audience is a row."""
    if not any(_is_audience_row(row) for row in grid.rows):
        return grid
    header, *rows = (list(column) for column in zip(grid.header, *grid.rows, strict=True))
    return replace(grid, header=header, rows=rows, aligns=[""] * len(header))


def _is_audience_row(row: Sequence[Paragraph]) -> bool:
    label = plain_text(row[:1]) if len(row) >= 3 else ""
    if not is_audience(label):
        return False
    cells = [plain_text([cell]) for cell in row[1:]]
    return all(len(cell.split()) <= 2 for cell in cells) and any(
        marked_cells(label, cells, row[0].span.file) or ()
    )
