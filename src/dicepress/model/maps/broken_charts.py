"""Finds a flowchart with secrets whose fence or keys a slip has broken, so that its page would give them away."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from dicepress.diagnostics import Diagnostic, Doubt, Span
from dicepress.model.entry import Entry
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.flowcharts.secrets import sign_in
from dicepress.model.maps.atlas import Map
from dicepress.prose.secret_words import one_slip_from
from dicepress.prose.tree import Block, Heading, Listing, walk

_OPENING = re.compile(
    rf"(?:(?:``|~~)[ `~]*(?:{one_slip_from('mermaid')}|me\w{{5}})?|(?:^[ >]*|[`~])mermaid) *[\n >]*"
    r"(?:---\n(?:.*\n){1,12}?[ >]*---[\n >]*)?(?P<header>graph|flowchart) +(?:T[BD]|BT|LR|RL)\b",
    re.MULTILINE | re.IGNORECASE,
)
_KEY = re.compile(
    rf"^[ >]*(?:{one_slip_from('<!-- key:')}|<!--[^>]*\bkey *[:=])", re.MULTILINE | re.IGNORECASE
)


def doubt_about_charts(page: Entry, maps: dict[Block, Map], errors: Sequence[Diagnostic]) -> Doubt | None:
    if fault := next(_faults(page, maps, errors), None):
        span, cause = fault
        cause += ", on a page whose flowchart has secrets"
        return Doubt(span, cause, "mend the chart and its keys", "take the secrets off the chart", page.span)
    return None


def _faults(page: Entry, maps: dict[Block, Map], errors: Sequence[Diagnostic]) -> Iterator[tuple[Span, str]]:
    file, nodes = page.span.file, list(walk(page.body))
    listings = [node for node in nodes if isinstance(node, Listing)]
    shown_as_code = [one.span for one in listings if "```mermaid" in one.text and one.language != "mermaid"]
    for found in _OPENING.finditer(file.text, page.span.start, page.span.end):
        header = Span(file, *found.span("header"))
        if not any(span.overlaps(header) for span in (*shown_as_code, *(block.span for block in maps))):
            lines = [
                file.at(header.line, header.column),
                *map(file.at, range(header.line + 1, page.span.last_line + 1)),
            ]
            if sign_in(list(takewhile(lambda line: not re.match(r"[ >]*(?:``|~~~$|#)", line.text), lines))):
                yield file.at(header.line), "this is not in a ```mermaid block"
    for block, chart in maps.items():
        if not (isinstance(block, Listing) and block.language == "mermaid" and chart.has_secrets):
            continue
        if chart.keys:
            yield from ((error.span, "there is a slip here") for error in errors)
        if chart.keys and chart.drawing is None:
            yield chart.span, "this cannot be read as a flowchart"
        keyed = {key.heading for map in maps.values() for key in map.keys if key.place and key.name}
        read = {node.span_of("key").line for node in nodes if isinstance(node, Heading) and node in keyed}
        for found in _KEY.finditer(file.text, block.span.end, page.span.end):
            line = file.at(Span(file, found.end() - len(found[0].lstrip("> \n")), found.end()).line)
            if line.line not in read and not any(one.span.overlaps(line) for one in listings):
                yield line, "this key is not read"
        if chart.keys and isinstance(chart.drawing, Flowchart):
            for id, node in chart.drawing.nodes.items():
                if node.words and chart.hides(id, "") and not chart.key_at(id):
                    yield node.span, f"point '{id}' has no key"
