"""Lays each map out on a page of its own, a point to a pixel, and takes a picture of that."""

from collections.abc import Iterable
from pathlib import Path

from dicepress.layout.engine import Engine
from dicepress.layout.pages import typeset
from dicepress.manuscript.maps import Plot
from dicepress.model.maps.hexes import HexMap
from dicepress.pictures.inspection import MAX_PIXELS, pixel_size
from dicepress.press.paged import PagedProduct, PlacedBlock
from dicepress.press.product import Product
from dicepress.press.raster.pages import page_picture
from dicepress.publication.paper import A4
from dicepress.render.assets import Assets
from dicepress.render.context import Context
from dicepress.render.document import Job, finish, start
from dicepress.render.geometry import even_geometry
from dicepress.render.html.maps.drawn import MapFigure
from dicepress.source.names import unused

_HEX_GRIDS = {
    "flat": "flat-topped hexes, {} pixels high",
    "pointy": "pointy-topped hexes, {} pixels wide",
    "square": "squares of {} pixels",
}


def map_files(maps: Iterable[Plot], pixels: int, job: Job, engine: Engine) -> list[Product]:
    """The icons are credited in a file beside the maps, since words on one would be on the players' table."""
    context, names = start(job, Assets(), even_geometry(A4, 0, 10)), set[str]()
    made = (_picture(map, unused(map.stem, names), pixels, job, context, engine) for map in maps)
    files = [product for product in made if product]
    if credit := context.icons.credit(context.words):
        note = "the credit for the icons; share it with the maps"
        files.append(Product(f"{job.publication.name}/credits.txt", f"{credit}\n".encode(), note))
    return files


def _picture(map: Plot, name: str, pixels: int, job: Job, context: Context, engine: Engine) -> Product | None:
    publication = job.publication
    # With no title or scale under it, a plan is a whole number of squares each way.
    figure = MapFigure(map, context, A4, has_margin=False)
    if isinstance(map.source, Path):
        width, height = (round(side) for side in pixel_size(map.source))
        grid = ""
    else:
        extent = figure.drawing.size / figure.measures.step
        width, height = round(extent.real * pixels), round(extent.imag * pixels)
        squares = f"; {extent.real:.0f} × {extent.imag:.0f} squares at {pixels} pixels a square"
        grid = squares if figure.measures.kind == "plan" else ""
        if isinstance(map.source, HexMap):
            grid = f"; {_HEX_GRIDS[map.source.shape].format(pixels)}"
    if width * height > MAX_PIXELS:
        message = f"at {pixels} pixels, the map at {map.span.place} would be {width:,} × {height:,}"
        hint = f"ask for fewer; a picture may have {MAX_PIXELS:,} pixels in all"
        job.report.add("limit-exceeded", publication.span_of("pixels"), message, hint)
        return None
    art = figure.as_one_image(width, f"width: {width}pt; height: {height}pt")
    page = context.templates.render("map-picture.html", art=art, width=width, height=height)
    pdf = typeset(job, finish(context, page), engine).untrimmed
    note = f"{width} × {height} pixels{grid}" + (
        f'; print this elsewhere: "{map.credit}"' if map.credit else ""
    )
    picture, whole = (
        page_picture(pdf, 0, max(width, height), "png"),
        PlacedBlock(map.span, 0, 0, 0, width, height),
    )
    return PagedProduct(f"{publication.name}/{name}.png", picture, note, blocks=(whole,))
