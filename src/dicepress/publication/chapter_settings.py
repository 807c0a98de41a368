"""How one chapter differs from the rest of its book, as its front matter or its item of `contents:` says."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

from dicepress.diagnostics import Report, Span
from dicepress.prose.tree import Image
from dicepress.publication.look.colours import COLOUR, COLOURS, read_colour
from dicepress.publication.look.fonts import BODY_SIZE, FONT_CHOICES
from dicepress.publication.options import TEXT, ValueType, group_of, number_among
from dicepress.source.files import IMAGE_SUFFIXES
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader

FindImage = Callable[[Image, Report], bool]
"""Adds a picture to the library, or reports why it cannot."""


def _setting(help: str) -> Any:
    return field(default=None, metadata={"help": help})


@dataclass(frozen=True)
class ChapterSettings:
    """None is whatever the book has."""

    columns: int | None = _setting("1, 2 or 3.")
    accent: str | None = _setting("The colour of its headings, its tab and its line in the contents.")
    opener: Image | None = _setting("A picture across the top of its first page.")
    background: Image | str | None = _setting("A picture or a colour behind its pages.")
    drop_cap: bool | None = _setting("Whether it opens with a large initial.")
    tab: str | bool | None = _setting("A thumb tab: true for the chapter's name, or a shorter label.")
    landscape: bool | None = _setting("Whether its text is turned sideways.")
    colours: dict[str, str] | None = _setting("Colours in place of the book's.")
    colors: dict[str, str] | None = _setting("The same as colours.")
    fonts: dict[str, Scalar] | None = _setting("Fonts in place of the book's.")
    type_size: float | None = _setting("The size of its body text.")
    style: str | None = _setting("A box, whose ground, ink and font it takes.")
    spans: dict[str, Span] = field(default_factory=dict)
    """Where each that is not None was written."""

    def over(self, base: "ChapterSettings") -> "ChapterSettings":
        return replace(base, **{key: getattr(self, key) for key in self.spans}, spans=base.spans | self.spans)

    @property
    def own_colours(self) -> dict[str, str]:
        return ({"accent": self.accent} if self.accent else {}) | (self.colors or {}) | (self.colours or {})


CHAPTER_KEYS = {
    setting.name: setting.metadata["help"] for setting in fields(ChapterSettings) if setting.metadata
}


def _read_style(node: Node, reader: Reader) -> str | None:
    if re.fullmatch(r"[^\W\d][\w-]*( +[^\W\d][\w-]*)*", names := reader.text(node)):
        return names
    reader.reject(node, f"'{names}' cannot name a style", "use a word, as in letter")
    return None


_COLOURS = group_of({name: COLOUR for name in COLOURS if not name.startswith(("cover", "card"))})
LOOK_OF_A_CHAPTER: dict[str, ValueType[Any]] = {
    "colours": _COLOURS,
    "colors": _COLOURS,
    "fonts": FONT_CHOICES,
    "type_size": BODY_SIZE,
    "style": ValueType(_read_style, TEXT.schema),
}
"""These apply wherever a chapter has pages to itself. The rest are a booklet's."""


def read_chapter_settings(mapping: Mapping, reader: Reader, find_image: FindImage) -> ChapterSettings:
    colour = partial(read_colour, reader=reader)

    def picture(node: Node) -> Image | None:
        written = reader.scalar(node)
        if not written:
            return None
        name = written.text.strip()
        image = Image(name.strip("![]"), "", "", written.span, by_name=name.endswith("]]"))
        return image if find_image(image, reader.report) else None

    def tab(node: Node) -> str | bool | None:
        flag = Reader(Report()).boolean(node)
        return reader.text(node) or None if flag is None else flag

    readers: dict[str, Callable[[Node], Any]] = {
        "columns": lambda node: number_among(1, 2, 3).read(node, reader),
        "accent": colour,
        "opener": picture,
        "background": lambda node: picture(node) if _names_a_file(node) else colour(node),
        "drop_cap": reader.boolean,
        "tab": tab,
        "landscape": reader.boolean,
    }
    written = {key: node for key in CHAPTER_KEYS if (node := mapping.get(key))}
    values = {
        key: readers[key](node) if key in readers else LOOK_OF_A_CHAPTER[key].read(node, reader)
        for key, node in written.items()
    }
    spans = {key: written[key].span for key, value in values.items() if value not in (None, {})}
    return ChapterSettings(**values, spans=spans)


def read_front_matter(mapping: Mapping, report: Report, find_image: FindImage) -> ChapterSettings:
    """A note may use these names for things of its own, as in `background: Soldier`, so nothing here is an error."""
    lenient = Reader(Report())
    requests = [node for key, node in mapping.pairs if _is_a_request(key.text, node)]
    own_fields = [
        key.text for key, node in mapping.pairs if key.text in LOOK_OF_A_CHAPTER and node not in requests
    ]
    settings = read_chapter_settings(mapping.without(own_fields), lenient, find_image)
    for fault in lenient.report.diagnostics:
        if any(node.span.holds(fault.span) for node in requests):
            report.add("ignored-layout", fault.span, f"this is ignored: {fault.message}", fault.hint)
    return settings


def _is_a_request(key: str, node: Node) -> bool:
    if key in ("colours", "colors", "fonts"):
        return isinstance(node, Mapping)
    if key == "style":
        return (
            isinstance(node, Scalar)
            and bool(re.fullmatch(r"[^\W\d][\w-]*", node.text))
            and node.text.islower()
        )
    if not isinstance(node, Scalar):
        return _names_a_file(node)
    return key not in ("background", "opener") or _names_a_file(node) or node.text.startswith("#")


def _names_a_file(node: Node) -> bool:
    written = node.text if isinstance(node, Scalar) else node.span.text
    return written.strip().rstrip("]").lower().endswith(IMAGE_SUFFIXES)
