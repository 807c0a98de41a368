"""Finds the page references on a laid-out page, and shapes the digits that any of them may need.

A chapter is laid out before the pages that it cites are known. The binder draws each number, and closes up the
rest of its line.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from weasyprint.draw.text import draw_first_line
from weasyprint.formatting_structure import boxes
from weasyprint.matrix import Matrix
from weasyprint.pdf.stream import Stream
from weasyprint.text.line_break import create_layout, line_size

from dicepress.layout.pdf_parts import TURNED, Glyphs, Run, Slot
from dicepress.layout.weasy.patching import SIDES, shaping_of


class PlacedSlot(NamedTuple):
    slot: Slot
    right: float
    line: Any


class SlotFinder:
    def __init__(self, document: Any, placeholder: str) -> None:
        self.document, self.placeholder = document, placeholder
        self.is_rigid = False
        self._shaped: dict[tuple[str, str], Glyphs] = {}

    def on_page(self, page: Any) -> tuple[list[Run], list[PlacedSlot]]:
        runs: list[Run] = []
        placed: list[PlacedSlot] = []
        lines = page.descendants(placeholders=True) if self.placeholder else ()
        is_turned = page.page_type.name.startswith(TURNED)
        for line in (box for box in lines if isinstance(box, boxes.LineBox)):
            follows: tuple[Slot, ...] = ()
            has_leader = False
            for box in _inline(line):
                has_leader |= box.is_leader
                slot = self._slot(box, has_leader) if isinstance(box, boxes.TextBox) else None
                if isinstance(box, boxes.TextBox) and box.text.strip() and (slot or follows):
                    runs.append(Run(box.position_x, box.position_y + box.baseline, follows, slot))
                if slot and not slot.ends_line:
                    follows += (slot,)
                    placed.append(PlacedSlot(slot, box.position_x + box.width, line))
                self.is_rigid |= bool(follows) and not _may_move(box)
            self.is_rigid |= bool(follows) and not _is_ragged_right(line.style)
        self.is_rigid |= is_turned and bool(runs)
        return runs, placed

    def _slot(self, box: Any, ends_line: bool) -> Slot | None:
        if "::" not in box.element_tag or box.element is None or box.element.get("data-page") is None:
            return None
        before, found, after = box.text.partition(self.placeholder)
        if not found or self.placeholder[0] in after:
            # A narrow cell may have broken the number in two.
            self.is_rigid |= self.placeholder[0] in box.text
            return None
        style = shaping_of(box.style)
        first, *digits, last = (self._glyphs(box, style, text) for text in (before, *"0123456789", after))
        return Slot(box.element.get("href")[1:], first, tuple(digits), last, box.width, ends_line)

    def _glyphs(self, model: Any, style: str, text: str) -> Glyphs:
        """Drawing them also adds them to the document's fonts."""
        if (style, text) not in self._shaped:
            box = model.copy()
            box.text, box.pango_layout = text, create_layout(text, model.style, None, None, 0)
            advance = line_size(box.pango_layout.get_first_line()[0], model.style)[0] if text else 0
            stream = Stream(self.document.fonts, None, {}, {}, None, {}, None)
            draw_first_line(stream, box, "clip", "none", Matrix())
            operators = stream.stream[1:]
            glyphs = Glyphs(b"\n".join(operators), advance)
            if len(operators) == 2 and model.style["letter_spacing"] in ("normal", 0):
                shown = operators[1].removeprefix(b"[").removesuffix(b"] TJ")
                glyphs = glyphs._replace(font=operators[0], shown=shown)
            self._shaped[style, text] = glyphs
        return self._shaped[style, text]


def _inline(box: Any) -> Iterator[Any]:
    """An inline box comes both before and after its children, since its background runs under them all."""
    for child in box.children:
        yield child
        if isinstance(child, boxes.InlineBox):
            yield from _inline(child)
            yield child


def _may_move(box: Any) -> bool:
    """Only bare text is moved; an underline or a background would stay behind."""
    if isinstance(box, boxes.TextBox):
        return bool(box.style["text_decoration_line"] == "none")
    if not isinstance(box, boxes.InlineBox):
        return not box.is_in_normal_flow()
    return not box.background and not any(box.style[f"border_{side}_width"] for side in SIDES)


def _is_ragged_right(style: Any) -> bool:
    return style["direction"] == "ltr" and style["text_align_all"] in ("left", "start")
