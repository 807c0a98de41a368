"""Each format is a function from a Job to the files that it makes."""

from collections.abc import Callable

from dicepress.publish.booklet import booklet
from dicepress.publish.pdf import Progress
from dicepress.publish.product import Product
from dicepress.render.document import Job
from dicepress.render.site import render_site


def site(job: Job, progress: Progress) -> list[Product]:
    name = job.outline.publication.name
    return [
        Product(f"{name}/{path}", content, "the front page of the site" if path == "index.html" else "")
        for path, content in render_site(job).items()
    ]


FORMATS: dict[str, Callable[[Job, Progress], list[Product]]] = {
    "booklet": booklet,
    "site": site,
}
