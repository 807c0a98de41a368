"""The pictures that `images:` asks for: of a deck's cards, or of a book's cover and pages."""

from dicepress.diagnostics import counted
from dicepress.press.placing import Leaf
from dicepress.press.product import Product
from dicepress.press.raster.decks import PPI, card_sheets, with_bleed
from dicepress.press.raster.pages import page_picture
from dicepress.press.raster.viewer import sizes_of_pages
from dicepress.publication.publication import Publication
from dicepress.publication.shared import CARD_IMAGES, PAGE_IMAGES
from dicepress.source.names import slug

COVER_PIXELS = 2400
PREVIEW_PIXELS = 1200


def deck_pictures(
    publication: Publication, faces: list[Leaf], backs: list[Leaf], titles: list[str]
) -> list[Product]:
    """There is a face, a title and, if there are any, a back for every copy of every card."""
    wanted, name = publication[CARD_IMAGES], publication.name
    singly = _single_cards(f"{name}-png", faces, backs, titles) if "png" in wanted else []
    return singly + (_simulator_sheets(f"{name}-tts", faces, backs) if "tts" in wanted else [])


def page_pictures(publication: Publication, pdf: bytes) -> list[Product]:
    wanted, name, files = publication[PAGE_IMAGES], publication.name, []
    if "cover" in wanted:
        cover = page_picture(pdf, 0, COVER_PIXELS, "png")
        files.append(Product(f"{name}-cover.png", cover, "the cover, for a store's page"))
    count = len(sizes_of_pages(pdf)) if "pages" in wanted else 0
    for index in range(count):
        note = f"one of {counted(count, 'page')}, as previews for a store" if index == 0 else ""
        picture = page_picture(pdf, index, PREVIEW_PIXELS, "png")
        files.append(Product(f"{name}-pages/{index + 1:03}.png", picture, note))
    return files


def _single_cards(folder: str, faces: list[Leaf], backs: list[Leaf], titles: list[str]) -> list[Product]:
    stems = [f"{folder}/{number:03}-{slug(title)[:40] or 'card'}" for number, title in enumerate(titles, 1)]
    note = f"one of {counted(len(faces), 'card')}, at {PPI} ppi with bleed, for a card printer"
    files = [
        Product(f"{stem}.png", picture, note if stem == stems[0] else "")
        for stem, picture in zip(stems, with_bleed(faces), strict=True)
    ]
    if len(set(backs)) == 1:
        files.append(Product(f"{folder}/back.png", next(with_bleed(backs[:1]))))
    elif backs:
        pictures = zip(stems, with_bleed(backs), strict=True)
        files += [Product(f"{stem}-back.png", picture) for stem, picture in pictures]
    return files


def _simulator_sheets(folder: str, faces: list[Leaf], backs: list[Leaf]) -> list[Product]:
    files = []
    steps = "In Tabletop Simulator, choose Objects, Components, Custom, Deck. Make one deck from each line."
    lines = [steps, ""]
    for number, sheet in enumerate(card_sheets(faces, backs), 1):
        face, back = f"faces-{number}.png", f"back-{number}.png"
        files += [Product(f"{folder}/{face}", sheet.faces), Product(f"{folder}/{back}", sheet.backs)]
        lines.append(
            f"Face: {face}   Back: {back}   Unique Backs: {'on' if sheet.has_unique_backs else 'off'}   "
            f"Width: {sheet.columns}   Height: {sheet.rows}   Number: {sheet.cards}"
        )
    guide = "\n".join([*lines, ""]).encode()
    return [Product(f"{folder}/README.txt", guide, "how to load its sheets in Tabletop Simulator"), *files]
