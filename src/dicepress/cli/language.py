"""The command that other editors start."""

from pathlib import Path

import click

from dicepress.cli.shared import PATH


@click.command()
@click.argument("path", required=False, type=PATH)
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it.")
def lsp(path: Path | None) -> None:
    """Run the language server, for an editor.

    It talks on standard input and output. With no PATH, it finds the project of each file that is opened.
    """
    from dicepress.language.server import serve

    serve(path)
