"""Decks of cards."""

from contextlib import suppress

from dicepress.diagnostics import CannotMake
from dicepress.formats.cards import options as card
from dicepress.formats.cards.template import template_for
from dicepress.formats.format import Format, Publisher
from dicepress.press.product import Product
from dicepress.publication import decks, shared
from dicepress.publication.paper import Size
from dicepress.publication.publication import Publication
from dicepress.render.document import Job
from dicepress.theme.templates import Templates


class Cards(Format):
    name = "cards"
    title = "Cards"
    help = "A deck, with a card for each spell, item, monster or row of a table."
    options = (
        card.CARD,
        decks.COPIES,
        decks.BACK,
        card.SPLIT,
        decks.ICON,
        decks.COLOUR_BY,
        decks.COLOR_BY,
        decks.PALETTE,
        decks.FIELDS,
        decks.HIDE,
        decks.BADGES,
        decks.DOTS,
        card.TEMPLATE,
        card.CREDITS_CARD,
        shared.TYPE_SIZE,
        shared.CARD_IMAGES,
        shared.GRID,
        shared.INK_SAVER,
        shared.SHEET,
        card.DUPLEX,
        shared.BACK_OFFSET,
        *shared.FOR_SHOPS,
        shared.REFERS_TO,
    )
    is_deck = True
    lacks = ("facing pages", "flowing text", "own pages", "columns", "panels")
    style_sheets = ("paged", "cards")
    shop_section = "cards"

    def trim(self, publication: Publication) -> Size:
        return publication[card.CARD]

    def check(self, job: Job) -> None:
        job.resolve()
        if card.is_tokens(job.publication) and job.publication.sets(decks.FIELDS.name):
            span, hint = job.publication.span_of(decks.FIELDS.name), "name up to three under `badges:`"
            job.report.add("ignored-layout", span, "a token has no room for fields", hint)
        with suppress(CannotMake):  # A missing one has been reported.
            template_for("card", job, Templates(job.folder, job.theme.name, job.report, job.cache))

    def make(self, job: Job, publisher: Publisher) -> list[Product]:
        from dicepress.formats.cards.files import deck_files

        return deck_files(job, publisher.engine)
