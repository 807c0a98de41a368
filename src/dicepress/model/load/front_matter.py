"""Finds the front matter of a Markdown file, and tells it from text that stands between two rules."""

import re
from dataclasses import dataclass

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.source.nodes import Mapping
from dicepress.source.yaml_in import read_yaml

_FENCED = re.compile(r"(\s*)---[ \t]*\n((?![ \t]*\n[^:\n]*\n).*?\n|)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_SENTENCES = re.compile(r"(\s*[^\Wa-z][^\n:]*:[^\n]* [^\n]*(\n[^\n:]+)*[.!?][*_\"”)]*[ \t]*\n)+\s*")
_USUAL_KEYS = re.compile(r"(?im)^(title|name|description|summary|audience)\s*:")


@dataclass(frozen=True)
class FrontMatter:
    """`span` is what stands between the fences, and `end` where the Markdown starts."""

    mapping: Mapping
    span: Span
    end: int = 0
    is_late: bool = False
    """Blank lines stand before it, which other tools do not allow."""


def front_matter_of(file: SourceFile, report: Report) -> FrontMatter:
    nothing = FrontMatter(Mapping([], file.whole), Span(file, 0, 0))
    found = _FENCED.match(file.text)
    if not found or (":" not in found[2] and found[2].strip()) or _is_prose(found[2]):
        return nothing
    span, is_late = Span(file, *found.span(2)), bool(found[1])
    faults = Report()
    documents = read_yaml(span, faults)
    if is_late and not (documents and isinstance(documents[0], Mapping)):
        return nothing
    report.include(faults)
    fields = documents[0] if documents else nothing.mapping
    return FrontMatter(fields, span, found.end(), is_late) if isinstance(fields, Mapping) else nothing


def _is_prose(text: str) -> bool:
    """`Warning: this game has spiders.` is valid YAML too."""
    return len(text) < 2000 and not _USUAL_KEYS.search(text) and bool(_SENTENCES.fullmatch(text))
