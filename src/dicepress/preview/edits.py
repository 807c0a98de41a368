"""Finds what a save changed, and follows a place in a file from one version of it to another."""

from bisect import bisect_right
from collections.abc import Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from typing import TypeAlias

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.manuscript.outline.project import Project
from dicepress.source.files import Folder
from dicepress.source.patterns import shared_length

_LINES_SEARCHED = 20
"""On each side of where a line that has been rewritten is expected."""
Sources: TypeAlias = Mapping[str, SourceFile]


def sources_of(project: Project) -> Sources:
    return {entry.span.file.name: entry.span.file for entry in project.library.entries if entry.id}


def changes(before: Sources, after: Sources) -> list[Span]:
    """In each file that differs, the new text from the first difference to the last."""
    found = []
    only_renamed = {file.text for name, file in before.items() if name not in after}
    for name, file in after.items():
        old, new = before[name].text if name in before else "", file.text
        if old != new and (name in before or new not in only_renamed):
            start = shared_length(old, new)
            same_ending = shared_length(old[start:][::-1], new[start:][::-1])
            found.append(Span(file, start, len(new) - same_ending))
    return found


def as_it_is_now(file: SourceFile, folder: Folder) -> SourceFile:
    """Itself, if it has gone or is a workbook's sheet."""
    path = folder.path_of(file.name)
    is_text = path.is_file() and not path.suffix.lower().startswith(".xls")
    return (folder.read(path, Report()) if is_text else None) or file


def carried(place: Span, other: SourceFile) -> Span:
    """Where `place` starts, in another version of its file."""
    line = place.line
    if place.file.text != other.text:
        line = _line_map(place.file.text, other.text).new_of(line - 1) + 1
    whole = other.at(line)
    start = min(whole.start + place.column - 1, whole.end)
    return Span(other, start, start)


class _LineMap:
    """Lines count from 0."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = old.split("\n"), new.split("\n")
        # Blank lines match anywhere, which is slow and means nothing.
        steps = SequenceMatcher(lambda line: not line.strip(), self._old, self._new).get_opcodes()
        self._steps = [step for step in steps if step[0] != "insert"]

    def new_of(self, line: int) -> int:
        kind, old_start, _, start, stop = self._steps[
            bisect_right(self._steps, line, key=lambda step: step[1]) - 1
        ]
        expected = max(start, min(start + line - old_start, stop - 1))
        if kind != "replace":
            return expected
        near = range(max(start, expected - _LINES_SEARCHED), min(stop, expected + _LINES_SEARCHED))
        # Of lines that are alike, the nearest comes last and so is kept.
        in_order = sorted(near, key=lambda number: -abs(number - expected))
        words = {tuple(self._new[number].split()): number for number in in_order}
        closest = get_close_matches(tuple(self._old[line].split()), list(words), n=1, cutoff=0.4)
        return words[tuple(closest[0])] if closest else expected


_line_map = lru_cache(maxsize=8)(_LineMap)
