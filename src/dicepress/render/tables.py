"""How a table is set: folded side by side, kept whole, or across both columns."""

import math
from dataclasses import dataclass, replace

from markupsafe import Markup

SHORT_LINES = 14
"""A table no taller than this is never split."""
_CELL_PADDING = 3
_MOST_FOLDS = 4
_SHORT_PHRASE = 16


@dataclass(frozen=True)
class Room:
    """The space in a column of text, in characters and lines of a table's type. A site has no limits."""

    characters: float = math.inf
    lines: float = math.inf
    wide_characters: float = math.inf


@dataclass(frozen=True)
class Cell:
    """`role` is its class: key, text, odds, or an alignment. `words` is its plain text, for measuring."""

    html: Markup
    words: str
    role: str = ""
    attributes: Markup = Markup()


@dataclass(frozen=True)
class Setting:
    """Each of `parts` is a table of its own, and each of its lines holds `folds` rows side by side."""

    header: list[Cell]
    parts: list[list[list[Cell]]]
    folds: int
    is_wide: bool
    classes: str


def set_table(header: list[Cell], rows: list[list[Cell]], room: Room, may_fold: bool, wide: bool) -> Setting:
    columns = list(zip(header, *rows, strict=True))
    natural = sum(max(len(cell.words) for cell in column) + _CELL_PADDING for column in columns)
    tightest = sum(
        max((len(word) for cell in column for word in cell.words.split()), default=0) + _CELL_PADDING
        for column in columns
    )
    is_cramped = tightest > room.characters * 0.95 or (len(columns) > 3 and natural > room.characters * 2)
    wide = wide or (is_cramped and room.wide_characters > room.characters)
    width = room.wide_characters if wide else room.characters
    folds = _folds(len(rows), width / natural) if may_fold and math.isfinite(width) else 1
    rows = _unbroken(rows, width / folds - tightest)
    lines = math.ceil(len(rows) / folds)
    # A folded table reads down each side, so one that outgrows a page is cut into parts that stay whole.
    count = 1 if folds == 1 or lines < room.lines * 0.8 else math.ceil(lines / (room.lines * 0.42))
    per_part = max(1, math.ceil(lines / count) * folds)
    parts = [_folded(rows[start : start + per_part], folds) for start in range(0, len(rows), per_part)]
    height = sum(max(1, math.ceil(sum(len(cell.words) for cell in row) / width)) for row in rows)
    classes = {
        "folded": folds > 1,
        "whole": folds > 1 or (len(rows) <= SHORT_LINES and height <= max(SHORT_LINES, room.lines / 2)),
        "wordy": len(columns) > 3 and natural > width * 2,
        "dense": tightest > width,
        "crushed": tightest > width * 1.15,
    }
    return Setting(header, parts or [[]], folds, wide, " ".join(name for name, on in classes.items() if on))


def _unbroken(rows: list[list[Cell]], spare: float) -> list[list[Cell]]:
    """Keep columns of short phrases on one line, while there is room; the engine would squeeze them."""
    short = set()
    for index, column in enumerate(zip(*rows, strict=True)):
        longest = max(len(cell.words) for cell in column)
        extra = longest - max((len(word) for cell in column for word in cell.words.split()), default=0)
        if longest <= _SHORT_PHRASE and extra * 3 < spare < math.inf:
            short.add(index)
            spare -= extra
    return [
        [
            replace(cell, role=f"{cell.role} short") if index in short else cell
            for index, cell in enumerate(row)
        ]
        for row in rows
    ]


def _folds(rows: int, fit: float) -> int:
    """As many as fit, with three lines at least, preferring a number that leaves no line part-filled."""
    most = max(1, min(int(fit), _MOST_FOLDS, rows // 3))
    return next((folds for folds in range(most, max(1, most - 2), -1) if rows % folds == 0), most)


def _folded(rows: list[list[Cell]], folds: int) -> list[list[Cell]]:
    lines = math.ceil(len(rows) / folds)
    padded = rows + [[Cell(Markup(), "", "spare")] * len(rows[0])] * (lines * folds - len(rows))
    return [[cell for row in padded[line::lines] for cell in row] for line in range(lines)]
