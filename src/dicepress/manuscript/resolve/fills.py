"""Rolls the values that fill a handout's blanks."""

import random
from collections.abc import Sequence
from fractions import Fraction

from dicepress.dice.errors import DiceError, too_big
from dicepress.dice.evaluator import Context
from dicepress.dice.roller import Made, Roller
from dicepress.dice.syntax import Call, Name
from dicepress.dice.values import Value
from dicepress.dice.views import HELD, PLAIN, look
from dicepress.manuscript.manuscript import Fill, Filling
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.manuscript.resolve.values import shown
from dicepress.model.catalogue import FolderScope
from dicepress.model.expression import reporting
from dicepress.model.tables.table import Row
from dicepress.prose.tree import Blank, Inline
from dicepress.publication.fill import FILL
from dicepress.source.names import name_key

MOST_COPIES = 200


def fills_of(resolver: Resolver) -> Sequence[Fill]:
    """One for each copy; a single empty one for a blank form."""
    outline, report = resolver.outline, resolver.report
    fill = outline.publication[FILL]
    if fill is None:
        return [{}]
    written = fill.roll.expr
    expr = Call(written.name, ()) if isinstance(written, Name) else written
    context = Context(FolderScope(outline.library, fill.roll.span.file), {})
    blanks = {name_key(node.name) for node in outline.printed if isinstance(node, Blank)}
    pick = random.Random(fill.seed).randrange
    with reporting(fill.roll.span, report):
        if fill.count > MOST_COPIES:
            raise too_big(f"a handout can be filled at most {MOST_COPIES} times")
        made = [Roller(pick).settled(expr, context, HELD) for _ in range(fill.count)]
        values = [
            {name_key(name): _filling(resolver.aside(), value) for name, value in one.values.items()}
            for one in made
            if isinstance(one, Made)
        ]
        if not values or blanks.isdisjoint(values[0]):
            hint = "name a procedure, and give the handout a `field(name)` for each step to print"
            raise DiceError(f"'{fill.roll.text}' fills none of this handout's blanks", hint, code="bad-value")
        return values
    return [{}]


def _filling(resolver: Resolver, value: Value) -> Filling:
    def words(part: Value) -> list[Inline]:
        return [] if part is None or part == () else shown(resolver, part)

    value = _result(resolver, value)
    items = value if isinstance(value, tuple) else (value,)
    ticks = float(value) if isinstance(value, int | Fraction) else 0
    return Filling(list(map(words, items)), words(value), ticks, bool(value))


def _result(resolver: Resolver, value: Value) -> Value:
    if isinstance(value, Made):
        return _result(resolver, value.values[value.procedure.result])
    if isinstance(value, Row):
        # A secret row stays whole, since a number taken from it would no longer be known to be secret.
        if resolver.outline.hides(value):
            return value
        return value.cells[0] if value.cells else value.key
    return look(value, PLAIN)
