"""The commands that answer a question about dice."""

import json
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from dicepress.cli.shared import PATH, format_option, show
from dicepress.diagnostics import Diagnostic, Report, SourceFile
from dicepress.dice.errors import AlreadyReported, DiceError

_project = click.option("--project", type=PATH, help="Where the tables and procedures are. [default: .]")
_TAKES_MINUS = {"ignore_unknown_options": True}


@contextmanager
def _asking(words: tuple[str, ...], format: str) -> Iterator[tuple[SourceFile, Report]]:
    """An error in the question is shown alone; one that it leans on is shown where it stands in the project."""
    typed, report = SourceFile("expression", " ".join(" ".join(words).split())), Report()
    try:
        yield typed, report
    except DiceError as error:
        own = Diagnostic("error", error.code, error.message, typed.whole.find(error.words), error.hint)
        earlier = report.diagnostics if isinstance(error, AlreadyReported) else []
        show([found for found in earlier if found.severity == "error"] or [own], format)
        sys.exit(1)


@click.command(context_settings=_TAKES_MINUS)
@click.argument("words", metavar="EXPR", nargs=-1, required=True)
@_project
@format_option
def odds(words: tuple[str, ...], project: Path | None, format: str) -> None:
    """Show the exact odds of dice, a table or a procedure, such as "2d6 >= 10"."""
    from dicepress.dice.evaluator import Context, Evaluator
    from dicepress.terminal.odds import as_chart, as_json
    from dicepress.terminal.question import question_from

    with _asking(words, format) as (typed, report):
        question = question_from(typed, project, report)
        outcomes = Evaluator().values(question.expr, Context(question.scope, {}))
        click.echo(json.dumps(as_json(outcomes), indent=1) if format == "json" else as_chart(outcomes))


@click.command(context_settings=_TAKES_MINUS)
@click.argument("words", metavar="EXPR_OR_ID", nargs=-1, required=True)
@_project
@click.option("--seed", type=int, help="The same seed gives the same rolls.")
@click.option("-n", "times", type=click.IntRange(min=1), default=1, help="How many times to roll.")
def roll(words: tuple[str, ...], project: Path | None, seed: int | None, times: int) -> None:
    """Roll dice, a table or a procedure, and show the faces."""
    from dicepress.terminal.question import question_from
    from dicepress.terminal.rolls import Teller

    with _asking(words, "text") as (typed, report):
        question = question_from(typed, project, report)
        teller = Teller(random.Random(seed).randrange, question.scope, question.library)
        for _ in range(times):
            click.echo("\n".join(teller.tell(question.expr, question.label)))
