"""Every expression of a project, with where it is written."""

from collections.abc import Iterator

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.language.positions import in_file
from dicepress.model.library import Library
from dicepress.prose.tree import Listing
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.yaml_in import read_yaml

_CAPTIONS = ("title", "label", "as")


def expressions_in(library: Library, report: Report) -> list[tuple[str, Span]]:
    """`report` is the one that the library was loaded with. It does not hear of an odds block that was remembered."""
    files = {entry.span.file.name: entry.span.file for entry in library.written}
    found = [
        (text, in_file(span, files.get(span.file.name, span.file))) for text, span in list(report.expressions)
    ]
    return found + [
        one for listing in library.fenced if listing.language == "odds" for one in _asked_in(listing)
    ]


def _asked_in(listing: Listing) -> Iterator[tuple[str, Span]]:
    file = listing.span.file
    alone = SourceFile(file.name, "\n" * (listing.first_line - 1) + listing.text)
    if ":" not in listing.text:
        yield listing.text, listing.span
    for document in read_yaml(alone.whole, Report()) or []:
        for scalar in _values_in(document.without(_CAPTIONS)) if isinstance(document, Mapping) else ():
            yield scalar.text, in_file(scalar.span, file)


def _values_in(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    else:
        for inner in (value for _, value in node.pairs) if isinstance(node, Mapping) else node.items:
            yield from _values_in(inner)
