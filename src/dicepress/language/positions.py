"""Between an editor's positions and our spans.

An editor counts in the text as it was typed, and usually in UTF-16. A span indexes that text once it has been
given Unix line ends and composed accents, and has lost any byte order mark. The two have the same lines.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from lsprotocol.types import Position, Range

from dicepress.diagnostics import SourceFile, Span
from dicepress.source.patterns import shared_length

Width = Callable[[str], int]
"""How many columns the editor counts in some text."""


@dataclass(frozen=True)
class Text:
    """`typed` is what the editor holds, and `file` what dicepress reads in it."""

    file: SourceFile
    typed: str
    width: Width

    @cached_property
    def _lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.typed)

    @property
    def line_end(self) -> str:
        found = re.search(r"\r\n?|\n", self.typed)
        return found[0] if found else "\n"

    def range(self, span: Span) -> Range:
        return Range(self._position(span.start), self._position(span.end))

    def _position(self, offset: int) -> Position:
        number = min(bisect_right(self.file.line_starts, offset), len(self._lines)) - 1
        line, column = self._lines[number], offset - self.file.line_starts[number]
        if not line.isascii():
            column = bisect_right(range(len(line) + 1), column, key=lambda end: _length(line[:end])) - 1
        return Position(number, self.width(line[:column]))

    def span_at(self, position: Position) -> Span:
        """The empty span at a cursor. One past the end of its line, or of the text, is at that end."""
        if position.line >= min(len(self._lines), len(self.file.line_starts)):
            return Span(self.file, len(self.file.text), len(self.file.text))
        line = self._lines[position.line]
        column = bisect_left(range(len(line)), position.character, key=lambda end: self.width(line[:end]))
        offset = self.file.line_starts[position.line] + _length(line[:column])
        return Span(self.file, offset, offset)


def in_file(span: Span, file: SourceFile) -> Span:
    """The same place in the true file. A fenced block is read from a copy, which has only the ends of its lines."""
    if span.file.text == file.text:
        return span

    def moved(offset: int) -> int:
        line = span.file.at(bisect_right(span.file.line_starts, offset))
        true = file.at(line.line)
        return max(true.start, true.end - (line.end - offset))

    return Span(file, moved(span.start), max(moved(span.start), moved(span.end)))


def carried(span: Span, file: SourceFile) -> Span:
    """The same place in a later version of its file, in which one stretch has changed."""
    old, new = span.file.text, file.text
    if old == new:
        return span
    head = shared_length(old, new)
    tail = shared_length(old[head:][::-1], new[head:][::-1])

    def moved(offset: int) -> int:
        return offset + len(new) - len(old) if offset >= len(old) - tail else min(offset, len(new) - tail)

    start = moved(span.start)
    return Span(file, start, max(start, span.end if span.end <= head else moved(span.end)))


def _length(typed: str) -> int:
    return len(unicodedata.normalize("NFC", typed.replace("\ufeff", "")))
