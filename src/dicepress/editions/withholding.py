"""Keeps from players' errata whatever either edition makes a secret."""

from collections.abc import Callable, Iterable

from dicepress.editions.comparison import Difference

WITHHELD = "…"
IsSecret = Callable[[str], bool]


def withhold(found: Iterable[Difference], in_old: IsSecret, in_new: IsSecret) -> None:
    """Each edition's own secrets never reached its parts, so only the other edition's are looked for."""
    for pair, within in found:
        is_lone = None in pair
        for part, is_secret in zip(pair, (in_new, in_old), strict=True):
            if part and is_lone and part.kind not in ("row", "field", "cell") and is_secret(part.title):
                part.title, part.words, part.parts = WITHHELD, "", []
            for inner in (part.walk() if is_lone else [part]) if part else ():
                # A figure tells nothing by itself, unless it is all that has come or gone.
                is_telling = any(map(str.isalpha, inner.words)) or (is_lone and inner is part)
                if is_telling and is_secret(inner.words):
                    inner.words = WITHHELD
                if inner.kind not in ("row", "field", "cell") and is_secret(inner.title):
                    inner.title = WITHHELD
            if part:
                part.chapter, part.under = (
                    "" if is_secret(one) else one for one in (part.chapter, part.under)
                )
        withhold(within, in_old, in_new)
