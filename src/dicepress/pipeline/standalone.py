"""The commands that need no project: imposing somebody's PDF, and the printer test."""

import shutil
from pathlib import Path

from dicepress.diagnostics import Report, SourceFile, UsageError
from dicepress.layout.pool import POOL
from dicepress.layout.task import Task
from dicepress.pipeline.output import locked, new_stage
from dicepress.press.impose import folding
from dicepress.press.impose.outside_pdf import BadPdf, leaves_in
from dicepress.press.impose.sheets import sheet_files
from dicepress.press.placing import Box, PlacedLeaf, Side, leaves_of
from dicepress.press.product import Product
from dicepress.publication.paper import A4
from dicepress.publication.printer import Printer
from dicepress.source.cache import Cache
from dicepress.source.files import Folder, bundled
from dicepress.theme.templates import Templates


def impose_file(source: Path, output: Path, layout: str, printer: Printer, report: Report) -> dict[str, str]:
    """A note for each file written."""
    if output.exists() and output.samefile(source):
        raise UsageError("the output would replace the PDF itself; give -o another name")
    nowhere = SourceFile(str(source)).whole
    try:
        with leaves_in(source) as leaves:
            if layout == "minizine" and len(leaves) > 8:
                message = f"this has {len(leaves)} pages, and a mini-zine holds 8"
                report.add("overflow", nowhere, message, "use --layout saddle")
                return {}
            arrange = folding.minizine if layout == "minizine" else folding.saddle
            imposition = arrange(leaves, printer.sheet or A4, printer)
            products = sheet_files(output.stem, source.stem, imposition, printer)
    except BadPdf as fault:
        report.add("bad-pdf", nowhere, fault.message, fault.hint)
    except OSError as error:
        raise UsageError(f"cannot read {source}: {error.strerror}") from None
    return {} if report.failed else _written(products, output)


def write_printer_test(output: Path, printer: Printer) -> dict[str, str]:
    sheet = printer.sheet or A4
    templates = Templates(Folder(bundled()), "", Report(), Cache())
    html = templates.render("printer-test.html", sheet=sheet, edge=printer.flip_edge(sheet).replace("-", " "))
    pdf = POOL.run(Task(html, bundled() / "styles"), lambda page: None, lambda: True).pdf
    sides = [Side(sheet, [PlacedLeaf(leaf, Box.at(0, 0, sheet))]) for leaf in leaves_of(pdf)]
    imposition = folding.Imposition(sides, True, "hold it up to the light")
    return _written(sheet_files(output.stem, "Printer test", imposition, printer), output)


def _written(products: list[Product], output: Path) -> dict[str, str]:
    """Each file replaces its namesake only once it is whole."""
    paths = [output, *(output.with_name(product.path) for product in products[1:])]
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        with locked(output.parent):
            stage = new_stage(output.parent)
            try:
                for path, product in zip(paths, products, strict=True):
                    (stage / "new").write_bytes(product.content)
                    (stage / "new").replace(path)
            finally:
                shutil.rmtree(stage)
    except OSError as error:
        raise UsageError(f"cannot write {output}: {error.strerror}") from None
    return {str(path): product.note for path, product in zip(paths, products, strict=True)}
