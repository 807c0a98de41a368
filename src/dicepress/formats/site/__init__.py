"""The rules site."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dicepress.diagnostics import choose_from
from dicepress.formats.format import Format, Publisher
from dicepress.formats.site.options import DOWNLOADS, URL, can_be_offered
from dicepress.model.entry import Entry
from dicepress.model.procedures import ProcedureEntry
from dicepress.press.product import Product
from dicepress.publication.publication import Publication
from dicepress.source.reader import Reader

if TYPE_CHECKING:
    from dicepress.render.document import Job


class Site(Format):
    name = "site"
    options = (URL, DOWNLOADS)
    style_sheets = ("site",)
    links_references = True
    offers_others = True

    def check_among(self, publication: Publication, others: Sequence[Publication], reader: Reader) -> None:
        printed = {other.name: other for other in others if can_be_offered(other)}
        for name in publication[DOWNLOADS] or ():
            if not (other := printed.get(name.text)):
                message = f"there is no printed publication '{name.text}'"
                reader.report.add("unknown-reference", name.span, message, choose_from(name.text, printed))
            elif other.audience == "referee" and publication.audience != "referee":
                message = f"'{name.text}' is for the referee, and '{publication.name}' is not"
                hint = "take it off the list, or give the site `audience: referee`"
                reader.report.add("audience-required", name.span, message, hint)

    def always_holds(self, entry: Entry) -> bool:
        """A reference to a procedure puts its form at the end of the chapter."""
        return isinstance(entry, ProcedureEntry) and entry.form.is_offered

    def make(self, job: "Job", publisher: Publisher) -> list[Product]:
        from dicepress.formats.site.files import site

        return site(job, publisher.engine, publisher.make)
