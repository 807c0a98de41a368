"""What changed for a reader between two editions of one publication."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from dicepress.diagnostics import Span
from dicepress.dice.numerals import percent
from dicepress.editions.comparison import Difference, Pair, Reading, differences
from dicepress.editions.part import Part
from dicepress.editions.withholding import WITHHELD
from dicepress.editions.words import sentences_in
from dicepress.prose.typography import Language
from dicepress.source.full_width import FULL_WIDTH, shortened

_TOKEN = re.compile(rf"[{FULL_WIDTH}]|[^\W{FULL_WIDTH}]+")
_LONGEST_LABEL = 40
_MOST_PLACES = 4


@dataclass(frozen=True)
class Change:
    """`old` is None if it is new, and `new` if it was cut. `span` is where it is or was, in the newer edition."""

    kind: str
    label: str
    old: str | None
    new: str | None
    span: Span | None
    is_secret: bool
    chapter: str = ""
    heading: str = ""
    anchor: str = ""
    publication: str = ""
    page: int | None = None


def _tokens(part: Part) -> list[str]:
    return _TOKEN.findall(part.all_words.casefold())


def _keys(part: Part) -> list[Hashable]:
    words = part.all_words
    match part.kind:
        case "text":
            return [(part.title, words), words]
        case "row":
            return [(part.name, words), words, next((cell.words for cell in part.parts), None) or None]
        case "cell":
            return [(part.name, words), part.name or None, words]
        case "field" | "odds" | "case" | "picture" | "drawing":
            return [(part.name, words), part.name, part.title or None]
        case "room":
            return [part.title, part.title.partition(" ")[2] or None]
    title, place = part.title, (part.chapter, part.under)
    return [
        (title, words, place),
        (title, words),
        (title, place),
        title if part.kind != "section" and title else None,
    ]


def _last_keys(part: Part) -> list[Hashable]:
    if part.kind in ("cell", "picture", "drawing"):
        return [part.kind]
    return (
        [] if part.kind == "text" else [part.name or None, (part.chapter, part.title) if part.title else None]
    )


def _is_same(old: Part, new: Part) -> bool:
    """A column's name is compared once, at its head."""
    is_drawn = new.kind in ("picture", "drawing")
    sides = [
        (one.name if is_drawn else one.kind == "cell" or one.title, one.words, one.chance)
        for one in (old, new)
    ]
    return sides[0] == sides[1]


WORD_FOR_WORD = Reading(_tokens, _keys, _last_keys, _is_same)


def changes_between(
    old: Sequence[Part], new: Sequence[Part], language: Language, withhold: Callable[[list[Difference]], None]
) -> list[Change]:
    """`withhold` blanks the words that these readers may not be told."""
    found = _without_moves(differences(old, new, WORD_FOR_WORD))
    withhold(found)
    changes = []
    for difference in found:
        unit, place = difference.pair.part, difference.pair.new
        heading = unit.title or unit.under
        for change in _Teller(language).of_unit(difference):
            if change.new is not None or change.old not in ("", WITHHELD):
                span = change.span or (place.span if place else None)
                anchor = place.anchor if place else ""
                changes.append(
                    replace(change, span=span, chapter=unit.chapter, heading=heading, anchor=anchor)
                )
    return changes


def _without_moves(found: list[Difference]) -> list[Difference]:
    """A heading that comes or goes takes sentences from its neighbours, and those have not changed."""
    sections = [one for one in found if one.pair.part.kind == "section"]
    loose = [
        Pair(text, None) if one.pair.old else Pair(None, text)
        for one in sections
        if None in one.pair
        for text in one.pair.part.parts
    ]
    settled = [inner.pair for one in sections for inner in one.within if None in inner.pair]
    moved: set[Part] = set()
    for cuts, additions in ((loose, loose), (loose, settled), (settled, loose)):
        waiting: dict[Hashable, list[Part]] = {}
        for part in (pair.old for pair in cuts if pair.old and pair.old not in moved):
            waiting.setdefault((part.kind, part.name, part.words), []).append(part)
        for part in (pair.new for pair in additions if pair.new and pair.new not in moved):
            if alike := waiting.get((part.kind, part.name, part.words)):
                moved |= {part, alike.pop()}

    def rest_of(part: Part | None) -> Part | None:
        return part and replace(part, parts=[one for one in part.parts if one not in moved])

    return [
        Difference(Pair(*map(rest_of, pair)), [one for one in within if one.pair.part not in moved])
        for pair, within in found
    ]


@dataclass(frozen=True)
class _Teller:
    language: Language

    def of_unit(self, difference: Difference) -> Iterator[Change]:
        (old, new), within = difference
        if not (old and new):
            yield from _whole(difference.pair)
            return
        if old.title != new.title:
            yield _change("heading", "", difference.pair, lambda part: part.title)
        if new.kind == "procedure":
            within = [max(within, key=_shift)] if within else []
        changes = [change for inner in within for change in self._of_part(inner)]
        yield from _with_sentences_joined(list(dict.fromkeys(changes)) if new.kind == "table" else changes)

    def _of_part(self, difference: Difference) -> Iterator[Change]:
        pair = old, new = difference.pair
        part = pair.part
        if part.kind == "case":
            yield from (
                self._odds(one.pair, ", ".join(filter(None, (one.pair.part.title, part.title))))
                for one in difference.within
            )
        elif part.kind == "row" and old and new:
            yield from self._of_row(old, new, difference.within)
        elif part.kind == "row":
            odds = f" ({self.language.numeral(percent(part.chance))})" if new and part.chance else ""
            yield _change("row", part.title, pair, lambda row: _cells_of(row) + odds)
        elif part.kind in ("picture", "drawing"):
            yield _change(part.kind, "", pair, lambda picture: picture.title or WITHHELD * (not old) or " ")
        elif part.kind == "text" or (old and new and old.title != new.title):
            yield _change(part.kind, "", pair, lambda one: _labelled(one, ": " * (one.kind != "text") or " "))
        else:
            yield _change(part.kind, part.title, pair, lambda one: one.words)

    def _of_row(self, old: Part, new: Part, within: list[Difference]) -> Iterator[Change]:
        cells, name = [one.pair for one in within if one.pair.part.kind == "cell"], _name_of(new)
        if old.title != new.title:
            yield _change("row", name, Pair(old, new), lambda row: row.title)
        for pair in cells:
            is_first = pair.new is new.parts[0] if new.parts else True
            where = (new.title,) if is_first else (new.title or name, pair.part.title)
            yield _change("row", ", ".join(filter(None, where)), pair, lambda cell: cell.words)
        if old.chance != new.chance and old.chance is not None and new.chance is not None:
            yield self._odds(Pair(old, new), name)
        else:
            # Only then has it moved because another table did.
            by_way = (one.pair for one in within if one.pair.part.kind == "odds" and None not in one.pair)
            moved = (pair for pair in by_way if len(set(_chances_of(pair))) > 1)
            yield from (self._odds(pair, f"{name} ({pair.part.title})") for pair in moved)

    def _odds(self, pair: Pair, label: str) -> Change:
        before, after = _chances_of(pair)
        places = next(
            (n for n in range(_MOST_PLACES) if percent(before, n) != percent(after, n)), _MOST_PLACES
        )
        old, new = (self.language.numeral(percent(chance, places)) for chance in (before, after))
        return replace(_change("odds", label, pair, str), old=old, new=new)


def _change(kind: str, label: str, pair: Pair, words: Callable[[Part], str]) -> Change:
    old, new = (words(part) if part else None for part in pair)
    is_secret = any(inner.is_secret for part in pair if part for inner in part.walk())
    return Change(kind, label, old, new, pair.new.span if pair.new else None, is_secret)


def _whole(pair: Pair) -> Iterator[Change]:
    """What is secret within a public whole is told apart from it."""
    unit = pair.part
    if unit.kind == "procedure":
        return
    for is_secret in {unit.is_secret: None, True: None}:
        parts = [part for part in unit.parts if any(one.is_secret for one in part.walk()) == is_secret]
        told = [
            _labelled(part, " " if part.kind in ("text", "row") else ": ") for part in parts if part.all_words
        ]
        if is_secret == unit.is_secret or told:
            words = " ".join(one if one[-1] in ".!?:…”。" else f"{one};" for one in told).rstrip(";")
            change = _change(unit.kind, "", pair, lambda _: words or unit.title)  # noqa: B023
            yield replace(change, is_secret=is_secret)


def _labelled(part: Part, separator: str) -> str:
    return separator.join(filter(None, (part.title, _cells_of(part) if part.kind == "row" else part.words)))


def _cells_of(row: Part) -> str:
    return ", ".join(cell.words for cell in row.parts if cell.words)


def _name_of(row: Part) -> str:
    """Its first cell's first sentence, which is often a bold name."""
    first = next((cell.words for cell in row.parts if cell.words), row.title)
    return shortened(next(iter(sentences_in(first)), "").rstrip(".:"), _LONGEST_LABEL)


def _chances_of(pair: Pair) -> list[Fraction]:
    return [(part and part.chance) or Fraction() for part in pair]


def _shift(case: Difference) -> Fraction:
    return sum((abs(new - old) for old, new in (_chances_of(one.pair) for one in case.within)), Fraction())


def _with_sentences_joined(changes: list[Change]) -> Iterator[Change]:
    """Those that were added together, or cut together, are one change."""

    def run_of(change: Change) -> Hashable:
        is_lone = change.kind == "text" and None in (change.old, change.new)
        return (change.span, change.old is None, change.is_secret) if is_lone else object()

    for _, group in groupby(changes, run_of):
        first, *_ = run = list(group)
        old, new = (
            None if one[0] is None else " ".join(one)
            for one in zip(*((c.old, c.new) for c in run), strict=True)
        )
        yield replace(first, old=old, new=new)
