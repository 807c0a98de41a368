"""From what a reader of a proof writes, such as "p. 12, l. 30", to that line on the page and its words in the text."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from dicepress.diagnostics import Span, counted
from dicepress.press.paged import PagedProduct, PlacedBlock, PlacedLine
from dicepress.preview.board import Shown
from dicepress.preview.edits import as_it_is_now
from dicepress.preview.tracing import Json, text_place
from dicepress.source.files import Folder

_NUMBER = re.compile(r"(?:([^\W\d_]+)\.?\s*(\d+)(?:\s*[-–]\s*\d+)?|(\d+))")
"""With the word before it, if any. Only after a word is "12-13" a range, which is taken by its start."""
_FOR_A_LINE = re.compile(r"l{1,2}|ln|l[ií]n\w*|lignes?|z|zeilen?|r|rig[ah]e?|строк\w*|στ|στίχ\w*|γραμμ\w*")
_MOST_DIGITS = 6
_TELLING_LETTERS = 4
_LONGEST_COMPARED = 20_000
"""In letters. A line that is not in its block word for word is looked for in this much of it."""


def page_and_line(written: str) -> tuple[int, int | None] | None:
    """The first two numbers, unless a word says which is the line."""
    found = _NUMBER.findall(unicodedata.normalize("NFKC", written).lower())
    numbers = [(bool(_FOR_A_LINE.fullmatch(word)), named or bare) for word, named, bare in found]
    lines, others = ([digits for is_line, digits in numbers if is_line == wanted] for wanted in (True, False))
    page, line = next(iter(others), ""), next(iter(lines or others[1:]), "")
    if not page or max(len(page), len(line)) > _MOST_DIGITS:
        return None
    return int(page), int(line) if line else None


def cited_place(shown: Shown, written: str, folder: Folder) -> Json:
    """Either a `problem`, or a `focus` on the pages, with its `source` if the author wrote what is there."""
    path = f"{shown.publication.name}.pdf"
    product = next((one for one in shown.products if one.path == path), None)
    if not (isinstance(product, PagedProduct) and product.lines_on):
        return {"problem": f"The lines of “{shown.publication.name}” have no numbers. Choose a booklet."}
    if not (cited := page_and_line(written)):
        return {"problem": "Write a page and a line, such as “p. 12, l. 30” or “12:30”, or a page alone."}
    (page, number), sizes = cited, shown.page_sizes[path]
    if not 1 <= page <= len(sizes):
        return {"problem": f"There is no page {page}: {path} has {counted(len(sizes), 'page')}."}
    lines = product.lines_on(page - 1)
    if number is not None and not 1 <= number <= len(lines):
        has = counted(len(lines), "line") if lines else "no text"
        return {"problem": f"There is no line {number} on page {page}, which has {has}."}
    parts = lines[(number or 1) - 1].parts if lines else ()
    area = _round(parts) if number else (0, 0, *sizes[page - 1])
    blocks = [block for block in product.blocks if block.page == page - 1]
    span = _source_of(parts, blocks, product.blocks) if parts else next((one.span for one in blocks), None)
    return {
        "focus": {"path": path, "page": page - 1, "area": area, "down": area[1]},
        "source": text_place(span, as_it_is_now(span.file, folder)) if span and span.file.text else None,
    }


def _round(parts: Sequence[PlacedLine]) -> tuple[float, float, float, float]:
    _, lefts, tops, rights, bottoms, _ = zip(*parts, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _source_of(
    parts: Sequence[PlacedLine], on_page: list[PlacedBlock], every: Sequence[PlacedBlock]
) -> Span | None:
    """Of the first part with words in it, since a bullet or a row's number may not be written as it is printed."""
    line = next((part for part in parts if any(map(str.isalpha, part.text))), parts[0])
    x, y = (line.left + line.right) / 2, (line.top + line.bottom) / 2
    holders = [
        block for block in on_page if block.left <= x <= block.right and block.top <= y <= block.bottom
    ]
    holders.sort(key=lambda block: (block.right - block.left) * (block.bottom - block.top))
    # A paragraph's box also lies under whatever floats beside it, so the words decide.
    matches = (_words_in(block.span, line.text, _share_above(line, block, every)) for block in holders)
    return max(matches, key=lambda match: match[0], default=(0, None))[1]


def _share_above(line: PlacedLine, block: PlacedBlock, every: Sequence[PlacedBlock]) -> float:
    """Of all that its block prints, in this column and in others."""
    places = [other for other in every if other.span is block.span and other.is_echo == block.is_echo]
    depths = [place.bottom - place.top for place in places]
    return (sum(depths[: places.index(block)]) + line.top - block.top) / max(1, sum(depths))


def _words_in(span: Span, printed: str, share: float) -> tuple[int, Span]:
    """How many of a line's letters are in a block's text, and where they start. Markup and spaces do not count."""
    text, wanted = span.text, "".join(letter for _, letter in _letters(printed))
    letters = _letters(text)
    written, expected = "".join(letter for _, letter in letters), share * len(letters)
    if not (wanted and written):
        return 0, span
    if starts := [found.start() for found in re.finditer(f"(?={re.escape(wanted)})", written)]:
        count, start = len(wanted), min(starts, key=lambda start: abs(start - expected))
    else:
        first = max(0, int(expected) - _LONGEST_COMPARED // 2)
        matcher = SequenceMatcher(None, wanted, written[first : first + _LONGEST_COMPARED], autojunk=False)
        runs = [run for run in matcher.get_matching_blocks() if run.size >= _TELLING_LETTERS]
        if not runs:
            return 0, span
        count, start = sum(run.size for run in runs), first + runs[0].b
    at = letters[start][0]
    # A drop capital is no part of its line.
    at = span.start + (letters[0][0] if start == 1 else at)
    return count, Span(span.file, at, at)


def _letters(text: str) -> list[tuple[int, str]]:
    """Each with its offset. Capitals are folded, since a style may have applied them."""
    folded = ((at, unicodedata.normalize("NFKD", char.upper().casefold())) for at, char in enumerate(text))
    return [(at, letter) for at, letters in folded for letter in letters if letter.isalnum()]
