"""The odds of what each procedure comes to. A book seldom prints them, and they move when a table does."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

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


def procedures_in(outline: Outline) -> Iterator[Part]:
    """Those that are printed, or that end in a row of a printed table."""
    for entry in outline.library.entries:
        is_tried = isinstance(entry, ProcedureEntry) and not (entry.broken or entry.makes or entry.trials)
        if is_tried and isinstance(entry, ProcedureEntry) and outline.may_show(Target(entry)):
            cases = [case for inputs in _some_inputs(entry) if (case := _case(entry, inputs, outline))]
            if cases:
                yield Part("procedure", cases[0].span, entry.title, entry.id, parts=cases)


def _some_inputs(entry: ProcedureEntry) -> list[dict[str, Value]]:
    """An input with a default keeps it. The rest rise together, from their least to their most."""
    inputs = entry.procedure().inputs
    choices = {name: members(one.allowed) for name, one in inputs.items() if one.start is None}
    if not all(choices.values()):
        return []
    few = list(islice(product(*choices.values()), _MOST_CASES + 1))
    if len(few) > _MOST_CASES:
        shares = (Fraction(step, _MOST_CASES - 1) for step in range(_MOST_CASES))
        few = [tuple(some[round(share * (len(some) - 1))] for some in choices.values()) for share in shares]
    return [dict(zip(choices, values, strict=True)) for values in few]


def _case(entry: ProcedureEntry, inputs: dict[str, Value], outline: Outline) -> Part | None:
    procedure, case = entry.procedure(), None
    if any(map(outline.hides, inputs.values())):
        return None
    # These inputs may be ones that it refuses.
    with suppress(DiceError):
        use = Use(procedure, {name: Name(name) for name in inputs}, procedure.scope, inputs)
        results = Evaluator().use(use, (PLAIN,)).map(lambda seen: seen[0]).chances()
        title = ", ".join(
            f"{entry.inputs[name].label or title_from(name)} {printed(one)}" for name, one in inputs.items()
        )
        case = Part("case", entry.span, title, printed(tuple(inputs.values())))
        chances: dict[str, Fraction] = {}
        for result, chance in results.items():
            if isinstance(result, Row) and result.table in outline.in_full and not outline.hides(result):
                name, case.span = result.labelled(outline.unsaid), result.table.span
            elif entry in outline.in_full and (result is True or type(result) is str):
                name = printed(result)
            else:
                continue
            chances[name] = chances.get(name, 0) + chance
            case.is_secret |= any(map(outline.audience.secrets.holds, (entry, result, *inputs.values())))
        case.parts = [
            Part("odds", case.span, name, name, chance=one, is_secret=case.is_secret)
            for name, one in chances.items()
        ]
    return case if case and case.parts else None
