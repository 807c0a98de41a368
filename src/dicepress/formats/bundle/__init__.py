"""One zip of other publications' files, for a store."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dicepress.diagnostics import choose_from
from dicepress.formats.bundle.files import bundle_file
from dicepress.formats.format import Format, Publisher
from dicepress.manuscript.outline.outline import secret_spans
from dicepress.press.product import Product
from dicepress.publication import options as types
from dicepress.publication.options import Option
from dicepress.publication.publication import Publication
from dicepress.source.nodes import Scalar
from dicepress.source.reader import Reader

if TYPE_CHECKING:
    from dicepress.render.document import Job

OF: Option[tuple[Scalar, ...]] = Option(
    "of", types.WRITTEN_TEXTS, (), "The publications whose files it holds."
)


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
        return [publication.changed(audience=publication.audience or "referee")]

    def check_among(self, publication: Publication, others: Sequence[Publication], reader: Reader) -> None:
        packable = {other.name: other for other in others if other.format.has_contents}
        for name in publication[OF]:
            if not (other := packable.get(name.text)):
                hint = (
                    choose_from(name.text, packable) if packable else "add a booklet, say, and name it here"
                )
                reader.report.add(
                    "unknown-reference", name.span, f"there is no publication '{name.text}' to pack", hint
                )
            elif other.audience == "referee" and publication.audience == "players":
                message = f"'{name.text}' is for the referee, and '{publication.name}' is for players"
                reader.report.add("audience-required", name.span, message, "take it off the list")

    def make(self, job: "Job", publisher: Publisher) -> list[Product]:
        offered = [other for other in job.others if other.chapters and job.outline.may_offer(other)]
        names = [
            other.publication.name
            for wanted in job.publication[OF]
            for other in offered
            if wanted.text in (other.publication.name, other.publication.part_of)
        ]
        made = publisher.make(names)
        secret = {other.publication.name for other in offered if any(secret_spans(other))}
        for_referee = {product for name in secret & made.keys() for product in made[name]}
        return [
            bundle_file(
                job.publication, [product for products in made.values() for product in products], for_referee
            )
        ]
