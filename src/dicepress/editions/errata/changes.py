"""What changed for a reader between two editions of one publication."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from dicepress.diagnostics import Span
from dicepress.dice.numerals import percent
from dicepress.editions.comparison import Difference, Pair, paired
from dicepress.editions.errata.withholding import WITHHELD
from dicepress.editions.errata.word_for_word import WORD_FOR_WORD
from dicepress.editions.part import Part
from dicepress.editions.words import sentences_in
from dicepress.prose.typography import Language
from dicepress.source.full_width import shortened

_LONGEST_LABEL = 40
_MOST_PLACES = 4
_OPENING_WORDS = 4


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


def changes_in(found: Sequence[Difference], language: Language) -> list[Change]:
    renamed = {old.chapter: new.chapter for (old, new), _ in found if old and new and new.kind != "card"}
    kept = {new.chapter for (_, new), _ in found if new}
    changes: list[Change] = []
    for difference in found:
        unit, place = difference.pair.part, difference.pair.new
        chapter = unit.chapter if unit.chapter in kept else renamed.get(unit.chapter, unit.chapter)
        heading = unit.title or unit.under
        for change in _of_unit(difference, language):
            if change.new is None and change.old == WITHHELD:
                continue
            # A new heading needs no line of its own if what stands under it has one.
            if changes and changes[-1].old is None and changes[-1].new == heading:
                changes.pop()
            span, anchor = (change.span or place.span, place.anchor) if place else (None, "")
            changes.append(replace(change, span=span, anchor=anchor, chapter=chapter, heading=heading))
    chapters = {chapter: place for place, chapter in enumerate(dict.fromkeys(one.chapter for one in changes))}
    return sorted(changes, key=lambda change: chapters[change.chapter])


def _of_unit(difference: Difference, language: Language) -> Iterator[Change]:
    (old, new), within = difference
    if not (old and new):
        yield from _whole(difference.pair)
        return
    if old.title != new.title:
        yield _change("heading", "", difference.pair, lambda part: part.title)
    if new.kind == "procedure" and within:
        # One case stands for them all.
        case = max(within, key=_shift)
        for pair, _ in case.within:
            yield _odds(pair, _listed(pair.part.title, case.pair.part.title), language)
    elif new.kind == "table":
        yield from dict.fromkeys(_of_table(old, new, within, language))
    else:
        for run in _runs(old, new, [one.pair for one in within]):
            yield _of_sentences(run) if run[0].part.kind == "text" else _of_part(run[0])


def _runs(old: Part, new: Part, differing: list[Pair]) -> Iterator[list[Pair]]:
    """Sentences that follow one another in a paragraph are one change, since they may have been split or joined."""
    run: list[Pair] = []
    left = dict.fromkeys(differing)
    for pair in paired(old.parts, new.parts, WORD_FOR_WORD):
        if run and not (pair in left and _is_one_passage([*run, pair])):
            yield run
            run = []
        if pair in left:
            run.append(pair)
            del left[pair]
    # Words that have been withheld may no longer pair as they did.
    yield from filter(None, (run, *([pair] for pair in left)))


def _is_one_passage(pairs: list[Pair]) -> bool:
    sides = [[part for part in side if part] for side in zip(*pairs, strict=True)]
    is_alike = len({(part.kind, part.is_secret) for side in sides for part in side}) == 1
    return (
        is_alike
        and pairs[0].part.kind == "text"
        and (pairs[0].part.has_place or len(pairs) == 1)
        and all(len({one.span for one in side}) < 2 for side in sides)
    )


def _of_sentences(run: list[Pair]) -> Change:
    def joined(side: Sequence[Part | None]) -> Part | None:
        parts = [part for part in side if part]
        return replace(parts[0], words=" ".join(map(_in_full, parts))) if parts else None

    pair = Pair(*map(joined, zip(*run, strict=True)))
    # A paragraph may run over two pages.
    span = pair.new.span.find(" ".join(pair.new.words.split()[:_OPENING_WORDS])) if pair.new else None
    return replace(_change("text", "", pair, lambda part: part.words), span=span)


def _of_part(pair: Pair) -> Change:
    old, new = pair
    if pair.part.kind in ("picture", "drawing"):
        return _change(pair.part.kind, "", pair, lambda picture: picture.title)
    if old and new and old.title != new.title:
        return _change(new.kind, "", pair, _in_full)
    return _change(pair.part.kind, pair.part.title, pair, lambda part: part.words)


def _of_table(old: Part, new: Part, within: list[Difference], language: Language) -> Iterator[Change]:
    """A column that has come or gone is one change, and not one in every row."""
    columns = [pair for pair, _ in within if pair.part.kind == "column"]
    renamed = {before.words: after.words for before, after in columns if before and after}
    lone = {pair.part.words for pair in columns if None in pair}
    for pair, inner in within:
        part = pair.part
        if part.kind == "column" and None in pair:
            rows = (row for row in (new if pair.new else old).parts if row.kind == "row")
            cells = (
                (row, cell) for row in rows for cell in row.parts if cell.name == part.words and cell.words
            )
            values = [replace(cell, title=row.title or _name_of(row)) for row, cell in cells]
            whole = replace(part, title=part.words, words="", parts=values)
            yield _change("column", "", Pair(None, whole) if pair.new else Pair(whole, None), _in_full)
        elif part.kind == "row" and pair.old and pair.new:
            pairs = [one.pair for one in inner if not (None in one.pair and one.pair.part.name in lone)]
            yield from _of_row(pair.old, pair.new, _with_cells_paired(pairs, renamed), language)
        elif part.kind == "row":
            change = _change("row", part.title, pair, _cells_of)
            odds = f" ({language.numeral(percent(part.chance))})" if part.chance else ""
            yield replace(change, new=change.new and change.new + odds)
        else:
            yield _of_part(pair)


def _with_cells_paired(pairs: list[Pair], renamed: dict[str, str]) -> list[Pair]:
    """Those whose words changed as their column's name did."""
    gone = {renamed[old.name]: old for old, new in pairs if old and not new and old.name in renamed}
    joined = [Pair(old or (gone.get(new.name) if new else None), new) for old, new in pairs]
    return [pair for pair in joined if pair.new or pair.old not in gone.values()]


def _of_row(old: Part, new: Part, pairs: list[Pair], language: Language) -> Iterator[Change]:
    name = _name_of(new) or new.title
    changes = [_change("row", name, Pair(old, new), lambda row: row.title)] * (old.title != new.title)
    for pair in (pair for pair in pairs if pair.part.kind == "cell"):
        is_first = pair.new in new.parts[:1]
        label = new.title if is_first else _listed(name, pair.part.title)
        changes.append(_change("row", label, pair, lambda cell: cell.words))
    if old.chance != new.chance and None not in (old.chance, new.chance):
        changes.append(_odds(Pair(old, new), name, language))
    else:
        # Only then has it moved because another table did.
        by_way = (pair for pair in pairs if pair.part.kind == "odds" and None not in pair)
        moved = (pair for pair in by_way if len(set(_chances_of(pair))) > 1)
        changes += [_odds(pair, f"{name} ({pair.part.title})", language) for pair in moved]
    is_secret = any(cell.is_secret for cell in new.parts[:1])
    return (replace(change, is_secret=change.is_secret or is_secret) for change in changes)


def _odds(pair: Pair, label: str, language: Language) -> Change:
    before, after = _chances_of(pair)
    apart = (places for places in range(_MOST_PLACES) if percent(before, places) != percent(after, places))
    places = next(apart, _MOST_PLACES)
    old, new = (language.numeral(percent(chance, places)) for chance in (before, after))
    return replace(_change("odds", label, pair, str), old=old, new=new)


def _whole(pair: Pair) -> Iterator[Change]:
    """What is secret within a public whole is told apart from it."""
    unit = pair.part
    for is_secret in () if unit.kind in ("procedure", "cover") else dict.fromkeys((unit.is_secret, True)):
        parts = [part for part in unit.parts if part.kind != "column" and _has_secret(part) == is_secret]
        # How many there are of a card, and its back, would only be in the way of what it says.
        parts = [part for part in parts if not part.name.startswith("card ")]
        words = _in_full(replace(unit, title="", parts=parts))
        if words or is_secret == unit.is_secret:
            old, new = ((words or unit.title) if part else None for part in pair)
            yield Change(unit.kind, "", old, new, None, is_secret)


def _change(kind: str, label: str, pair: Pair, words: Callable[[Part], str]) -> Change:
    old, new = (words(part) if part else None for part in pair)
    is_secret = any(map(_has_secret, filter(None, pair)))
    return Change(kind, label, old, new, pair.new.span if pair.new else None, is_secret)


def _has_secret(part: Part) -> bool:
    return any(inner.is_secret for inner in part.walk() if inner is part or inner.kind != "odds")


def _in_full(part: Part) -> str:
    """With its title, and all that is within it."""
    if part.kind == "row":
        words = _cells_of(part)
    else:
        told = (_in_full(inner) for inner in part.parts if inner.all_words)
        ended = (one if one.rstrip("†‡§*”’)")[-1:] in ".!?:…。" else f"{one};" for one in told)
        words = part.words or " ".join(ended).removesuffix(";")
    return (" " if part.kind in ("text", "cell") else ": ").join(filter(None, (part.title, words)))


def _cells_of(row: Part) -> str:
    return " · ".join(cell.words for cell in row.parts if cell.words)


def _listed(*words: str) -> str:
    return ", ".join(filter(None, words))


def _name_of(row: Part) -> str:
    """Its first cell's first sentence, which is often a bold name."""
    cells = (cell for cell in row.parts if cell.words)
    # A bare figure needs its column's name.
    first = next((_in_full(cell) if cell.words.lstrip("+−-").isdigit() else cell.words for cell in cells), "")
    return shortened(next(iter(sentences_in(first)), "").rstrip(".:"), _LONGEST_LABEL)


def _chances_of(pair: Pair) -> list[Fraction]:
    return [(part and part.chance) or Fraction() for part in pair]


def _shift(case: Difference) -> Fraction:
    return sum((abs(new - old) for old, new in (_chances_of(one.pair) for one in case.within)), Fraction())
