"""The commands that work on a whole project."""

import json
import os
import signal
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from dicepress.cli.shared import PATH, end, format_option, paper_size, path_argument, show
from dicepress.diagnostics import Diagnostic, Report
from dicepress.terminal.messages import ProgressLine, tally
from dicepress.terminal.summary import Announced, build_summary

_MAY_NOT_BE_ALL = "The project has errors, so this may not be all; `dicepress check` lists them."


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option(
    "--from", "book", metavar="NAME", help="Start from adventure, pamphlet, deck, blank, or a bundled book."
)
def init(folder: Path, book: str | None) -> None:
    """Write a small project that builds as it stands."""
    from dicepress.starter import write_project

    write_project(folder, book)
    typed = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Wrote a project in {folder}. Make its pages with:\n  dicepress build {typed}")


@click.command()
@path_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option
def check(path: Path, strict: bool, format: str) -> None:
    """Run every check that needs no layout."""
    from dicepress.pipeline import stages

    report = stages.check(path)
    found = report.diagnostics
    show(found, format)
    end(format, _verdict(found), report.failed or (strict and bool(found)))


def _verdict(found: list[Diagnostic]) -> str:
    return f"Found {tally(found)}." if found else "No problems found."


@click.command()
@path_argument
@click.option("-o", "--output", metavar="DIR", type=PATH, help="[default: output/ in the project]")
@click.option("--only", metavar="NAME", multiple=True, help="Build this publication; may be repeated.")
@click.option("--draft", is_flag=True, help="List errors in the content, and build in spite of them.")
@click.option(
    "--page", metavar="SIZE", callback=paper_size, help="Page size, such as a5, half-letter or 6x9in."
)
@click.option(
    "--sheet", metavar="SIZE", callback=paper_size, help="Also impose for a home printer, on a4, letter ..."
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
@format_option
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
    from dicepress.pipeline import stages

    progress = ProgressLine()
    overrides = {name: value for name, value in settings.items() if value is not None}
    try:
        result = stages.build(path, output, only, draft, overrides, progress, use_cache=not no_cache)
    finally:
        progress.clear()
    found = result.report.diagnostics
    announced = {
        name: [
            Announced(_short(result.output / product.path), product.note)
            for product in products
            if product.note
        ]
        for name, products in result.made.items()
    }
    show(found, format, files=[asdict(file) for files in announced.values() for file in files])
    if not result.products:
        has_leak = result.report.has_leak or any(diagnostic.code == "secret-leak" for diagnostic in found)
        draft_hint = "" if draft or has_leak else " To see the pages anyway, add --draft."
        end(format, f"Found {tally(found) or 'nothing to build'}, so nothing was written.{draft_hint}", True)
    end(format, build_summary(announced) + (f"\nBuilt with {tally(found)}." if found else ""), False)


def _short(path: Path) -> str:
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


@click.command()
@path_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    help="If it is busy, the next free one is used. [default: 8000]",
)
@click.option("--open/--no-open", "opens", default=None, help="Open it in a browser.")
@click.option(
    "--editor",
    metavar="COMMAND",
    envvar="DICEPRESS_EDITOR",
    default="",
    help="Your own editor, for a click on a page to open: code, or 'myeditor +{line} {file}'.",
)
def serve(path: Path, port: int, opens: bool | None, editor: str) -> None:
    """Write in a browser, beside the pages."""
    from dicepress.preview.builder import Builder
    from dicepress.preview.serving import serving

    def tell(line: str, diagnostics: list[Diagnostic]) -> None:
        show(diagnostics, "text")
        click.echo(line or _verdict(diagnostics))

    with suppress(KeyboardInterrupt), serving(Builder(path, tell), port, editor) as free:
        address = f"http://127.0.0.1:{free}/"
        busy = f"Port {port} is busy. " if port not in (0, free) else ""
        click.echo(f"{busy}The preview is at {address} (Ctrl+C stops it)")
        if sys.stdout.isatty() if opens is None else opens:
            click.launch(address)
        while True:
            time.sleep(60)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8640, help="The start page's. [default: 8640]")
@click.option("--open/--no-open", "opens", default=True, help="Open the start page in a browser.")
@click.option("--quit", "quits", is_flag=True, help="Stop the app, if it is running.")
def app(port: int, opens: bool, quits: bool) -> None:
    """Open the start page: new, recent and imported projects."""
    from dicepress.app import shortcut

    if sys.stderr is None:
        sys.exit(shortcut.run(sys.argv[1:]))
    from dicepress.app.running import run_app, stop_app

    def show_page(address: str) -> None:
        click.echo(f"The start page is at {address} (its Quit button stops dicepress)")
        if opens:
            shortcut.open_in_browser(address)

    if quits:
        click.echo("dicepress has stopped." if stop_app() else "dicepress was not running.")
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        run_app(port, show_page)


@click.command("import")
@click.argument(
    "sources", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path, exists=True)
)
@click.option("-o", "--output", metavar="DIR", type=PATH, default=".", help="Where to write. [default: .]")
@click.option("--keep-breaks", is_flag=True, help="Keep a brew's page and column breaks.")
@format_option
def import_sources(sources: tuple[Path, ...], output: Path, keep_breaks: bool, format: str) -> None:
    """Convert Word documents, Homebrewery brews, Foundry RollTables and Watabou's dungeons into sources."""
    from dicepress.convert.importing import import_files

    report = Report()
    written = import_files(list(sources), output, report, keep_breaks)
    show(report.diagnostics, format, files=[{"path": str(path), "note": ""} for path in written])
    end(format, "\n".join(f"Wrote {path}" for path in written) or "Nothing was written.", not written)


@click.command("schema")
def print_schema() -> None:
    """Print the JSON Schema of dicepress.yaml, for an editor."""
    from dicepress.formats.registry import FORMATS
    from dicepress.publication.schema import schema

    click.echo(json.dumps(schema(FORMATS.all), indent=1))


@click.command("list")
@path_argument
@format_option
def list_entries(path: Path, format: str) -> None:
    """Show every entry and table that was recognised."""
    from dicepress.pipeline.workspace import Workspace
    from dicepress.terminal.listing import as_columns, listed_entries

    revision = Workspace(path).revision()
    entries = listed_entries(revision.project.library)
    click.echo(json.dumps({"entries": entries}, indent=1) if format == "json" else as_columns(entries))
    if revision.report.failed:
        click.echo(_MAY_NOT_BE_ALL, err=True)


@click.command("secrets")
@path_argument
@format_option
def list_secrets(path: Path, format: str) -> None:
    """Show all that players do not get, and why."""
    from dicepress.manuscript.outline.withheld import withheld_in
    from dicepress.pipeline.workspace import Workspace
    from dicepress.terminal.listing import withheld_as_text

    revision = Workspace(path).revision()
    withheld = withheld_in(revision.project, revision.report)
    as_json = {"secrets": [one.as_json() for one in withheld]}
    click.echo(json.dumps(as_json, indent=1) if format == "json" else withheld_as_text(withheld))
    if any(found.code != "unclear-secret" for found in revision.report.errors):
        click.echo(_MAY_NOT_BE_ALL, err=True)
