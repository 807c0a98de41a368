"""An imposition as files for a home printer, each with a line on how to print it."""

from dataclasses import replace

from dicepress.diagnostics import counted
from dicepress.press.impose.folding import Imposition
from dicepress.press.placing import product_of
from dicepress.press.product import Product
from dicepress.publication.printer import Printer


def sheet_files(stem: str, title: str, imposition: Imposition, printer: Printer) -> list[Product]:
    sides = list(imposition.sides)
    sheet = sides[0].size
    count = counted(-(-len(sides) // 2) if imposition.is_two_sided else len(sides), "sheet")
    paper = f"{count} of {sheet.label}, {'landscape' if sheet.is_landscape else 'portrait'}, at 100%"
    is_scaled = abs(imposition.scale - 1) > 0.005
    then = imposition.then + (f"; the pages are scaled to {imposition.scale:.0%} to fit" if is_scaled else "")
    if not imposition.is_two_sided:
        return [product_of(sides, f"{stem}.pdf", f"{paper}, one-sided; {then}", title)]
    sides[1::2] = [
        replace(back, upside_down=printer.tumbles(sheet), offset=printer.back_offset) for back in sides[1::2]
    ]
    edge = printer.flip_edge(sheet)
    note = f"{paper}, two-sided, flip on the {edge.replace('-', ' ')}; {then}"
    files: list[Product] = [product_of(sides, f"{stem}.pdf", note, title, edge)]
    if printer.duplex == "manual":
        again = f"on the backs, first sheet first, turned over on the {edge.replace('-', ' ')}; {then}"
        first = "one-sided; print these first"
        files.append(product_of(sides[::2], f"{stem}-fronts.pdf", f"{paper}, {first}", title))
        files.append(product_of(sides[1::2], f"{stem}-backs.pdf", f"{paper}, {again}", title))
    return files
