"""Lists all that players do not get, each with its reason, for `dicepress secrets` and the preview."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dicepress.diagnostics import Doubt, Report, Secret, Span
from dicepress.manuscript.outline.project import Project
from dicepress.manuscript.outline.secrets import rows_of
from dicepress.model.entry import Entry
from dicepress.model.flowcharts.chart import Flowchart
from dicepress.model.library import Library
from dicepress.model.maps.atlas import Map, Picture
from dicepress.model.maps.hexes import HexMap
from dicepress.model.maps.plan import SECRETS, SIGNS, FloorPlan
from dicepress.model.tables.columns import Column
from dicepress.prose.tree import Block, Code, Quote, children_of, is_secret, walk
from dicepress.source.full_width import shortened
from dicepress.source.names import natural_order

_MOST_CHARACTERS = 70


@dataclass(frozen=True)
class Withheld:
    span: Span
    kind: str
    words: str
    reason: str
    is_in_doubt: bool = False

    def as_json(self) -> dict[str, str | int | bool]:
        return {
            "file": self.span.file.name,
            "line": self.span.line,
            "last_line": self.span.last_line,
            "kind": self.kind,
            "words": self.words,
            "reason": self.reason,
            "in_doubt": self.is_in_doubt,
        }


def withheld_in(project: Project, report: Report) -> list[Withheld]:
    """File by file. What lies within something that is listed is not listed again."""
    library = project.library
    found = [one for entry in library.entries if entry.id for one in _in_entry(entry, library)]
    found += [Withheld(image.span, "picture", image.source, "") for image in library.secret_images]
    for outline in project.outlines:
        entries, fences = outline.audience.withheld, outline.audience.secrets.telling_fences
        found += [Withheld(entry.span, entry.kind, entry.title, "") for entry in entries]
        found += [Withheld(fence.span, fence.language, fence.text, "") for fence in fences]
    personal = (doubt for doubt in report.doubts if doubt.is_personal)
    found += [Withheld(doubt.span, "column", doubt.span.text, doubt.cause, True) for doubt in personal]
    found.sort(
        key=lambda one: (natural_order(one.span.file.name), one.span.file.name, one.span.start, -one.span.end)
    )
    outermost: list[Withheld] = []
    for one in found:
        if not outermost or not outermost[-1].span.encloses(one.span):
            outermost.append(one)
    reasons = _Reasons(report)
    return [replace(reasons.given_to(one), words=shortened(one.words, _MOST_CHARACTERS)) for one in outermost]


def _in_entry(entry: Entry, library: Library) -> Iterator[Withheld]:
    if entry.secret:
        if entry.listed or isinstance(entry, Column):
            yield Withheld(entry.span, entry.kind, entry.title, "it is written in something secret")
        return
    for row in rows_of(entry):
        if row.secret and not row.entry:
            words = " ".join(str(cell) for cell in row.cells)
            yield Withheld(row.span, "row", words, "it is marked for the referee")
    for node in walk(entry.prose()):
        if isinstance(node, Quote) and is_secret(node):
            texts = (one.text if isinstance(one, Code) else one for one in walk(children_of(node)))
            words = " ".join(text for text in texts if isinstance(text, str))
            yield Withheld(node.span, "text", words, "it is marked for the referee")
        elif isinstance(node, Block) and (key := library.atlas.keys.get(node)) and key.is_secret:
            yield Withheld(key.section, "place", key.name, "the players' map does not show it")
        elif isinstance(node, Block) and (map := library.atlas.maps.get(node)) and map.has_secrets:
            yield from _on_map(map, node.span)


def _on_map(map: Map, block: Span) -> Iterator[Withheld]:
    match map.drawing:
        case _ if map.withheld_because:
            yield Withheld(block, "flowchart", map.title, map.withheld_because)
        case Flowchart():
            for part, words in map.hidden_parts:
                yield Withheld(part.span, "on a map", words, part.secret_because or "only secrets lead to it")
        case FloorPlan() as plan:
            for square in plan.squares_of(SECRETS):
                sign = plan.signs[square]
                yield Withheld(plan.spans[square], "on a map", SIGNS[sign], f"it is drawn as {sign}")
        case HexMap() as hexes:
            spans = [mark.span for one in hexes.hexes.values() for mark in one.landmarks if mark.is_secret]
            spans += [route.span for route in hexes.routes if route.is_secret]
            for span in spans:
                line = span.file.at(span.line)
                yield Withheld(line, "on a map", line.text, "its line says secret")
        case Picture() as picture:
            yield Withheld(block, "map", picture.path.name, "players get its players_image")


class _Reasons:
    """A plain marker is the reason for all that it encloses, and otherwise a doubt for all that it touches."""

    def __init__(self, report: Report) -> None:
        self._secrets: dict[str, list[Secret]] = defaultdict(list)
        self._doubts: dict[str, list[Doubt]] = defaultdict(list)
        for secret in report.secrets:
            self._secrets[secret.span.file.name].append(secret)
        for doubt in report.doubts:
            if not doubt.is_personal:
                self._doubts[doubt.hidden.file.name].append(doubt)

    def given_to(self, one: Withheld) -> Withheld:
        if one.is_in_doubt or one.kind in ("on a map", "place"):
            return one
        span = one.span
        secrets, doubts = self._secrets[span.file.name], self._doubts[span.file.name]
        secret = next((near for near in secrets if near.span.overlaps(span) and near.span.holds(span)), None)
        doubt = next((near for near in doubts if near.hidden.overlaps(span)), None)
        if secret and (secret.span.end >= span.end or not doubt):
            return replace(one, reason=secret.reason)
        return replace(one, reason=doubt.cause, is_in_doubt=True) if doubt else one
