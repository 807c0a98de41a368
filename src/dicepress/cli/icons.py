"""The command that finds icons by name."""

import shutil
import sys
from pathlib import Path

import click

from dicepress.diagnostics import Report, did_you_mean
from dicepress.source.files import Folder


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
def icons(words: tuple[str, ...]) -> None:
    """List the icons whose names hold these words. See them all at https://game-icons.net."""
    from dicepress.pictures.icons import Icons

    known = Icons(Folder.at(Path()), Report())
    names = known.matching(words)
    if not names:
        vocabulary = {word for name in known.matching([]) for word in name.split("-")}
        hint = did_you_mean(words[0], sorted(vocabulary)) or "try one shorter word, in English"
        click.echo(f"No icon has '{' '.join(words)}' in its name; {hint}", err=True)
        raise SystemExit(1)
    width = max(map(len, names)) + 2
    across = max(1, shutil.get_terminal_size().columns // width) if sys.stdout.isatty() else 1
    for start in range(0, len(names), across):
        click.echo("".join(name.ljust(width) for name in names[start : start + across]).rstrip())
