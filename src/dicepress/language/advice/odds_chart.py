"""The odds of a roll as a few lines of text, small enough for a tooltip."""

from fractions import Fraction

from dicepress.dice.distribution import Distribution
from dicepress.dice.evaluator import mean
from dicepress.dice.numerals import decimal, percent, printed
from dicepress.dice.values import Value, describe

_MOST_ROWS = 20
_BAR = 14
_LONGEST_LABEL = 28
_RARE = Fraction(1, 2000)


def odds_chart(outcomes: Distribution[Value]) -> str:
    chances = outcomes.chances()
    first, *others = chances
    if all(isinstance(outcome, bool) for outcome in chances):
        return f"true {percent(chances.get(True, Fraction(0)), 2)} of the time"
    if not others:
        return f"= {printed(first)}"
    totals = {outcome: chance for outcome, chance in chances.items() if isinstance(outcome, int)}
    if len(totals) < len(chances):
        named: dict[str, Fraction] = {}
        for outcome, chance in chances.items():
            named[describe(outcome)] = named.get(describe(outcome), 0) + chance
        rest = [f"and {len(named) - _MOST_ROWS} more"] if len(named) > _MOST_ROWS else []
        return "\n".join([*_bars(list(named.items())[:_MOST_ROWS]), *rest])
    rows = _in_runs(totals)
    lines, left = [], Fraction(1)
    for line, (_, chance) in zip(_bars(rows), rows, strict=True):
        lines.append(f"{line} {percent(left, 0):>5}")
        left -= chance
    summary = f"{min(totals)} to {max(totals)}, mean {decimal(Fraction(mean(outcomes)), 2)}"
    return "\n".join([summary, "or more".rjust(len(lines[0])), *lines])


def _in_runs(totals: dict[int, Fraction]) -> list[tuple[str, Fraction]]:
    """Too many totals are shown in runs of one length; the end runs take in the very rare."""
    order = sorted(totals)
    usual = [total for total in order if totals[total] >= _RARE] if len(order) > _MOST_ROWS else order
    low, high = (order.index(total) for total in ((usual or order)[0], (usual or order)[-1]))
    starts = [0, *range(low, high + 1, -((low - high - 1) // _MOST_ROWS))[1:]]
    runs = [order[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return [
        (
            f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]),
            sum(map(totals.__getitem__, run), Fraction(0)),
        )
        for run in runs
    ]


def _bars(rows: list[tuple[str, Fraction]]) -> list[str]:
    labels = [
        label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…" for label, _ in rows
    ]
    width, tallest = max(map(len, labels)), max(chance for _, chance in rows)
    return [
        f"{label:>{width}} {percent(chance, 1):>6} {'█' * round(chance / tallest * _BAR):<{_BAR}}"
        for label, (_, chance) in zip(labels, rows, strict=True)
    ]
