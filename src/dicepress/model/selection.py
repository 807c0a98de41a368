"""Choosing entries by kind, with `where:` and `sort:`, for a table's rows or a publication's contents."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dicepress.diagnostics import Report, Span
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.syntax import Name
from dicepress.dice.values import Scope, Value, sort_key, truth
from dicepress.dice.views import WHOLE
from dicepress.model.entry import Entry
from dicepress.model.expression import Expression, read_expression, reporting
from dicepress.source.nodes import Mapping
from dicepress.source.reader import Reader


@dataclass(frozen=True)
class Selection:
    kind: str
    span: Span
    where: Expression | None
    sort: list[Expression]

    def entries(
        self, scope: Scope, report: Report, by_title: Callable[[Entry], Any] | None = None
    ) -> list[Entry] | None:
        """None if the choice could not be made, for a reason that has been reported.

        A table gives no `by_title`, since the roll for a row must not depend on a publication's language.
        """
        at_fault = self.span
        try:
            found = [entry for entry in scope.entries(self.kind) if isinstance(entry, Entry)]
            if self.where:
                at_fault = self.where.span
                found = [entry for entry in found if truth(value_for(entry, self.where))]
            for key in reversed(self.sort):
                at_fault = key.span
                order = {entry: sort_key(value_for(entry, key)) for entry in found}
                found.sort(key=by_title if by_title and key.expr == Name("title") else order.__getitem__)
            return found
        except DiceError:
            with reporting(at_fault, report):
                raise
        return None


def read_selection(mapping: Mapping, kind_key: str, reader: Reader) -> Selection:
    kind = mapping.get(kind_key) or mapping
    sort = [key for item in reader.items(mapping.get("sort")) if (key := read_expression(item, reader))]
    return Selection(reader.text(kind), kind.span, read_expression(mapping.get("where"), reader), sort)


def value_for(entry: Entry, expression: Expression) -> Value:
    return Evaluator().settled(expression.expr, Context(entry.scope, {}), WHOLE)
