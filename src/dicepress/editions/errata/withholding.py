"""Keeps from players' errata whatever either edition makes a secret."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from dicepress.editions.comparison import Difference, Pair
from dicepress.editions.part import Part

WITHHELD = "…"
IsSecret = Callable[[str], bool]
_LABELLED = ("row", "field", "cell", "text")
"""Their titles are only ranges, labels and numbers."""


class Secrecy(NamedTuple):
    """One edition's. A secret that has been reworded is known only by its own words, which are `masked`."""

    is_secret: IsSecret
    masked: Callable[[str], str]
    places: Collection[str] = ()
    """The names of the rooms, hexes and routes that have a secret in this edition alone."""


def withhold(found: Iterable[Difference], in_old: Secrecy, in_new: Secrecy) -> None:
    """Each edition's own secrets never reached its parts, so only the other edition's are looked for."""
    for pair, within in found:
        old, new = pair
        if pair.part.kind == "map":
            _hide_places(pair, within, {*in_old.places, *in_new.places})
        for side, (part, other, (is_secret, masked, _)) in enumerate(
            ((old, new, in_new), (new, old, in_old))
        ):
            if part and other and other.stands_in and not part.stands_in:
                _blank(part.parts)
                del within[1:]
            elif part:
                _blank_secrets(part, is_secret, is_lone=not other)
                if part.title == WITHHELD:
                    # It has been paired with something like it, so what sets it apart is its own.
                    _blank(inner for one in within if (own := one.pair[side]) for inner in own.walk())
                _mask(part.walk() if not other else [part], masked)
        withhold(within, in_old, in_new)


def _hide_places(maps: Pair, within: list[Difference], places: set[str]) -> None:
    """Even to say where a map has changed would point at the secret, so it is only said to be redrawn."""
    if None in maps:
        maps.part.parts = [part for part in maps.part.parts if part.name not in places]
    told = [one for one in within if places.isdisjoint(part.name for part in one.pair if part)]
    if len(told) < len(within) and all(one.pair.part.kind != "drawing" for one in told):
        drawing = Part("drawing", maps.part.span)
        told.append(Difference(Pair(drawing, drawing), []))
    within[:] = told


def _blank_secrets(part: Part, is_secret: IsSecret, is_lone: bool) -> None:
    """One that `is_lone` has no counterpart, so all that is within it would be told."""
    part.chapter, part.under = ("" if is_secret(one) else one for one in (part.chapter, part.under))
    for inner in part.walk() if is_lone else [part]:
        if inner.kind not in _LABELLED and is_secret(inner.title):
            inner.title = WITHHELD
            inner.words, inner.parts = ("", []) if is_lone else (inner.words, inner.parts)
        elif inner.kind == "row" and is_lone and any(_tells(cell, is_secret) for cell in inner.parts):
            _blank(inner.parts)
        # A figure tells nothing by itself, unless it is all that has come or gone.
        elif _tells(inner, is_secret) or (is_lone and inner is part and is_secret(inner.words)):
            _blank([inner])


def _mask(parts: Iterable[Part], masked: Callable[[str], str]) -> None:
    for part in parts:
        part.words, part.chapter, part.under = map(masked, (part.words, part.chapter, part.under))
        if part.kind not in _LABELLED:
            part.title = masked(part.title)


def _tells(part: Part, is_secret: IsSecret) -> bool:
    return any(map(str.isalpha, part.words)) and is_secret(part.words)


def _blank(parts: Iterable[Part]) -> None:
    for part in parts:
        part.words = WITHHELD
