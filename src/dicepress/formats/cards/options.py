"""The options of a deck's printing, and the card that they come to."""

from dataclasses import replace

from dicepress.publication import options as types
from dicepress.publication import printer, shared
from dicepress.publication.options import Option
from dicepress.publication.paper import CARDS, INCH, MM, Size
from dicepress.publication.publication import Publication
from dicepress.render.geometry import Geometry, even_geometry
from dicepress.render.page_setup import with_settings

POKER = Size(2.5 * INCH, 3.5 * INCH, "poker")
TOKEN = "token"
SMALLEST_TYPE = 7.0
_PICTURE_BLEED = INCH / 8
_CONTINUATION_HEAD = 10.0
"""The room above the text of a card that continues another, in points."""


CARD = Option(
    "card",
    types.size_among(CARDS | {TOKEN: "1x1in"}),
    POKER,
    "The size of a card.",
    title="Card size",
    shown="first",
)
SPLIT = Option("split", types.FLAG, True, "Whether a long card may continue on another.")
TEMPLATE = Option("template", types.WRITTEN_TEXT, None, "The file in templates/cards/ that makes every face.")
CREDITS_CARD = Option(
    "credits_card", types.FLAG, True, "Whether a last card credits the artists of the icons."
)
DUPLEX = shared.DUPLEX.changed(type=types.one_of(printer.DUPLEX))


def is_tokens(publication: Publication) -> bool:
    return publication[CARD].name == TOKEN


def geometry_of(publication: Publication) -> Geometry:
    """Its `type_size` is the largest that suits the card: 10 pt on a poker card."""
    card = publication.trim
    narrow_side = min(card.width, card.height)
    type_size = min(12, max(SMALLEST_TYPE, round(10 + narrow_side / 18) / 2))
    margin = min(4.2 * MM, narrow_side * 0.075)
    plain = replace(even_geometry(card, margin, type_size, flows=False), table_type=1)
    geometry = with_settings(plain, publication)
    least_bleed = _PICTURE_BLEED if "png" in publication[shared.CARD_IMAGES] else 0
    return replace(geometry, top=geometry.top + _CONTINUATION_HEAD, bleed=max(geometry.bleed, least_bleed))
