"""The files of a handout."""

from dicepress.publish.cutting import copies_on_sheets
from dicepress.publish.engine import Engine
from dicepress.publish.pdf import typeset
from dicepress.publish.press import leaves_of
from dicepress.publish.product import Product
from dicepress.publish.sheets import sheet_files
from dicepress.render.assets import Assets, InlinedAssets
from dicepress.render.document import Job
from dicepress.render.handout import render_handout


def handout(job: Job, engine: Engine) -> list[Product]:
    publication, printer = job.publication, job.publication.printer
    pages = typeset(job, render_handout(job, Assets()), engine)
    pages.verify()
    files = pages.reading_files(render_handout(job, InlinedAssets()).html)
    if printer.sheet:
        home = job.for_home_printer
        leaves = leaves_of(
            (pages if home is job else typeset(home, render_handout(home, Assets()), engine)).untrimmed
        )
        imposition = copies_on_sheets(leaves, printer.sheet, publication.fill is None, bool(printer.duplex))
        files += sheet_files(f"{publication.name}-sheets", publication.title, imposition, printer)
    return files
