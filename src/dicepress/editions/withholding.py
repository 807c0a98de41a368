"""Keeps from players' errata whatever either edition makes a secret."""

from collections.abc import Callable, Iterable

from dicepress.editions.comparison import Difference
from dicepress.editions.part import Part

WITHHELD = "…"
IsSecret = Callable[[str], bool]


def withhold(found: Iterable[Difference], in_old: IsSecret, in_new: IsSecret) -> None:
    """Each edition's own secrets never reached its parts, so only the other edition's are looked for."""
    for (old, new), within in found:
        for part, other, is_secret in ((old, new, in_new), (new, old, in_old)):
            if part and other and other.stands_in and not part.stands_in:
                _blank(part.parts)
                del within[1:]
            elif part:
                _blank_secrets(part, is_secret, is_lone=not other)
        withhold(within, in_old, in_new)


def _blank_secrets(part: Part, is_secret: IsSecret, is_lone: bool) -> None:
    """One that `is_lone` has no counterpart, so all that is within it would be told."""
    part.chapter, part.under = ("" if is_secret(one) else one for one in (part.chapter, part.under))
    for inner in part.walk() if is_lone else [part]:
        if inner.kind not in ("row", "field", "cell", "text") and is_secret(inner.title):
            inner.title = WITHHELD
            inner.words, inner.parts = ("", []) if is_lone else (inner.words, inner.parts)
        elif inner.kind == "row" and is_lone and any(_tells(cell, is_secret) for cell in inner.parts):
            _blank(inner.parts)
        # A figure tells nothing by itself, unless it is all that has come or gone.
        elif _tells(inner, is_secret) or (is_lone and inner is part and is_secret(inner.words)):
            _blank([inner])


def _tells(part: Part, is_secret: IsSecret) -> bool:
    return any(map(str.isalpha, part.words)) and is_secret(part.words)


def _blank(parts: Iterable[Part]) -> None:
    for part in parts:
        part.words = WITHHELD
