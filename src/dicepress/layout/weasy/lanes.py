"""Reads the lines of text from one of WeasyPrint's pages, and sorts them into its columns and its margin."""

from typing import Any

from weasyprint.formatting_structure import boxes

from dicepress.layout.lines import Lane
from dicepress.layout.pdf_parts import TURNED
from dicepress.layout.task import PX_PER_POINT
from dicepress.layout.weasy.features.margin_notes import holds_margin_note
from dicepress.layout.weasy.patching import classes_of


def shift_if_turned(page: Any) -> tuple[float, float]:
    """From where boxes were laid out to where a reader sees them, with the page turned clockwise."""
    if not page.page_type.name.startswith(TURNED):
        return 0, 0
    return page.margin_bottom - page.content_box_x(), page.content_box_x() - page.content_box_y()


def lanes_of(page: Any, number: int) -> list[Lane]:
    across, down = shift_if_turned(page)

    def lane_at(left: float, width: float) -> Lane:
        return Lane(number, (left + across) / PX_PER_POINT, (left + width + across) / PX_PER_POINT, [])

    is_turned = page.page_type.name.startswith(TURNED)
    measure = page.margin_height() - page.margin_bottom - page.content_box_y() if is_turned else page.width
    whole = lane_at(page.content_box_x(), measure)
    lanes, notes = [whole], dict[int, Lane]()

    def lane_for(box: Any, parent: Any, outer: Lane) -> Lane:
        if holds_margin_note(parent):
            lane = lane_at(box.border_box_x(), box.border_width())._replace(is_margin=True)
            return notes.setdefault(lane.left > whole.left, lane)
        # A list of names has no room between its columns, so it is numbered as a table is.
        is_lane = box.is_column and outer is whole and "name-list" not in classes_of(parent)
        if is_lane and (count := int(parent.width / max(1, box.width) + 0.01)) > 1:
            column = int((box.position_x + box.width / 2 - parent.content_box_x()) / parent.width * count)
            top = (parent.content_box_y() + down) / PX_PER_POINT
            lanes.append(lane_at(box.position_x, box.width)._replace(column=column, columns=count, top=top))
            return lanes[-1]
        return outer

    def visit(parent: Any, lane: Lane, texts: list[Any]) -> None:
        for child in getattr(parent, "children", ()):
            box = getattr(child, "_box", child)
            if isinstance(box, boxes.TextBox):
                texts.append(box)
            elif isinstance(box, boxes.LineBox):
                visit(box, lane, own := list[Any]())
                if (words := "".join([text.text for text in own])).strip():
                    left = min([text.position_x for text in own]) + across
                    right = max([text.position_x + text.width for text in own]) + across
                    top = box.position_y + down
                    edges = (left, top, right, top + box.height, top + box.baseline)
                    lane.lines.append((words, *[edge / PX_PER_POINT for edge in edges]))  # type: ignore[arg-type]
            elif not isinstance(box, boxes.MarginBox) and not _is_apart(box):
                visit(box, lane_for(box, parent, lane), texts)

    visit(page, whole, [])
    return [lane for lane in (*lanes, *notes.values()) if lane.lines]


def _is_apart(box: Any) -> bool:
    """A drop capital stands beside several lines, and a map's keys are part of its picture."""
    return not box.is_in_normal_flow() and not {"dropped", "drop-cap", "map-badge"}.isdisjoint(
        classes_of(box)
    )
