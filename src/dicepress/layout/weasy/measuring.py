"""Reads WeasyPrint's pages: where each block fell, what room is left, and whether any text was dropped."""

import unicodedata
from collections import Counter, defaultdict
from typing import Any, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from dicepress.layout.pdf_parts import TURNED
from dicepress.layout.task import PX_PER_POINT, Extent, Layout, PageUse, Rectangle
from dicepress.layout.weasy.features.margin_notes import holds_margin_note
from dicepress.layout.weasy.features.running_lines import is_shortened
from dicepress.layout.weasy.lanes import lanes_of, shift_if_turned

_OVERHANG = 4 * PX_PER_POINT
"""List markers and italic letters may hang this far into the margin."""
_SLACK = 2.0
_WIDEST_SPACE = 24 * PX_PER_POINT
"""Between two blocks. Any more is room to spare."""
_NOT_TEXT = ("style", "script", "head", "svg", "template", "textarea", "select")


class PlacedText(NamedTuple):
    """In CSS pixels. `block` and `part` are the nearest `data-at` and `data-part`, or -1."""

    text: str
    block: int
    part: int
    page: int
    right: float
    bottom: float
    past_margin: float
    """How far it runs out of the page's text area, sideways or at the foot."""
    is_on_page: bool


def measure(root: Element, pages: list[Any], layout: Layout) -> None:
    """Fill in all that `layout` says about positions."""
    reader = _PageReader(root, layout)
    for number, page in enumerate(pages):
        reader.read(page._page_box, number)
        layout.lanes += lanes_of(page._page_box, number)
        for name, place in page.anchors.items():
            layout.anchors.setdefault(name, (number, place[1] / PX_PER_POINT))
    layout.lost = reader.lost()
    layout.overhangs = reader.overhangs()
    layout.extents = reader.extents()


class _PageReader:
    def __init__(self, root: Element, layout: Layout) -> None:
        self.layout = layout
        self.texts: list[PlacedText] = []
        self._marks: dict[Element, tuple[int, int]] = {}
        self._written: dict[int, list[str]] = defaultdict(list)
        self._before_a_block: list[str] = []
        self._read_element(root, -1, -1)

    def read(self, page: Any, number: int) -> None:
        left, top = page.content_box_x(), page.content_box_y()
        width, foot = page.width, page.margin_height() - page.margin_bottom
        is_turned = page.page_type.name.startswith(TURNED)
        if is_turned:
            # Boxes keep the places that they had before they were turned.
            width, foot = foot - top, top + width
        right, middle = left + width, left + width / 2
        page_right = right + page.margin_right
        page_foot = foot + page.margin_bottom
        inked: list[Any] = []
        floor = foot

        def visit(box: Any, outer: Element | None, is_in_margin: bool = False) -> None:
            box = getattr(box, "_box", box)
            element = box.element
            if isinstance(box, boxes.TextBox):
                if element in self._marks and box.text.strip():
                    x, y = box.position_x, box.position_y + box.height / 2
                    past = 0.0 if is_in_margin else max(0.0, left - x, x + box.width - right, y - foot)
                    is_on_page = min(x, y) > -_SLACK and x + box.width < page_right + _SLACK and y < page_foot
                    edges = (x + box.width, box.position_y + box.height)
                    self.texts.append(
                        PlacedText(box.text, *self._marks[element], number, *edges, past, is_on_page)
                    )
                return
            if element is not outer and element is not None:
                self._note(box, number, page if is_turned else None)
            children = getattr(box, "children", ())
            if _shows_ink(box, children) and not is_in_margin:
                inked.append(box)
            for child in children:
                visit(child, element, is_in_margin or holds_margin_note(box))

        for child in page.children:
            if isinstance(child, boxes.FootnoteAreaBox):
                floor, above = child.position_y, len(inked)
                visit(child, None)
                del inked[above:]
            elif not isinstance(child, boxes.MarginBox):
                visit(child, None)
            elif not is_turned:
                self._note_running_head(child, number)
        feet = [(box.border_box_y() + box.border_height(), box) for box in inked]
        lowest = max((bottom for bottom, _ in feet), default=top)
        on_right = (bottom for bottom, box in feet if box.border_box_x() + box.border_width() > middle + 1)
        lowest_on_right = max(on_right, default=top)
        gaps = {(left, lowest, right, floor)}
        if lowest_on_right < lowest:
            gaps.add((middle, lowest_on_right, right, floor))
        areas = tuple(Rectangle(*_in_points(gap)) for gap in sorted(gaps) if gap[1] < floor and not is_turned)
        name = "unnumbered" if page.page_type.blank else page.page_type.name
        margins = (page.margin_top + page.margin_bottom) / PX_PER_POINT
        filled, needed = (lowest - top) / PX_PER_POINT, _depth_needed(inked, top, floor) / PX_PER_POINT
        self.layout.pages.append(PageUse(name, filled, areas, margins, needed))

    def _note(self, box: Any, number: int, turned_page: Any) -> None:
        attributes = box.element.attrib
        landmark = attributes.get("data-setting")
        if attributes.get("href", "").startswith("#") and self._marks.get(box.element, (0, 0))[0] < 0:
            landmark = unquote(attributes["href"])
        if (landmark or "data-at" in attributes) and "::" not in box.element_tag:
            x, y = box.border_box_x(), box.border_box_y()
            edges = (x, y, x + box.border_width(), y + box.border_height())
            if turned_page:
                across, down = shift_if_turned(turned_page)
                edges = (edges[0] + across, edges[1] + down, edges[2] + across, edges[3] + down)
            if landmark:
                self.layout.landmarks.append((landmark, number, *_in_points(edges)))
            else:
                self.layout.blocks.append((int(attributes["data-at"]), number, *_in_points(edges)))
        if "data-part" in attributes:
            part, pages = int(attributes["data-part"]), self.layout.part_pages
            pages[part] = range(pages[part].start if part in pages else number, number + 1)

    def _note_running_head(self, margin: Any, number: int) -> None:
        if texts := [box for box in margin.descendants() if isinstance(box, boxes.TextBox)]:
            first, last, words = texts[0], texts[-1], "".join(box.text for box in texts)
            edges = (
                first.position_x,
                first.position_y,
                last.position_x + last.width,
                last.position_y + last.height,
            )
            self.layout.landmarks.append((f"={words}", number, *_in_points(edges)))
            if is_shortened(margin):
                self.layout.shortened.setdefault("header" if "top" in margin.at_keyword else "footer", words)

    def lost(self) -> list[tuple[int, str]]:
        """Each block with letters or digits that are on no page, and its opening words."""
        found: dict[int, list[str]] = defaultdict(list)
        for text in self.texts:
            if text.is_on_page:
                found[text.block].append(text.text)
        written = {block: "".join(parts) for block, parts in self._written.items()}
        return [
            (block, " ".join(text.split())[:40])
            for block, text in written.items()
            if _lacks_letters(text, "".join(found[block]))
        ]

    def overhangs(self) -> list[tuple[int, int, float]]:
        """For each page with text in its margin: the page, the worst block, and by how many points."""
        hanging = [text for text in self.texts if text.is_on_page and text.past_margin > _OVERHANG]
        worst = {text.page: text for text in sorted(hanging, key=lambda text: text.past_margin)}
        return [(page, text.block, text.past_margin / PX_PER_POINT) for page, text in sorted(worst.items())]

    def extents(self) -> dict[int, Extent]:
        parts: dict[int, list[PlacedText]] = defaultdict(list)
        for text in self.texts:
            parts[text.part].append(text)
        found = {}
        for part, texts in parts.items():
            page, bottom = max((text.page, text.bottom) for text in texts)
            pixels = (bottom, max(text.right for text in texts), max(text.past_margin for text in texts))
            found[part] = Extent(page - texts[0].page + 1, *(length / PX_PER_POINT for length in pixels))
        return {part: extent for part, extent in found.items() if part >= 0}

    def _read_element(self, element: Element, block: int, part: int) -> None:
        if not isinstance(element.tag, str) or element.tag.rpartition("}")[2] in _NOT_TEXT:
            return
        block, part = int(element.get("data-at", block)), int(element.get("data-part", part))
        self._marks[element] = (block, part)
        if "id" in element.attrib:
            self._before_a_block.append(f"#{element.get('id')}")
        if element.tag == "h1" and element.get("data-words"):
            self._before_a_block.append(f"={element.get('data-words')}")
        while block >= 0 and self._before_a_block:
            self.layout.block_of.setdefault(self._before_a_block.pop(), block)
        self._written[block].append(element.text or "")
        for child in element:
            self._read_element(child, block, part)
            self._written[block].append(child.tail or "")


def _depth_needed(inked: list[Any], top: float, floor: float) -> float:
    needed, reached = 0.0, top
    for box in sorted(inked, key=lambda box: box.border_box_y()):
        start, depth = box.border_box_y(), box.border_height()
        if isinstance(box, boxes.ReplacedBox) and "data-fills" in box.element.attrib:
            depth = getattr(box.style["height"], "value", depth)
        end = min(floor, start + depth)
        needed += max(0, end - max(reached, start - _WIDEST_SPACE))
        reached = max(reached, end)
    return needed


def _shows_ink(box: Any, children: Any) -> bool:
    if isinstance(box, boxes.ReplacedBox | boxes.TableBox):
        return True
    if not isinstance(box, boxes.BlockBox) or box.is_for_root_element:
        return False
    has_lines = bool(children) and isinstance(children[0], boxes.LineBox)
    return has_lines or bool(box.background) or bool(box.border_bottom_width)


def _in_points(edges: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    left, top, right, bottom = edges
    return left / PX_PER_POINT, top / PX_PER_POINT, right / PX_PER_POINT, bottom / PX_PER_POINT


def _lacks_letters(written: str, found: str) -> bool:
    is_the_same = "".join(written.split()) == "".join(found.split())
    return not is_the_same and bool(_letters(written) - _letters(found))


def _letters(text: str) -> Counter[str]:
    """Case is folded through capitals, which CSS may have applied, and accents may be dropped with it."""
    return Counter(filter(str.isalnum, unicodedata.normalize("NFD", text.upper().casefold())))
