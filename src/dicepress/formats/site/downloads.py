"""The files of other publications that a site offers, each named by its title and its use."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote

from dicepress.formats.format import Publisher
from dicepress.formats.shop_files import is_for_shop
from dicepress.formats.site.download_titles import Subject, subject_of, titles_of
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
    saved_as: str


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
    with_secrets = {offer.publication.name for offer in job.manuscript.offers if offer.has_secrets}
    subjects = {
        one: publisher.once("subject", one.name, partial(subject_of, one.name in with_secrets))
        for one in _offered(job)
    }
    if job.publication[DOWNLOADS] is None:
        subjects = _without_shops_editions(subjects)
    made, words = publisher.make([publication.name for publication in subjects]), job.publication.words
    offered = {
        publication: products
        for publication in subjects
        if (products := [one for one in made[publication.name] if _is_for_readers(one, publication)])
    }
    titles = titles_of({publication: subjects[publication] for publication in offered}, words)
    for publication, products in offered.items():
        files |= {f"downloads/{product.path}": product.content for product in products}
        # Only the first is shown, but other sites may show the rest by their addresses.
        pdfs = {one.path.removesuffix(".pdf"): one.content for one in products if one.path.endswith(".pdf")}
        thumbnails = {
            f"downloads/{stem}.webp": page_picture(pdf, 0, THUMBNAIL_PIXELS) for stem, pdf in pdfs.items()
        }
        files |= thumbnails
        thumbnail = next(iter(thumbnails), "")
        title = titles[publication]
        links = [_link(product, publication, title, words) for product in products]
        anchor = f"download-{publication.name}"
        downloads.append(Download(title, anchor, publication.home, quote(thumbnail), links))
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


def _without_shops_editions(subjects: dict[Publication, Subject]) -> dict[Publication, Subject]:
    """An edition for a print shop is offered only if no other has the same to read."""
    first: dict[tuple[str, str, Subject], Publication] = {}
    for one in sorted(subjects, key=lambda one: bool(one.shop)):
        first.setdefault((one.format.name, one.lang, subjects[one]), one)
    return {one: subject for one, subject in subjects.items() if not one.shop or one in first.values()}


def _is_for_readers(product: Product, publication: Publication) -> bool:
    return product.path.endswith(_OFFERED_TYPES) and not is_for_shop(product, publication)


def _link(product: Product, publication: Publication, title: str, words: dict[str, str]) -> DownloadFile:
    path = PurePosixPath(product.path)
    variety = path.stem.removeprefix(publication.name).strip("-")
    use = _use(variety, publication.format.is_bound or path.suffix != ".pdf", words)
    # The rest of a book's note tells its author how it was set.
    note = product.note.partition(";")[0] if publication.format.is_bound and not variety else product.note
    # A reader's folder of downloads has many a Spells.pdf, so the name starts with the game's.
    parts = (publication.title if publication.title not in title else "", title, use if variety else "")
    name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", " - ".join(filter(None, parts))).split())
    return DownloadFile(use, note, quote(f"downloads/{path}"), _size(product), name + path.suffix)


def _use(variety: str, is_read: bool, words: dict[str, str]) -> str:
    uses = {
        "": words["to_read" if is_read else "actual_size"],
        "spreads": words["facing_pages"],
        "sheets": words["to_print"],
        "sheets-fronts": f"{words['to_print']} ({words['fronts']})",
        "sheets-backs": f"{words['to_print']} ({words['backs']})",
        "backs": words["card_backs"],
    }
    return uses.get(variety) or title_from(variety)


def _size(product: Product) -> str:
    size, kind = len(product.content), PurePosixPath(product.path).suffix[1:].upper()
    return f"{kind}, {size / 1e6:.1f} MB" if size >= 1e6 else f"{kind}, {max(1, round(size / 1e3))} kB"
