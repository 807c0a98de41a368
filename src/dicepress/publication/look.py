"""The settings that change a publication's look without CSS: its colours, its fonts and its generated words."""

import re
from dataclasses import dataclass, field
from functools import cache

import tinycss2.color3

from dicepress.diagnostics import Report, SourceFile
from dicepress.publication.options import TEXT, ValueType, group_schema
from dicepress.source.files import bundled
from dicepress.source.nodes import Node, Scalar
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml

COLOURS = {
    **{name: name for name in ("ink", "paper", "accent", "muted", "tint")},
    **{"lines": "bar", "header": "head-ground", "header_text": "head-ink"},
    **{"cover": "cover-ground", "cover_text": "cover-ink", "card_back": "back-ground"},
}
FONTS = {"body": "font-body", "headings": "font-heading", "tables": "font-sans", "titles": "font-display"}
"""Each setting, and the CSS property that it sets."""


@dataclass(frozen=True)
class Look:
    colours: dict[str, str] = field(default_factory=dict)
    fonts: dict[str, Scalar] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)


@cache
def words_in(lang: str) -> dict[str, str]:
    """A language that has no words of its own gets English ones."""
    path = bundled() / "templates" / "words" / f"{lang.partition('-')[0].lower()}.yaml"
    if not path.is_file():
        return words_in("en")
    reader = Reader(Report())
    documents = read_yaml(SourceFile(path.name, path.read_text("utf-8")).whole, reader.report) or []
    return {key.text: reader.text(node) for document in documents for key, node in reader.pairs(document)}


def _choices(node: Node, known: dict[str, str], reader: Reader) -> dict[str, Scalar]:
    group = reader.mapping(node, known, "unknown-setting")
    return {
        name.text: scalar
        for name, value in reader.pairs(group)
        if name.text in known and (scalar := reader.scalar(value))
    }


def read_colour(node: Node, reader: Reader) -> str | None:
    """As CSS. It goes into a style sheet, so nothing but a plain colour will do."""
    if not (written := reader.scalar(node)):
        return None
    colour = re.sub(r"^(?=[0-9a-f]{6}$)", "#", written.text.strip().lower())
    is_plain = re.fullmatch(r"#?\w+|\w+\([\d\s.,%]+\)", colour)
    if is_plain and isinstance(tinycss2.color3.parse_color(colour), tuple):
        return colour
    hint = 'write it like "#1d4e6b", in quotes, or name one, as in navy'
    reader.reject(written, f"'{written.text}' is not a colour", hint)
    return None


def _read_colours(node: Node, reader: Reader) -> dict[str, str]:
    chosen = _choices(node, COLOURS, reader).items()
    return {COLOURS[name]: colour for name, written in chosen if (colour := read_colour(written, reader))}


def _read_fonts(node: Node, reader: Reader) -> dict[str, Scalar]:
    return {FONTS[name]: family for name, family in _choices(node, FONTS, reader).items()}


def _read_words(node: Node, reader: Reader) -> dict[str, str]:
    return {name: word.text for name, word in _choices(node, words_in("en"), reader).items()}


COLOUR_CHOICES = ValueType(_read_colours, group_schema(dict.fromkeys(COLOURS, TEXT.of_kind("colour").schema)))
FONT_CHOICES = ValueType(_read_fonts, group_schema(dict.fromkeys(FONTS, TEXT.of_kind("font").schema)))
WORD_CHOICES = ValueType(_read_words, group_schema(dict.fromkeys(words_in("en"), TEXT.schema)))
