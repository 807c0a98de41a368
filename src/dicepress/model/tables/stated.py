"""The amounts that a row's own words state. For "Take d6 damage", `row.stated.damage` is that d6."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dicepress.diagnostics import Span
from dicepress.dice.errors import DiceError
from dicepress.dice.in_words import LETTER, UNKNOWN, rolls_in
from dicepress.dice.values import Formula, Printed, Scope, Value
from dicepress.model.entry import blocks_in
from dicepress.prose.tree import Computed, Embed, Node, plain_text
from dicepress.source.reader import whole_number

_FIGURE = re.compile(rf"(?<![{LETTER}\d])[-+−]?[\d{UNKNOWN}]+(?:[-–/.,]\d+)*|\b[Nn]o\b")
_LEAD_IN = r"\s*(?:[^\W\d_]+[ -]){0,2}"
"""As in 'd6 fire damage' and 'd6 points of damage'."""


def stated_amount(name: str, cells: dict[Printed, Value], scope: Scope, span: Span) -> Formula | int | None:
    """What one row's `cells` put before the word `name`; None if they do not speak of it."""
    word = rf"{'[ _-]'.join(map(re.escape, name.split('_')))}(?![{LETTER}])"
    after_amount = re.compile(_LEAD_IN + word, re.IGNORECASE)
    texts = {place: plain_text(blocks_in(cell), _unread) for place, cell in cells.items()}
    amounts = [one for place, text in texts.items() for one in _amounts(text, after_amount, place, scope)]
    if not amounts and not re.search(rf"(?<![{LETTER}]){word}", " ".join(texts.values()), re.IGNORECASE):
        return None
    if len(amounts) != 1 or amounts[0] is None:
        message = f"the row at {span.place} speaks of {name}, but does not state one amount of it"
        hint = f"put dice or a figure before the word, once, as in 'd6 {name}'; or give the table a column for it"
        raise DiceError(message, hint, name)
    return amounts[0]


def _amounts(
    text: str, words: re.Pattern[str], place: Printed, scope: Scope
) -> Iterator[Formula | int | None]:
    """Each that `words` follow. None stands for one that cannot be read, such as '1-3'."""
    rolls = list(rolls_in(text, {}))
    for roll in rolls:
        if after := words.match(text, roll.end):
            printed = replace(place, before=after[0])
            yield Formula(text[roll.start : roll.end], roll.expr, scope, printed) if roll.expr else None
    for figure in _FIGURE.finditer(text):
        is_in_roll = any(roll.start < figure.end() and figure.start() < roll.end for roll in rolls)
        if not is_in_roll and words.match(text, figure.end()):
            yield 0 if figure[0].isalpha() else whole_number(re.sub(r",(?=\d{3}\b)", "", figure[0]))


def _unread(node: Node) -> str | None:
    """A computed value may itself read this table, and an embed's name may be a secret."""
    return UNKNOWN if isinstance(node, Computed) else "." if isinstance(node, Embed) else None
