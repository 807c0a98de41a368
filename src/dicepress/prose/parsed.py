"""A Markdown file parsed as a pure function of its name and text, so that the result can be remembered."""

from dataclasses import dataclass

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.prose.blocks.rules import parse_markdown
from dicepress.prose.tree import Block, frozen


@dataclass(frozen=True, eq=False)
class ParsedFile:
    file: SourceFile
    blocks: list[Block]
    _found: Report

    def report_to(self, report: Report) -> None:
        """Say what parsing found. Every run that uses the result must do this."""
        report.include(self._found)


def parse(file: SourceFile, start: int = 0, line_breaks: bool = False) -> ParsedFile:
    """`start` is the offset after any front matter. With `line_breaks`, each new line in a paragraph is kept."""
    found, text = Report(), Span(file, start, len(file.text))
    return ParsedFile(file, frozen(parse_markdown(text.text, text, found, line_breaks)), found)
