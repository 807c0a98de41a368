"""A digest of any part of a manuscript, which is the same in another run only if that part is."""

from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from dicepress.diagnostics import SourceFile, Span
from dicepress.prose.marks import NO_MARKS
from dicepress.source.cache import digest, file_digest

_PLAIN = {str, int, float, bool, type(None)}


def fingerprint_of(*parts: object) -> str:
    """It covers the text of each file that a span is in, and the content of each picture."""
    tokens: list[object] = []
    files: dict[SourceFile, int] = {}

    def spell(values: Any) -> None:
        for value in values:
            kind: type = type(value)
            if kind in _PLAIN:
                tokens.append(value)
            elif kind is Span:
                tokens.append((files.setdefault(value.file, len(files)), value.start, value.end))
            elif isinstance(value, list | tuple | dict):
                tokens.append(len(value))
                spell(value.items() if isinstance(value, dict) else value)
            elif value is NO_MARKS:
                tokens.append(None)
            elif (names := _fields_of(kind)) is not None:
                tokens.append(kind.__name__)
                spell([getattr(value, name) for name in names])
            else:
                tokens.append((value, file_digest(value)) if isinstance(value, Path) else value)

    spell(parts)
    return digest(tokens, *(text for file in files for text in (file.name, file.text)))


@cache
def _fields_of(kind: type) -> list[str] | None:
    return [field.name for field in fields(kind)] if is_dataclass(kind) else None
