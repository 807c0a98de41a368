"""Asks the language server's functions directly, as an editor with no file open would."""

import re
from pathlib import Path

from pygls.uris import to_fs_path

from dicepress.diagnostics import Span
from dicepress.language.analysis import Analysis
from dicepress.language.editing.edits import as_workspace_edit
from dicepress.language.snapshot import Snapshot
from dicepress.source.cache import Cache
from dicepress.source.files import Folder


def utf16(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def analysed(root, cache=None):
    return Analysis.of(Snapshot(Folder(root, cache=cache or Cache.of_user()), {}, root, utf16))


def cursor(analysis, name, words):
    """At the ‸ in `words`, or else just after their first letter."""
    file = analysis.snapshot.file(name)
    offset = file.text.index(words.replace("‸", "")) + (words.index("‸") if "‸" in words else 1)
    return Span(file, offset, offset)


def with_edits(text, edits):
    """As an editor makes them, from (line, column, line, column, text) in UTF-16."""
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", text)
    data = text.encode("utf-16-le")
    for first, start, last, end, new in sorted(edits, reverse=True):
        start, end = (
            2 * (utf16("".join(lines[:line])) + column) for line, column in ((first, start), (last, end))
        )
        data = data[:start] + new.encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")


def apply(analysis, edits):
    for uri, changes in as_workspace_edit(edits, analysis.snapshot).changes.items():
        path = Path(to_fs_path(uri))
        ends = ((one.range.start, one.range.end, one.new_text) for one in changes)
        plain = [(start.line, start.character, end.line, end.character, new) for start, end, new in ends]
        path.write_bytes(with_edits(path.read_bytes().decode("utf-8-sig"), plain).encode())


def problems(root):
    return [(one.code, one.span.place) for one in analysed(root).diagnostics]


def texts(root):
    paths = (path for path in sorted(root.rglob("*")) if path.suffix in (".md", ".yaml", ".csv"))
    return {path.relative_to(root).as_posix(): path.read_text() for path in paths}
