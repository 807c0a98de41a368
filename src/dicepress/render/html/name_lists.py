"""A list of names, in as many columns as leave nearly all of them on one line."""

import unicodedata
from math import ceil

from dicepress.drawing.lettering import face_of
from dicepress.manuscript.blocks import NameList
from dicepress.prose.tree import plain_text
from dicepress.render.context import Context, attribute
from dicepress.render.pieces import Piece
from dicepress.source.full_width import has_full_width, length_of

_MOST_IN_USUAL_TYPE = 150
_USUAL_TYPE, _SMALL_TYPE = 0.92, 0.7
_SMALLEST_POINTS = 7
_GAP = 0.8
"""In ems, as in index.css."""
_ON_ONE_LINE = 0.85
"""The share of the names that a column must be wide enough for."""
_SPARE = 1.5
_NARROWEST = 4.0
_SAMPLE = 400
_FEWEST_ACROSS_THE_PAGE = 40
"""A shorter list stays in its column of text."""
_ON_SCREEN = 1.15
"""A reader's own font may be wider than ours."""


def name_list(block: NameList, context: Context) -> list[Piece]:
    if not block.names:
        return []
    count, geometry, ems = len(block.names), context.geometry, _width_needed(block, context)
    size = _USUAL_TYPE
    if geometry and count > _MOST_IN_USUAL_TYPE:
        size = round(min(size, max(_SMALL_TYPE, _SMALLEST_POINTS / geometry.type_size)), 3)
    style = f"font-size: {size}em; column-width: {ems * _ON_SCREEN:.1f}em"
    is_wide = runs_across = False
    if geometry:
        is_free = geometry.flows and not context.is_nested
        is_wide = is_free and (count >= _FEWEST_ACROSS_THE_PAGE or block.marks.wide)
        # The layout engine cannot set columns within columns, so there the names run across in rows.
        runs_across = not (is_wide or (is_free and geometry.columns == 1))
        room = (geometry.measure if is_wide else geometry.column_width) / (geometry.type_size * size)
        most = max(1, int((room + _GAP) / (ems + _GAP)))
        # Six names take two lines in five columns, and would leave the last two empty.
        abreast = ceil(count / ceil(count / most))
        style = f"font-size: {size}em; --name-width: {ems * _ON_SCREEN:.1f}em; --names-abreast: {abreast}"
    tag = context.html.tag(context.words["referee_only"])
    names = [
        (
            context.at(name.span),
            context.phrase(name.children),
            _direction(plain_text([name])),
            tag * (name in block.secret),
        )
        for name in block.names
    ]
    attributes = context.attributes(block) + attribute("style", style)
    return [Piece(context.html.name_list(names, runs_across, attributes), is_wide)]


def _direction(name: str) -> str:
    """That of its first letter. Most names read alike in a book of either direction, and are quicker set with none."""
    letters = [kind for kind in map(unicodedata.bidirectional, name) if kind in ("L", "R", "AL")]
    if len(set(letters)) == 1 and name[0].isalpha() and name[-1].isalpha():
        return ""
    return "rtl" if letters and letters[0] != "L" else "ltr"


def _width_needed(block: NameList, context: Context) -> float:
    """In ems."""
    face = face_of(context.theme, "font-sans", is_bold=False)
    sample = (plain_text([name]) for name in block.names[:: ceil(len(block.names) / _SAMPLE)])
    widths = sorted(
        length_of(name) / 2 if has_full_width(name) else face.width_of(name, 1) for name in sample
    )
    usual = widths[int(len(widths) * _ON_ONE_LINE)]
    # A short list has room to spare, for all but a name that is far longer than the rest.
    widest = usual * (_SPARE if len(widths) <= _MOST_IN_USUAL_TYPE else 1)
    return max(_NARROWEST, *(width for width in widths if width <= widest)) * 1.02
