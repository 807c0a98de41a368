"""The files of other publications that a site offers, each named for its use."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote

from dicepress.formats.format import Publisher
from dicepress.formats.site.options import DOWNLOADS
from dicepress.press.product import Product
from dicepress.press.raster.pages import page_picture
from dicepress.publication.proofs import PROOF
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.source.names import title_from

THUMBNAIL_PIXELS = 420
_OFFERED_TYPES = (".pdf", ".epub")


@dataclass(frozen=True)
class DownloadFile:
    use: str
    note: str
    href: str
    size: str


@dataclass(frozen=True)
class Download:
    """Another publication, with a picture of its first page. `folder` is where its settings are."""

    title: str
    anchor: str
    folder: str
    thumbnail: str
    files: list[DownloadFile]


def downloads_for(job: Job, publisher: Publisher) -> tuple[list[Download], dict[str, bytes]]:
    """What is offered, and its files by their paths in the site."""
    downloads: list[Download] = []
    files: dict[str, bytes] = {}
    offered = _offered(job)
    made = publisher.make([publication.name for publication in offered])
    for publication in offered:
        products = [product for product in made[publication.name] if product.path.endswith(_OFFERED_TYPES)]
        if not products:
            continue
        files |= {f"downloads/{product.path}": product.content for product in products}
        # Only the first is shown, but other sites may show the rest by their addresses.
        pdfs = {one.path.removesuffix(".pdf"): one.content for one in products if one.path.endswith(".pdf")}
        thumbnails = {
            f"downloads/{stem}.webp": page_picture(pdf, 0, THUMBNAIL_PIXELS) for stem, pdf in pdfs.items()
        }
        files |= thumbnails
        thumbnail = next(iter(thumbnails), "")
        links = [_link(product, publication, job.publication.words) for product in products]
        is_first_of_title = all(download.title != publication.title for download in downloads)
        has_own_title = publication.format.is_bound and is_first_of_title
        title = publication.title if has_own_title else title_from(publication.written_name)
        anchor = f"download-{publication.name}"
        downloads.append(Download(title, anchor, publication.span.file.folder, quote(thumbnail), links))
    return downloads, files


def _offered(job: Job) -> list[Publication]:
    wanted = job.publication[DOWNLOADS]
    names = [job.publication.meant_by(name.text) for name in wanted or ()]
    return [
        other
        for other, _, is_within in job.manuscript.offers
        if job.publication.format.can_offer(other)
        if other.name in names
        or other.part_of in names
        or (wanted is None and is_within and not other[PROOF])
    ]


def _link(product: Product, publication: Publication, words: dict[str, str]) -> DownloadFile:
    href = quote(f"downloads/{product.path}")
    return DownloadFile(_use(product, publication, words), product.note, href, _size(product))


def _use(product: Product, publication: Publication, words: dict[str, str]) -> str:
    path = PurePosixPath(product.path)
    first, *rest = path.stem.removeprefix(publication.name).strip("-").split("-")
    is_read = publication.format.is_bound or path.suffix != ".pdf"
    uses = {
        "": words["to_read" if is_read else "actual_size"],
        "spreads": words["facing_pages"],
        "sheets": words["to_print"],
    }
    if first not in uses:
        return title_from(" ".join([first, *rest]))
    return f"{uses[first]} ({' '.join(rest)})" if rest else uses[first]


def _size(product: Product) -> str:
    size, kind = len(product.content), PurePosixPath(product.path).suffix[1:].upper()
    return f"{kind}, {size / 1e6:.1f} MB" if size >= 1e6 else f"{kind}, {max(1, round(size / 1e3))} kB"
