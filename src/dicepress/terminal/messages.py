"""Diagnostics and progress, as a person reads them."""

import sys
import time
import unicodedata

import click

from dicepress.diagnostics import Diagnostic, counted

_EXCERPT_WIDTH = 100
_QUIET_SECONDS = 4.0


def formatted(found: Diagnostic) -> str:
    colour = "red" if found.severity == "error" else "yellow"
    span = found.span
    lines = [click.style(f"{found.severity}[{found.code}]", fg=colour, bold=True) + f": {found.message}"]
    line = span.file.at(span.line).text.replace("\t", " ")
    lines.append(f"  ┌─ {span.file.name}" + (f":{span.line}:{span.column}" if span.file.text else ""))
    if line.strip():
        start = max(0, min(span.column - 1 - _EXCERPT_WIDTH // 3, len(line) - _EXCERPT_WIDTH))
        excerpt = line[start : start + _EXCERPT_WIDTH]
        before = ("…" if start else "") + excerpt[: span.column - 1 - start]
        marked = excerpt[span.column - 1 - start :]
        lines.append(f"  │ {before}{marked}{'…' if start + _EXCERPT_WIDTH < len(line) else ''}")
        carets = "^" * max(1, _columns(marked[: span.end - span.start].rstrip()))
        lines.append(f"  │ {' ' * _columns(before)}{click.style(carets, fg=colour)}")
    return "\n".join([*lines, f"  = hint: {found.hint}", ""])


def _columns(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def tally(diagnostics: list[Diagnostic]) -> str:
    counts = [
        (sum(found.severity == severity for found in diagnostics), severity)
        for severity in ("error", "warning")
    ]
    return " and ".join(counted(count, severity) for count, severity in counts if count)


class ProgressLine:
    """One line that rewrites itself in a terminal; elsewhere, a line every few seconds."""

    def __init__(self) -> None:
        self.is_live = sys.stderr.isatty()
        self.last = time.monotonic()

    def __call__(self, name: str, stage: str) -> None:
        if self.is_live:
            click.echo(f"\r\x1b[K{name}: {stage}", err=True, nl=False)
        elif time.monotonic() - self.last > _QUIET_SECONDS:
            click.echo(f"{name}: {stage}", err=True)
            self.last = time.monotonic()

    def clear(self) -> None:
        if self.is_live:
            click.echo("\r\x1b[K", err=True, nl=False)
