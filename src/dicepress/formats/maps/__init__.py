"""Each map as a PNG, for a virtual tabletop."""

from dicepress.formats.format import Format, Publisher
from dicepress.manuscript.blocks import MapBlock
from dicepress.manuscript.maps import Plot
from dicepress.press.product import Product
from dicepress.publication.options import COUNT, Option
from dicepress.render.document import Job
from dicepress.source.names import unused

PIXELS = Option("pixels", COUNT, 70, "Pixels to a square, or from the top of a hex to its foot.")


class Maps(Format):
    name = "maps"
    title = "Maps"
    help = "Each map as a picture, for a virtual tabletop."
    options = (PIXELS,)
    sets_type = False

    def check(self, job: Job) -> None:
        if job.manuscript.chapters and not _maps_in(job):
            publication = job.publication
            hint = "name a page that has a map; for the map of a secret page, one whose map block says `of: PAGE`"
            job.report.add("no-content", publication.span, f"'{publication.name}' has no maps in it", hint)

    def make(self, job: Job, publisher: Publisher) -> list[Product]:
        from dicepress.formats.maps.files import map_picture

        pixels, names = job.publication[PIXELS], set[str]()
        made = (
            map_picture(map, unused(map.stem, names), pixels, job, publisher.engine) for map in _maps_in(job)
        )
        return [product for product in made if product]


def _maps_in(job: Job) -> list[Plot]:
    """Each once, however often it is printed."""
    return list(
        {node.span: node.plot for node in job.manuscript.nodes if isinstance(node, MapBlock)}.values()
    )
