"""Each format is a function from a Job to the files that it makes."""

from collections.abc import Callable
from dataclasses import dataclass

from dicepress.diagnostics import counted
from dicepress.publish.pdf import Progress, typeset
from dicepress.render.assets import Assets, InlinedAssets
from dicepress.render.booklet import render_booklet
from dicepress.render.document import Job
from dicepress.render.site import render_site


@dataclass(frozen=True)
class Product:
    """A file, by its path in the output folder. Those with a `note` are announced after a build."""

    path: str
    content: bytes
    note: str = ""


def booklet(job: Job, progress: Progress) -> list[Product]:
    publication = job.outline.publication
    pages = typeset(job, render_booklet(job, Assets()), progress)
    pages.verify()
    html = render_booklet(job, InlinedAssets()).html
    return [
        Product(
            f"{publication.name}.pdf",
            pages.pdf(),
            f"{counted(pages.page_count, 'page')}, {publication.page.name}",
        ),
        Product(f"{publication.name}.html", html.encode(), "the same in one file, for a browser"),
    ]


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
