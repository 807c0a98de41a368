"""The odds of what each procedure comes to. A book seldom prints them, and they move when a table does."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import Evaluator
from dicepress.dice.numerals import printed
from dicepress.dice.running import Use
from dicepress.dice.syntax import Name
from dicepress.dice.values import Value, members
from dicepress.dice.views import PLAIN
from dicepress.editions.part import Part
from dicepress.manuscript.outline.outline import Outline
from dicepress.model.entry import Target
from dicepress.model.procedures import ProcedureEntry
from dicepress.model.tables.table import Row
from dicepress.source.names import title_from

_MOST_CASES = 6


class _Case(NamedTuple):
    inputs: dict[str, Value]
    chances: dict[Value, Fraction]


class Outcomes:
    """Each procedure is worked out once, however many publications ask."""

    def __init__(self) -> None:
        self._cases: dict[ProcedureEntry, list[_Case]] = {}

    def parts_in(self, outline: Outline) -> Iterator[Part]:
        """The procedures that are printed, or that end in a row of a printed table."""
        entries = (entry for entry in outline.library.entries if isinstance(entry, ProcedureEntry))
        for entry in entries:
            if entry.broken or entry.makes or entry.trials or not outline.may_show(Target(entry)):
                continue
            if entry not in self._cases:
                self._cases[entry] = list(_cases_of(entry))
            shown = (case for case in self._cases[entry] if not any(map(outline.hides, case.inputs.values())))
            if cases := [part for case in shown if (part := _part_for(case, entry, outline)).parts]:
                yield Part("procedure", cases[0].span, entry.title, entry.id, parts=cases)


def _cases_of(entry: ProcedureEntry) -> Iterator[_Case]:
    procedure, evaluator = entry.procedure(), Evaluator()
    for inputs in _some_inputs(entry):
        # These inputs may be ones that it refuses.
        with suppress(DiceError):
            use = Use(procedure, {name: Name(name) for name in inputs}, procedure.scope, inputs)
            yield _Case(inputs, evaluator.afresh().use(use, (PLAIN,)).map(lambda seen: seen[0]).chances())


def _some_inputs(entry: ProcedureEntry) -> list[dict[str, Value]]:
    """An input with a default keeps it. The rest rise together, from their least to their most."""
    inputs = entry.procedure().inputs
    choices = {name: members(one.allowed) for name, one in inputs.items() if one.start is None}
    few = list(islice(product(*choices.values()), _MOST_CASES + 1))
    if len(few) > _MOST_CASES:
        shares = (Fraction(step, _MOST_CASES - 1) for step in range(_MOST_CASES))
        few = [tuple(some[round(share * (len(some) - 1))] for some in choices.values()) for share in shares]
    return [dict(zip(choices, values, strict=True)) for values in few]


def _part_for(case: _Case, entry: ProcedureEntry, outline: Outline) -> Part:
    span, chances = entry.span, defaultdict[str, Fraction](Fraction)
    for result, chance in case.chances.items():
        if isinstance(result, Row) and result.table in outline.in_full and not outline.hides(result):
            chances[result.labelled(outline.unsaid)] += chance
            span = result.table.span
        elif entry in outline.in_full and (result is True or type(result) is str):
            chances[printed(result)] += chance
    is_secret = any(map(outline.audience.secrets.holds, (entry, *case.chances, *case.inputs.values())))
    odds = [Part("odds", span, name, name, chance=one, is_secret=is_secret) for name, one in chances.items()]
    labels = (entry.inputs[name].label or title_from(name) for name in case.inputs)
    title = ", ".join(
        f"{label} {printed(one)}" for label, one in zip(labels, case.inputs.values(), strict=True)
    )
    return Part("case", span, title, printed(tuple(case.inputs.values())), parts=odds, is_secret=is_secret)
