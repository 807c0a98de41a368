"""The last look for markers that a slip has kept from being read, such as `[!re feree]` or `div class="gm">`."""

import re

from dicepress.diagnostics import Doubt, Report, Span
from dicepress.prose.dialects import CODE_SPAN
from dicepress.prose.secret_words import one_slip_from
from dicepress.prose.secrets import AS_CODE, SECRET, quoted
from dicepress.prose.tree import Block, Listing, Quote, is_secret, walk

_MARKERS = (
    rf"(?<!\[)(?!\[referee\]|\[gm\]|\[dm\]){one_slip_from('[!referee]')}(?!\()",
    r"\[.?![\s>]*.?[gd][\s>|]*m.?\]",
    rf"^[ >]*{one_slip_from('::: referee')}",
    *(one_slip_from(f'class="{name}">') for name in ("referee", "gm-only", "secret")),
)
_TRACE = re.compile(
    rf"\\.|{CODE_SPAN}|<!--(?s:.*?)-->|%%(?s:.*?)%%|(?P<trace>{'|'.join(_MARKERS)})", re.I | re.M
)
_WHOLE_HALF = re.compile(r"\[.?!|feree\]|::|:.? referee|class=|(?:referee|gm-only|secret)\">", re.IGNORECASE)
"""One slip leaves one of these whole, and they are far quicker to look for."""


def hide_after_slips(blocks: list[Block], text: Span, report: Report) -> list[Block]:
    """Nothing shows where such a secret was to end, so it takes the rest of the text."""
    traces = [trace for trace in _traces_in(text) if "secret" not in trace.text or not text.file.is_settled]
    if not traces:
        return blocks
    read = [
        node.span
        for node in walk(blocks)
        if isinstance(node, Listing) or (isinstance(node, Quote) and is_secret(node))
    ]
    read += [*(secret.span for secret in report.secrets), *(doubt.span for doubt in report.doubts)]
    for trace in traces:
        first = next((index for index, block in enumerate(blocks) if block.span.end > trace.start), None)
        if first is not None and not any(span.encloses(trace) for span in read):
            rest = blocks[first].span.to(blocks[-1].span)
            cause = f"{quoted(trace.text)} looks like a marker with a slip in it"
            report.doubt(Doubt(trace, cause, "mend it", AS_CODE, rest))
            return [*blocks[:first], Quote(rest, blocks[first:], SECRET)]
    return blocks


def _traces_in(text: Span) -> list[Span]:
    source, traces, searched = text.file.text, [], text.start
    for half in _WHOLE_HALF.finditer(source, text.start, text.end):
        # From the start of its paragraph, so that code and comments are seen whole.
        start = max(searched, source.rfind("\n\n", 0, max(0, half.start() - 20)))
        end = source.find("\n\n", half.end() + 20, text.end)
        searched = text.end if end < 0 else end
        for found in _TRACE.finditer(source, start, searched):
            if written := found["trace"]:
                # A quote's margin and a cell's bars lie outside the secret that a whole marker opens.
                lead, length = len(written) - len(written.lstrip(" >|\n")), len(written.rstrip().rstrip("|"))
                traces.append(Span(text.file, found.start() + lead, found.start() + length))
    return traces
