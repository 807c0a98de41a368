"""The last look for markers that a slip has kept from being read as fields, such as `audience referee`."""

import re
from collections.abc import Iterator, Mapping

from dicepress.diagnostics import Doubt, Report, Span
from dicepress.model.catalogue import Catalogue
from dicepress.model.entry import Entry
from dicepress.model.load.drafts import Draft
from dicepress.model.record import Record
from dicepress.model.secrecy import AS_AUDIENCE, is_for_players
from dicepress.prose.secret_words import one_slip_from
from dicepress.prose.secrets import quoted
from dicepress.source.files import is_sheet

_MARKERS = ("audience: referee", "audience: gm", "gm_only: true", "publish: false")
_SLIPPED = re.compile(rf"(?<!# )(?<!`)(?:{'|'.join(map(one_slip_from, _MARKERS))})(?!`)", re.IGNORECASE)
_WHOLE_HALF = re.compile(r"audience|referee|: gm|gm_on|: true|publish|: false", re.IGNORECASE)
"""One slip leaves one of these whole, and they are far quicker to look for."""
_STAT_BLOCK = re.compile(
    rf"`{one_slip_from('``statblock')}[^`]*|`.?{one_slip_from('statblock')}[^`]*", re.DOTALL
)
_BEFORE_THE_TEXT = re.compile(r"(?:(?!#+ |```|~~~).*\n?){0,40}")


def doubt_stray_markers(drafts: Mapping[Entry, Draft], catalogue: Catalogue, report: Report) -> None:
    for entry in list(catalogue.entries):
        draft = drafts.get(entry)
        if not draft or entry.secret or is_sheet(entry.span.file) or is_for_players(draft.mapping):
            continue
        places = _fields_in(entry) if draft.text else [entry.span]
        if stray := next((stray for place in places for stray in _strays(entry, place, report)), None):
            cause = f"{quoted(stray.text)} looks like a marker with a slip in it"
            report.doubt(Doubt(stray, cause, AS_AUDIENCE, "write `audience: players`", entry.span))
            catalogue.withhold(entry)


def _fields_in(page: Entry) -> Iterator[Span]:
    """Where a page has fields: before its text, and in each stat block."""
    file = page.span.file
    if opening := _BEFORE_THE_TEXT.match(file.text):
        yield Span(file, *opening.span())
    if "block" in file.text or "stat" in file.text:
        yield from (Span(file, *found.span()) for found in _STAT_BLOCK.finditer(file.text))


def _strays(entry: Entry, fields: Span, report: Report) -> Iterator[Span]:
    """Those that have made nothing secret, such as a row, and are no field of the entry's own kind."""
    if not _WHOLE_HALF.search(fields.text):
        return
    read = [*(secret.span for secret in report.secrets), *(doubt.hidden for doubt in report.doubts)]
    if isinstance(entry, Record):
        read += [
            span for key, span in entry.spans.items() if key in entry.declared_keys and "\n" not in span.text
        ]
    for found in _SLIPPED.finditer(fields.file.text, fields.start, fields.end):
        stray = Span(fields.file, *found.span())
        if not any(map(stray.overlaps, read)):
            yield stray
