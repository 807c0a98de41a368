"""Columns of text.

WeasyPrint sets each page of columns several times over, and leaves a title alone when the first block is tall.
Ours is for the text's `.columns`, the index's `.terms`, the contents' `.sections` and a `.name-list`, which hold
nothing that spans and no footnote.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, inf
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import block, column

from dicepress.layout.weasy.features.baseline_grid import pitch_in
from dicepress.layout.weasy.features.column_ends import balance, level, rank_of, reach_of, trim
from dicepress.layout.weasy.patching import classes_of

_OURS = frozenset(("columns", "terms", "sections", "name-list"))
_ANY_BREAK = {"break": "any", "page": None}
_HUGE = 4096
_NEARLY_A_PAGE = 0.7
"""What does not fit in this much of a page gains little by waiting for the next."""
_SPACE_BELOW = 0.6
"""In ems, at the least, above what runs across the columns."""
_MOST_UNEVEN = 5.5
"""In lines. More than this is the work of a table or a picture, which another depth would not mend."""
_RETRIES = 3


def set_in_one_pass() -> None:
    block.columns_layout = _columns_layout


@dataclass
class _Filled:
    columns: list[Any]
    resume_at: Any
    next_page: dict[str, Any]
    has_forced_break: bool = False


def _columns_layout(
    context: Any, box: Any, bottom_space: float, skip_stack: Any, holder: Any, *rest: Any
) -> Any:
    page_is_empty, absolute, fixed, margins, *_ = rest
    style = box.style
    is_ours = not _OURS.isdisjoint(classes_of(box))
    is_plain = style["column_width"] == style["height"] == "auto" and style["column_gap"] != "normal"
    if not (is_ours and is_plain and box.children and bottom_space > -inf and not context.in_column):
        return column.columns_layout(context, box, bottom_space, skip_stack, holder, *rest)
    if not skip_stack:
        _part_equals(box.children)
    box = box.copy_with_children(box.children)
    box.position_y += block.collapse_margin([*margins, box.margin_top]) - box.margin_top
    block.block_level_width(box, holder)
    depth = context.page_bottom - bottom_space - box.content_box_y()
    is_roomy = depth > context.current_footnote_area.page.height * _NEARLY_A_PAGE
    filler = _Filler(context, box, skip_stack, absolute, fixed, depth, page_is_empty or is_roomy)
    context.in_column = True
    filled = filler.fill(depth)
    if filled.columns and not filled.has_forced_break and style["column_fill"] == "balance":
        filled = filler.balanced(filled) if filled.resume_at is None else filler.levelled(filled)
    context.in_column = False
    if not filled.columns:
        return None, (0, None), dict(_ANY_BREAK), [], False
    box.children = filled.columns
    box.height = min(depth, max(one.height for one in filled.columns))
    for one in filled.columns:
        one.height = box.height
    return box, filled.resume_at, filled.next_page, [style["font_size"] * _SPACE_BELOW], False


@dataclass
class _Filler:
    context: Any
    box: Any
    skip_stack: Any
    absolute: list[Any]
    fixed: list[Any]
    room: float
    must_fit: bool
    """Whether what is too tall for all the `room` is broken, and not left for the next page."""

    def fill(self, depth: float) -> _Filled:
        filled = _Filled([], self.skip_stack or {0: None}, dict(_ANY_BREAK))
        for index in range(self.box.style["column_count"]):
            start = filled.resume_at
            made, resume_at, next_page = self._column(index, start, depth, False)
            if made is None and self.must_fit and depth >= self.room:
                self._loosen(start)
                made, resume_at, next_page = self._column(index, start, depth, False)
                if made is None and not index:
                    made, resume_at, next_page = self._column(index, start, depth, True)
            if made is None:
                break
            filled.columns.append(made)
            filled.resume_at, filled.next_page = resume_at, next_page
            filled.has_forced_break |= next_page["break"] == "column"
            if next_page["break"] == "column":
                filled.next_page = {**next_page, "break": "any"}
            if resume_at is None or filled.next_page["break"] != "any":
                break
        return filled

    def levelled(self, filled: _Filled) -> _Filled:
        """Full columns. If their headings cannot take up the difference, they all end a little short."""
        pitch = pitch_in(self.box)
        if not pitch or filled.next_page["break"] != "any" or not self._has_every_column(filled):
            return filled
        longest, shortest = (pick(one.height for one in filled.columns) for pick in (max, min))
        if level(filled.columns, pitch, self.room) or longest - shortest > pitch * _MOST_UNEVEN:
            return filled
        # The first column cannot grow, and a shallow one has no lines to spare.
        most = reach_of(filled.columns[0], pitch) + pitch / 2
        depths = [longest - pitch * lines for lines in range(1, ceil(_MOST_UNEVEN))]
        depths = [depth for depth in depths if pitch * _MOST_UNEVEN < depth < most][:_RETRIES]
        return self._first_of(filled, depths, self.room, lambda one: level(one.columns, pitch, self.room))

    def balanced(self, filled: _Filled) -> _Filled:
        """From an even share of the text, by growing steps, to the first depth that holds it all."""
        pitch = pitch_in(self.box)
        line = pitch or self.box.style["font_size"] * 1.3
        share = sum(one.height for one in filled.columns) / self.box.style["column_count"]
        depth, step = ceil(share / line - 0.01) * line, 1.0
        while (filled := self._again(filled, depth)).resume_at is not None and depth < self.room:
            depth += line * int(step)
            step *= 1.25
        if not pitch or filled.resume_at is not None or not self._has_every_column(filled):
            return filled

        def is_balanced(one: _Filled) -> bool:
            return one.resume_at is None and balance(one.columns, pitch)

        excess = filled.columns[-1].height - filled.columns[0].height
        if is_balanced(filled) or not 0 < excess < pitch * _MOST_UNEVEN:
            return filled
        deeper = [depth + pitch * lines for lines in range(1, _RETRIES + 1)]
        return self._first_of(filled, deeper, depth, is_balanced)

    def _first_of(
        self, filled: _Filled, depths: list[float], otherwise: float, is_good: Callable[[_Filled], bool]
    ) -> _Filled:
        for depth in depths:
            filled = self._again(filled, depth)
            if self._has_every_column(filled) and is_good(filled):
                return filled
        return self._again(filled, otherwise) if depths else filled

    def _again(self, filled: _Filled, depth: float) -> _Filled:
        block.remove_placeholders(self.context, filled.columns, self.absolute, self.fixed)
        return self.fill(min(depth, self.room))

    def _has_every_column(self, filled: _Filled) -> bool:
        return bool(len(filled.columns) == self.box.style["column_count"])

    def _column(self, index: int, start: Any, depth: float, is_forced: bool) -> tuple[Any, Any, Any]:
        box, style, context = self.box, self.box.style, self.context
        count, gap = style["column_count"], column.percentage(style["column_gap"], style, box.width)
        width, top = (box.width - gap * (count - 1)) / count, box.content_box_y()
        empty = column._create_column_box(box, box, box.children, width, top)
        empty.position_x += (count - 1 - index if style["direction"] == "rtl" else index) * (width + gap)
        bottom_space, placed = context.page_bottom - top - depth, (self.absolute, self.fixed)
        # No space is wanted at either end of a column. At the top, these two margins swallow any other.
        empty.top_margin_collapses = empty.bottom_margin_collapses = lambda: True
        margins = [_HUGE, -_HUGE]
        made, resume_at, next_page, *_ = block.block_box_layout(
            context, empty, bottom_space, start, box, is_forced, *placed, margins, None, None, False, None
        )
        if made is None or not made.children:
            return None, None, None
        trim(made, resume_at)
        return made, resume_at, next_page

    def _loosen(self, start: Any) -> None:
        """Let the first block after any headings break."""
        (index,) = start
        for child in self.box.children[index:]:
            if child.style["break_after"] != "avoid":
                for box in child.descendants():
                    is_text = isinstance(box, boxes.BlockBox | boxes.TableBox) and box.element_tag != "figure"
                    if is_text and not box.is_floated() and box.style["break_after"] != "avoid":
                        box.style["break_inside"] = "auto"
                return


def _part_equals(blocks: list[Any]) -> None:
    """A heading with no text, or only figures, holds on to the next. A run of them could then break nowhere."""
    for one, following in pairwise(blocks):
        if rank_of(one) and rank_of(one) == rank_of(following):
            while isinstance(one, boxes.BlockBox):
                if one.style["break_after"] == "avoid":
                    one.style["break_after"] = "auto"
                one = one.children[-1] if one.children else None
