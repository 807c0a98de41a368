"""A column of numbers lines up on the decimal sign, or on the last digit. No character is added or changed."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from dicepress.render.tables.setting import TableCell
from dicepress.source.spreadsheets.numerals import number_in
from dicepress.theme.templates import Elements

_NUMBER = re.compile(
    r"(?P<sign>(?:[-+−–±×x<>≤≥~≈(]|(?:[A-Z]{1,2})?[$€£¥₹¤]|c\.)\s?){0,3}"
    r"(?P<start>\d[\d.,]*[-–](?=\d))?"
    r"(?P<digits>[.,]\d+|\d+(?:[\s'’]\d{3}(?!\d)|[.,]\d+)*)"
    r"(?P<unit>[^\d\s]{0,6}(?:\s[^\d\s]{1,9}){0,2})"
)
_DASH = re.compile(r"[-−–—]+")
_FIGURES = re.compile(r"[-+−–—<>≤≥×]?[\d.,/–-]*(d\d+)?[%+]?")
_DICE = re.compile(r"\d*d\d")
_TOKEN = re.compile(r"<[^>]*>|&#?\w+;|.", re.DOTALL)
_FOOTNOTES = re.compile(r'<span class="footnote".*</span>$', re.DOTALL)
_STYLING = re.compile(r"<(/?)(strong|em|b|i|s|del|u|mark)>")
_LONGEST_UNIT = 11
_LONGEST_REMARK = 12
"""Of a cell such as "varies", among numbers."""
_MOST_INDENT = 4
"""In digits, as in tables.css."""
_BOLDER = 1.06


class _Parted(NamedTuple):
    """A cell before and after the place on which it lines up."""

    whole: str
    rest: str
    whole_html: Markup
    rest_html: Markup
    footnotes: Markup


def aligned(
    head: TableCell, cells: Sequence[TableCell], elements: Elements, usual_point: str
) -> list[TableCell]:
    """The column with its head. One that its author has aligned stays as it is."""
    roles = {cell.role for cell in cells}
    if roles == {"key"}:
        return [
            head,
            *(_indented(cells) if all(cell.words.isdecimal() for cell in cells) else cells),
        ]
    if not cells or not roles <= {"", "figures"}:
        return [head, *cells]
    texts = [_text(cell.html) for cell in cells]
    parts = _parted(cells, texts, usual_point)
    has_words = any(letter.isalpha() for part in parts if part for letter in part.whole + part.rest)
    are_figures = all(_FIGURES.fullmatch(text) for text in texts) and any(texts)
    is_centred = "figures" in roles or are_figures or (any(parts) and not has_words)
    role = "center" if is_centred else ""
    cells = [replace(cell, role=role) for cell in cells]
    if is_centred and all(text.isdecimal() and len(text) <= _MOST_INDENT + 1 for text in texts):
        cells = _indented(cells)
    elif any(parts):
        cells = _boxed(cells, parts, is_centred, elements)
    return [replace(head, role=role), *cells]


def _indented(cells: Sequence[TableCell]) -> list[TableCell]:
    """Bare digits are all of one width, so they need no boxes, which are slow to lay out."""
    lengths = [len(_text(cell.html)) for cell in cells]
    most = max(lengths)
    return [
        replace(cell, role=f"{cell.role} digits-short-{min(most - length, _MOST_INDENT)}")
        if length < most
        else cell
        for cell, length in zip(cells, lengths, strict=True)
    ]


def _boxed(
    cells: list[TableCell], parts: list[_Parted | None], is_centred: bool, elements: Elements
) -> list[TableCell]:
    """Each half stands in a box as wide as the widest, which holds in whatever font a reader chooses."""
    found = [part for part in parts if part]
    wholes, rests = {part.whole for part in found}, {part.rest for part in found}
    scale = _BOLDER if any("<" in part.whole_html for part in found) else 1
    whole, rest = max(wholes, key=_digits_wide), max(rests, key=_digits_wide)
    whole_width = _digits_wide(whole) * scale if _differ(wholes) or scale > 1 else 0
    rest_width = _digits_wide(rest) * scale if is_centred and _differ(rests) else 0
    if not (whole_width or rest_width):
        return cells
    words = (whole + rest).replace(" ", "\u00a0")
    return [
        replace(
            cell,
            html=elements.number(part.whole_html, whole_width, part.rest_html, rest_width) + part.footnotes,
            words=words,
        )
        if part
        else cell
        for cell, part in zip(cells, parts, strict=True)
    ]


def _differ(texts: set[str]) -> bool:
    return len({re.sub(r"\d", "0", text) for text in texts}) > 1


def _digits_wide(text: str) -> float:
    """Generous, since the font is not known."""
    widths = (
        1.04
        if char.isdecimal()
        else 0.6
        if char in ".,'’\"()il" or char.isspace()
        else 1.9
        if char in "%—mMwW"
        else 1.3
        for char in text
    )
    return sum(widths)


def _parted(cells: Sequence[TableCell], texts: list[str], usual_point: str) -> list[_Parted | None]:
    """All None, unless the column is mostly numbers."""
    nothing: list[_Parted | None] = [None] * len(cells)
    numbers = [_number(text) for text in texts]
    others = [
        text for text, found in zip(texts, numbers, strict=True) if not found and not _DASH.fullmatch(text)
    ]
    plain = [found["digits"] for found in numbers if found and not found["start"]]
    if len(plain) < 2 or 2 * len(plain) < len(list(filter(None, numbers))):
        return nothing
    if 2 * len(list(filter(None, others))) > len(plain) or max(map(len, others), default=0) > _LONGEST_REMARK:
        return nothing
    if any(map(_DICE.match, others)):
        return nothing
    point = _decimal_sign(plain, usual_point)
    parts = []
    for cell, text, found in zip(cells, texts, numbers, strict=True):
        if found:
            units = found["digits"].partition(point)[0]
            parts.append(_cut(cell.html, text, found.start("digits") + len(units)))
        else:
            parts.append(_cut(cell.html, text, len(text)) if _DASH.fullmatch(text) else None)
    return parts


def _number(text: str) -> re.Match[str] | None:
    found = _NUMBER.fullmatch(text)
    return found if found and len(found["unit"]) <= _LONGEST_UNIT else None


def _decimal_sign(numbers: list[str], usual_point: str) -> str:
    """The one by which more of them can be read. Where all are like 1,200, the language decides."""
    signs = ",." if usual_point == "," else ".,"
    whole = [f"0{number}" if number[0] in signs else number for number in numbers]
    return min(signs, key=lambda sign: sum(number_in(number, sign) is None for number in whole))


def _text(markup: str) -> str:
    """A footnote's number is no digit of the cell's, and a drawing or a block is no number at all."""
    if "<" not in markup and "&" not in markup:
        return str(markup)
    markup = _FOOTNOTES.sub("", markup)
    if re.search(r'<(svg|img|p|div|aside|ul|ol|br|input|span class="(blank|footnote))\b', markup):
        return "\ufffc" * (_LONGEST_REMARK + 1)
    return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<sup\b.*?</sup>", "*", markup)))


def _cut(markup: Markup, text: str, place: int) -> _Parted | None:
    """Styling is closed and opened again at the cut. None if that would fall within anything else, such as a link."""
    number = _FOOTNOTES.sub("", markup)
    tokens, seen, index = _TOKEN.findall(number), 0, 0
    opened: list[str] = []
    while index < len(tokens) and (seen < place or tokens[index].startswith("</")):
        token = tokens[index]
        if token.startswith("</"):
            opened.pop()
        elif token.startswith("<"):
            opened.append(token)
        else:
            seen += 1
        index += 1
    if not all(map(_STYLING.fullmatch, opened)):
        return None
    whole = "".join([*tokens[:index], *(f"</{tag[1:]}" for tag in reversed(opened))])
    rest = "".join([*opened, *tokens[index:]])
    return _Parted(text[:place], text[place:], Markup(whole), Markup(rest), markup[len(number) :])
