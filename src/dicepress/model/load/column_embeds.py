"""Finds the sheets whose columns are embedded, before any sheet is read as entries or as a table.

A list of backers is no part of the game: its cells are not Markdown, its names may repeat, and its other columns
are private. So its rows become entries only if something else asks for them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import unquote

from dicepress.diagnostics import Report, SourceFile, did_you_mean, listing
from dicepress.model.catalogue import Catalogue, FolderScope, Unresolved, column_key
from dicepress.model.entry import Entry
from dicepress.model.load.drafts import Draft, names_written_in
from dicepress.model.load.secret_places import SecretPlaces
from dicepress.model.load.sheet_doubts import is_broken, with_hidden_cells_marked
from dicepress.model.load.sheet_drafts import declared_kind, is_header_word, own_rows
from dicepress.model.secrecy import is_tagged_secret
from dicepress.model.sections import heading_names
from dicepress.model.tables.columns import Column, column_of
from dicepress.model.tables.ranges import names_rolls
from dicepress.prose.tree import Heading, Reference, markup_in
from dicepress.source.files import is_sheet, stem_of, workbook_of
from dicepress.source.names import name_key, singular, without_number
from dicepress.source.patterns import FilePattern, notion_id
from dicepress.source.reader import Reader
from dicepress.source.spreadsheets.sheets import Sheet, read_list, read_sheet
from dicepress.source.spreadsheets.workbooks import Worksheet

_WIKI = re.compile(r"(!?)\[\[([^\[\]|#]+)(?:#([^\[\]|\\]+))?")
_LINK = re.compile(r"\]\(<?([^()#<>\n]+)(?:#([^()<>\n]+))?")
_AS_DATA = re.compile(r"""(?:\b(?:kind|from): *|\w\()["']?([\w -]+)""")
"""`kind: relic`, `from: relic`, `roll(relics)`"""


@dataclass
class ColumnEmbeds:
    """`drafts` are those of all but the sheets, and `settings` the files that may also hold text."""

    files: Sequence[SourceFile]
    drafts: Sequence[Draft]
    settings: Sequence[SourceFile]
    contents: Sequence[FilePattern]
    catalogue: Catalogue
    _read: dict[SourceFile, tuple[Sheet | None, Report]] = field(default_factory=dict)

    def only_listed(self) -> set[SourceFile]:
        """The sheets of which nothing is wanted but columns."""
        return {file for file in self._embeds if not self._is_data(file)}

    def names_of(self, files: set[SourceFile]) -> dict[str, str]:
        """For `Catalogue.unread`."""
        return {name: file.name for file in self._embeds if file in files for name in self._names_in(file)}

    def add_columns(self, only_listed: set[SourceFile], places: SecretPlaces, report: Report) -> None:
        catalogue = self.catalogue
        catalogue.sheets = self._stand_ins
        for file, references in self._embeds.items():
            sheet, made = self._sheet(file), dict[int, Column]()
            indexes = {reference: _index_in(sheet, reference) for reference in references}
            wanted = sorted({index for index in indexes.values() if index is not None})
            if file in only_listed:
                self._report_faults(file, wanted, report)
            if sheet:
                made = dict(zip(wanted, self._columns(file, sheet, wanted, places, report), strict=True))
            for reference, index in indexes.items():
                found = _no_column(file, sheet, reference) if index is None else made[index]
                catalogue.columns[column_key(reference)] = found
                untagged = replace(reference, section=_untagged(reference.section))
                catalogue.columns.setdefault(column_key(untagged), found)
            catalogue.listed_sheets.add(file.name)
            catalogue.entries += made.values()

    def _columns(
        self, file: SourceFile, sheet: Sheet, wanted: list[int], places: SecretPlaces, report: Report
    ) -> Iterator[Column]:
        if isinstance(file, Worksheet):
            hidden = file.hidden_columns.intersection(sheet.columns[index] for index in wanted)
            sheet = with_hidden_cells_marked(sheet, file, file.hidden_rows, hidden, report)
        is_in_doubt = not isinstance(file, Worksheet) and is_broken(sheet, file, report)
        entries = (entry for entry in self.catalogue.entries if entry.span.file is file)
        secret_rows = [entry.span for entry in entries if entry.secret]
        for index in wanted:
            column = column_of(replace(sheet, rows=own_rows(sheet, index)), index, secret_rows, report)
            column.secret |= places.hides(column, False, ()) or is_in_doubt
            column.scope = FolderScope(self.catalogue, file, column)
            yield column

    def _report_faults(self, file: SourceFile, wanted: list[int], report: Report) -> None:
        """What is amiss in a cell that is not printed does not matter."""
        sheet, faults = self._read[file]
        rows = sheet.rows if sheet and faults.count else []
        unprinted = {cell.span for row in rows for index, cell in enumerate(row) if index not in wanted}
        report.add_all(
            one for one in faults.diagnostics if one.code != "bad-value" or one.span not in unprinted
        )

    @cached_property
    def _embeds(self) -> dict[SourceFile, list[Reference]]:
        found: dict[SourceFile, list[Reference]] = defaultdict(list)
        texts = [file for file in (*self.files, *self.settings) if "![" in file.text] if self._sheets else []
        for reference in (one for file in texts for one in _references_in(file)):
            if reference.embeds and reference.section and (file := self._sheet_of(reference)):
                found[file].append(reference)
        # What looks like an embed in a list of names is only a name.
        outside = {file: [one for one in all if one.span.file not in found] for file, all in found.items()}
        return {file: references for file, references in outside.items() if references}

    def _sheet_of(self, reference: Reference) -> SourceFile | None:
        """None if the embed means a page's section or a sheet's row."""
        files = self._sheets_called(reference)
        if not files or _leads_somewhere(reference, self._pages):
            return None
        tab, _, last = reference.section.rpartition("#")
        for file in files:
            sheet = self._sheet(file, last)
            if (sheet and _names_a_row(sheet, reference)) or (files[1:] and _is_called(file, last)):
                return None
        files = [file for file in files if _is_called(file, tab)] or files
        return max(files, key=lambda file: _index_in(self._sheet(file), reference) is not None)

    def _sheets_called(self, reference: Reference) -> list[SourceFile]:
        """A workbook's name means each of its sheets."""
        with suppress(Unresolved):
            name = self._stand_ins.target(replace(reference, section="")).entry.span.file.name
            return [file for file in self._sheets if name in (file.name, workbook_of(file))]
        return []

    def _is_data(self, file: SourceFile) -> bool:
        sheet = self._sheet(file)
        if not sheet:
            return False
        if declared_kind(file, self.catalogue) or names_rolls(sheet.header[0].text):
            return True
        texts = [other for other in (*self.files, *self.settings) if other not in self._embeds]
        words = (name_key(word) for other in texts for word in _AS_DATA.findall(other.text))
        if not _own_names(file).isdisjoint(words):
            return True
        columns, names = set(map(column_key, self._embeds[file])), self._names_in(file) - self._other_names
        references = [one for other in texts for one in _references_in(other)]
        references += [Reference(one.text, "", [], one.span) for one in self.contents]
        return any(
            (name_key(one.name) in names or file in self._sheets_called(one))
            and column_key(one) not in columns
            and (_index_in(sheet, one) is None or _names_a_row(sheet, one))
            and not _leads_somewhere(replace(one, section=""), self._pages)
            for one in references
        )

    @cached_property
    def _other_names(self) -> set[str]:
        """What else a name may mean, since among thousands of backers one will be called Goblin."""
        headings = (node for draft in self.drafts for node in markup_in(draft.body or []))
        names = {name for node in headings if isinstance(node, Heading) for name in heading_names(node)}
        for file in (file for file in self.files if file not in self._embeds):
            names.update(map(name_key, file.name.split("/")[:-1]))
            names |= self._names_in(file) if is_sheet(file) else names_written_in(file)
        return names

    def _names_in(self, file: SourceFile) -> set[str]:
        """Those that the sheet and its rows would have as entries."""
        sheet = self._sheet(file)
        return _own_names(file) | (_row_names(sheet) if sheet else set())

    def _sheet(self, file: SourceFile, label: str = "") -> Sheet | None:
        if file not in self._read:
            faults = Report()
            sheet = read_list(
                file, faults, lambda text: is_header_word(text) or name_key(text) == name_key(label)
            )
            self._read[file] = sheet or read_sheet(file, faults, is_header_word), faults
        return self._read[file][0]

    @cached_property
    def _sheets(self) -> list[SourceFile]:
        return [file for file in self.files if is_sheet(file) and not notion_id(file.name)]

    @cached_property
    def _stand_ins(self) -> Catalogue:
        stand_ins, stems = Catalogue(suggests=False), {name_key(stem_of(file)) for file in self._sheets}
        workbooks = map(SourceFile, dict.fromkeys(filter(None, map(workbook_of, self._sheets))))
        for file in (*self._sheets, *(one for one in workbooks if name_key(stem_of(one)) not in stems)):
            stand_ins.files[file.name] = Entry(stem_of(file), "page", stem_of(file), file.whole, listed=False)
            stand_ins.add(stand_ins.files[file.name])
        return stand_ins

    @cached_property
    def _pages(self) -> Catalogue:
        pages = Catalogue(suggests=False)
        for draft in self.drafts:
            aliases = Reader(Report()).texts(draft.mapping.get("aliases"))
            page = Entry(draft.id, "page", draft.title, draft.span, aliases, body=draft.body or [])
            pages.add(page)
            pages.files.setdefault(draft.span.file.name, page)
        return pages


def _references_in(file: SourceFile) -> Iterator[Reference]:
    """The text in YAML is not parsed until it is known what its fields are, so this goes by the look of them."""
    for found in _WIKI.finditer(file.text):
        yield Reference(found[2].strip(), found[3] or "", [], file.whole, embeds=bool(found[1]))
    for found in _LINK.finditer(file.text):
        yield Reference(unquote(found[1]), unquote(found[2] or ""), [], file.whole, is_path=True)


def _leads_somewhere(reference: Reference, catalogue: Catalogue) -> bool:
    try:
        return bool(catalogue.target(reference))
    except Unresolved as error:
        return error.code == "ambiguous-reference"


def _is_called(file: SourceFile, name: str) -> bool:
    return name_key(stem_of(file)) == name_key(name)


def _own_names(file: SourceFile) -> set[str]:
    stem = without_number(stem_of(file))
    return {name_key(stem), name_key(singular(stem))}


def _index_in(sheet: Sheet | None, reference: Reference) -> int | None:
    """In `survey#Backers#Name` a sheet's name comes first, but a column may well be called "Backer #"."""
    heads = [head.text for head in sheet.header] if sheet else []
    labels = [name_key(label) for label in (*heads, *map(_untagged, heads))]
    wanted = map(name_key, (reference.section, reference.section.partition("#")[2]))
    return next((labels.index(label) % len(heads) for label in wanted if label and label in labels), None)


def _untagged(label: str) -> str:
    """In an embed, the end of "Truth (GM only)" would be taken for a marker, so it may be left off."""
    return label.partition("(")[0] if is_tagged_secret(label) else label


def _row_names(sheet: Sheet) -> set[str]:
    labels = [name_key(head.text) for head in sheet.header]
    indexes = [index for index, label in enumerate(labels) if label in ("name", "title", "id", "aliases")]
    cells = [row[index].text for row in sheet.rows for index in (0, *indexes)]
    return {name_key(name) for cell in cells for name in (cell, *re.split("[,;\n]", cell))}


def _names_a_row(sheet: Sheet, reference: Reference) -> bool:
    """An item called Armour comes before a column of that name. A row that only repeats the header does not."""
    index = _index_in(sheet, reference)
    if index is not None and (index == 0 or is_header_word(sheet.header[index].text)):
        return False
    return name_key(reference.section.rpartition("#")[2]) in _row_names(sheet)


def _no_column(file: SourceFile, sheet: Sheet | None, reference: Reference) -> Unresolved | None:
    if not sheet:
        return None
    section, labels = reference.section.strip(), [head.text for head in sheet.header if head.text]
    key = name_key(section)
    near = [label for label in labels if key in name_key(label) or name_key(label) in key]
    hint = (
        (f"did you mean {listing(map(repr, near), 'or')}?" if near else did_you_mean(section, labels))
        or did_you_mean(section, (row[_named(sheet)].text for row in sheet.rows))
        or f"its columns are {listing(labels)}"
    )
    return Unresolved(f"{file.name} has no column or row '{section}'", hint, section, "unknown-reference")


def _named(sheet: Sheet) -> int:
    return next((index for index, head in enumerate(sheet.header) if is_header_word(head.text)), 0)
