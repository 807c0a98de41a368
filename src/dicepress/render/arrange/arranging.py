"""Obeys the marks that any block may have: `row`, `left`, `right`, `width`, `wide`, `keep` and `style`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from dicepress.diagnostics import counted
from dicepress.prose import tree
from dicepress.prose.directives import PLACED, kind_of
from dicepress.prose.tree import Block, Break, Heading
from dicepress.publication.paper import MM
from dicepress.render.arrange.placement import SCREEN_MEASURE, Placer, placement_of
from dicepress.render.arrange.rows import ROW_GAP, row_of
from dicepress.render.context import Rendering, attribute
from dicepress.render.geometry import Geometry
from dicepress.render.pieces import Piece, joined

if TYPE_CHECKING:
    from dicepress.render.html.entries import Flow

_NARROWEST_CELL = 26 * MM
"""A row with a narrower cell takes both columns of the page."""
_SIZING = {"left", "right", "width"}
_WIDEST_TABLE_BESIDE_TEXT = 0.6
_MOST_ABREAST = 0.64
"""Of the column, for two floats with text between them."""
_TALLEST_FLOAT = 0.9
"""Of the page's lines."""
_TALLEST_WHOLE_ROW = 0.85
"""A taller one starts where it stands and runs on, or it would leave a title alone on the page before."""


def arranged(flow: "Flow", blocks: Sequence[Block]) -> list[Piece]:
    audience = flow.rendering.outline.audience
    pieces: list[Piece] = []
    done, follows_secret = 0, False
    while done < len(blocks):
        # A row is counted out before its secrets are dropped, so that no other block takes their place.
        cells = _cells(flow, blocks[done:]) if "row" in blocks[done].marks else []
        if cells:
            pieces += _row(flow, blocks[done], [audience.blocks(cell) for cell in cells])
            done += sum(map(len, cells))
        else:
            shown = audience.blocks([blocks[done]])
            before = pieces[-1] if pieces else None
            if shown and not _repeats_a_break(flow, shown[0], before, follows_secret):
                pieces += _kept_apart(_following(flow, shown[0], before), pieces)
            follows_secret = not shown
            done += 1
    return pieces


def refuse_for_title(rendering: Rendering, title: Heading) -> None:
    for mark in sorted({"row", "style"} & title.marks.keys()):
        hint = "put it before a heading or a block below the title"
        rendering.report.add("ignored-layout", title.span_of(mark), f"a page's title takes no '{mark}'", hint)


def _repeats_a_break(flow: "Flow", block: Block, before: Piece | None, follows_secret: bool) -> bool:
    """Whether this break would leave a blank page that nobody asked for."""
    if not (before and isinstance(block, Break) and block.kind == "page"):
        return False
    geometry = flow.rendering.geometry
    has_ended = before.ends_page and bool(geometry and geometry.flows) and not flow.depth
    return has_ended or (follows_secret and before.role == "break" and before.is_wide)


def _refuse_wide(rendering: Rendering, inner: Block) -> None:
    geometry = rendering.geometry
    if "wide" in inner.marks and geometry and geometry.flows and geometry.whole.columns > 1:
        message = "nothing inside a box or a list can run across the columns"
        hint = "move it out, or put <!-- wide --> before the block that holds it"
        rendering.report.add("ignored-layout", inner.span_of("wide"), message, hint)


def _following(flow: "Flow", block: Block, before: Piece | None) -> list[Piece]:
    if flow.depth:
        _refuse_wide(flow.rendering, block)
    if block.marks:
        return _placed(flow, block)
    pieces = flow.block(block)
    if before and before.floats and pieces and isinstance(block, tree.Quote | tree.Listing):
        # A box keeps clear of the float, where its border would run on underneath.
        side, width = before.floats.side, before.floats.width
        return [_wrapped(pieces, "beside", f"margin-{side}: calc({width} + 0.9rem)")]
    return pieces


def _kept_apart(pieces: list[Piece], earlier: list[Piece]) -> list[Piece]:
    """A float starts below one on the other side, if the text between them would be a sliver."""
    floats = pieces[0].floats if pieces else None
    if floats is None:
        return pieces
    facing = (one.floats for one in reversed(earlier) if one.floats and one.floats.side != floats.side)
    other = next(facing, None)
    return [_wrapped(pieces, "apart")] if other and other.share + floats.share > _MOST_ABREAST else pieces


def _placed(flow: "Flow", block: Block) -> list[Piece]:
    marks = block.marks
    is_art = kind_of(block) in PLACED
    if isinstance(block, Heading):
        pieces = flow.block(block)
    elif not is_art and not _SIZING.isdisjoint(marks):
        pieces = _boxed(flow, block)
    else:
        pieces = flow.block(block)
        if "full-page" in marks and pieces and not pieces[0].is_placed:
            pieces = [_on_its_own_page(pieces)]
        elif "keep" in marks and pieces and not pieces[0].is_placed:
            pieces = [_wrapped(pieces, "keep")]
    if "style" in marks and pieces:
        pieces = [_wrapped(pieces, f"styled {marks['style']}")]
    if "wide" in marks or (pieces and pieces[0].takes_pages):
        pieces = [replace(piece, is_wide=True) for piece in pieces]
    return pieces


def _on_its_own_page(pieces: list[Piece]) -> Piece:
    """Text keeps the page's margins, which an embedded picture does without."""
    is_picture = pieces[-1].role == "picture" and not any(piece.level for piece in pieces)
    box = _wrapped(pieces, "full-page" if is_picture else "own-page")
    return replace(box, role="full-page", is_placed=is_picture)


def _wrapped(pieces: list[Piece], classes: str, style: str = "") -> Piece:
    html = Markup('<div class="{}"{}>{}</div>').format(classes, attribute("style", style), joined(pieces))
    is_wide = any(piece.is_wide for piece in pieces)
    return replace(pieces[0], html=html, is_wide=is_wide, leads_on=pieces[-1].leads_on, slim=None)


def _boxed(flow: "Flow", block: Block) -> list[Piece]:
    """Text or a table in a narrower box, which may float."""
    placer = Placer(flow.rendering, placement_of(block))
    side, width = placer.placement.position, placer.box_width()
    geometry = flow.rendering.geometry
    if side and geometry and _share_of_page(block, geometry.narrowed(width)) > _TALLEST_FLOAT:
        hint = "make it wider or shorter, or use <!-- row: 1 1 -->"
        placer.refuse(side, "this is too tall to stand beside the text", hint)
        return flow.block(block)
    pieces = flow.narrowed(width).block(block)
    if not pieces:
        return []
    table = pieces[-1].slim
    if table and geometry and side and not placer.placement.width:
        needed = table.characters * geometry.character_width
        if needed <= placer.room * _WIDEST_TABLE_BESIDE_TEXT:
            width = max(needed, _NARROWEST_CELL)
            pieces[-1] = replace(pieces[-1], html=table.html())
    classes = " ".join(filter(None, ("sized" if placer.placement.width else "", side)))
    if "keep" in block.marks:
        classes += " keep"
    box = _wrapped(pieces, classes, f"width: {placer.css_width(width)}")
    return [replace(box, is_wide=placer.is_wide, leads_on=False, floats=placer.floating(width))]


def _share_of_page(block: Block, box: Geometry) -> float:
    """Roughly how much of a page's depth its words take."""
    lines = len(tree.plain_text([block])) / box.room.characters
    rows = len(block.rows) if isinstance(block, tree.Grid) else 0
    return max(lines / box.lines, rows / box.room.lines)


def _cells(flow: "Flow", blocks: Sequence[Block]) -> list[Sequence[Block]]:
    """A cell is one block, or a heading with its whole section."""
    wanted, cells, start = len(blocks[0].marks["row"].split()), list[Sequence[Block]](), 0

    def ends_row(block: Block) -> bool:
        return isinstance(block, Break) or "row" in block.marks

    while len(cells) < wanted and start < len(blocks) and not (start and ends_row(blocks[start])):
        first, end = blocks[start], start + 1
        while isinstance(first, Heading) and end < len(blocks) and not ends_row(blocks[end]):
            block = blocks[end]
            if isinstance(block, Heading) and block.level <= first.level:
                break
            end += 1
        cells.append(blocks[start:end])
        start = end
    if len(cells) < wanted:
        flow.rendering.report.add(
            "ignored-layout",
            blocks[0].span_of("row"),
            f"this row has {wanted} places, but only {counted(len(cells), 'block')} to put in them",
            "give one number for each block; a heading and its section count as one",
        )
    return cells if len(cells) > 1 else []


def _row(flow: "Flow", first: Block, cells: list[list[Block]]) -> list[Piece]:
    geometry = flow.rendering.geometry
    numbers = [float(number) for number, cell in zip(first.marks["row"].split(), cells, strict=False) if cell]
    cells = [cell for cell in cells if cell]
    if len(cells) < 2:
        return [piece for cell in cells for block in cell for piece in _placed(flow, block)]
    shares = [number / sum(numbers) for number in numbers]
    gaps = ROW_GAP * (len(cells) - 1)
    width, is_wide = SCREEN_MEASURE, "wide" in first.marks
    if geometry:
        is_wide = is_wide or (geometry.column_width - gaps) * min(shares) < _NARROWEST_CELL
        width = geometry.measure if is_wide else geometry.column_width
    parts, firsts, level, is_tall = [], [], flow.level, False
    for share, blocks in zip(shares, cells, strict=True):
        inner = flow.narrowed((width - gaps) * share)
        inner.level = level
        pieces = [piece for block in blocks for piece in _placed(inner, block)]
        parts.append(((width - gaps) * share, joined(pieces)))
        firsts += pieces[:1]
        if (box := inner.rendering.geometry) and box.flows:
            is_tall |= sum(_share_of_page(block, box) for block in blocks) > _TALLEST_WHOLE_ROW
        flow.level, level = inner.level, max(level, inner.level - 1)
    flow.follows_heading = False
    # Boxes are stretched to one height, which costs more to lay out than text does.
    are_boxes = all(len(blocks) == 1 and isinstance(blocks[0], tree.Quote) for blocks in cells)
    kind = "tall" if is_tall else "boxes" if are_boxes else ""
    return [row_of(parts, firsts[0], is_wide, kind)] if firsts else []
