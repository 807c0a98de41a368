"""Checked claims: the number in the author's words must be what the expression comes to."""

from fractions import Fraction
from functools import partial

from dicepress.diagnostics import Report
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.numerals import decimal, percent, printed
from dicepress.dice.values import Chance, Value, describe, equal
from dicepress.manuscript.outline.project import Project
from dicepress.model.dice_memo import is_plain
from dicepress.model.expression import expression_at, reporting
from dicepress.prose.numbers import Stated, stated_number
from dicepress.prose.tree import Claim, markup_in, plain_text


def check_claims(project: Project, report: Report) -> None:
    memo = project.dice_memo
    for entry in project.library.entries:
        for claim in markup_in(entry.prose()):
            if isinstance(claim, Claim) and (question := expression_at(claim.expression, claim.span, report)):
                with reporting(claim.span, report):
                    work = partial(Evaluator().settled, question.expr, Context(entry.scope, {}))
                    truth = memo.recall(("claim", question.expr, entry.scope), work, is_plain)
                    _judge(claim, question.text, truth, report)


def _judge(claim: Claim, question: str, truth: Value, report: Report) -> None:
    words = plain_text(claim.children)
    if isinstance(truth, bool):
        if not truth:
            hint = "change the words or the rule; point at dice in the editor for their odds, or run `dicepress odds`"
            report.add("false-claim", claim.span, f"'{words}' is not so: {question} is false", hint)
    elif not isinstance(truth, int | Fraction):
        if not equal(truth, words) and not equal(printed(truth), words):
            message = f"the text says '{words}', but {question} is '{describe(truth)}'"
            report.add("false-claim", claim.span, message, f"write '{printed(truth)}', or change the rule")
    elif (stated := stated_number(words)) is None:
        hint = (
            "put one number in the brackets, such as 17%, 1-in-6 or six; or make the expression a condition"
        )
        raise DiceError(f"'{words}' does not state one number to check", hint)
    elif not stated.holds(Fraction(truth)):
        message = f"the text says '{words}', but {question} is {_in_full(truth)}"
        report.add("false-claim", claim.span, message, _remedy(stated, truth))


def _in_full(truth: int | Fraction) -> str:
    if truth.denominator == 1:
        return str(truth)
    near = percent(truth, 2) if isinstance(truth, Chance) else decimal(truth, 3)
    return f"{Fraction(truth)} ({near})" if truth.denominator < 10**9 else f"about {near}"


def _remedy(stated: Stated, truth: int | Fraction) -> str:
    if stated.is_exact and abs(stated.value - truth) * 2 <= stated.step:
        return "it is the nearest, so put 'about' in front of it, inside the brackets"
    return f"write {printed(truth)}, or change the rule"
