"""The margins of a page, and the lines that run along its head and its foot."""

import re
from typing import Any, NamedTuple

from dicepress.diagnostics import Report, choose_from
from dicepress.publication.lengths import read_length
from dicepress.publication.options import (
    FLAG,
    LENGTH,
    TEXT,
    Option,
    Schema,
    ValueType,
    group_of,
    group_schema,
)
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader

EDGES = ("top", "bottom", "inner", "outer")
_ON_A_RECTO = {"left": "inner", "right": "outer"}
_EACH_MARGIN = group_of(dict.fromkeys(("all", *EDGES, *_ON_A_RECTO), LENGTH))
_MARGINS_HELP = {
    "all": "For each edge that has no length of its own.",
    "top": "Above the text.",
    "bottom": "Below the text.",
    "inner": "At the spine, or at the left of a loose sheet.",
    "outer": "Away from the spine, or at the right of a loose sheet. Margin notes need 28mm.",
}

NAMES = ("title", "subtitle", "authors", "edition", "chapter", "page", "pages")
NAME_IN_BRACES = re.compile(r"\{\s*([^{}]*?)\s*\}")
_PLACES = {
    "inner": {"verso": "right", "recto": "left"},
    "centre": {"verso": "center", "recto": "center"},
    "outer": {"verso": "left", "recto": "right"},
    "verso": {"verso": "left"},
    "recto": {"recto": "right"},
    "left": {"verso": "left", "recto": "left"},
    "right": {"verso": "right", "recto": "right"},
    "center": {"verso": "center", "recto": "center"},
}
"""Where each is on either side of a book, by CSS's names."""
_PLACES_HELP = {
    "outer": "Away from the spine, as in {chapter} · {page}.",
    "centre": "In the middle.",
    "inner": "At the spine.",
    "verso": "In place of outer, on left-hand pages.",
    "recto": "In place of outer, on right-hand pages.",
}


class RunningLine(NamedTuple):
    """For each side of a book, the words at the left, center or right. Their names are still in braces."""

    verso: dict[str, str]
    recto: dict[str, str]

    @property
    def texts(self) -> list[str]:
        return [*self.verso.values(), *self.recto.values()]


def _read_margins(node: Node, reader: Reader) -> dict[str, float] | None:
    if isinstance(node, Scalar) and not re.search(r"[a-z\"][\s,]+[\d.]", node.text):
        length = read_length(node, reader)
        return None if length is None else dict.fromkeys(EDGES, length)
    if not isinstance(node, Mapping):
        hint = (
            "give one length for them all, or name each: {top: 12mm, bottom: 16mm, inner: 16mm, outer: 30mm}"
        )
        reader.reject(node, "this does not say which margin is which", hint)
        return None
    lengths = _EACH_MARGIN.read(node, reader) or {}
    for side, edge in _ON_A_RECTO.items():
        if side in lengths and edge in lengths:
            message = f"`{side}` and `{edge}` are the same margin"
            reader.report.add("bad-value", node.key_span(side), message, "keep one of them")
    even = dict.fromkeys(EDGES, lengths.pop("all")) if "all" in lengths else {}
    return even | {_ON_A_RECTO.get(name, name): length for name, length in lengths.items()}


def _schema(parts: dict[str, str], other_names: str) -> Schema:
    """The form shows a lone value as the first of the `parts`, and offers none of the other names."""
    group = group_schema({name: {"description": help} | TEXT.schema for name, help in parts.items()})
    return group | {"patternProperties": {f"^({other_names})$": TEXT.schema}}


def _is_one_name(node: Node) -> bool:
    """Whether this is `{page}` with no quotes, which YAML takes for a group."""
    return isinstance(node, Mapping) and bool(re.fullmatch(r"\{\s*\w+\s*\}", node.span.text))


def _read_words(node: Node, reader: Reader) -> str:
    text = " ".join((node.span.text if _is_one_name(node) else reader.text(node)).split())
    for found in NAME_IN_BRACES.finditer(text):
        if found[1].lower() not in NAMES:
            message = f"'{found[0]}' is not something that a page can print here"
            reader.report.add("bad-value", node.span.find(found[0]), message, choose_from(found[1], NAMES))
    if re.search("[{}]", NAME_IN_BRACES.sub("", text)):
        hint = 'put each name in one pair of braces, as in "{title} · {page}"'
        reader.reject(node, "this has a brace that holds no name", hint)
    return NAME_IN_BRACES.sub(lambda name: f"{{{name[1].lower()}}}", text)


def _running_line(usual: RunningLine) -> ValueType[RunningLine]:
    def read(node: Node, reader: Reader) -> RunningLine:
        flag = Reader(Report()).boolean(node)
        if flag or flag is False or (isinstance(node, Scalar) and node.text.lower() == "none"):
            return usual if flag else RunningLine({}, {})
        placed = [(Scalar("outer", node.span), node)]
        if isinstance(node, Mapping) and not _is_one_name(node):
            placed = reader.pairs(reader.mapping(node, _PLACES, "unknown-setting"))
        sides: dict[str, dict[str, str]] = {"verso": {}, "recto": {}}
        taken: dict[tuple[str, str], str] = {}
        for name, written in placed:
            words, places = _read_words(written, reader), _PLACES.get(name.text, {}).items()
            if rival := next((taken[place] for place in places if place in taken), ""):
                message = f"`{name.text}` and `{rival}` would be printed in the same place"
                reader.reject(name, message, "keep one, or move one to `inner`, `centre` or `outer`")
            for side, box in places if words else ():
                sides[side][box], taken[side, box] = words, name.text
        return RunningLine(**sides)

    return ValueType(read, {"anyOf": [FLAG.schema, TEXT.schema, _schema(_PLACES_HELP, "left|right|center")]})


_WITH_NAMES = "It may name {title}, {subtitle}, {authors}, {edition}, {chapter}, {page} and {pages}."
MARGINS: Option[dict[str, float]] = Option(
    "margins",
    ValueType(_read_margins, {"anyOf": [LENGTH.schema, _schema(_MARGINS_HELP, "left|right")]}),
    {},
    "The space round the text, such as 15mm: one length for all, or one for each edge.",
    unset="To suit the page",
)
FOOTER = Option(
    "footer",
    _running_line(RunningLine({"left": "{page}\u2003{chapter}"}, {"right": "{chapter}\u2003{page}"})),
    None,
    f"The line at the foot of each page, or false for none. {_WITH_NAMES}",
    unset="A booklet's chapter and page",
)
HEADER = Option(
    "header",
    _running_line(RunningLine({"left": "{title}"}, {"right": "{chapter}"})),
    None,
    f"A line at the top of each page. {_WITH_NAMES}",
    unset="None",
)
OPTIONS: tuple[Option[Any], ...] = (MARGINS, FOOTER, HEADER)
"""The project may give these too, but only a format that lists them takes them."""
