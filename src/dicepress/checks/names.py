"""One name for each thing: no id twice in a folder, and no retired term in the prose."""

import re
from functools import cache

from dicepress.diagnostics import Report, Span
from dicepress.manuscript.outline.project import Project
from dicepress.model.entry import Entry
from dicepress.prose.tree import Code, Computed, Heading, Paragraph, Quote, plain_text, walk
from dicepress.source.files import is_within
from dicepress.source.names import name_key


def check_ids(project: Project, report: Report) -> None:
    seen: dict[tuple[str, str, str], Entry] = {}
    for entry in project.library.entries:
        if entry.stands_alone:
            first = seen.setdefault((entry.folder, entry.kind, name_key(entry.id)), entry)
            if first is not entry:
                message = f"the {entry.kind} at {first.span.place} is also called '{entry.id}'"
                report.add("duplicate-id", entry.span, message, "give one of them its own `id:`")


def check_terms(project: Project, report: Report) -> None:
    """A name is retired in its entry's folder and below. The entry itself may still explain the change."""
    entries = project.library.entries
    phrases_of = cache(_phrases)
    for term in entries:
        for old in term.retired:
            pattern = _pattern(old.text)
            for entry in entries:
                if entry is not term and is_within(entry.folder, term.folder):
                    for words, span in phrases_of(entry):
                        if pattern.search(words):
                            _check_phrase(words, span, pattern, term, report)


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(
        r"(?<!\w)" + r"[\s-]+".join(map(re.escape, name.split())) + r"(?:e?s)?(?!\w)", re.IGNORECASE
    )


def _phrases(entry: Entry) -> list[tuple[str, Span]]:
    phrases = [(entry.title, entry.span)] if entry.stands_alone and not entry.heading else []
    for node in walk(entry.prose()):
        if isinstance(node, Paragraph | Heading):
            words = plain_text(node.children, lambda part: "" if isinstance(part, Computed | Code) else None)
            phrases.append((words, node.span))
        elif isinstance(node, Quote):
            phrases.append((plain_text(node.title), node.span))
    return phrases


def _check_phrase(words: str, span: Span, pattern: re.Pattern[str], term: Entry, report: Report) -> None:
    # "Defence" may be retired for "Magical Defence", which is then no fault.
    current = [found.span() for found in _pattern(term.title).finditer(words)]
    for found in pattern.finditer(words):
        if not any(start <= found.start() and found.end() <= end for start, end in current):
            place = span.find(found[0], words[: found.start()].count(found[0]))
            hint = f"write '{term.title}'; the old name is retired at {term.span.place}"
            report.add("retired-term", place, f"'{found[0]}' is a retired name for '{term.title}'", hint)
