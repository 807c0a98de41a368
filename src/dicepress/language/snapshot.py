"""Snapshot: a project's files at one moment, as an editor knows them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol.types import Location, Range

from dicepress.diagnostics import Report, SourceFile, Span, on_disk
from dicepress.language.positions import Text, Width
from dicepress.source.files import Folder


@dataclass(frozen=True)
class Document:
    """A file that the editor has open."""

    uri: str
    version: int
    text: str


@dataclass(frozen=True)
class Snapshot:
    """`home` is the project's folder as the editor spells it, which may be by way of a link."""

    folder: Folder
    documents: Mapping[str, Document]
    home: Path
    width: Width
    _texts: dict[str, Text] = field(default_factory=dict)

    def uri(self, name: str) -> str:
        if name in self.documents:
            return self.documents[name].uri
        path, root = self.folder.path_of(on_disk(name)), self.folder.root
        return (self.home / path.relative_to(root) if path.is_relative_to(root) else path).as_uri()

    def file(self, name: str) -> SourceFile:
        """One that cannot be read is empty."""
        return self.folder.read(self.folder.path_of(name), Report()) or SourceFile(name)

    def text(self, file: SourceFile) -> Text:
        known = self._texts.get(file.name)
        if not known or known.file.text != file.text:
            known = self._texts[file.name] = Text(file, self._typed(file), self.width)
        return known

    def _typed(self, file: SourceFile) -> str:
        if file.name in self.documents:
            return self.documents[file.name].text
        data = self.folder.read_bytes(self.folder.path_of(file.name), Report()) if file.text else None
        try:
            # An editor that opens the file will not count its byte order mark.
            return (data or b"").decode("utf-8-sig") or file.text
        except UnicodeDecodeError:
            return file.text

    def range(self, span: Span) -> Range:
        return self.text(span.file).range(span)

    def location(self, span: Span) -> Location:
        return Location(self.uri(span.file.name), self.range(span))
