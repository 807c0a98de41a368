"""One zip of other publications' files, for a store."""

from collections.abc import Sequence

from dicepress.formats.bundle.files import bundle_file
from dicepress.formats.format import Format, Publisher
from dicepress.press.product import Product
from dicepress.publication import options as types
from dicepress.publication.options import Option
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.source.nodes import Scalar
from dicepress.source.reader import Reader

OF = Option("of", types.WRITTEN_TEXTS, (), "The publications whose files it holds.")


class Bundle(Format):
    name = "bundle"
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
            if wanted.text in (offer.publication.name, offer.publication.part_of)
        }
        made = publisher.make(list(offers))
        for_referee = {product for name in made if offers[name].has_secrets for product in made[name]}
        return [
            bundle_file(job.publication, [one for products in made.values() for one in products], for_referee)
        ]
