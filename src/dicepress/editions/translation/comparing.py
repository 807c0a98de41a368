"""Walks a translation beside its original: file by file, then by section, entry, table and map."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from dicepress.diagnostics import Span, counted
from dicepress.editions.comparison import Pair
from dicepress.editions.part import Part
from dicepress.editions.translation.counterparts import counterparts, sure_counterparts
from dicepress.editions.translation.figures import as_typed, figures_in
from dicepress.editions.translation.findings import Findings, called
from dicepress.editions.translation.layouts import compare_layouts
from dicepress.editions.translation.passages import BETWEEN, Passages, is_prose, letters_of
from dicepress.editions.translation.whole_text import WholeText


def compared(original: WholeText, translation: WholeText, home: Span) -> Findings:
    """`home` stands for the translation's place of a file that it lacks."""
    findings = Findings()
    _Comparer(findings, Passages(original.lang, translation.lang, findings)).files(
        original.files, translation.files, home
    )
    return findings


class _Comparer:
    def __init__(self, findings: Findings, passages: Passages) -> None:
        self._findings, self._passages = findings, passages
        self._ids: dict[str, str] = {}
        """Each entry's in the translation, which is empty if that lacks the entry."""

    def files(self, old: list[Part], new: list[Part], home: Span) -> None:
        files = counterparts(old, new)
        # Renamed files that no publication lists have lost their order too.
        olds, news = (sorted(side, key=lambda file: len(file.all_words)) for side in _alone(files))
        files = [*(pair for pair in files if pair.old and pair.new), *counterparts(olds, news)]
        within = [counterparts(*(file.parts if file else [] for file in pair)) for pair in files]
        # An entry may have moved to another file.
        moved = [pair for pair in sure_counterparts(*_alone(p for one in within for p in one)) if all(pair)]
        for ours, theirs in (*(pair for pairs in within for pair in pairs), *moved):
            if ours and ours.kind == "entry":
                self._ids[ours.name] = theirs.name if theirs else ""
        self._in_turn(moved, home, True)
        settled = {part for pair in moved for part in pair}
        for (ours, theirs), pairs in zip(files, within, strict=True):
            pairs = [pair for pair in pairs if pair.part not in settled]
            if ours and not theirs and pairs:
                self._findings.places[ours.span.file.whole] = home
                self._findings.to_do("missing", ours.span, home, ours.title or ours.name)
            elif theirs:
                self._in_turn(pairs, theirs.span, True, ours.span if ours else None)

    def _in_turn(
        self, pairs: list[Pair], place: Span, minds_secrets: bool, original: Span | None = None
    ) -> None:
        """One marker may cover several parts in a row, so only the first of them is reported."""
        was = (False, False)
        for old, new in pairs:
            place, original = new.span if new else place, old.span if old else original
            if old:
                self._findings.places.setdefault(old.span, place)
            if old and new:
                now = (_is_secret(old), _is_secret(new))
                if minds_secrets and now == (True, False):
                    self._findings.leak(old.span, new.span, called(new), follows=now == was)
                elif minds_secrets and now == (False, True) and now != was:
                    self._findings.hidden(old.span, new.span, called(new))
                self._compare(old, new, minds_secrets and not any(now))
                was = now
            elif old and old.kind == "section":
                self._findings.to_do("missing", old.span, place, old.title)
            elif old:
                message = f"{called(old)} at {old.span.place} is not in this translation"
                self._findings.differs(old.span, place, message)
            elif new and not _may_be_added(new):
                where = f", near {original.place}" if original else ""
                message = f"{called(new)} is not in the original{where}"
                self._findings.differs(original or place, place, message)

    def _compare(self, old: Part, new: Part, minds_secrets: bool) -> None:
        start = len(self._findings.found)
        if old.kind == "table":
            self._table(old, new, minds_secrets)
            if (is_odds := _is_fenced(old)) or _is_gathered(old):
                found = self._findings.found
                is_derived = not is_odds or as_typed(old.span.text) == as_typed(new.span.text)
                differing = (one for one in found[start:] if one.state == "differs")
                found[start:] = [one._replace(is_derived=is_derived) for one in differing][:1]
                return
        elif old.kind == "row":
            self._cells(old, new, minds_secrets)
        elif old.kind == "field":
            self._field(old, new, minds_secrets)
        elif old.plot and new.plot:
            compare_layouts(old.plot, new.plot, self._findings, minds_secrets)
            self._passages.compare(_labels(old), _labels(new), new.span, False)
        else:
            self._passages.compare(_paragraphs(old), _paragraphs(new), new.span, minds_secrets)
            self._stat_lines(old, new)
            self._in_turn(counterparts(_fields(old), _fields(new)), new.span, minds_secrets, old.span)
        if old.kind in ("section", "entry", "table") and _is_untouched(old, new):
            found = self._findings.found
            found[start:] = [one for one in found[start:] if one.state != "untranslated"]
            self._findings.to_do("untranslated", old.span, new.span, old.title or old.under)

    def _stat_lines(self, old: Part, new: Part) -> None:
        """Their figures are compared where they are written, so here it only matters whose they are."""
        ours, theirs = ({part.cites: part.span for part in side.parts if part.cites} for side in (old, new))
        gone = [id for id in ours if self._ids.get(id, id) not in ("", *theirs)]
        added = [id for id in theirs if id not in {self._ids.get(one, one) for one in ours}]
        for was, now in zip_longest(gone, added):
            original = ours.get(was, old.span)
            place = theirs.get(now) or self._findings.places.get(original, new.span)
            here, there = (f"the stat line of '{id}'" if id else "no such stat line" for id in (now, was))
            self._findings.differs(original, place, f"this has {here} where {original.place} has {there}")

    def _field(self, old: Part, new: Part, minds_secrets: bool) -> None:
        if {old.words, new.words} == {"yes", "no"}:
            message = f"{called(new)} is '{new.words}' here, and '{old.words}' at {old.span.place}"
            self._findings.differs(old.span, new.span, message)
        self._passages.compare([old], [new], new.span, minds_secrets)

    def _table(self, old: Part, new: Part, minds_secrets: bool) -> None:
        ours, theirs = ([part for part in table.parts if part.kind == "row"] for table in (old, new))
        ranges = [[row.name for row in rows if ".." in row.name] for rows in (ours, theirs)]
        has_same_ranges = sorted(ranges[0]) == sorted(ranges[1])
        is_in_step = len(ours) == len(theirs) and not has_same_ranges
        pairs = list(map(Pair, ours, theirs)) if is_in_step else counterparts(ours, theirs)
        if not has_same_ranges:
            self._report_ranges(old, new, pairs)
            pairs = [pair for pair in pairs if all(pair)]
        widths = [len(_cells_of(rows[0])) for rows in (ours, theirs) if rows]
        if len(set(widths)) > 1 and has_same_ranges:
            message = (
                f"this table has {counted(widths[1], 'column')} of text, and {old.span.place} has {widths[0]}"
            )
            self._findings.differs(old.span, new.span, message)
        heads = [[part for part in table.parts if part.kind == "field"] for table in (old, new)]
        if not has_same_ranges:
            heads = [[part for part in head if part.name != "roll"] for head in heads]
        self._passages.compare(_joined(heads[0]), _joined(heads[1]), new.span, False)
        start = len(self._findings.found)
        self._in_turn(pairs, new.span, minds_secrets, old.span)
        # A column of secrets has one marker.
        leaks = [one for one in self._findings.found[start:] if one.state == "leak"]
        if len(leaks) == len(ours) > 1:
            found = self._findings.found
            found[start:] = [
                one._replace(is_derived=True) if one in leaks[1:] else one for one in found[start:]
            ]

    def _report_ranges(self, old: Part, new: Part, pairs: list[Pair]) -> None:
        """Once for a table, as moving one end of a range moves the next row's too."""
        odd = [pair for pair in pairs if not (pair.old and pair.new and pair.old.name == pair.new.name)]
        ours, theirs = ([row for row in side if row] for side in zip(*odd, strict=True))
        original, place = (ours[0] if ours else old).span, (theirs[0] if theirs else new).span
        rolls = [
            next((part.words for part in table.parts if part.name == "roll"), "") for table in (old, new)
        ]
        is_other_roll = len({tuple(one.value for one in figures_in(roll)) for roll in rolls}) > 1

        def told(rows: list[Part], roll: str) -> str:
            keys = ", ".join(row.title for row in rows[:6] if row.title) + ", …" * bool(rows[6:])
            return (f"rows for {keys}" if keys else "no such rows") + f" on {roll}" * bool(
                is_other_roll and roll
            )

        message = f"this table has {told(theirs, rolls[1])} where {original.place} has {told(ours, rolls[0])}"
        self._findings.differs(original, place, message)

    def _cells(self, old: Part, new: Part, minds_secrets: bool) -> None:
        ours, theirs = _cells_of(old), _cells_of(new)
        if len(ours) == len(theirs):
            for cell, other in zip(ours, theirs, strict=True):
                self._passages.compare([cell], [other], new.span, minds_secrets)
        elif minds_secrets and len(theirs) > len(ours) and _secrets_in(theirs) < _secrets_in(ours):
            self._findings.leak(old.span, new.span, "a cell of this row")
        if ".." not in old.name + new.name:
            keys = ([Part("cell", row.span, words=row.title)] for row in (old, new))
            self._passages.compare(next(keys), next(keys), new.span, False)


def _alone(pairs: Iterable[Pair]) -> tuple[list[Part], list[Part]]:
    left = [pair for pair in pairs if not all(pair)]
    return [pair.old for pair in left if pair.old], [pair.new for pair in left if pair.new]


def _is_secret(part: Part) -> bool:
    """As a whole. A field says so even if only some of its words are."""
    return part.is_secret and part.kind != "field"


def _secrets_in(cells: list[Part]) -> int:
    return sum(cell.is_secret for cell in cells)


def _is_fenced(table: Part) -> bool:
    return table.span.text.lstrip().startswith(("```", "~~~"))


def _is_gathered(table: Part) -> bool:
    """Whether its rows come from entries, which are compared by themselves."""
    return any(part.kind == "row" and not table.span.encloses(part.span) for part in table.parts)


def _may_be_added(part: Part) -> bool:
    """A translator may have a note of their own, but no rule and no secret."""
    has_dice = any(one.is_dice for one in figures_in(part.all_words))
    return part.kind == "section" and not part.is_secret and not has_dice


def _is_untouched(old: Part, new: Part) -> bool:
    ours, theirs = ([part for part in side.walk() if not part.cites] for side in (old, new))
    ours, theirs = ([replace(side[0], words=side[0].title), *side[1:]] for side in (ours, theirs))
    return letters_of(ours) == letters_of(theirs) and is_prose(ours, fewest_words=2)


def _cells_of(row: Part) -> list[Part]:
    return [part for part in row.parts if part.kind == "cell"]


def _joined(parts: Sequence[Part]) -> list[Part]:
    return [replace(parts[0], words=BETWEEN.join(part.words for part in parts))] if parts else []


def _paragraphs(section: Part) -> list[Part]:
    """Its heading, and its sentences as they were grouped."""
    heading = Part("text", section.span, words=section.title, is_secret=section.is_secret)
    texts = (part for part in section.parts if part.kind == "text")
    groups = (list(group) for _, group in groupby(texts, lambda part: part.span))
    return [heading, *(paragraph for group in groups for paragraph in _joined(group))]


def _fields(entry: Part) -> list[Part]:
    fields = (part for part in entry.parts if part.kind == "field" and not part.cites)
    return [replace(field, span=_where_written(field)) for field in fields]


def _where_written(field: Part) -> Span:
    span, key = field.span, re.sub(r"[\W_]+", "[ _-]", field.name.rpartition(".")[2])
    found = re.search(rf"(?i)(?<![\w-]){key} *:(?:.*?(?=, *[\w-]+:)|.*)", span.text)
    return Span(span.file, span.start + found.start(), span.end) if found else span


def _labels(map: Part) -> list[Part]:
    assert map.plot
    labels = getattr(map.plot.source, "labels", [])
    return [Part("map", map.span, words=" | ".join([map.plot.scale, *labels]))]
