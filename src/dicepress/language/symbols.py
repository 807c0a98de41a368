"""The outline of one file. It needs no other file, so it never waits for the project to be checked."""

from collections.abc import Iterator

from lsprotocol.types import DocumentSymbol, SymbolKind

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.language.positions import Text
from dicepress.language.snapshot import Snapshot
from dicepress.model.load.drafts import markdown_draft, yaml_drafts
from dicepress.prose.tree import Heading, plain_text, walk
from dicepress.source.files import MARKDOWN, YAML, is_kind, is_settings
from dicepress.source.nodes import Mapping, Node
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml


def symbols_in(snapshot: Snapshot, name: str) -> list[DocumentSymbol]:
    file, reader = snapshot.file(name), Reader(Report())
    text = snapshot.text(name)
    if name.lower().endswith(MARKDOWN):
        draft = markdown_draft(file, reader, snapshot.folder.cache.in_memory, False)
        nodes = walk([*filter(None, [draft.heading]), *(draft.body or [])])
        headings = (node for node in nodes if isinstance(node, Heading))
        return list(_sections(sorted(headings, key=lambda one: one.span.start), len(file.text), text))
    if is_settings(name) or is_kind(name):
        return _groups(file, text)
    symbols = []
    for draft in (yaml_drafts(file, reader, True) if name.lower().endswith(YAML) else None) or []:
        named = draft.mapping.get("title")
        own = named.span if named and draft.span.encloses(named.span) else draft.span
        symbols.append(_symbol(draft.title, SymbolKind.Object, draft.span, own, text))
        symbols[-1].detail = reader.text(draft.mapping.get("kind")) or None
    return symbols


def _sections(headings: list[Heading], end: int, text: Text) -> Iterator[DocumentSymbol]:
    """Each runs to the line before the next of its rank, and holds those between."""
    index = 0
    while index < len(headings):
        first = headings[index]
        ends = (n for n in range(index + 1, len(headings)) if headings[n].level <= first.level)
        after = next(ends, len(headings))
        last = max(first.span.end, headings[after].span.start - 1 if after < len(headings) else end)
        whole = Span(text.file, first.span.start, last)
        symbol = _symbol(plain_text([first]), SymbolKind.String, whole, first.span, text)
        symbol.children = list(_sections(headings[index + 1 : after], last, text))
        yield symbol
        index = after


def _groups(file: SourceFile, text: Text) -> list[DocumentSymbol]:
    """Each setting with its publications under it, or each part of a kind with its fields."""

    def keys_of(node: Node, depth: int) -> Iterator[DocumentSymbol]:
        for key, value in node.pairs if isinstance(node, Mapping) and depth else ():
            # What an alias brings in is written elsewhere.
            if node.span.encloses(key.span):
                is_here = value.span.start >= key.span.start
                whole = key.span.to(value.span) if is_here else key.span
                symbol = _symbol(key.text, SymbolKind.Property, whole, key.span, text)
                symbol.children = list(keys_of(value, depth - 1)) if is_here else []
                yield symbol

    return [symbol for document in read_yaml(file.whole, Report()) or [] for symbol in keys_of(document, 2)]


def _symbol(name: str, kind: SymbolKind, whole: Span, own: Span, text: Text) -> DocumentSymbol:
    # The protocol forbids an empty name.
    return DocumentSymbol(name.strip() or "…", kind, text.range(whole), text.range(own))
