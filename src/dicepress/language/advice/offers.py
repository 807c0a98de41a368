"""The project's names of each sort, as they would have to be written in one file."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Sort

from dicepress.diagnostics import Report, SourceFile
from dicepress.language.analysis import Analysis
from dicepress.language.mentions import Form, entry_named, sheet_named
from dicepress.language.navigation import headings_of, name_of
from dicepress.model.load.sheet_drafts import is_header_word
from dicepress.pictures.icons import Icons
from dicepress.prose.tree import plain_text
from dicepress.publication.look.themes import theme_names
from dicepress.source.files import IMAGE_SUFFIXES, stem_of, workbook_of
from dicepress.source.names import name_key, slug
from dicepress.source.spreadsheets.sheets import read_list, read_sheet

_MOST_ICONS = 100


class Offer(NamedTuple):
    """`ending` is typed after the `name`, to close its brackets, say. `leftover` follows the cursor, and goes."""

    name: str
    sort: Sort
    detail: str = ""
    ending: str = ""
    leftover: str = ""


@dataclass(frozen=True)
class Offers:
    analysis: Analysis
    origin: SourceFile

    def entries(self, kind: str = "", form: Form = "wiki") -> Iterator[Offer]:
        """In prose an entry goes by its title, and elsewhere by its id, if that is enough to tell it."""
        library = self.analysis.library
        for entry in library.entries:
            if entry.id and (name_key(entry.kind) == name_key(kind) if kind else entry.kind != "rule"):
                names = [entry.title, entry.id] if form == "wiki" else [entry.id]
                names += [f"{first}/{entry.id}" for first in (entry.folder, entry.kind)]
                for name in names:
                    is_plain = not set(name) & set("[]|#^")
                    if is_plain and entry_named(name, "field", kind, self.origin, library) is entry:
                        secret = ", secret" * entry.secret
                        yield Offer(name, Sort.Reference, f"{entry.kind}{secret}, in {entry.span.file.name}")
                        break

    def sheets(self) -> Iterator[Offer]:
        """Those that are read only as lists of names, and so are no entries."""
        library = self.analysis.library
        for name in sorted(library.listed_sheets - library.files.keys()):
            yield Offer(stem_of(SourceFile(name)), Sort.File, f"sheet, in {name}")

    def columns(self, name: str, form: Form) -> Iterator[Offer]:
        library = self.analysis.library
        named = sheet_named(name, form, "", self.origin, library)
        for file in (one.span.file for one in library.sheets.entries) if library.sheets and named else ():
            if named and named.span.file.name in (file.name, workbook_of(file)) and file.text:
                sheet = read_list(file, Report(), is_header_word) or read_sheet(
                    file, Report(), is_header_word
                )
                for head in sheet.header if sheet else ():
                    yield Offer(" ".join(head.text.split()), Sort.Field, f"column, in {file.name}")

    def rooms(self) -> Iterator[Offer]:
        for key in self.analysis.library.atlas.keys.values():
            yield Offer(key.name, Sort.Reference, f"key {key.label}, in {key.span.file.name}")

    def headings(self, page: str, form: Form) -> Iterator[Offer]:
        library = self.analysis.library
        entry = (
            entry_named(page, form, "", self.origin, library) if page else library.files.get(self.origin.name)
        )
        for heading in headings_of(entry) if entry else ():
            name = name_of(heading, library) if form == "wiki" else slug(plain_text([heading]))
            if entry and heading is not entry.heading:
                yield Offer(name, Sort.Reference, f"heading, in {entry.span.file.name}")
        for other in library.written if entry and not entry.listed else ():
            if entry and other.span.file is entry.span.file:
                yield Offer(other.title if form == "wiki" else other.id, Sort.Reference, other.kind)

    def _files(self) -> list[str]:
        folder = self.analysis.snapshot.folder
        # A lone file may lie in a home folder, which is too much to look through.
        return list(map(folder.name_of, sorted(folder.root.glob("*")) if folder.only else folder.walk()))

    def _path_to(self, name: str) -> str:
        return posixpath.relpath(f"/{name}", f"/{self.origin.folder}")

    def files(self, suffixes: tuple[str, ...]) -> Iterator[Offer]:
        return (
            Offer(self._path_to(name), Sort.File) for name in self._files() if name.lower().endswith(suffixes)
        )

    def pictures(self) -> Iterator[Offer]:
        return self.files(IMAGE_SUFFIXES)

    def folders(self, suffixes: tuple[str, ...] = ("",)) -> Iterator[Offer]:
        """Those that hold such files."""
        names = (name for name in self._files() if name.lower().endswith(suffixes))
        folders = sorted({str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]})
        return (Offer(f"{self._path_to(name)}/", Sort.Folder) for name in folders)

    def icons(self, typed: str) -> Iterator[Offer]:
        names = Icons(self.analysis.snapshot.folder, Report()).matching([typed])
        return (Offer(name, Sort.Value, "icon") for name in names[:_MOST_ICONS])

    def kinds(self) -> Iterator[Offer]:
        return (Offer(name, Sort.Class, "kind") for name in self.analysis.library.kind_names())

    def themes(self) -> Iterator[Offer]:
        return (Offer(name, Sort.Value, "theme") for name in theme_names(self.analysis.snapshot.folder))

    def publications(self) -> Iterator[Offer]:
        return (Offer(name, Sort.Module, "publication") for name in self.analysis.revision.names)
