"""Explains what the pointer is on. The author's words go as plain text, or within a fence that they cannot close."""

import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import shorten

from lsprotocol.types import Hover, MarkupContent, MarkupKind

from dicepress.diagnostics import SourceFile, Span, listing
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.in_words import rolls_in
from dicepress.dice.parser import parse
from dicepress.dice.signatures import SIGNATURES
from dicepress.dice.syntax import Literal
from dicepress.language.advice.odds_chart import odds_chart
from dicepress.language.advice.vocabulary import choices_in, keys_in, schema_at
from dicepress.language.advice.yaml_place import yaml_place
from dicepress.language.analysis import Analysis
from dicepress.language.navigation import subject_at
from dicepress.language.snapshot import Snapshot
from dicepress.manuscript.outline.secrets import Secrets
from dicepress.model.catalogue import FolderScope
from dicepress.model.entry import Target
from dicepress.model.library import Library
from dicepress.model.tables.table import Table
from dicepress.prose.calls import CALLS
from dicepress.prose.marks import DIRECTIVES
from dicepress.prose.tree import Paragraph, plain_text, walk

_MOST_CHOICES = 12
_OPENING_LENGTH = 240
_FUNCTIONS = {example.partition("(")[0]: (example, help) for example, help in CALLS.items()} | {
    name: (signature.example, signature.gives) for name, signature in SIGNATURES.items()
}
_Said = tuple[Span, MarkupContent]


def hover(snapshot: Snapshot, analysis: Analysis, cursor: Span) -> Hover | None:
    then = _in_analysis(cursor, analysis)
    said = (
        (then and _about_mention(then, analysis))
        or _about_directive(cursor)
        or _about_key(cursor, analysis.library)
        or _about_dice(cursor, then, analysis)
        or _about_function(cursor)
    )
    if not said:
        return None
    span, content = said
    if then and span.file is not cursor.file:
        # Only the cursor's own line is known not to have changed.
        line, shift = cursor.file.at(cursor.line), cursor.start - then.start
        span = Span(cursor.file, max(line.start, span.start + shift), min(line.end, span.end + shift))
    return Hover(content, snapshot.range(span))


def _in_analysis(cursor: Span, analysis: Analysis) -> Span | None:
    """The same place in the text that was analysed, unless its line has changed since."""
    file, line = analysis.snapshot.file(cursor.file.name), cursor.file.at(cursor.line).text
    alike = [number for number, old in enumerate(file.text.split("\n"), 1) if old == line]
    if not alike:
        return None
    start = file.at(min(alike, key=lambda number: abs(number - cursor.line)), cursor.column).start
    return Span(file, start, start)


def _plain(*lines: str) -> MarkupContent:
    return MarkupContent(MarkupKind.PlainText, "\n".join(filter(None, lines)))


def _fenced(*lines: str) -> MarkupContent:
    text = "\n".join(filter(None, lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return MarkupContent(MarkupKind.Markdown, f"{fence}text\n{text}\n{fence}")


def _matches_at(cursor: Span, pattern: re.Pattern[str]) -> Iterator[Span]:
    line = cursor.file.at(cursor.line)
    spans = (
        Span(cursor.file, *found.span()) for found in pattern.finditer(cursor.file.text, line.start, line.end)
    )
    return (span for span in spans if span.encloses(cursor))


def _about_mention(cursor: Span, analysis: Analysis) -> _Said | None:
    subject = subject_at(analysis, cursor)
    return (
        (subject.span, _plain(*_described(subject.target, analysis.library)))
        if subject and subject.mention
        else None
    )


def _described(target: Target, library: Library) -> list[str]:
    entry, secrets = target.entry, Secrets(library)
    is_secret = secrets.holds(entry) or (target.block and target.block in secrets.blocks)
    what = f"{'secret ' if is_secret else ''}{'section' if target.block else entry.kind}"
    if isinstance(entry, Table) and entry.roll and not target.block:
        what += f", {'drawn from' if entry.deck else 'rolled with'} {entry.roll.dice.text}"
    blocks = target.blocks or ([] if isinstance(entry, Table) else entry.prose())
    opening = next((plain_text([node]) for node in walk(blocks) if isinstance(node, Paragraph)), "")
    if isinstance(entry, Table) and not target.block:
        opening = "; ".join(f"{row.key} {row.label}".strip() for row in entry.written_rows[:_MOST_CHOICES])
    return [
        target.title,
        f"{what}, at {target.home.span.place}",
        shorten(opening, _OPENING_LENGTH, placeholder="…"),
    ]


def _about_directive(cursor: Span) -> _Said | None:
    if any(_matches_at(cursor, re.compile(r"<!--.*?(?:-->|$)"))):
        for word in _matches_at(
            cursor, re.compile(r"(?:(?<=<!--)|(?<=,)) *[a-z]+(?:-[a-z]+)?(?= *(?:[,:]|-->))")
        ):
            if directive := DIRECTIVES.get(name := word.text.strip()):
                example = (
                    f"Write it like <!-- {name}: {directive.value.example} -->" if directive.value else ""
                )
                return word.find(name), _plain(directive.help, example)
    return None


def _about_function(cursor: Span) -> _Said | None:
    name = next(_matches_at(cursor, re.compile(r"\w+(?=\()")), None)
    return (name, _plain(*_FUNCTIONS[name.text])) if name and name.text in _FUNCTIONS else None


def _about_key(cursor: Span, library: Library) -> _Said | None:
    key = next(_matches_at(cursor, re.compile(r"[\w-]+(?=[\"']?:)")), None)
    if not key or not (place := yaml_place(cursor)) or not place.is_key:
        return None
    schema = schema_at(place, place.keys, cursor.file, library)
    # A cover is better described by its help than as true or false.
    choices = [] if keys_in(schema) else choices_in(schema)
    opening = "One of" if "enum" in schema else "Such as"
    listed = f"{opening} {listing(choices, 'or')}." if 0 < len(choices) <= _MOST_CHOICES else ""
    return (key, _plain(schema.get("description", ""), listed)) if "description" in schema or listed else None


def _about_dice(cursor: Span, then: Span | None, analysis: Analysis) -> _Said | None:
    """In an expression, both what the whole comes to and the odds of the dice under the pointer."""
    library = analysis.library
    charts: dict[str, str] = {}
    span = None
    for text, at in analysis.expressions if then else ():
        # A table's roll is placed at the whole table.
        if then and (whole := at.find(text)).encloses(then) and whole.text.split() == text.split():
            with suppress(DiceError):
                if not isinstance(expr := parse(text), Literal):
                    outcomes = Evaluator().values(expr, Context(_scope_at(at, library), {}))
                    span, charts = whole, {" ".join(text.split()): odds_chart(outcomes)}
            break
    line = cursor.file.at(cursor.line)
    for roll in rolls_in(line.text, library.digit_dice):
        dice = Span(cursor.file, line.start + roll.start, line.start + roll.end)
        if not roll.expr or not dice.encloses(cursor):
            continue
        span = dice
        try:
            outcomes = Evaluator().values(roll.expr, Context(_scope_at(dice, library), {}))
            charts[dice.text] = odds_chart(outcomes)
        except DiceError as error:
            charts[dice.text] = error.message
    return (
        (span, _fenced("\n\n".join(f"{text}\n{chart}" for text, chart in charts.items()))) if span else None
    )


def _scope_at(span: Span, library: Library) -> FolderScope:
    owner = next((entry for entry in library.written if entry.span.encloses(span)), None)
    return FolderScope(library, SourceFile(span.file.name) if owner is None else owner.span.file, owner)
