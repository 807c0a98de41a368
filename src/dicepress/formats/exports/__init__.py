"""Roll tables for virtual tabletops."""

from typing import TYPE_CHECKING

from dicepress.diagnostics import Report, counted
from dicepress.formats.exports.foundry import VERSION, foundry_files
from dicepress.formats.exports.roll20 import roll20_commands
from dicepress.formats.format import Format, Publisher
from dicepress.manuscript.outline.outline import Outline
from dicepress.press.product import Product

if TYPE_CHECKING:
    from dicepress.render.document import Job


class _Export(Format):
    sets_type = False

    def check(self, outline: Outline, report: Report) -> None:
        if outline.chapters and not outline.roll_tables:
            message = f"there is no roll table to put in '{outline.publication.name}'"
            hint = "add a page or a file that has one to its contents:"
            report.add("no-content", outline.publication.span, message, hint)


class Foundry(_Export):
    name = "foundry"
    options = (VERSION,)

    def make(self, job: "Job", publisher: Publisher) -> list[Product]:
        files = foundry_files(job.outline)
        note = f"one of {counted(len(files), 'table')}; in Foundry, right-click a new table and choose Import Data"
        return [
            Product(f"{job.publication.name}/{name}", content, note if number == 0 else "")
            for number, (name, content) in enumerate(files.items())
        ]


class Roll20(_Export):
    name = "roll20"

    def make(self, job: "Job", publisher: Publisher) -> list[Product]:
        note = "paste into Roll20's chat, with the TableExport script installed"
        return [Product(f"{job.publication.name}/tables.txt", roll20_commands(job.outline).encode(), note)]
