"""Finds the dice in a phrase as its reader sees it, so that a claim or emphasis in the middle hides none of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from dicepress.dice.in_words import UNKNOWN, rolls_in
from dicepress.dice.numerals import printed
from dicepress.dice.syntax import Expr
from dicepress.manuscript.outline.outline import Outline
from dicepress.prose.tree import Claim, Code, Computed, Inline, Link, Reference, Styled

_NOT_TEXT = "\0"


@dataclass(frozen=True)
class DiceRun:
    """The nodes that together spell one roll. `expr` is None if they only speak of dice."""

    nodes: list[Inline]
    expr: Expr | None


def with_dice_runs(phrase: Iterable[Inline], outline: Outline) -> Iterator[Inline | DiceRun]:
    """The same nodes, with those of each roll gathered. Dice that lie inside one node are left for its children."""
    nodes = list(phrase)
    texts = [_seen(node, outline) for node in nodes]
    edges = [0, *accumulate(map(len, texts))]
    placed = list(zip(nodes, edges, edges[1:], strict=False))

    def between(start: int, end: int) -> list[Inline]:
        return [
            node[max(0, start - first) : end - first] if isinstance(node, str) else node
            for node, first, last in placed
            if first < end and start < last
        ]

    def node_round(place: int) -> tuple[int, int]:
        """The edges of the node that would be cut there, if any."""
        cut = (
            (first, last)
            for node, first, last in placed
            if first < place < last and not isinstance(node, str)
        )
        return next(cut, (place, place))

    done = 0
    for roll in rolls_in("".join(texts), outline.library.digit_dice):
        start, (last_node, end) = node_round(roll.start)[0], node_round(roll.end)
        is_whole = (start, end) == (roll.start, roll.end)
        # A node that holds only the end of a roll would, by itself, read as other dice.
        if start >= done and (is_whole or roll.start < last_node < roll.end):
            yield from between(done, start)
            yield DiceRun(between(start, end), roll.expr if is_whole else None)
            done = end
    yield from between(done, edges[-1])


def _seen(node: Inline, outline: Outline) -> str:
    """What a reader sees of a node, as far as that can be part of a roll. Only empty text has no length."""
    match node:
        case str():
            return node
        case Claim() | Styled(tag="strong" | "em"):
            return "".join(_seen(child, outline) for child in node.children) or _NOT_TEXT
        case Computed() if isinstance(answer := outline.library.answers.get(node), int | Fraction | str):
            return ("" if outline.hides(answer) else printed(answer)) or UNKNOWN
        case Code() | Computed() | Link() | Reference(is_mark=False):
            return UNKNOWN
    return _NOT_TEXT
