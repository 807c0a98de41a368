"""The one comparison: pairs the parts of two manuscripts, and says where they differ."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from dicepress.editions.part import Part

_LEAST_LIKENESS = 0.5
"""The share of their tokens that two parts must have in common, if nothing else pairs them."""

Keys = Callable[[Part], Sequence[Hashable]]
"""Ways to know a part again, the surest first. One that is None pairs nothing."""


@dataclass(frozen=True)
class Reading:
    """What counts. Parts are paired by their `keys`, then by having like `tokens`, and then by their `last_keys`."""

    tokens: Callable[[Part], Sequence[Hashable]]
    """Of a part and all within it."""
    keys: Keys
    last_keys: Keys
    is_same: Callable[[Part, Part], bool]
    """Of a pair, apart from what is within them."""
    in_sequence: Callable[[Part], Hashable] = lambda part: None
    """A key for a part whose place counts. One that has moved has no counterpart."""


class Pair(NamedTuple):
    """One side is None if the other has no counterpart."""

    old: Part | None
    new: Part | None

    @property
    def part(self) -> Part:
        either = self.new or self.old
        assert either
        return either


class Difference(NamedTuple):
    pair: Pair
    within: list["Difference"]


def differences(old: Sequence[Part], new: Sequence[Part], reading: Reading) -> list[Difference]:
    found = []
    for pair in paired(old, new, reading):
        if pair.old and pair.new:
            within = differences(pair.old.parts, pair.new.parts, reading)
            if within or not reading.is_same(pair.old, pair.new):
                found.append(Difference(pair, within))
        else:
            found.append(Difference(pair, []))
    return found


def paired(old: Sequence[Part], new: Sequence[Part], reading: Reading) -> list[Pair]:
    """In the new order. What is gone stands after what it used to follow."""
    ordered = [[part for part in side if reading.in_sequence(part) is not None] for side in (old, new)]
    old_of = dict(_in_step(*ordered, key=reading.in_sequence))
    for pairs in (_by_keys(reading.keys), _by_likeness(reading), _by_keys(reading.last_keys)):
        taken = set(old_of.values())
        olds, news = [one for one in old if one not in taken], [one for one in new if one not in old_of]
        old_of.update(pairs(olds, news) if olds and news else ())
    in_step = dict(_in_step(*ordered, key=lambda part: old_of.get(part, part)))
    for moved in set(ordered[1]).difference(in_step):
        old_of.pop(moved, None)
    taken, last = set(old_of.values()), None
    gone_after = defaultdict[Part | None, list[Pair]](list)
    for part in old:
        if part in taken:
            last = part
        else:
            gone_after[last].append(Pair(part, None))
    pairs_in_order = gone_after.pop(None, [])
    for part in new:
        pairs_in_order += [Pair(old_of.get(part), part), *gone_after.get(old_of.get(part), ())]
    return pairs_in_order


_Pairing = Callable[[list[Part], list[Part]], Iterator[tuple[Part, Part]]]
"""Gives each new part that it can with its old one."""


def _in_step(*sides: list[Part], key: Callable[[Part], Hashable]) -> Iterator[tuple[Part, Part]]:
    """Each new part with its old one, in the longest runs that have the same keys."""
    olds, news = sides
    matcher = SequenceMatcher(None, list(map(key, olds)), list(map(key, news)), autojunk=False)
    for start, new_start, size in matcher.get_matching_blocks():
        yield from zip(news[new_start : new_start + size], olds[start : start + size], strict=True)


def _by_keys(keys: Keys) -> _Pairing:
    def pairs(olds: list[Part], news: list[Part]) -> Iterator[tuple[Part, Part]]:
        done: set[Part] = set()
        for round in zip_longest(*map(keys, [*olds, *news])):
            waiting = defaultdict[Hashable, deque[Part]](deque)
            for old, key in zip(olds, round, strict=False):
                if key is not None and old not in done:
                    waiting[old.kind, key].append(old)
            for new, key in zip(news, round[len(olds) :], strict=True):
                if new not in done and (alike := waiting.get((new.kind, key))):
                    done |= {new, alike[0]}
                    yield new, alike.popleft()

    return pairs


def _by_likeness(reading: Reading) -> _Pairing:
    def pairs(olds: list[Part], news: list[Part]) -> Iterator[tuple[Part, Part]]:
        tokens = {part: dict.fromkeys(reading.tokens(part)) for part in (*olds, *news)}
        holding = defaultdict[Hashable, list[Part]](list)
        for old in olds:
            for token in tokens[old]:
                holding[old.kind, token].append(old)
        likely = []
        for new in news:
            shared = Counter(old for token in tokens[new] for old in holding.get((new.kind, token), ()))
            for old, count in shared.items():
                if (likeness := 2 * count / (len(tokens[old]) + len(tokens[new]))) >= _LEAST_LIKENESS:
                    likely.append((likeness, new, old))
        done: set[Part] = set()
        for _, new, old in sorted(likely, key=lambda one: -one[0]):
            if done.isdisjoint((new, old)):
                done |= {new, old}
                yield new, old

    return pairs
