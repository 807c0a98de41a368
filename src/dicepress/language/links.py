"""Finds the addresses in a file's Markdown links, exactly. A parsed link knows only roughly where its own is."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote

from dicepress.diagnostics import SourceFile, Span

_ADDRESS = re.compile(
    r"""\]\(\s*+(?:<([^<>\n]*)>|((?:[^()\n"]|\([^()\n]*\)){1,999}?)(?=\s*\)|\s+["'“]))"""
    r"""|^[ >]*\[(?!\^)[^\[\]\n]+\]:\s*+(?:<([^<>\n]*)>|(\S+))"""
    r"""|\b(?:href|src) *= *(?:"([^"\n]*)"|'([^'\n]*)')""",
    re.MULTILINE,
)


def addresses_in(file: SourceFile) -> Iterator[Span]:
    return (Span(file, *found.span(found.lastindex or 0)) for found in _ADDRESS.finditer(file.text))


def decoded(address: str) -> str:
    return unquote(html.unescape(re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", address)))


def encoded(path: str) -> str:
    """Only what would end a link is escaped, so that a path stays easy to read."""
    return re.sub(r"""[ %()<>"'#?|\[\]]""", lambda found: f"%{ord(found[0]):02X}", path)
