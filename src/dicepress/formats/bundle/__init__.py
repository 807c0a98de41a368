"""One zip of other publications' files, for a store, with a note in it that says what each is for."""

from collections.abc import Sequence

from dicepress.diagnostics import counted
from dicepress.formats.archive import zipped
from dicepress.formats.format import Format, Publisher
from dicepress.press.product import Product
from dicepress.publication import options as types
from dicepress.publication.options import Option
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.source.names import slug
from dicepress.source.nodes import Scalar
from dicepress.source.reader import Reader

OF = Option(
    "of",
    types.WRITTEN_TEXTS.of_kind("publication"),
    (),
    "The publications whose files it holds.",
    title="Holds",
    shown="first",
)


class Bundle(Format):
    name = "bundle"
    title = "Bundle"
    help = "One zip of other publications' files, to upload to a store."
    options = (OF,)
    has_contents = False
    offers_others = True
    sets_type = False

    def settled(self, publication: Publication, reader: Reader) -> list[Publication]:
        """Whoever buys a game may be its referee."""
        if publication.contents:
            message = "a bundle holds other publications, so `contents:` means nothing here"
            reader.reject(publication.contents, message, "name them under `of:`")
        if not publication[OF]:
            hint = "name the publications to pack, as in `of: [zine, deck]`"
            reader.report.add("missing-field", publication.span, f"'{publication.name}' has no 'of'", hint)
            return []
        return [publication if publication.has("audience") else publication.changed(audience="referee")]

    def offers(self, publication: Publication) -> Sequence[Scalar]:
        return publication[OF]

    def make(self, job: Job, publisher: Publisher) -> list[Product]:
        offers = {
            offer.publication.name: offer
            for wanted in job.publication[OF]
            for offer in job.manuscript.offers
            if job.publication.meant_by(wanted.text) in (offer.publication.name, offer.publication.part_of)
        }
        made = publisher.make(list(offers))
        linked = {site.name for offer in offers.values() for site in offer.publication.in_each_language}
        for name in sorted(linked - set(offers)):
            message = f"a site in '{job.publication.name}' links to '{name}', which is not in the zip"
            job.report.add("dead-link", job.publication.span_of(OF.name), message, "add it under `of:`")
        for_referee = {product for name in made if offers[name].has_secrets for product in made[name]}
        products = [one for products in made.values() for one in products]
        return [_zip(job.publication, products, for_referee, keeps_names=bool(linked))]


def _zip(
    publication: Publication, products: list[Product], for_referee: set[Product], keeps_names: bool
) -> Product:
    """A buyer's downloads folder has many a zine.pdf, so each name starts with the game's.

    Sites that link to one another must keep their names, so then the game's is that of a folder.
    """
    game = slug(publication.title)[:60].strip("-")
    prefix = f"{game}{'/' if keeps_names else '-'}" if game else ""
    paths = {
        product: product.path if product.path.startswith(game) else prefix + product.path
        for product in products
    }
    if keeps_names or len(set(paths.values())) < len(paths):
        paths = {product: prefix + product.path for product in products}
    files = {"README.txt": _read_me(publication, paths, for_referee).encode()}
    files |= {path: product.content for product, path in paths.items()}
    note = f"{counted(len(files), 'file')}, to upload to a store"
    return Product(f"{publication.name}.zip", zipped(files), note)


def _read_me(publication: Publication, paths: dict[Product, str], for_referee: set[Product]) -> str:
    authors = ", ".join(publication.authors)
    heading = [publication.title, publication.subtitle, authors, publication.edition_line]
    notes = [
        f"{path}\n    {product.note[0].upper()}{product.note[1:]}."
        + (f" {publication.words['referee_only']}." if product in for_referee else "")
        for product, path in paths.items()
        if product.note
    ]
    paragraphs = ["\n".join(filter(None, heading)), publication.description, *notes]
    return "\n\n".join(filter(None, paragraphs)) + "\n"
