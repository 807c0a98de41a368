"""The options that decide what the cards of a deck hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Literal

from dicepress.diagnostics import Report, as_yaml, did_you_mean
from dicepress.model.expression import Expression, read_expression
from dicepress.prose.tree import Icon
from dicepress.publication import options as types
from dicepress.publication import shared
from dicepress.publication.look.colours import read_colour
from dicepress.publication.look.cover import COVER_ART, SCENES, Cover
from dicepress.publication.options import Option, ValueType
from dicepress.publication.publication import Publication
from dicepress.source.names import name_key
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader

MOST_BADGES = 3
_FLAG_OR_FILE = re.compile(r"(?i)true|false|yes|no|none|on|off|.*\.[a-z]\w{1,3}|\S*/\S*|`?icon\(.*")
_COVER_KEYS = {
    key: COVER_ART.schema["anyOf"][-1]["properties"][key] for key in ("image", "emblem", "seal")
} | {
    "title": {"title": "Print the words", "description": "Not if the emblem has its own.", "default": True}
    | types.FLAG.schema
}
_BACK_KEYS = {
    "words": {"description": "Printed on the back of every card."} | types.TEXT.schema,
    "colour": {"description": "Of the ground."} | types.TEXT.of_kind("colour").schema,
    **_COVER_KEYS,
    "label": {"description": "A field, to print each card's value of it on its back."} | types.TEXT.schema,
}


@dataclass(frozen=True)
class Back(Cover):
    """`words` are for every card, while `label` is worked out for each."""

    words: str = ""
    colour: str = ""
    label: Expression | None = None

    @property
    def art(self) -> Cover:
        return Cover(**{part.name: getattr(self, part.name) for part in fields(Cover)})


def label_hint(written: str, known: Iterable[str] = ()) -> str:
    as_words = f"to print these very words on every back, write `words: {as_yaml(written)}`"
    return f"{guess} Or {as_words}" if (guess := did_you_mean(written, known)) else as_words


def _read_back(node: Node, reader: Reader) -> Back | Literal[False]:
    if (
        isinstance(node, Scalar)
        and node.text not in SCENES
        and not _FLAG_OR_FILE.fullmatch(node.text.strip())
    ):
        return Back(words=node.text.strip())
    if not isinstance(node, Mapping):
        cover = COVER_ART.read(node, reader)
        return Back(**vars(cover)) if cover else False
    reader.mapping(node.without(["color"]), _BACK_KEYS, "unknown-setting")
    words, title = reader.text(node.get("words")), node.get("title")
    if isinstance(title, Scalar) and not _FLAG_OR_FILE.fullmatch(title.text.strip()):
        words, node = words or title.text.strip(), node.without(["title"])
    cover = COVER_ART.read(
        Mapping([pair for pair in node.pairs if pair[0].text in _COVER_KEYS], node.span), reader
    )
    colour = node.get("colour") or node.get("color")
    back = replace(
        Back(**vars(cover or Cover())),
        words=words,
        colour=(colour and read_colour(colour, reader)) or "",
        label=_read_label(node, reader),
    )
    if words and (back.label or back.shows_title is False):
        message = f"`{'label' if back.label else 'title: false'}` keeps these words from being printed"
        reader.report.add("ignored-layout", node.key_span("words"), message, "keep only one of the two")
    return back


def _read_label(back: Mapping, reader: Reader) -> Expression | None:
    node = back.get("label")
    is_words = isinstance(node, Scalar) and re.fullmatch(r"[\w\s&!?:’]+", node.text)
    if isinstance(node, Scalar) and is_words and not read_expression(node, Reader(Report())):
        reader.reject(node, "`label` takes a field of the cards", label_hint(node.text))
        return None
    return read_expression(node, reader)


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
    ValueType(_read_back, {"anyOf": [*COVER_ART.schema["anyOf"][:-1], types.group_schema(_BACK_KEYS)]}),
    None,
    "Whether the cards have backs, and their words, colour and art.",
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
FIELDS = Option[tuple[Scalar, ...] | None](
    "fields", types.WRITTEN_TEXTS, None, "The fields that a card prints, in this order.", unset="All of them"
)
HIDE = Option("hide", types.WRITTEN_TEXTS, (), "The fields that a card leaves out.", title="Hidden fields")


def colour_field(publication: Publication) -> Scalar | None:
    return publication[COLOUR_BY] or publication[COLOR_BY]


def back_of(publication: Publication) -> Back | None:
    """A deck that is printed on both sides has backs, unless it says otherwise."""
    back = publication[BACK]
    is_interleaved = publication.shop and publication.shop.interleave
    is_for_simulator = "tts" in publication[shared.CARD_IMAGES]
    if back is None and (publication.has(shared.DUPLEX.name) or is_interleaved or is_for_simulator):
        return Back()
    return back or None


def icon_on(publication: Publication) -> Icon | None:
    """The one on its backs, where nothing else has been chosen for them."""
    back = back_of(publication)
    if back and isinstance(back.emblem, Icon):
        return back.emblem
    return publication[ICON] if back and not (back.image or back.emblem or back.seal is not None) else None
