"""The options that only a site takes."""

import re

from dicepress.publication import options as types
from dicepress.publication.options import Option, ValueType
from dicepress.source.nodes import Node, Scalar
from dicepress.source.reader import Reader


def _read_url(node: Node, reader: Reader) -> str | None:
    url = reader.text(node)
    if not re.fullmatch(r"https?://[\w.:-]+(/[^\s?#]*)?", url):
        reader.reject(node, f"'{url}' is not a site's address", "write it like https://name.github.io/game/")
        return None
    return f"{url.removesuffix('index.html').rstrip('/')}/"


def _read_downloads(node: Node, reader: Reader) -> tuple[Scalar, ...] | None:
    word = node.text.lower() if isinstance(node, Scalar) else ""
    if word in ("true", "yes"):
        return None
    return () if word in ("false", "no", "none") else tuple(reader.scalars(node))


URL = Option(
    "url",
    ValueType(_read_url, types.TEXT.schema),
    "",
    "Where the site will live.",
    title="Web address",
    shown="first",
)
DOWNLOADS = Option(
    "downloads",
    ValueType(_read_downloads, {"anyOf": [types.FLAG.schema, types.TEXTS.of_kind("publication").schema]}),
    None,
    "The publications whose PDFs it offers.",
    shown="first",
    unset="All that its readers may have",
)
"""With None, it offers all that its readers may have."""
