"""The rules site."""

from collections.abc import Sequence
from pathlib import Path

from dicepress.formats.format import Format, Publisher
from dicepress.formats.site.languages import check_addresses, check_neighbours
from dicepress.formats.site.options import DOWNLOADS, URL
from dicepress.press.product import Product
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.source.nodes import Scalar


class Site(Format):
    name = "site"
    title = "Website"
    help = "Web pages with a search box, and dice that roll."
    options = (URL, DOWNLOADS)
    style_sheets = ("site",)
    links_references = True
    links_languages = True
    offers_others = True
    is_web = True
    rolls_dice = True

    def offers(self, publication: Publication) -> Sequence[Scalar]:
        return publication[DOWNLOADS] or ()

    def can_offer(self, other: Publication) -> bool:
        """A bundle has no contents of its own, and may hold the site."""
        return other.format.has_contents and other.format.name != self.name

    def check(self, job: Job) -> None:
        check_addresses(job.publication, job.report)

    def check_output(self, job: Job, made: dict[str, list[Product]], output: Path) -> list[Path]:
        return check_neighbours(job, made, output)

    def make(self, job: Job, publisher: Publisher) -> list[Product]:
        from dicepress.formats.site.downloads import downloads_for
        from dicepress.formats.site.html import render_site
        from dicepress.formats.site.offline import offline_files
        from dicepress.formats.site.search import index_on_disk, search_index

        name, notes = job.publication.name, {"index.html": "the front page of the site"}
        downloads, offered = downloads_for(job, publisher)
        publisher.engine.progress(name, "writing pages")
        pages = render_site(job, downloads, publisher.engine)
        publisher.engine.stop_if_cancelled()
        publisher.engine.progress(name, "indexing")
        files = pages | search_index(job, pages) | offered
        files |= offline_files(job, files)
        # A site that is kept for use offline has no need of this.
        files |= index_on_disk(files)
        return [Product(f"{name}/{path}", content, notes.get(path, "")) for path, content in files.items()]
