"""The options that decide what the cards of a deck hold."""

from dicepress.prose.tree import Icon
from dicepress.publication import options as types
from dicepress.publication import shared
from dicepress.publication.cover import BACK_ART, Cover
from dicepress.publication.look.colours import read_colour
from dicepress.publication.options import Option, ValueType
from dicepress.publication.publication import Publication
from dicepress.source.names import name_key
from dicepress.source.nodes import Node, Scalar
from dicepress.source.reader import Reader

MOST_BADGES = 3


def _read_icon(node: Node, reader: Reader) -> Icon | None:
    scalar = reader.scalar(node)
    return Icon(scalar.text, scalar.span) if scalar else None


def _read_badges(node: Node, reader: Reader) -> tuple[Scalar, ...] | None:
    names = tuple(reader.scalars(node))
    if len(names) > MOST_BADGES:
        hint = "the other fields print in its text"
        reader.reject(node, f"a card has corners for {MOST_BADGES} badges", hint)
        return None
    return names


def _read_palette(node: Node, reader: Reader) -> dict[str, str]:
    return {name_key(name.text): read_colour(colour, reader) or "" for name, colour in reader.pairs(node)}


COPIES = Option("copies", types.EXPRESSION, None, "How many of each card: a number, or a field's name.")
BACK = Option(
    "back",
    BACK_ART,
    None,
    "Whether the cards have backs, and their art.",
    title="Backs",
    shown="first",
    unset="If both sides are printed",
)
ICON = Option(
    "icon",
    ValueType(_read_icon, types.TEXT.schema),
    None,
    "For the backs, and cards with no art of their own.",
)
COLOUR_BY = Option("colour_by", types.WRITTEN_TEXT, None, "The field whose value gives each card its colour.")
COLOR_BY = COLOUR_BY.also_spelt("color_by")
PALETTE = Option(
    "palette",
    ValueType(_read_palette, {"type": "object", "additionalProperties": types.TEXT.of_kind("colour").schema}),
    {},
    "The colour for each value of that field.",
)
BADGES = Option(
    "badges", ValueType(_read_badges, types.TEXTS.schema), (), "The fields that are shown in the corners."
)
DOTS = Option("dots", types.WRITTEN_TEXT, None, "The field that is shown as dots to mark off, if not `uses`.")


def back_of(publication: Publication) -> Cover | None:
    """A deck that is printed on both sides has backs, unless it says otherwise."""
    back = publication[BACK]
    is_interleaved = publication.shop and publication.shop.interleave
    is_for_simulator = "tts" in publication[shared.CARD_IMAGES]
    if back is None and (publication.has(shared.DUPLEX.name) or is_interleaved or is_for_simulator):
        return Cover()
    return back or None
