"""Checked claims: the number in the author's words must be what the expression comes to."""

from fractions import Fraction
from functools import partial

from dicepress.diagnostics import Report
from dicepress.dice.errors import DiceError
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.numerals import decimal, is_numeral, percent, printed
from dicepress.dice.values import Chance, Value, describe, equal
from dicepress.manuscript.outline.project import Project
from dicepress.model.dice_memo import is_plain
from dicepress.model.entry import Entry
from dicepress.model.expression import expression_at, reporting
from dicepress.prose.numbers import Stated, stated_number
from dicepress.prose.tree import Claim, markup_in, plain_text
from dicepress.prose.typography import ENGLISH, Language, language_of


def check_claims(project: Project, report: Report) -> None:
    memo = project.dice_memo
    for entry in project.library.entries:
        for claim in markup_in(entry.prose()):
            if isinstance(claim, Claim) and (question := expression_at(claim.expression, claim.span, report)):
                with reporting(claim.span, report):
                    work = partial(Evaluator().settled, question.expr, Context(entry.scope, {}))
                    truth = memo.recall(("claim", question.expr, entry.scope), work, is_plain)
                    _judge(claim, question.text, truth, _languages_of(entry, project), report)


def _languages_of(entry: Entry, project: Project) -> list[Language]:
    """Those of the publications that print it, or else of those that could."""
    langs = {outline: outline.publication.lang_at(entry.span) for outline in project.outlines}
    near = [one for one in langs if entry.span.file.name.startswith(one.publication.home)]
    printing = [one for one in langs if entry in one.in_full] if len(set(langs.values())) > 1 else []
    return [language_of(langs[outline]) for outline in printing or near] or [ENGLISH]


def _judge(claim: Claim, question: str, truth: Value, languages: list[Language], report: Report) -> None:
    words = plain_text(claim.children)
    readings = [stated for language in languages if (stated := stated_number(words, language))]
    right = languages[0].numeral(printed(truth)) if is_numeral(truth) else printed(truth)
    if isinstance(truth, bool):
        if not truth:
            hint = "change the words or the rule; point at dice in the editor for their odds, or run `dicepress odds`"
            report.add("false-claim", claim.span, f"'{words}' is not so: {question} is false", hint)
    elif not isinstance(truth, int | Fraction):
        if not equal(truth, words) and not equal(right, words):
            message = f"the text says '{words}', but {question} is '{describe(truth)}'"
            report.add("false-claim", claim.span, message, f"write '{right}', or change the rule")
    elif not readings:
        hint = (
            "put one number in the brackets, such as 17%, 1-in-6 or six; or make the expression a condition"
        )
        raise DiceError(f"'{words}' does not state one number to check", hint)
    elif not any(stated.holds(Fraction(truth)) for stated in readings):
        message = f"the text says '{words}', but {question} is {_in_full(truth)}"
        report.add("false-claim", claim.span, message, _remedy(readings[0], truth, right))


def _in_full(truth: int | Fraction) -> str:
    if truth.denominator == 1:
        return str(truth)
    near = percent(truth, 2) if isinstance(truth, Chance) else decimal(truth, 3)
    return f"{Fraction(truth)} ({near})" if truth.denominator < 10**9 else f"about {near}"


def _remedy(stated: Stated, truth: int | Fraction, right: str) -> str:
    if stated.is_exact and abs(stated.value - truth) * 2 <= stated.step:
        return "it is the nearest, so put 'about' in front of it, inside the brackets"
    return f"write {right}, or change the rule"
