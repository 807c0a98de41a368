"""Decks of cards."""

from typing import TYPE_CHECKING

from dicepress.checks.requests import FOR_BOOKS, FOR_PAGES, HasLimits
from dicepress.diagnostics import Report
from dicepress.formats.cards import options as card
from dicepress.formats.cards.template import named_template
from dicepress.formats.format import Format, Publisher
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.resolve.cards import cards_of
from dicepress.press.product import Product
from dicepress.publication import shared
from dicepress.publication.paper import Size
from dicepress.publication.publication import Publication
from dicepress.theme.templates import Templates

if TYPE_CHECKING:
    from dicepress.render.document import Job


class Cards(Format, HasLimits):
    name = "cards"
    options = (
        card.CARD,
        card.COPIES,
        card.BACK,
        card.SPLIT,
        card.ICON,
        card.COLOUR_BY,
        card.COLOR_BY,
        card.PALETTE,
        card.BADGES,
        card.DOTS,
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
    cannot_obey = FOR_BOOKS | FOR_PAGES | {"full-page", "column", "span"}
    style_sheets = ("paged", "cards")
    shop_section = "cards"

    def trim(self, publication: Publication) -> Size:
        return publication[card.CARD]

    def check(self, outline: Outline, report: Report) -> None:
        cards_of(outline, report)

    def check_files(self, job: "Job") -> None:
        named_template(job, Templates(job.folder, job.theme.name, job.report, job.cache))

    def make(self, job: "Job", publisher: Publisher) -> list[Product]:
        from dicepress.formats.cards.files import deck_files

        return deck_files(job, publisher.engine)
