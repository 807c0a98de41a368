"""Edit: new text for a span; and how to make the common ones, try them, and send them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from lsprotocol.types import TextEdit, WorkspaceEdit

from dicepress.diagnostics import Refusal, Report, SourceFile, Span, as_yaml
from dicepress.language.snapshot import Snapshot
from dicepress.model.load.front_matter import front_matter_of
from dicepress.source.files import MARKDOWN, Folder, is_sheet, is_workbook
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.yaml_in import read_yaml


class Edit(NamedTuple):
    span: Span
    text: str


def inserted(text: str, file: SourceFile, offset: int) -> Edit:
    return Edit(Span(file, offset, offset), text)


def with_value(scalar: Scalar, text: str) -> Edit:
    """A YAML value or a sheet's cell, with quotes if it needs them."""
    span = scalar.span
    whole = Span(span.file, span.start, span.start + len(span.text.rstrip()))
    if not is_sheet(span.file):
        return Edit(whole, as_yaml(text))
    is_quoted = span.file.text[: span.start].endswith('"')
    escaped = text.replace('"', '""')
    return Edit(whole, f'"{escaped}"' if re.search('[,;"]', text) and not is_quoted else escaped)


def with_field(mapping: Mapping, key: str, typed: str) -> Edit:
    """A field that it lacks, as its first."""
    span = mapping.span
    if span.text.startswith("{"):
        return inserted(f"{key}: {typed}{', ' if mapping.pairs else ''}", span.file, span.start + 1)
    first = next((name.span for name, _ in mapping.pairs if span.encloses(name.span)), span)
    return inserted(f"{key}: {typed}\n{' ' * (first.column - 1)}", span.file, first.start)


def with_items(item: Node, within: Node, texts: list[str], keeps: bool = False) -> Edit:
    """Other values in place of `item`, or if it `keeps` that, after it. `within` is its list, or the item itself."""
    typed = [*([item.span.text] if keeps else []), *map(as_yaml, texts)]
    if not isinstance(within, Sequence):
        return Edit(item.span, typed[0] if len(typed) == 1 else f"[{', '.join(typed)}]")
    opening = item.span.file.text[item.span.start - item.span.column + 1 : item.span.start]
    return Edit(item.span, (", " if within.span.text.startswith("[") else f"\n{opening}").join(typed))


def settings_in(file: SourceFile) -> Mapping | None:
    match read_yaml(file.whole, Report()):
        case [Mapping() as settings, *_]:
            return settings
    return None


def is_in_yaml(span: Span) -> bool:
    file = span.file
    return not file.name.lower().endswith(MARKDOWN) or span.start < front_matter_of(file, Report()).end


def _by_file(edits: Iterable[Edit]) -> dict[str, list[Edit]]:
    """In order, and with only the first of any that overlap."""
    found: dict[str, list[Edit]] = defaultdict(list)
    for edit in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end)):
        file, earlier = edit.span.file, found[edit.span.file.name]
        if edit.text == edit.span.text or (earlier and edit.span.start < earlier[-1].span.end):
            continue
        if is_workbook(file):
            raise Refusal(
                f"This needs a change to {edit.span.place}, and only a spreadsheet program can make it."
            )
        earlier.append(edit)
    return {name: some for name, some in found.items() if some}


def edited(folder: Folder, edits: Iterable[Edit]) -> Folder:
    """The project as it would be."""
    texts = {}
    for name, some in _by_file(edits).items():
        text = some[0].span.file.text
        for span, new in reversed(some):
            text = text[: span.start] + new + text[span.end :]
        texts[name] = text
    return replace(folder, unsaved={**folder.unsaved, **texts})


def as_workspace_edit(edits: Iterable[Edit], snapshot: Snapshot) -> WorkspaceEdit:
    changes = {}
    for name, some in _by_file(edits).items():
        text = snapshot.text(name)
        changes[snapshot.uri(name)] = [
            TextEdit(text.range(span), new.replace("\n", text.line_end)) for span, new in some
        ]
    return WorkspaceEdit(changes)
