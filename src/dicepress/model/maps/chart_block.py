"""Reads one `mermaid` block as a map."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dicepress.diagnostics import Doubt, Report, Span
from dicepress.model.catalogue import Catalogue, Unresolved
from dicepress.model.entry import Entry, Target
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.flowcharts.mermaid import Written, read_mermaid
from dicepress.model.flowcharts.secrets import HOW_TO_MARK, Sign, sign_in, unplaced_sign, with_secrets
from dicepress.model.flowcharts.syntax import ID, Unreadable
from dicepress.model.listings import fields_of, lines_of
from dicepress.model.maps.atlas import Map
from dicepress.model.maps.keys import keys_of
from dicepress.model.maps.legend import read_legend
from dicepress.model.maps.map_block import Stretch
from dicepress.prose.secret_words import names_secret
from dicepress.prose.secrets import quoted
from dicepress.prose.tree import Listing
from dicepress.source.nodes import Mapping
from dicepress.source.reader import Reader

_FIELDS = ("title", "entrance", "first", "players_keys", "legend")
_AS_CALLOUT = "put the whole block under `> [!referee]`"


def is_chart(block: Listing) -> bool:
    return block.language == "mermaid"


def names_in(block: Listing) -> set[str]:
    """The ids of its nodes. In a chart that cannot be read, any word may be one."""
    try:
        return set(read_mermaid(_parts_of(block)[1], Report()).chart.nodes)
    except Unreadable as fault:
        return set() if fault.code == "unsupported-markup" else set(re.findall(ID, block.text))


def read_chart(stretch: Stretch, entry: Entry, number: int, report: Report) -> Map:
    """A fault stops the build only if keys lean on the chart. Otherwise it is printed as code."""
    block, notes = stretch.block, Report()
    map = Map(block.span.file.at(block.span.line), entry, None, north="none")
    front_matter, lines = _parts_of(block)
    try:
        written = read_mermaid(lines, notes)
    except Unreadable as fault:
        if stretch.headings:
            report.add(fault.code, fault.span, fault.message, fault.hint, "error")
        else:
            message = f"{fault.message}, so the block is printed as code"
            report.add(fault.code, fault.span, message, fault.hint, "warning")
        map = replace(map, is_code=not stretch.headings, withheld_because=_doubt_unread(block, report))
        return replace(map, keys=keys_of(map, stretch.headings, number, report))
    chart, reader = with_secrets(written, report), Reader(notes)
    fields = (
        fields_of(block, notes, set(lines_of(block)) - set(front_matter)) if front_matter else None
    ) or Mapping([], block.span)
    sign = _sign_in_front_matter(front_matter, fields, notes)
    fields = replace(fields, pairs=[pair for pair in fields.pairs if pair[0].text in _FIELDS])
    named = [
        id for node in reader.items(fields.get("entrance")) if (id := reader.choice(node, list(chart.nodes)))
    ]
    keyed = [heading.marks.key for heading, is_secret in stretch.headings if not is_secret]
    first_keyed = [id for id in keyed if id in chart.nodes][:1] or list(chart.nodes)[:1]
    map = replace(
        map,
        drawing=chart,
        title=reader.text(fields.get("title")),
        entrances=tuple(named or (first_keyed if stretch.headings else ())),
        names_its_entrances=bool(named),
        shows_players_keys=bool(reader.boolean(fields.get("players_keys"))),
        legend=read_legend(fields.get("legend"), chart.legend_names, reader),
    )
    first = reader.integer(fields.get("first"), least=0)
    report.add_all(notes.diagnostics, None if stretch.headings else "warning")
    if reason := _reason_to_withhold(map, written, sign, block, report):
        map = replace(map, withheld_because=reason)
    return replace(map, keys=keys_of(map, stretch.headings, number if first is None else first, report))


def pages_named_in(chart: Flowchart, catalogue: Catalogue, report: Report) -> Iterator[tuple[str, Target]]:
    for id, node in chart.nodes.items():
        try:
            if node.names_a_page:
                yield id, Target(catalogue.find(node.words, node.span.file))
        except Unresolved as error:
            report.add(error.code, node.span, f"{error}, so this node leads nowhere", error.hint, "warning")


def _parts_of(block: Listing) -> tuple[list[Span], list[Span]]:
    """The lines of its front matter, and all the others."""
    lines = lines_of(block)
    rules = [index for index, line in enumerate(lines) if line.text.strip() == "---"][:2]
    if len(rules) < 2 or any(line.text.strip() for line in lines[: rules[0]]):
        return [], lines
    last = lines[rules[1]]
    return lines[rules[0] + 1 : rules[1]], [Span(last.file, last.end, last.end), *lines[rules[1] + 1 :]]


def _sign_in_front_matter(lines: list[Span], fields: Mapping, notes: Report) -> Sign | None:
    """Also names each field that is not obeyed."""
    for key, _ in fields.pairs:
        if key.text not in _FIELDS:
            hint = f"its front matter takes {', '.join(_FIELDS)}; the theme gives it its look"
            notes.add("unsupported-markup", key.span, f"the flowchart is drawn without `{key.text}`", hint)
    others = (line for line in lines if not re.match(rf"\s|(?:{'|'.join(_FIELDS)}):", line.text))
    return next((Sign(line.text, line, False) for line in others if names_secret(line.text)), None)


def _reason_to_withhold(map: Map, written: Written, sign: Sign | None, block: Listing, report: Report) -> str:
    if sign := sign or unplaced_sign(written, f"{map.title}\n{written.title}", block.span):
        if sign.is_plain:
            report.secret(block.span, reason := f"its title is marked {quoted(sign.written)}")
            return reason
        cause = f"{quoted(sign.written)} may mark a secret, but not which part of the flowchart"
        if report.doubt(Doubt(sign.span, cause, f"{HOW_TO_MARK}; or {_AS_CALLOUT}", about=block.span)):
            return cause
    if isinstance(known := map.players_drawing, Flowchart) and not known.nodes:
        return "all of it lies behind secrets; write first a node that players know"
    return ""


def _doubt_unread(block: Listing, report: Report) -> str:
    """Code would show every word of it."""
    if not (sign := sign_in(lines_of(block))):
        return ""
    cause = f"{quoted(sign.written)} may mark a secret, in a diagram that cannot be drawn"
    if_public = "take the marker out" if sign.is_plain else ""
    is_in_doubt = report.doubt(
        Doubt(sign.span, cause, f"mend the chart, or {_AS_CALLOUT}", if_public, block.span)
    )
    return cause if is_in_doubt else ""
