"""The pieces of Mermaid's flowchart syntax, and a scanner that knows where in the file it is."""

import re
from bisect import bisect_right
from itertools import accumulate

from dicepress.diagnostics import Span

DIRECTIONS = {"TB": "TB", "TD": "TB", "BT": "BT", "LR": "LR", "RL": "RL"}
DIRECTIONS |= {"V": "TB", "^": "BT", ">": "LR", "<": "RL"}
TIPS = {">": "arrow", "<": "arrow", "o": "circle", "x": "cross"}
BRACKETS = {
    "(((": {")))": "double-circle"},
    "((": {"))": "circle"},
    "([": {"])": "stadium"},
    "[[": {"]]": "subroutine"},
    "[(": {")]": "cylinder"},
    "[/": {"/]": "lean-right", "\\]": "trapezoid"},
    "[\\": {"\\]": "lean-left", "/]": "inv-trapezoid"},
    "{{": {"}}": "hexagon"},
    "(": {")": "rounded"},
    "[": {"]": "box"},
    "{": {"}": "diamond"},
    ">": {"]": "flag"},
}
"""Each opening, longest first, with the shape that each of its closings gives."""
_SHAPES_NAMES = {
    "box": "rect rectangle proc process",
    "rounded": "rounded event",
    "stadium": "stadium pill terminal",
    "subroutine": "fr-rect framed-rectangle subproc subprocess subroutine",
    "cylinder": "cyl cylinder database db",
    "circle": "circle circ sm-circ small-circle start f-circ filled-circle junction",
    "double-circle": "dbl-circ double-circle fr-circ framed-circle stop",
    "diamond": "diam diamond decision question",
    "hexagon": "hex hexagon prepare",
    "lean-right": "lean-r lean-right in-out",
    "lean-left": "lean-l lean-left out-in",
    "trapezoid": "trap-b trapezoid trapezoid-bottom priority",
    "inv-trapezoid": "trap-t inv-trapezoid trapezoid-top manual",
    "flag": "odd",
    "text": "text",
}
NAMED_SHAPES = {name: shape for shape, names in _SHAPES_NAMES.items() for name in names.split()}
"""For `a@{ shape: hex }`."""

ID = r"""(?:[^\s\[\](){}<>|"@;:&,~=%.\-]|[&,](?=\w)(?<=\w.)|%(?!%)|\.(?!-)|-(?=[^\s>.\-])|:(?=\w))+"""
HEADER = re.compile(r"(?:graph|flowchart(?:-elk)?)(?![\w-])[ \t]*(?P<direction>[^\s;%]*)")
WHOLE_LINK = re.compile(
    r"(?P<start>[xo<]?)(?P<line>-{2,}(?=[xo>])|-{3,}|={2,}(?=[xo>])|={3,}|-?\.+-|~{3,})(?P<end>(?<!~)[xo>]|)"
)
LINK_OPENING = re.compile(r"(?P<start>[xo<]?)(?P<line>--|==|-\.)")
LINK_CLOSINGS = {
    opening: re.compile(rf'(?P<label>\s*"[^"]*"\s*|[^\n]*?)(?P<line>{line})(?P<end>[xo>]?)')
    for opening, line in {"--": "-{2,}(?=[xo>])|-{3,}", "==": "={2,}(?=[xo>])|={3,}", "-.": r"-?\.+-"}.items()
}
"""What follows the opening of a link that has its label in the middle."""


class Unreadable(Exception):
    def __init__(self, span: Span, message: str, hint: str, code: str = "bad-flowchart") -> None:
        self.span, self.message, self.hint, self.code = span, message, hint, code


class Scanner:
    def __init__(self, lines: list[Span]) -> None:
        self.lines, self.text, self.position = lines, "\n".join(line.text for line in lines), 0
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]

    def sees(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.position)

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.position = found.end()
        return found

    def span(self, start: int, end: int | None = None) -> Span:
        """Up to where it has read, unless told otherwise."""
        end = self.position if end is None else end
        return Span(self.lines[0].file, self._in_file(start), self._in_file(end))

    def rest_of_line(self, start: int) -> Span:
        end = self.text.find("\n", start)
        return self.span(start, len(self.text) if end < 0 else end)

    def _in_file(self, offset: int) -> int:
        index = min(bisect_right(self._starts, offset), len(self.lines)) - 1
        return self.lines[index].start + offset - self._starts[index]
