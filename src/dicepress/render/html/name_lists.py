"""A list of names, in as many columns as leave nearly all of them on one line."""

import re
import unicodedata
from math import ceil, inf

from dicepress.drawing.lettering import Typeface, face_of
from dicepress.manuscript.blocks import NameList
from dicepress.prose.tree import plain_text
from dicepress.render.context import Context, attribute
from dicepress.render.pieces import Piece
from dicepress.source.full_width import has_full_width, length_of

_MOST_IN_USUAL_TYPE = 150
_USUAL_TYPE, _SMALL_TYPE = 0.92, 0.7
_SMALLEST_POINTS = 7
_GAP, _INDENT = 0.8, 0.9
"""In ems, as in index.css."""
_ON_ONE_LINE = 0.85
"""The share of the names that a column must be wide enough for."""
_SPARE = 1.5
_NARROWEST = 4.0
_TOLERANCE = 1.02
_MOST_SHRUNK = 0.75
_SAMPLE = 400
_FEWEST_ACROSS_THE_PAGE = 40
"""A shorter list stays in its column of text."""
_ON_SCREEN = 1.15
"""A reader's own font may be wider than ours."""


def name_list(block: NameList, context: Context) -> list[Piece]:
    if not block.names:
        return []
    face = face_of(context.theme, "font-sans", is_bold=False)
    count, geometry, ems = len(block.names), context.geometry, _width_needed(block, face)
    size, width, is_wide, runs_across = _USUAL_TYPE, inf, False, False
    columns = f"column-width: {ems * _ON_SCREEN:.1f}em"
    if geometry:
        if count > _MOST_IN_USUAL_TYPE:
            size = round(min(size, max(_SMALL_TYPE, _SMALLEST_POINTS / geometry.type_size)), 3)
        is_free = geometry.flows and not context.is_nested
        is_wide = is_free and (count >= _FEWEST_ACROSS_THE_PAGE or block.marks.wide)
        # The layout engine cannot set columns within columns, so there the names run across in rows.
        runs_across = not (is_wide or (is_free and geometry.columns == 1))
        room = (geometry.measure if is_wide else geometry.column_width) / (geometry.type_size * size) + _GAP
        # Six names take two lines in five columns, and would leave the last two empty.
        abreast = ceil(count / ceil(count / max(1, int(room / (ems + _GAP)))))
        width = room / abreast - _GAP
        columns = f"--name-width: {ems * _ON_SCREEN:.1f}em; --names-abreast: {abreast}"
    tag, items = context.html.tag(context.words["referee_only"]), []
    for name in block.names:
        words = plain_text([name])
        setting = attribute("dir", _direction(words)) + attribute("style", _shrinking(words, width, face))
        text = context.phrase(name.children)
        items.append((context.at(name.span), text, setting, tag if name in block.secret else ""))
    attributes = context.attributes(block) + attribute("style", f"font-size: {size}em; {columns}")
    return [Piece(context.html.name_list(items, runs_across, attributes), is_wide)]


def _shrinking(name: str, width: float, face: Typeface) -> str:
    """Slightly smaller type, if that saves a word from being cut in two."""
    words = (word for word in re.findall(r"[^ -]+-?", name) if len(word) > width and not has_full_width(word))
    room = width - (0 if name.isalnum() else _INDENT)
    scale = min((room / (face.width_of(word, 1) * _TOLERANCE or 1) for word in words), default=1)
    return f"font-size: {scale:.2f}em" if _MOST_SHRUNK <= scale < 1 else ""


def _direction(name: str) -> str:
    """That of its first letter. Most names read alike in a book of either direction, and are quicker set with none."""
    letters = [kind for kind in map(unicodedata.bidirectional, name) if kind in ("L", "R", "AL")]
    if len(set(letters)) == 1 and name.replace(" ", "").isalpha():
        return ""
    return "rtl" if letters and letters[0] != "L" else "ltr"


def _width_needed(block: NameList, face: Typeface) -> float:
    """In ems."""
    sample = (plain_text([name]) for name in block.names[:: ceil(len(block.names) / _SAMPLE)])
    widths = sorted(
        length_of(name) / 2 if has_full_width(name) else face.width_of(name, 1) for name in sample
    )
    usual = widths[int(len(widths) * _ON_ONE_LINE)]
    # A short list has room to spare, for all but a name that is far longer than the rest.
    widest = usual * (_SPARE if len(widths) <= _MOST_IN_USUAL_TYPE else 1)
    return max(_NARROWEST, *(width for width in widths if width <= widest)) * _TOLERANCE
