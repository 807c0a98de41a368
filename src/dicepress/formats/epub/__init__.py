"""An e-book in EPUB 3, with a plain-text edition beside it."""

from dicepress.formats.booklet.options import CREDITS
from dicepress.formats.format import Format, Publisher
from dicepress.press.product import Product
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.source.nodes import Scalar


class Epub(Format):
    name = "epub"
    title = "E-book"
    help = "An EPUB, for phones and e-readers."
    options = (CREDITS,)
    is_web = True
    links_references = True
    # A reading system has fonts of its own for what the theme's lack.
    sets_type = False

    def inserts(self, publication: Publication) -> dict[str, Scalar]:
        """With no credits of its own, it has those of the book that it gathers."""
        written = (source[CREDITS] for source in (publication, *publication.books) if source)
        credits = next(filter(None, written), None)
        return {CREDITS.name: credits} if credits else {}

    def make(self, job: Job, publisher: Publisher) -> list[Product]:
        from dicepress.formats.epub.files import ebook

        return ebook(job, publisher)
