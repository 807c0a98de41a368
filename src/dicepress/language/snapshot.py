"""Snapshot: a project's files at one moment, as an editor knows them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lsprotocol.types import Location, Position, Range

from dicepress.diagnostics import Report, SourceFile, Span, on_disk
from dicepress.language.positions import Text, Width, in_file
from dicepress.source.files import Folder, is_workbook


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
    _texts: dict[str, Text] = field(default_factory=dict, init=False)

    def uri(self, name: str) -> str:
        if name in self.documents:
            return self.documents[name].uri
        path, root = self.folder.path_of(on_disk(name)), self.folder.root
        return (self.home / path.relative_to(root) if path.is_relative_to(root) else path).as_uri()

    def text(self, name: str) -> Text:
        """A file that cannot be read is empty."""
        if name not in self._texts:
            is_text = not is_workbook(SourceFile(name))
            file = self.folder.read(self.folder.path_of(name), Report()) if is_text else None
            self._texts[name] = Text(file or SourceFile(name), self._typed(file) if file else "", self.width)
        return self._texts[name]

    def file(self, name: str) -> SourceFile:
        return self.text(name).file

    def _typed(self, file: SourceFile) -> str:
        if file.name in self.documents:
            return self.documents[file.name].text
        data = self.folder.read_bytes(self.folder.path_of(file.name), Report())
        try:
            # An editor that opens the file will not count its byte order mark.
            return (data or b"").decode("utf-8-sig") or file.text
        except UnicodeDecodeError:
            return file.text

    def cursor(self, name: str, position: Position) -> Span:
        return self.text(name).span_at(position)

    def start_of(self, name: str) -> Location:
        return Location(self.uri(name), Range(Position(0, 0), Position(0, 0)))

    def range(self, span: Span) -> Range:
        text = self.text(span.file.name)
        return text.range(in_file(span, text.file))

    def location(self, span: Span) -> Location:
        return Location(self.uri(span.file.name), self.range(span))
