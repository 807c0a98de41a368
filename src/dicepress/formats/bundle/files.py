"""The zip, and the note in it that says what each file is for."""

from dicepress.diagnostics import counted
from dicepress.formats.archive import zipped
from dicepress.press.product import Product
from dicepress.publication.publication import Publication
from dicepress.source.names import slug


def bundle_file(publication: Publication, products: list[Product], for_referee: set[Product]) -> Product:
    """A buyer's downloads folder has many a zine.pdf, so each name starts with the game's."""
    game = slug(publication.title)[:60].strip("-")
    prefix = f"{game}-" if game else ""
    paths = {
        product: product.path if product.path.startswith(game) else prefix + product.path
        for product in products
    }
    if len(set(paths.values())) < len(paths):
        paths = {product: prefix + product.path for product in products}
    files = {"README.txt": _read_me(publication, paths, for_referee).encode()}
    files |= {path: product.content for product, path in paths.items()}
    return Product(
        f"{publication.name}.zip", zipped(files), f"{counted(len(files), 'file')}, to upload to a store"
    )


def _read_me(publication: Publication, paths: dict[Product, str], for_referee: set[Product]) -> str:
    heading = [
        publication.title,
        publication.subtitle,
        ", ".join(publication.authors),
        publication.edition_line,
    ]
    notes = [
        f"{path}\n    {product.note[0].upper()}{product.note[1:]}."
        + (f" {publication.words['referee_only']}." if product in for_referee else "")
        for product, path in paths.items()
        if product.note
    ]
    paragraphs = ["\n".join(filter(None, heading)), publication.description, *notes]
    return "\n\n".join(filter(None, paragraphs)) + "\n"
