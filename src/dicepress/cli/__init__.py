"""Arguments, printing and exit status. Each command imports only the stages that it needs."""

import atexit
import gc
import sys
from typing import Any

import click

from dicepress.cli import dice, editions, icons, language, paper, projects
from dicepress.diagnostics import UsageError
from dicepress.terminal.console import prepare_streams, shows_colour


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        prepare_streams()
        # A build makes many objects and frees few, so frequent collections, and the one at exit, only cost time.
        gc.set_threshold(1_000_000, 20, 100)
        atexit.register(gc.freeze)
        # Exact odds can run to more digits than Python prints by default.
        sys.set_int_max_str_digits(0)
        try:
            return super().invoke(ctx)
        except UsageError as error:
            label = click.style("error", fg="red", bold=True)
            click.echo(f"{label}: {error}", err=True, color=shows_colour(err=True))
            sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dicepress")
def main() -> None:
    """Write a game once, in Markdown and YAML; get checked booklets and a rules site.

    \b
    In a browser:   dicepress app
    In a terminal:  dicepress init zine
                    dicepress build zine
    """


for _module in (projects, editions, dice, icons, paper, language):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
