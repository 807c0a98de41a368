"""A digest of any part of a manuscript, which is the same in another run only if that part is."""

import io
import pickle
from pathlib import Path
from typing import Any

from dicepress.diagnostics import SourceFile, Span
from dicepress.source.cache import digest, file_digest


class _Fingerprinter(pickle.Pickler):
    """Spells a manuscript out, with each file as its digest, and with no regard for which objects are shared."""

    def __init__(self, into: io.BytesIO) -> None:
        super().__init__(into)
        self.fast = True
        self.files: dict[SourceFile, int] = {}

    def reducer_override(self, part: Any) -> Any:
        if type(part) is Span:
            return tuple, ((self.files.setdefault(part.file, len(self.files)), part.start, part.end),)
        return (str, (f"{part} {file_digest(part)}",)) if isinstance(part, Path) else NotImplemented


def fingerprint_of(part: object) -> str:
    writer = _Fingerprinter(spelt := io.BytesIO())
    writer.dump(part)
    return digest(spelt.getvalue(), *(text for file in writer.files for text in (file.name, file.text)))
