"""A text as the editor sees it, and as its file holds it."""

import codecs
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from dicepress.diagnostics import Refusal
from dicepress.source.cache import Cache
from dicepress.source.decoding import encoding_of
from dicepress.source.patterns import shared_length

_MARK = "\ufeff"
_LINE_END = re.compile(r"(\r\n?|\n)")
_UNSENDABLE = re.compile(r"[\0\ud800-\udfff]")


@dataclass(frozen=True)
class StoredText:
    data: bytes = b""
    codec: str = "utf-8"
    """One that leaves a byte order mark in the text."""

    @classmethod
    def of(cls, data: bytes, cache: Cache) -> "StoredText | None":
        """Nothing, unless the build is sure of the encoding, and every byte means something in it."""
        encoding = encoding_of(data, cache)
        if not encoding.name or encoding.is_doubtful:
            return None
        codec = codecs.lookup(encoding.name).name
        if codec in ("utf-16", "utf-32"):
            codec += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
        stored = cls(data, "utf-8" if codec in ("ascii", "utf-8-sig") else codec)
        with suppress(UnicodeError):
            return None if "\0" in stored.text else stored
        return None

    @cached_property
    def _written(self) -> str:
        return self.data.decode(self.codec)

    @cached_property
    def text(self) -> str:
        return with_plain_line_ends(self._written.removeprefix(_MARK))

    def changed_to(self, text: str, cache: Cache) -> "StoredText":
        """In this one's encoding if it will be read back right from that, and otherwise in UTF-8."""
        if found := _UNSENDABLE.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise Refusal(f"Line {line} has a broken character, which no text file can hold. Delete it.")
        if text == self.text:
            return self
        mark = _MARK if self._written.startswith(_MARK) else ""
        written = _with_line_ends_of(self._written.removeprefix(_MARK), text)
        for codec in (self.codec, "utf-8"):
            with suppress(UnicodeError):
                data = (mark + written).encode(codec)
                if (read_back := StoredText.of(data, cache)) and read_back.text == text:
                    return StoredText(data, codec)
        # The mark leaves no doubt of the encoding.
        return StoredText((_MARK + written).encode())


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _with_line_ends_of(old: str, text: str) -> str:
    """A line that was there keeps its own ending, and a new one takes the commonest."""
    pieces = _LINE_END.split(old)
    old_lines, old_ends = pieces[:-1:2], pieces[1::2]
    counts = Counter(old_ends)
    usual = max(counts, key=counts.__getitem__, default="\n")
    if len(counts) < 2:
        return text.replace("\n", usual)
    *lines, last = text.split("\n")
    ends = [usual] * len(lines)
    for old_index, index in _same_lines(old_lines, lines):
        ends[index] = old_ends[old_index]
    for index in range(1, len(lines)):
        # Side by side, these two would be read as one line end.
        if ends[index - 1] + lines[index] + ends[index] == "\r\n":
            ends[index] = "\r\n"
    return "".join(line + end for line, end in zip(lines, ends, strict=True)) + last


def _same_lines(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Pairs of indexes. Most edits are in one place, so only what lies between the first and last is compared."""
    start = shared_length(old, new)
    end = shared_length(old[start:][::-1], new[start:][::-1])
    pairs = [(index, index) for index in (*range(start), *range(-end, 0))]
    middle = SequenceMatcher(None, old[start : len(old) - end], new[start : len(new) - end])
    for _, old_from, old_to, new_from, new_to in middle.get_opcodes():
        pairs += zip(
            range(start + old_from, start + old_to), range(start + new_from, start + new_to), strict=False
        )
    return pairs
