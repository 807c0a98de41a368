"""Breaks a line no sooner than it must, and between words."""

from math import inf
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import inline

_MOST_KERNING = 0.25
"""In ems."""


def fit_kerned_line() -> None:
    """`split_first_line` returns too wide a line if its last letter fitted only while kerned with the next space.

    After another element, all of that text then goes to the next line.
    """
    plain = inline.split_first_line

    def split(text: str, style: Any, context: Any, room: Any, *rest: Any, **more: Any) -> Any:
        found = plain(text, style, context, room, *rest, **more)
        if found[2] and room and found[3] > room and " " in found[0].text.strip():
            return plain(text, style, context, room - _MOST_KERNING * style["font_size"], *rest, **more)
        return found

    inline.split_first_line = split


def ignore_final_space() -> None:
    """`split_first_line` breaks text after its first word when all of it fits but the space that ends it."""
    plain = inline.split_first_line

    def split(text: str, style: Any, context: Any, room: Any, *rest: Any, **more: Any) -> Any:
        found = plain(text, style, context, room, *rest, **more)
        if found[2] and room and text.endswith(" ") and found[3] * 1.5 < room < inf:
            layout, length, resumes, *metrics = plain(text[:-1], style, context, room, *rest, **more)
            if resumes is None:
                return layout, length, len(text.encode()), *metrics
        return found

    inline.split_first_line = split


def cut_only_first_word() -> None:
    """`split_inline_level` takes all of a line's first element for the line's start, where a word may be cut."""
    plain_box, plain_level = inline.split_inline_box, inline.split_inline_level

    def split_box(context: Any, box: Any, *rest: Any, **more: Any) -> Any:
        if not isinstance(box, boxes.LineBox):
            return plain_box(context, box, *rest, **more)
        outer, context.first_text_at = getattr(context, "first_text_at", None), None
        found = plain_box(context, box, *rest, **more)
        context.first_text_at = outer
        return found

    def split_level(context: Any, box: Any, x: float, *rest: Any) -> Any:
        if not isinstance(box, boxes.TextBox):
            return plain_level(context, box, x, *rest)
        *before, line_children, first_letter_style, first_line_style = rest
        first = getattr(context, "first_text_at", None)
        if first is not None and x > first and not line_children:
            line_children = [None]
        found = plain_level(context, box, x, *before, line_children, first_letter_style, first_line_style)
        if first is None and found[0] is not None:
            context.first_text_at = x
        return found

    inline.split_inline_box, inline.split_inline_level = split_box, split_level
