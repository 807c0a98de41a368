"""Tables that a slip has broken, such as a blank line or a lost bar, and that would have hidden something."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from dicepress.diagnostics import Doubt, Report, Span
from dicepress.model.secrecy import is_tagged_secret
from dicepress.prose.blocks.pipes import aligns_of, cells_of
from dicepress.prose.lines import SourceLine
from dicepress.prose.secret_words import SECRET_LABEL, labels_secret, names_secret, one_slip_from
from dicepress.prose.secrets import SECRET, marker_in
from dicepress.prose.tree import Block, Grid, Listing, Quote, walk
from dicepress.source.files import is_sheet

_AUDIENCE = re.compile(one_slip_from("audience"), re.IGNORECASE)
_AUDIENCE_HEADER = re.compile(r"\| *Audience\b", re.IGNORECASE)
_REFEREE = re.compile(rf"{one_slip_from('referee')}|\b[gd]m\W*$", re.IGNORECASE | re.MULTILINE)


def would_hide(header: Sequence[str], strays: Sequence[Sequence[str]]) -> bool:
    """Whether rows that do not line up with this header may hold what it was to keep from players."""
    head, text = "\n".join(header), "\n".join(cell for row in strays for cell in row)
    if _AUDIENCE.search(head):
        return bool(_REFEREE.search(text)) or any(
            len(cell) < 15 and names_secret(cell) for row in strays for cell in row
        )
    is_named = any(labels_secret(label) or is_tagged_secret(label) for label in header)
    return bool(strays) and bool(is_named or SECRET_LABEL.search(head))


def hide_broken_tables(blocks: Sequence[Block], report: Report) -> list[Block]:
    kept: list[Block] = []
    for run in _runs(blocks):
        whole = run[0].span.to(run[-1].span)
        may_be_broken = "|" in whole.text and not is_sheet(whole.file) and not _is_even(run)
        if may_be_broken and (fault := _fault_in(run)):
            remedy = (
                "give each row the header's bars, with no blank line between, and put |---| under the header"
            )
            report.doubt(broken_table(fault, whole, remedy))
            kept.append(Quote(whole, run, SECRET))
        else:
            kept += run
    return kept


def broken_table(fault: Span, whole: Span, remedy: str) -> Doubt:
    cause = "a table that may hold secrets is broken at this row"
    return Doubt(fault, cause, remedy, "take out the column or the marker that says so", whole)


def _runs(blocks: Sequence[Block]) -> list[list[Block]]:
    """Each block alone, or with those after it that may be the pieces of one table."""
    runs: list[list[Block]] = []
    for block in blocks:
        if runs and _joins(runs[-1], block):
            runs[-1].append(block)
        else:
            runs.append([block])
    return runs


def _joins(run: list[Block], block: Block) -> bool:
    if "|" not in run[0].span.text or not _may_be_piece(run[0]) or not _may_be_piece(block):
        return False
    between = block.span.file.text[run[-1].span.end : block.span.start]
    if between.count("\n") < 2:
        return True
    if isinstance(block, Grid):
        has_grid = any(isinstance(other, Grid) for other in run)
        return not has_grid and run[-1].span.text.lstrip().startswith("|")
    first, header = islice(_lines_of([block]), 1), _lines_of(run[:1])
    return any(
        line.text.startswith("|") or line.text.endswith("|") or 1 < len(cells_of(line)) == len(cells_of(head))
        for line, head in zip(first, header, strict=False)
    )


def _may_be_piece(block: Block) -> bool:
    """Code is meant as it is written, and a box that holds a table is looked at from within."""
    if isinstance(block, Listing):
        return not block.span.text.lstrip().startswith(("```", "~~~"))
    return isinstance(block, Grid) or not any(isinstance(node, Grid) for node in walk([block]))


def _lines_of(run: Sequence[Block]) -> Iterator[SourceLine]:
    whole = run[0].span.to(run[-1].span)
    lines = re.compile(r"[^\s>].*").finditer(whole.file.text, whole.start, whole.end)
    return (SourceLine(line[0].rstrip(), Span(whole.file, *line.span())) for line in lines)


def _is_even(run: list[Block]) -> bool:
    """Nearly every table is whole, with the same bars in each line, and splitting it into cells again is slow."""
    lines = (line.strip("> ") for line in run[0].span.text.split("\n"))
    shapes = {(line.count("|") - line.count("\\|"), line[:1] == "|", line[-1:] == "|") for line in lines}
    return len(run) == 1 and isinstance(run[0], Grid) and len(shapes) == 1 and "[[" not in run[0].span.text


def _fault_in(run: list[Block]) -> Span | None:
    first, lines = run[0], [line for line in _lines_of(run) if not aligns_of(line)]
    if not _may_be_piece(first) or not lines or first.span.text.lstrip().startswith("<"):
        return None
    rows = [[cell.text for cell in cells_of(line)] for line in lines]
    # Other text may have parted some rows from their table.
    is_parted = lines[0].text.startswith("|") and _AUDIENCE_HEADER.search(
        first.span.file.text, 0, first.span.start
    )
    if isinstance(first, Grid):
        header = rows[0]
        is_in_grid = [first.span.overlaps(line.span) for line in lines]
        strays = [i for i, row in enumerate(rows) if len(row) != len(header) or not is_in_grid[i]]
    elif is_parted or sum(len(row) > 1 for row in rows) > 1:
        header, strays = [cell for row in rows[:2] for cell in row], list(range(len(rows)))
        header += ["Audience"] if is_parted else []
    else:
        return None
    has_marker = any("|" in lines[i].text and marker_in(lines[i].text, labels=False) for i in strays)
    return lines[strays[0]].span if has_marker or would_hide(header, [rows[i] for i in strays]) else None
