"""The lines of a fenced block, and its YAML, at their places in the file."""

from collections.abc import Collection
from dataclasses import replace

from dicepress.diagnostics import Report, Span
from dicepress.prose.tree import Listing
from dicepress.source.nodes import Mapping
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml


def lines_of(block: Listing) -> list[Span]:
    """Each line, without the quote marks or the indent of whatever holds the block."""
    file = block.span.file
    lines = []
    for number, text in enumerate(block.text.split("\n"), block.first_line):
        whole = file.at(number)
        # The parser turns leading tabs into spaces, and then the line is no longer a tail of the file's.
        words = text.lstrip()
        margin = whole.text.removesuffix(words).rstrip() if whole.text.endswith(words) else ""
        start = whole.end - len(text) if whole.text.endswith(text) else whole.start + len(margin)
        lines.append(Span(file, start, whole.end))
    return lines


def fields_of(block: Listing, report: Report, skipped: Collection[Span] = ()) -> Mapping | None:
    """The block as YAML, with the `skipped` lines taken as blank. None if it cannot be read."""
    file, lines = block.span.file, lines_of(block)
    start, end = file.at(block.first_line).start, lines[-1].end
    kept = "\n".join(
        " " * (line.column - 1) + (" " * len(line.text) if line in skipped else line.text) for line in lines
    )
    if kept != file.text[start:end]:
        file = replace(file, text=file.text[:start] + kept + file.text[end:])
    documents = read_yaml(Span(file, start, end), report)
    if documents is None:
        return None
    return Reader(report).mapping(documents[0]) if documents else Mapping([], block.span)
