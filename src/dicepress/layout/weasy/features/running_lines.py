"""Keeps a header or a footer to one line. CSS would cut its end off, where the page number usually is."""

import re
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import page
from weasyprint.layout.preferred import max_content_width

_PHRASE = re.compile(r"[^\W\d_]+(?:(?:[,:;.]? |['’.-])[^\W\d_]+)*…?")
"""A run of words, without the separators and numbers round it."""
_GAP = 1.5
"""Between two boxes, in ems."""


def shorten_to_fit() -> None:
    """For margin boxes with `text-overflow: ellipsis`. The longest phrase loses its last words."""
    plain = page.compute_variable_dimension

    def compute(context: Any, sides: list[Any], vertical: bool, room: float) -> None:
        ours = [box for box in sides if box.is_generated and box.style["text_overflow"] == "ellipsis"]
        texts = [text for box in ours for text in box.descendants() if isinstance(text, boxes.TextBox)]
        while texts and not vertical and _width(context, sides) > room and _shorten(texts):
            for box in ours:
                box.is_shortened = any("…" in text.text for text in box.descendants() if text in texts)
        plain(context, sides, vertical, room)

    page.compute_variable_dimension = compute


def is_shortened(margin_box: Any) -> bool:
    return getattr(margin_box, "is_shortened", False)


def _width(context: Any, sides: list[Any]) -> float:
    left, middle, right = (max_content_width(context, box) if box.is_generated else 0 for box in sides)
    gap, wider = max(box.style["font_size"] for box in sides) * _GAP, max(left, right)
    if middle:
        return float(middle + (2 * (wider + gap) if wider else 0))
    return float(left + right + (gap if left and right else 0))


def _shorten(texts: list[Any]) -> bool:
    phrases = [(text, found) for text in texts for found in _PHRASE.finditer(text.text) if len(found[0]) > 2]
    if not phrases:
        return False
    text, found = max(phrases, key=lambda pair: len(pair[1][0]))
    words = found[0].removesuffix("…")
    kept = words.rpartition(" ")[0].rstrip(",:;") or words[: min(len(words), len(found[0]) - 1) - 1]
    text.text = f"{text.text[: found.start()]}{kept}…{text.text[found.end() :]}"
    return True
