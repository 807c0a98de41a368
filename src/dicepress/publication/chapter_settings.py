"""How one chapter differs from the rest of its book, as its front matter or its item of `contents:` says."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

from dicepress.diagnostics import Report, Span
from dicepress.prose.tree import Image
from dicepress.publication.look.colours import read_colour
from dicepress.publication.options import number_among
from dicepress.source.files import IMAGE_SUFFIXES
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader

FindImage = Callable[[Image, Report], bool]
"""Adds a picture to the library, or reports why it cannot."""


@dataclass(frozen=True)
class ChapterSettings:
    """None is whatever the book has. A `tab` of True bears the chapter's name; a `background` may be a colour."""

    columns: int | None = None
    accent: str | None = None
    opener: Image | None = None
    background: Image | str | None = None
    drop_cap: bool | None = None
    tab: str | bool | None = None
    landscape: bool | None = None
    spans: dict[str, Span] = field(default_factory=dict)
    """Where each that is not None was written."""

    def over(self, base: "ChapterSettings") -> "ChapterSettings":
        return replace(base, **{key: getattr(self, key) for key in self.spans}, spans=base.spans | self.spans)


CHAPTER_KEYS = tuple(setting.name for setting in fields(ChapterSettings) if setting.name != "spans")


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
    values = {key: readers[key](node) for key, node in written.items()}
    spans = {key: written[key].span for key, value in values.items() if value is not None}
    return ChapterSettings(**values, spans=spans)


def read_front_matter(mapping: Mapping, report: Report, find_image: FindImage) -> ChapterSettings:
    """A note may use these names for things of its own, as in `background: Soldier`, so nothing here is an error."""
    lenient = Reader(Report())
    settings = read_chapter_settings(mapping, lenient, find_image)
    requests = [node for key, node in mapping.pairs if _is_a_request(key.text, node)]
    for fault in lenient.report.diagnostics:
        if any(node.span.holds(fault.span) for node in requests):
            report.add("ignored-layout", fault.span, f"this is ignored: {fault.message}", fault.hint)
    return settings


def _is_a_request(key: str, node: Node) -> bool:
    if not isinstance(node, Scalar):
        return _names_a_file(node)
    return key not in ("background", "opener") or _names_a_file(node) or node.text.startswith("#")


def _names_a_file(node: Node) -> bool:
    written = node.text if isinstance(node, Scalar) else node.span.text
    return written.strip().rstrip("]").lower().endswith(IMAGE_SUFFIXES)
