"""Arguments, printing and exit status. Each command imports only the stages that it needs."""

import gc
import io
import json
import os
import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

import click

from dicepress.diagnostics import Diagnostic, Report, SourceFile, UsageError
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.model.paper import MM, Size, parse_size, size_hint
from dicepress.model.printer import DUPLEX, Printer
from dicepress.source.files import Folder
from dicepress.terminal.messages import ProgressLine, formatted, tally

_PATH = click.Path(path_type=Path)
_path = click.argument("path", default=".", type=_PATH)
_format = click.option(
    "--format", "format", type=click.Choice(["text", "json"]), default="text", help="json prints one object."
)
_project = click.option("--project", type=_PATH, help="Where the tables and procedures are. [default: .]")
_TAKES_MINUS = {"ignore_unknown_options": True}


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        # A build makes many objects and frees few, so frequent collections only cost time.
        gc.set_threshold(200_000, 20, 100)
        # Exact odds can run to more digits than Python prints by default.
        sys.set_int_max_str_digits(0)
        try:
            return super().invoke(ctx)
        except UsageError as error:
            click.echo(f"{click.style('error', fg='red', bold=True)}: {error}", err=True)
            sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dicepress")
def main() -> None:
    """Write a game once, in Markdown and YAML; get checked booklets and a rules site.

    \b
    Start with:  dicepress init zine
                 dicepress build zine
    """


def _size(_context: click.Context, _option: click.Parameter, text: str | None) -> Size | None:
    if text is not None and not parse_size(text):
        raise click.BadParameter(size_hint(text))
    return parse_size(text) if text else None


def _show(diagnostics: list[Diagnostic], format: str, **more: object) -> None:
    if format == "json":
        click.echo(json.dumps({"diagnostics": [found.as_json() for found in diagnostics], **more}, indent=1))
    for found in diagnostics if format == "text" else ():
        click.echo(formatted(found), err=True)


def _end(format: str, summary: str, failed: bool) -> NoReturn:
    if format == "text" and summary:
        click.echo(summary, err=failed)
    sys.exit(int(failed))


@main.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--from", "book", metavar="NAME", help="Copy a bundled book instead of the starter.")
def init(folder: Path, book: str | None) -> None:
    """Write a small project that builds as it stands."""
    from dicepress.starter import write_project

    write_project(folder, book)
    typed = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Wrote a project in {folder}. Make its pages with:\n  dicepress build {typed}")


@main.command()
@_path
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@_format
def check(path: Path, strict: bool, format: str) -> None:
    """Run every check that needs no layout."""
    from dicepress import pipeline

    report = pipeline.check(path)
    found = report.diagnostics
    _show(found, format)
    _end(
        format,
        f"Found {tally(found)}." if found else "No problems found.",
        report.failed or (strict and bool(found)),
    )


@main.command()
@_path
@click.option("-o", "--output", metavar="DIR", type=_PATH, help="[default: output/ in the project]")
@click.option("--only", metavar="NAME", multiple=True, help="Build this publication; may be repeated.")
@click.option("--draft", is_flag=True, help="List errors in the content, and build in spite of them.")
@click.option("--page", metavar="SIZE", callback=_size, help="Page size, such as a5, half-letter or 6x9in.")
@click.option(
    "--sheet", metavar="SIZE", callback=_size, help="Also impose for a home printer, on a4, letter ..."
)
@click.option("--theme", metavar="NAME", help="Use this theme.")
@click.option("--ink-saver", is_flag=True, default=None, help="Drop the solid fills.")
@click.option(
    "--no-downloads",
    "downloads",
    is_flag=True,
    callback=lambda _context, _option, off: () if off else None,
    help="Leave the PDFs out of a site, which is quicker.",
)
@click.option("--no-cache", is_flag=True, help="Lay everything out afresh, and keep nothing.")
@_format
def build(
    path: Path,
    output: Path | None,
    only: tuple[str, ...],
    draft: bool,
    no_cache: bool,
    format: str,
    **settings: Any,
) -> None:
    """Check, then build each publication."""
    from dicepress import pipeline

    progress = ProgressLine()
    overrides = {name: value for name, value in settings.items() if value is not None}
    try:
        result = pipeline.build(path, output, only, draft, overrides, progress, use_cache=not no_cache)
    finally:
        progress.clear()
    found = result.report.diagnostics
    announced = {
        _short(result.output / product.path): product.note for product in result.products if product.note
    }
    _show(found, format, files=[{"path": path, "note": note} for path, note in announced.items()])
    if not result.products:
        draft_hint = "" if draft else " To see the pages anyway, add --draft."
        _end(format, f"Found {tally(found) or 'nothing to build'}, so nothing was written.{draft_hint}", True)
    _end(format, _announced(announced) + (f"\nBuilt with {tally(found)}." if found else ""), False)


def _announced(notes: dict[str, str]) -> str:
    return "\n".join(f"{name.ljust(max(map(len, notes)))}  {note}" for name, note in notes.items())


def _short(path: Path) -> str:
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


@main.command()
@_path
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    help="If it is busy, the next free one is used. [default: 8000]",
)
@click.option("--open/--no-open", "opens", default=None, help="Open the preview in a browser.")
def serve(path: Path, port: int, opens: bool | None) -> None:
    """Show the pages in a browser, and rebuild them as you write."""
    from dicepress.preview.serving import serving
    from dicepress.preview.studio import Shown, Studio

    def tell(name: str, shown: Shown) -> None:
        _show(shown.diagnostics, "text")
        outcome = "rebuilt" if shown.is_current else "not rebuilt"
        click.echo(
            f"{name or path}: {outcome}" + (f", with {tally(shown.diagnostics)}" if shown.diagnostics else "")
        )

    with suppress(KeyboardInterrupt), serving(Studio(path, tell), port) as free:
        address = f"http://127.0.0.1:{free}/"
        busy = f"Port {port} is busy. " if port not in (0, free) else ""
        click.echo(f"{busy}The preview is at {address} (Ctrl+C stops it)")
        if sys.stdout.isatty() if opens is None else opens:
            click.launch(address)
        while True:
            time.sleep(60)


@main.command("import")
@click.argument(
    "sources", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path, exists=True)
)
@click.option("-o", "--output", metavar="DIR", type=_PATH, default=".", help="Where to write. [default: .]")
@_format
def import_sources(sources: tuple[Path, ...], output: Path, format: str) -> None:
    """Convert Homebrewery V3 brews and Foundry RollTables into sources."""
    from dicepress.convert.importing import import_files

    report = Report()
    written = import_files(list(sources), output, report)
    _show(report.diagnostics, format, files=[{"path": str(path), "note": ""} for path in written])
    _end(format, "\n".join(f"Wrote {path}" for path in written) or "Nothing was written.", not written)


@main.command("schema")
def print_schema() -> None:
    """Print the JSON Schema of dicepress.yaml, for an editor."""
    from dicepress.model.schema import schema

    click.echo(json.dumps(schema(), indent=1))


@main.command("list")
@_path
@_format
def list_entries(path: Path, format: str) -> None:
    """Show every entry and table that was recognised."""
    from dicepress.model.project import load_project
    from dicepress.terminal.listing import as_columns, listed_entries

    report = Report()
    entries = listed_entries(load_project(Folder.at(path), report).library)
    click.echo(json.dumps({"entries": entries}, indent=1) if format == "json" else as_columns(entries))
    if report.failed:
        click.echo("The project has errors, so this may not be all; `dicepress check` lists them.", err=True)


@contextmanager
def _asking(words: tuple[str, ...], format: str) -> Iterator[tuple[SourceFile, Report]]:
    """An error in the question is shown alone; one that it leans on is shown where it stands in the project."""
    typed, report = SourceFile("expression", " ".join(" ".join(words).split())), Report()
    try:
        yield typed, report
    except DiceError as error:
        found = [
            one
            for one in report.diagnostics
            if one.severity == "error" and isinstance(error, AlreadyReported)
        ]
        _show(
            found
            or [Diagnostic("error", error.code, error.message, typed.whole.find(error.words), error.hint)],
            format,
        )
        sys.exit(1)


@main.command(context_settings=_TAKES_MINUS)
@click.argument("words", metavar="EXPR", nargs=-1, required=True)
@_project
@_format
def odds(words: tuple[str, ...], project: Path | None, format: str) -> None:
    """Show the exact odds of dice, a table or a procedure, such as "2d6 >= 10"."""
    from dicepress.dice.evaluator import Context, Evaluator
    from dicepress.terminal.odds import as_chart, as_json
    from dicepress.terminal.question import question_from

    with _asking(words, format) as (typed, report):
        question = question_from(typed, project, report)
        outcomes = Evaluator().values(question.expr, Context(question.scope, {}))
        click.echo(json.dumps(as_json(outcomes), indent=1) if format == "json" else as_chart(outcomes))


@main.command(context_settings=_TAKES_MINUS)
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


_sheet = click.option(
    "--sheet", default="a4", metavar="SIZE", callback=_size, help="The paper. [default: a4]"
)
_duplex = click.option(
    "--duplex", type=click.Choice(DUPLEX[:3]), help="How the printer turns the sheet over."
)
_offset = click.option(
    "--back-offset",
    nargs=2,
    type=float,
    default=(0, 0),
    metavar="RIGHT UP",
    help="Shift the backs, in mm.",
    callback=lambda _context, _option, offset: (offset[0] * MM, offset[1] * MM),
)
_out = click.option(
    "-o", "--output", metavar="OUT.pdf", type=click.Path(path_type=Path, dir_okay=False), required=True
)


@main.command()
@click.argument("source", metavar="IN.pdf", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@click.option("--layout", type=click.Choice(["saddle", "minizine"]), default="saddle", show_default=True)
@_sheet
@_duplex
@_offset
@click.option("--creep", type=click.FloatRange(0, 1), default=0, help="The paper's thickness, in mm.")
@click.option("--signature", type=click.IntRange(min=4), help="Pages in each folded section of a thick book.")
@click.option("--fold-marks/--no-fold-marks", default=True)
@_out
def impose(source: Path, layout: str, output: Path, creep: float, **printer: Any) -> None:
    """Arrange the pages of any PDF on sheets, to fold into a booklet."""
    from dicepress.publish.loose import impose_file

    if (printer["signature"] or 4) % 4:
        raise click.BadParameter(
            "a folded sheet has four pages, so use a multiple of 4", param_hint="--signature"
        )
    report = Report()
    notes = impose_file(source, output, layout, Printer(creep=creep * MM, **printer), report)
    _show(report.diagnostics, "text")
    _end("text", _announced(notes), report.failed)


@main.command("printer-test")
@_sheet
@_duplex
@_offset
@_out
def printer_test(output: Path, **printer: Any) -> None:
    """Make one sheet that shows how far your printer's backs miss their fronts."""
    from dicepress.publish.loose import write_printer_test

    click.echo(_announced(write_printer_test(output, Printer(**printer))))
