"""The files of a deck."""

from dataclasses import replace

from dicepress.diagnostics import CannotMake, counted
from dicepress.formats.cards.html import render_faces
from dicepress.formats.cards.printing import DeckPrinter, PrintedDeck
from dicepress.formats.picture_files import deck_pictures
from dicepress.formats.shop_files import shop_deck
from dicepress.layout.engine import Engine
from dicepress.layout.pages import browser_file, reading_note
from dicepress.manuscript.cards import Card
from dicepress.press.impose.cutting import DoesNotFit, card_sheets
from dicepress.press.impose.gathering import gathered
from dicepress.press.impose.sheets import sheet_files
from dicepress.press.paged import PagedProduct
from dicepress.press.placing import trimmed
from dicepress.press.product import Product
from dicepress.publication.decks import COPIES
from dicepress.publication.paper import Size
from dicepress.publication.shared import CARD_IMAGES
from dicepress.render.assets import InlinedAssets
from dicepress.render.document import Job


def deck_files(job: Job, engine: Engine) -> list[Product]:
    publication = job.publication
    cards = list(job.manuscript.cards)
    if not cards:
        hint = "check its copies:"
        job.report.add("no-content", publication.span, f"'{publication.name}' has no cards", hint)
        raise CannotMake
    home = job.for_home_printer if publication.printer.sheet else job
    printer = DeckPrinter(job, cards, engine, None if home is job else home)
    deck = printer.deck
    files = _reading_files(job, cards, printer)
    if designs := deck.back_designs:
        note = counted(designs.page_count, "back design")
        files.append(replace(designs.reading_pdf(), path=f"{publication.name}-backs.pdf", note=note))
    if sheet := publication.printer.sheet:
        files += _sheets(job, printer.home_deck(), sheet)
    if shop := publication.shop:
        files += shop_deck(job, shop, deck.faces, deck.backs)
    if publication[CARD_IMAGES]:
        files += deck_pictures(publication, deck.faces, deck.backs, [card.title for card in deck.cards])
    return files


def _reading_files(job: Job, cards: list[Card], printer: DeckPrinter) -> list[Product]:
    publication, deck = job.publication, printer.deck
    bookmarks: dict[int, str] = {}
    for before, card in zip([None, *deck.cards], deck.cards, strict=False):
        if not before or before.title != card.title:
            bookmarks.setdefault(card.page, card.title)
    pdf = gathered([part.untrimmed for part in deck.parts], [card.page for card in deck.cards], bookmarks)
    note = reading_note(publication, len(deck.cards), "card")
    column = next((card.counted_by for card in cards if card.counted_by), "")
    if column and not publication[COPIES]:
        note += f"; copies are counted by '{column}'"
    if printer.credit and not printer.credit_card:
        note += f'; print this elsewhere: "{printer.credit}"'
    run = [(card, printer.fits[card]) for card in cards for _ in range(card.copies)]
    faces = render_faces(job, InlinedAssets(), run, credit=printer.credit_card)
    path = f"{publication.name}.pdf"
    paged = PagedProduct(path, trimmed(pdf), note, blocks=deck.blocks, untrimmed=lambda: pdf)
    return [paged, browser_file(publication, faces.document)]


def _sheets(job: Job, deck: PrintedDeck, sheet: Size) -> list[Product]:
    publication = job.publication
    try:
        imposition = card_sheets(deck.faces, deck.backs, sheet, publication.printer)
    except DoesNotFit as error:
        span = publication.span_of("grid" if publication.printer.grid else "card")
        hint = "cards are never scaled; use a smaller grid or larger paper"
        job.report.add("overflow", span, str(error), hint)
        return []
    return sheet_files(f"{publication.name}-sheets", publication.title, imposition, publication.printer)
