"""The commands that compare a project with an older edition of itself."""

import json
from contextlib import ExitStack
from pathlib import Path

import click

from dicepress.cli.shared import PATH, end, format_option, path_argument, show
from dicepress.diagnostics import UsageError
from dicepress.terminal.messages import ProgressLine, tally


@click.command()
@click.argument("old")
@click.argument("new", default=".", type=PATH)
@click.option(
    "--only", metavar="NAME", multiple=True, help="For this publication's readers; may be repeated."
)
@click.option("--draft", is_flag=True, help="Compare in spite of errors in the newer edition.")
@click.option(
    "--format",
    "format",
    type=click.Choice(["markdown", "text", "json"]),
    default="markdown",
    metavar="[markdown|json]",
    help="json prints one object.",
)
def changes(old: str, new: Path, only: tuple[str, ...], draft: bool, format: str) -> None:
    """Write errata: what has changed for a reader since OLD.

    OLD is a folder, a git revision or an edition that was marked in the editor. NEW is the project as it is now.
    """
    from dicepress.editions.errata.report import as_json, as_markdown
    from dicepress.editions.older.finding import edition_at
    from dicepress.pipeline.errata import errata_between
    from dicepress.pipeline.workspace import Workspace

    progress, format = ProgressLine(), "json" if format == "json" else "text"
    with Workspace(new) as now, edition_at(old, now.folder) as path, Workspace(path) as then:
        earlier, later = then.revision(), now.revision(progress)
        later.narrow_to(only)
        if later.check().failed and not draft:
            show(errors := later.report.errors, format)
            end(
                format,
                f"Found {tally(errors)}, so the list could be wrong. To see it anyway, add --draft.",
                True,
            )
        try:
            errata = errata_between(earlier, later, only)
        finally:
            progress.clear()
    if errors := earlier.report.errors:
        doubt = f"The older edition has {tally(errors)}, so some of it may be misread."
        first = f"The first is at {errors[0].span.place}: {errors[0].message}"
        # A message may quote a secret.
        is_for_players = only and not errata.has_secrets
        click.echo(f"{doubt} {'Leave out --only to see the first.' if is_for_players else first}", err=True)
    if errata.has_secrets:
        hint = "For players, add --only and the name of their publication."
        click.echo(f"This list holds the referee's secrets. {hint}", err=True)
    click.echo(json.dumps(as_json(errata), indent=1) if format == "json" else as_markdown(errata).rstrip())


@click.command()
@path_argument
@click.option("--since", metavar="OLD", help="Also list what has changed in the original since this edition.")
@format_option
def translation(path: Path, since: str | None, format: str) -> None:
    """List what is not yet translated.

    OLD is a folder, a git revision or an edition that was marked in the editor.
    """
    from dicepress.editions.older.finding import edition_at
    from dicepress.editions.translation.to_do import to_do_in
    from dicepress.pipeline.workspace import Workspace
    from dicepress.terminal.translating import to_do_as_json, to_do_as_text

    with ExitStack() as stack:
        now = stack.enter_context(Workspace(path))
        later, earlier = now.revision(), None
        if not later.project.library.translations:
            show(later.report.errors, "text")
            hint = (
                "give the folder whose dicepress.yaml includes both the original and one with `translates:`"
            )
            raise UsageError(f"there is no translation to compare in '{path}'; {hint}")
        if since is not None:
            then = stack.enter_context(Workspace(stack.enter_context(edition_at(since, now.folder))))
            earlier = then.revision()
        lists = to_do_in(later.project, later.report, earlier.project if earlier else None)
    click.echo(json.dumps(to_do_as_json(lists), indent=1) if format == "json" else to_do_as_text(lists))
    for revision, whose in ((later, "project"), (earlier, "older edition")):
        if errors := revision and revision.report.errors:
            doubt = f"The {whose} has {tally(errors)}, so this list may be wrong."
            click.echo(f"{doubt} The first is at {errors[0].span.place}: {errors[0].message}", err=True)
