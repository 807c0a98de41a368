"""Diagnostics and progress, as a person reads them."""

import shutil
import sys
import time
import unicodedata
from collections import Counter
from dataclasses import dataclass

import click

from dicepress.diagnostics import Diagnostic, Span, counted

_EXCERPT_WIDTH = 100
_QUIET_SECONDS = 4.0


@dataclass(frozen=True)
class Excerpt:
    """A line of an author's file, cut to a readable length, in three parts around the words at fault."""

    before: str
    marked: str
    after: str


def excerpt_of(span: Span) -> Excerpt | None:
    line = span.file.at(span.line).text.replace("\t", " ")
    if not line.strip():
        return None
    column = span.column - 1
    start = max(0, min(column - _EXCERPT_WIDTH // 3, len(line) - _EXCERPT_WIDTH))
    end = start + _EXCERPT_WIDTH
    marked = line[column : min(end, column + span.end - span.start)].rstrip()
    before, after = line[start:column], line[column + len(marked) : end]
    return Excerpt(f"…{before}" if start else before, marked, f"{after}…" if end < len(line) else after)


def formatted(found: Diagnostic) -> str:
    colour = "red" if found.severity == "error" else "yellow"
    span = found.span
    lines = [click.style(f"{found.severity}[{found.code}]", fg=colour, bold=True) + f": {found.message}"]
    lines.append(f"  ┌─ {span.file.name}" + (f":{span.line}:{span.column}" if span.file.text else ""))
    if excerpt := excerpt_of(span):
        carets = "^" * max(1, _columns(excerpt.marked))
        lines.append(f"  │ {excerpt.before}{excerpt.marked}{excerpt.after}")
        lines.append(f"  │ {' ' * _columns(excerpt.before)}{click.style(carets, fg=colour)}")
    return "\n".join([*lines, f"  = hint: {found.hint}", ""])


def _columns(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def tally(diagnostics: list[Diagnostic]) -> str:
    counts = Counter(found.severity for found in diagnostics)
    return " and ".join(counted(count, severity) for severity, count in sorted(counts.items()))


class ProgressLine:
    """One line that rewrites itself in a terminal; elsewhere, a line every few seconds."""

    def __init__(self) -> None:
        self.is_live = sys.stderr.isatty()
        self.last = time.monotonic()
        self._width = 0

    def __call__(self, name: str, stage: str) -> None:
        if self.is_live:
            self._overwrite(f"{name}: {stage}"[: shutil.get_terminal_size().columns - 1])
        elif time.monotonic() - self.last > _QUIET_SECONDS:
            click.echo(f"{name}: {stage}", err=True)
            self.last = time.monotonic()

    def clear(self) -> None:
        if self.is_live:
            self._overwrite("")

    def _overwrite(self, line: str) -> None:
        """With spaces, which every console understands, and not with an escape."""
        click.echo(f"\r{' ' * self._width}\r{line}", err=True, nl=False)
        self._width = _columns(line)
