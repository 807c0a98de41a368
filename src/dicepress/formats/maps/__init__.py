"""Each map as a PNG, for a virtual tabletop."""

from dicepress.formats.format import Format, Publisher
from dicepress.formats.maps.options import PIXELS, maps_in
from dicepress.press.product import Product
from dicepress.render.document import Job


class Maps(Format):
    name = "maps"
    options = (PIXELS,)
    sets_type = False

    def check(self, job: Job) -> None:
        if job.manuscript.chapters and not maps_in(job.manuscript):
            publication = job.publication
            hint = "name a page that has a map; for the map of a secret page, one whose map block says `of: PAGE`"
            job.report.add("no-content", publication.span, f"'{publication.name}' has no maps in it", hint)

    def make(self, job: Job, publisher: Publisher) -> list[Product]:
        from dicepress.formats.maps.files import map_pictures

        return map_pictures(job, publisher.engine)
