"""Loose pages: letters, reference sheets and forms."""

from typing import TYPE_CHECKING

from dicepress.checks.requests import FOR_BOOKS, HasLimits
from dicepress.diagnostics import Report
from dicepress.formats.format import Format, Publisher
from dicepress.formats.handout.options import FILL, PAGE, geometry_of
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.fills import fills_of
from dicepress.press.product import Product
from dicepress.publication import shared
from dicepress.render.arrange.size_checks import check_sizes

if TYPE_CHECKING:
    from dicepress.render.document import Job


class Handout(Format, HasLimits):
    name = "handout"
    options = (
        PAGE,
        shared.TYPE_SIZE,
        shared.COLUMNS,
        FILL,
        shared.INK_SAVER,
        *shared.TWO_SIDED,
        shared.REFERS_TO,
    )
    cannot_obey = FOR_BOOKS | {"span"}
    style_sheets = ("paged", "handout")

    def check(self, outline: Outline, report: Report) -> None:
        fills_of(outline, report)
        for chapter in outline.chapters:
            check_sizes(outline, chapter, geometry_of(outline.publication), report)

    def make(self, job: "Job", publisher: Publisher) -> list[Product]:
        from dicepress.formats.handout.files import handout_files

        return handout_files(job, publisher.engine)
