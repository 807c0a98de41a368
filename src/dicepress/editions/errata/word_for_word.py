"""How errata read a manuscript: every word counts, and the order of sentences, but not that of anything else."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace

from dicepress.editions.comparison import Difference, Pair, Reading, differences
from dicepress.editions.part import Part
from dicepress.source.full_width import FULL_WIDTH

_TOKEN = re.compile(rf"[{FULL_WIDTH}]|[^\W{FULL_WIDTH}]+")


def differences_in_words(old: Sequence[Part], new: Sequence[Part]) -> list[Difference]:
    return _without_moves(differences(old, new, WORD_FOR_WORD))


def _tokens(part: Part) -> list[str]:
    return _TOKEN.findall(part.all_words.casefold())


def _keys(part: Part) -> list[Hashable]:
    words = part.all_words
    match part.kind:
        case "text":
            return [(part.title, words), words]
        case "row":
            return [(part.name, words), words, next((cell.words for cell in part.parts), None) or None]
        case "cover":
            return [part.name]
        case "column":
            return [words]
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
    if part.kind in ("picture", "drawing"):
        return [part.kind]
    if part.kind == "cell":
        # A list that is rolled on has one column, with no name.
        return [part.name]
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


def _in_sequence(part: Part) -> str | None:
    return part.words if part.kind == "text" and part.has_place else None


WORD_FOR_WORD = Reading(_tokens, _keys, _last_keys, _is_same, _in_sequence)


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
