"""The picture by which a store and an e-reader show the book."""

from dicepress.formats.format import Publisher
from dicepress.layout.pages import typeset
from dicepress.press.raster.pages import page_picture
from dicepress.publication.paper import A5
from dicepress.render.assets import Assets
from dicepress.render.document import Job, finish, start
from dicepress.render.geometry import even_geometry

_PIXELS = 2000


def cover_picture(job: Job, publisher: Publisher) -> bytes:
    """That of the booklet which it gathers, unless it has a title or a cover of its own."""
    publication = job.publication
    for book in filter(None, publication.books):
        if (
            book.format.is_bound
            and book.cover
            and book.title == publication.title
            and not publication.sets("cover")
        ):
            files = {product.path: product.content for product in publisher.make([book.name])[book.name]}
            return page_picture(files[f"{book.name}.pdf"], 0, _PIXELS, "jpeg")
    context = start(job, Assets(), even_geometry(A5, 0, 12))
    document = finish(context, context.templates.render("epub/cover.html"))
    return page_picture(typeset(job, document, publisher.engine).pdf(), 0, _PIXELS, "jpeg")
