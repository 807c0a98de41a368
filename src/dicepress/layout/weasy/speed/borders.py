"""A solid line along one edge is a rectangle. WeasyPrint would clip a whole frame to it, even a clear one."""

from typing import Any

from weasyprint.draw import border
from weasyprint.draw.color import get_color

from dicepress.layout.weasy.patching import SIDES, replace_everywhere

_draw_border = border.draw_border


def draw_rules_plainly() -> None:
    replace_everywhere(border, "draw_border", _draw_rule)


def _draw_rule(stream: Any, box: Any) -> None:
    style = box.style
    widths = (box.border_top_width, box.border_right_width, box.border_bottom_width, box.border_left_width)
    is_plain = (
        widths.count(0) == 3
        and style["visibility"] == "visible"
        and style["border_image_source"][0] == "none"
        and not style["column_rule_width"]
        and not any(any(radii) for radii in box.rounded_border_box()[4:])
    )
    thickness = max(widths)
    side = SIDES[widths.index(thickness)]
    if not is_plain or style[f"border_{side}_style"] != "solid":
        _draw_border(stream, box)
        return
    colour = get_color(style, f"border_{side}_color")
    if colour.alpha:
        x, y, width, height = box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height()
        rectangles = {
            "top": (x, y, width, thickness),
            "right": (x + width - thickness, y, thickness, height),
            "bottom": (x, y + height - thickness, width, thickness),
            "left": (x, y, thickness, height),
        }
        with stream.artifact(), stream.stacked():
            stream.set_color(colour)
            stream.rectangle(*rectangles[side])
            stream.fill()
