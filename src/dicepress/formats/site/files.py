"""The files of a site: its pages, its search index, what it offers to download, and what keeps it offline."""

from collections.abc import Callable

from dicepress.formats.site.downloads import downloads_for
from dicepress.formats.site.html import render_site
from dicepress.formats.site.offline import offline_files
from dicepress.formats.site.search import search_index
from dicepress.layout.engine import Engine
from dicepress.press.product import Product
from dicepress.render.document import Job

_NOTES = {"index.html": "the front page of the site"}


def site(job: Job, engine: Engine, make: Callable[[list[str]], dict[str, list[Product]]]) -> list[Product]:
    name = job.publication.name
    downloads, offered = downloads_for(job, make)
    engine.progress(name, "writing pages")
    pages = render_site(job, downloads)
    engine.progress(name, "indexing")
    files = pages | search_index(job, pages) | offered
    files |= offline_files(job, files)
    return [Product(f"{name}/{path}", content, _NOTES.get(path, "")) for path, content in files.items()]
