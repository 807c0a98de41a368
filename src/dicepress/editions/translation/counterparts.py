"""Which part of a translation stands for which of its original, when they have no word in common."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from dicepress.editions.comparison import Keys, Pair, Reading, paired
from dicepress.editions.part import Part
from dicepress.editions.translation.figures import figures_in
from dicepress.source.full_width import length_of

_FEWEST_TELLING = 3
"""Fewer figures than this are alike by chance."""
_BAND = 12
"""How far a part is looked for from where it would be if the two ran evenly."""
_ONE_FOR_ONE = {(1, 1): 0.0, (1, 0): 1.0, (0, 1): 1.0}
_SPLIT_OR_JOINED = _ONE_FOR_ONE | {(1, 2): 0.7, (2, 1): 0.7, (1, 3): 1.2, (3, 1): 1.2}
"""What it costs to take so many of the original for so many of the translation."""


class Run(NamedTuple):
    """Either side may be empty."""

    old: Sequence[Part]
    new: Sequence[Part]


def counterparts(old: Sequence[Part], new: Sequence[Part]) -> list[Pair]:
    """By name, then by figures, and then by order and length."""
    pairs = sure_counterparts(old, new)
    old_of = {pair.new: pair.old for pair in pairs if pair.new and pair.old}
    taken = set(old_of.values())
    for kind in {pair.part.kind for pair in pairs if not all(pair)}:
        olds = [part for part in old if part.kind == kind and part not in taken]
        news = [part for part in new if part.kind == kind and part not in old_of]
        old_of |= _in_order(olds, news)
    return paired(old, new, _reading(lambda part: [old_of.get(part, part)]))


def _in_order(old: list[Part], new: list[Part]) -> dict[Part, Part]:
    """If each has as many, none is missing; but a translator may well have a section or a file of their own."""
    if len(old) == len(new) and old and old[0].kind != "section":
        return dict(zip(new, old, strict=True))
    return {run.new[0]: run.old[0] for run in _aligned(old, new) if run.old and run.new}


def sure_counterparts(old: Sequence[Part], new: Sequence[Part]) -> list[Pair]:
    tokens = cache(_tokens)

    def signatures(part: Part) -> list[Hashable]:
        figures = part.kind, part.is_secret, frozenset(tokens(part))
        fields = part.kind == "entry" and frozenset(
            (one.name, *tokens(one)) for one in part.parts if one.name
        )
        return [(figures, fields) if fields else None, figures if tokens(part) else None]

    in_old, in_new = (Counter(one for part in side for one in signatures(part)) for side in (old, new))

    def keys(part: Part) -> list[Hashable]:
        # The id of a heading or a table may be no more than its number in the book.
        name = part.title if part.chapter and part.kind != "entry" else part.name
        # If one side has more of a signature, a slip has made one of them, and only its place can tell which.
        return [name or None, *(one if in_old[one] == in_new[one] else None for one in signatures(part))]

    def telling(part: Part) -> Sequence[Hashable]:
        return tokens(part) if part.kind == "entry" or len(tokens(part)) >= _FEWEST_TELLING else ()

    return paired(old, new, replace(_reading(keys), tokens=telling))


def paragraph_runs(old: Sequence[Part], new: Sequence[Part]) -> list[Run]:
    """Paragraphs keep their order, but may have been split or joined."""
    if [part.words for part in old] == [part.words for part in new]:
        return [Run([a], [b]) for a, b in zip(old, new, strict=True)]
    return _aligned(old, new, _SPLIT_OR_JOINED)


def _reading(keys: Keys) -> Reading:
    return Reading(lambda part: (), keys, lambda part: (), lambda old, new: True)


def _tokens(part: Part) -> list[Hashable]:
    """Each figure, with how often it has come before."""
    seen, tokens = Counter[str](), list[Hashable]()
    for inner in part.walk():
        for figure in figures_in("" if inner.cites else inner.words):
            seen[figure.value] += 1
            tokens.append((figure.value, seen[figure.value]))
    return tokens


def _aligned(
    old: Sequence[Part], new: Sequence[Part], shapes: dict[tuple[int, int], float] = _ONE_FOR_ONE
) -> list[Run]:
    """The cheapest way to read both in order, as Gale and Church align sentences."""
    if not old or not new:
        return [*(Run([part], []) for part in old), *(Run([], [part]) for part in new)]
    size = {part: length_of(part.title + part.all_words) for part in (*old, *new)}
    values = {part: {one.value for one in figures_in(part.all_words)} for part in size}
    old_size, new_size = (sum(size[part] for part in side) + 1 for side in (old, new))
    # A shorter text in fewer parts has more likely lost one than been written more tersely.
    growth = min(max(new_size / old_size, 0.9 if len(new) < len(old) else 0.6), 1.3)
    # Where secrets have gone missing, a text of the right length is more likely to be one of them.
    has_lost = sum(part.is_secret for part in new) < sum(part.is_secret for part in old)

    def mismatch(run: Run) -> float:
        before, after = (sum(size[part] for part in side) for side in run)
        ours, theirs = (set[str]().union(*(values[part] for part in side)) for side in run)
        is_mixed = len({part.is_secret for part in (*run.old, *run.new)}) > 1
        cost = 2 * abs(math.log((after + 20) / (before * growth + 20)))
        return cost + len(ours ^ theirs) / (len(ours | theirs) + 0.3) + is_mixed * (0.5 if has_lost else 1.2)

    best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0, 0, 0)}
    for i in range(len(old) + 1):
        first, last = ((i + step) * len(new) // len(old) + step * _BAND for step in (-1, 1))
        for j in range(max(first, 0), min(last, len(new)) + 1):
            ways = [
                (start[0] + cost + (a and b and mismatch(Run(old[i - a : i], new[j - b : j]))), a, b)
                for (a, b), cost in shapes.items()
                if (start := best.get((i - a, j - b)))
            ]
            if ways:
                best[i, j] = min(ways)
    runs, i, j = [], len(old), len(new)
    while i or j:
        _, a, b = best[i, j]
        runs.append(Run(old[i - a : i], new[j - b : j]))
        i, j = i - a, j - b
    return runs[::-1]
