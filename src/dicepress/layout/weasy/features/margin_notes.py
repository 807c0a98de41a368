"""Notes in the margin, level with their paragraphs. CSS has none.

An element with `data-margin="SIDE WIDTH GAP"` leaves an empty marker in the text, which holds its one child out in the
margin. Where the margin is too far, too narrow or too full, it is laid out in the text as any other box is.
"""

from math import inf
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import block
from weasyprint.layout import page as page_layout

from dicepress.layout.task import PX_PER_POINT

_BETWEEN = 9 * PX_PER_POINT
_SLACK = 2.0


def set_in_margins() -> None:
    plain_page, plain_layout = page_layout.make_page, block.block_level_layout

    def make_page(context: Any, *rest: Any) -> Any:
        # By element, since a block may be tried more than once.
        context.note_depths = {}
        made = plain_page(context, *rest)
        if context.note_depths:
            _stack(made[0])
        return made

    def layout(
        context: Any, box: Any, space: float, skip_stack: Any, holder: Any, *rest: Any, **more: Any
    ) -> Any:
        is_note = box.element is not None and "data-margin" in box.element.attrib and not skip_stack
        note = _in_margin(context, box, holder, *rest[1:3]) if is_note and box.children else None
        if note is None:
            return plain_layout(context, box, space, skip_stack, holder, *rest, **more)
        marker, *outcome = plain_layout(context, _marker_for(box), space, None, holder, *rest, **more)
        if marker is not None:
            marker.children, marker.holds_margin_note = [note], True
        return marker, *outcome

    page_layout.make_page, block.block_level_layout = make_page, layout


def holds_margin_note(box: Any) -> bool:
    return getattr(box, "holds_margin_note", False)


def _leads(box: Any) -> bool:
    """Whether it goes with the block after it."""
    return "leads" in box.element.get("class", "").split()


def _marker_for(box: Any) -> Any:
    marker = boxes.BlockBox.anonymous_from(box, [])
    marker.position_x, marker.position_y = box.position_x, box.position_y
    marker.style = marker.style.copy()
    marker.style["break_inside"] = "avoid"
    marker.style["break_after" if _leads(box) else "break_before"] = "avoid"
    return marker


def _in_margin(context: Any, box: Any, holder: Any, absolute: list[Any], fixed: list[Any]) -> Any:
    """The note, laid out there; or None."""
    page, (side, *lengths) = context.current_footnote_area.page, box.element.get("data-margin").split()
    width, gap = (float(length) * PX_PER_POINT for length in lengths)
    is_right = (page.page_type.side if side == "outer" else side) == "right"
    left, right = page.content_box_x(), page.content_box_x() + page.width
    away = right - box.position_x - holder.width if is_right else box.position_x - left
    if away > page.width / 4 or (page.margin_right if is_right else page.margin_left) < width + gap:
        return None
    column, note = _marker_for(box), box.children[0]
    column.width, column.height = width, "auto"
    note.position_x, note.position_y = right + gap if is_right else left - gap - width, box.position_y
    limit = note.position_x + width + _SLACK
    context.create_block_formatting_context(column)
    note = block.block_level_layout(context, note, -inf, None, column, False, absolute, fixed)[0]
    context.finish_block_formatting_context()
    others = sum(depth for element, depth in context.note_depths.items() if element is not box.element)
    texts = (one for one in note.descendants() if isinstance(one, boxes.TextBox | boxes.ReplacedBox))
    if others + note.border_height() > page.height or any(
        one.position_x + one.width > limit for one in texts
    ):
        block.remove_placeholders(context, [note], absolute, fixed)
        return None
    context.note_depths[box.element] = note.border_height() + _BETWEEN
    return note


def _stack(page: Any) -> None:
    """Each goes below the one before it; and then up, if it would pass the foot of the text."""
    notes = _levels(page.children[0])
    tops, free = [], page.content_box_y()
    for level, note in notes:
        tops.append(max(level, free))
        free = tops[-1] + note.border_height() + _BETWEEN
    free = page.content_box_y() + page.height
    for top, (_, note) in zip(reversed(tops), reversed(notes), strict=True):
        top = min(top, free - note.border_height())
        note.translate(dy=top - note.border_box_y())
        free = top - _BETWEEN


def _levels(parent: Any) -> list[tuple[float, Any]]:
    """Each note in this box, with the height at which it would like to start."""
    found = []
    children = [child for child in getattr(parent, "children", ()) if child.is_in_normal_flow()]
    for index, child in enumerate(children):
        if not holds_margin_note(child):
            found += _levels(child) if isinstance(child, boxes.BlockBox) else []
            continue
        near = children[index + 1 :] if _leads(child) else children[:index][::-1]
        text = next((one for one in near if not holds_margin_note(one)), child)
        note = child.children[0]
        found.append((text.border_box_y() + _to_baseline(text) - _to_baseline(note, text), note))
    return found


def _to_baseline(box: Any, other: Any = None) -> float:
    """From its top to its first line. A box that opens with no line counts as 0, as does one beside such a box."""
    line = box
    while isinstance(line, boxes.BlockBox) and line.children:
        line = next((child for child in line.children if child.is_in_normal_flow()), None)
    if not isinstance(line, boxes.LineBox) or (other is not None and not _to_baseline(other)):
        return 0
    return float(line.position_y + line.baseline - box.border_box_y())
