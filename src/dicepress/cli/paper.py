"""The commands for a home printer, which need no project."""

from pathlib import Path
from typing import Any

import click

from dicepress.cli.shared import announced_files, end, paper_size, show
from dicepress.diagnostics import Report
from dicepress.publication.paper import MM
from dicepress.publication.printer import DUPLEX, Printer

_sheet = click.option(
    "--sheet", default="a4", metavar="SIZE", callback=paper_size, help="The paper. [default: a4]"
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
    "-o",
    "--output",
    metavar="OUT.pdf",
    type=click.Path(path_type=Path, dir_okay=False),
    required=True,
    help="The file to write.",
)


@click.command()
@click.argument("source", metavar="IN.pdf", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@click.option(
    "--layout",
    type=click.Choice(["saddle", "minizine"]),
    default="saddle",
    show_default=True,
    help="How it folds.",
)
@_sheet
@_duplex
@_offset
@click.option("--creep", type=click.FloatRange(0, 1), default=0, help="The paper's thickness, in mm.")
@click.option("--signature", type=click.IntRange(min=4), help="Pages in each folded section of a thick book.")
@click.option("--fold-marks/--no-fold-marks", default=True, help="Mark the folds.")
@_out
def impose(source: Path, layout: str, output: Path, creep: float, **printer: Any) -> None:
    """Arrange the pages of any PDF on sheets, to fold into a booklet."""
    from dicepress.pipeline.standalone import impose_file

    if (printer["signature"] or 4) % 4:
        raise click.BadParameter(
            "a folded sheet has four pages, so use a multiple of 4", param_hint="--signature"
        )
    report = Report()
    notes = impose_file(source, output, layout, Printer(creep=creep * MM, **printer), report)
    show(report.diagnostics, "text")
    end("text", announced_files(notes), report.failed)


@click.command("printer-test")
@_sheet
@_duplex
@_offset
@_out
def printer_test(output: Path, **printer: Any) -> None:
    """Make one sheet that shows how far your printer's backs miss their fronts."""
    from dicepress.pipeline.standalone import write_printer_test

    click.echo(announced_files(write_printer_test(output, Printer(**printer))))
