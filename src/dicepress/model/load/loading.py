"""Loads a folder into a Library: read the kinds, draft the entries, name them, fill them, link them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from dicepress.diagnostics import Report, SourceFile
from dicepress.model.catalogue import Catalogue
from dicepress.model.entry import Entry
from dicepress.model.fences import FenceReaders
from dicepress.model.kinds import Kind, check_line, read_kind
from dicepress.model.library import Library
from dicepress.model.load.column_embeds import ColumnEmbeds
from dicepress.model.load.drafts import Draft, addresses_of, markdown_draft, names_written_in, yaml_drafts
from dicepress.model.load.entries import EntryMaker
from dicepress.model.load.front_matter import FrontMatter
from dicepress.model.load.linking import link
from dicepress.model.load.notion import NotionExport, with_chapters_apart
from dicepress.model.load.ordering import in_reading_order
from dicepress.model.load.secret_places import SecretPlaces
from dicepress.model.load.sheet_drafts import sheet_drafts
from dicepress.model.load.stray_markers import doubt_stray_markers
from dicepress.model.record import Record
from dicepress.model.translations import Translation
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.tree import Block, Embed, Reference
from dicepress.source.discovery import files_at, hidden_in_vault, sources_among, vault_breaks_lines
from dicepress.source.files import MARKDOWN, Folder, bundled, is_kind, is_sheet, stem_of, workbook_of
from dicepress.source.names import name_key, title_from
from dicepress.source.nodes import Mapping
from dicepress.source.patterns import FilePattern, notion_id
from dicepress.source.reader import Reader
from dicepress.source.yaml_in import read_yaml


@dataclass(frozen=True)
class LoadOptions:
    """What the settings say about the sources. `is_project` is whether there is a settings file."""

    fences: FenceReaders
    is_project: bool = False
    exclude: Sequence[str] = ()
    output: Path | None = None
    line_breaks: bool | None = None
    """Whether a new line in a paragraph is a line break. None leaves it to an Obsidian vault's settings."""
    secret: Sequence[FilePattern] = ()
    public: Sequence[FilePattern] = ()
    contents: Sequence[FilePattern] = ()
    """What the publications ask for by name."""
    settings: Sequence[SourceFile] = ()
    """The files in which they are described."""
    translations: Sequence[Translation] = ()


def load_library(folder: Folder, options: LoadOptions, images: ImageFinder, report: Report) -> Library:
    reader = Reader(report)
    paths = sources_among(
        folder.candidates(options.exclude, options.output), folder, options.is_project, report
    )
    kind_paths = [path for path in paths if is_kind(path.as_posix())]
    catalogue = Catalogue(kinds=_read_kinds(kind_paths, folder, reader), translations=options.translations)
    hidden = hidden_in_vault(paths, folder, [*options.contents, *options.secret, *options.public])
    catalogue.passed_over = {name_key(path.stem) for path in hidden}
    places = SecretPlaces(options.secret, options.public, report)
    if options.secret or options.public:
        places.check_patterns([folder.name_of(path) for path in folder.walk()])
    files = [
        replace(file, stated_as=places.stated(folder.name_of(path)))
        for path in paths
        if path not in kind_paths and path not in hidden
        for file in files_at(path, folder, report)
    ]
    catalogue.line_breaks = vault_breaks_lines(folder) if options.line_breaks is None else options.line_breaks
    maker = EntryMaker(catalogue, reader, options.is_project, places)
    files = in_reading_order(files, folder)
    drafts = _drafts_of(files, maker, folder)
    pages = [draft for found in drafts.values() for draft in found]
    embeds = ColumnEmbeds(files, pages, options.settings, options.contents, catalogue)
    only_listed = embeds.only_listed()
    catalogue.unread = embeds.names_of(only_listed)
    for file in files:
        if file not in drafts and file not in only_listed:
            drafts[file] = sheet_drafts(file, catalogue, reader)
    in_order = [draft for file in files for draft in drafts.get(file, ())]
    _make_entries(with_chapters_apart(in_order, catalogue), maker)
    embeds.add_columns(only_listed, places, report)
    for fence in options.fences.values():
        fence.add_entries(catalogue, report)
    _check_lines(catalogue, report)
    doubt_stray_markers(maker.drafts, catalogue, report)
    library = link(catalogue, options.fences, images, report)
    library.secret_images |= {
        image
        for image, path in library.images.items()
        if path.is_relative_to(folder.root) and places.hides_picture(folder.name_of(path), image.span)
    }
    return library


def _read_kinds(paths: list[Path], folder: Folder, reader: Reader) -> list[Kind]:
    if folder.only:
        paths = [*paths, *sorted((folder.root / "kinds").glob("*.yaml"))]
    files = filter(None, (folder.read(path, reader.report) for path in paths))
    ready_made = {kind.name: kind for kind in _bundled_kinds()}
    return [*(_kind_in(file, reader, ready_made) for file in files), *ready_made.values()]


@cache
def _bundled_kinds() -> list[Kind]:
    paths = sorted((bundled() / "templates" / "kinds").glob("*.yaml"))
    files = (
        SourceFile(f"(dicepress)/templates/kinds/{path.name}", path.read_text("utf-8")) for path in paths
    )
    return [_kind_in(file, Reader(Report()), {}) for file in files]


def _kind_in(file: SourceFile, reader: Reader, ready_made: dict[str, Kind]) -> Kind:
    name, documents = Path(file.name).stem, read_yaml(file.whole, reader.report)
    if documents is None:
        # Its fields are not known, so one slip must not make an error of each of them in every entry.
        return Kind(name, file.whole, {}, [], is_open=True)
    return read_kind(name, documents[0] if documents else Mapping([], file.whole), reader, ready_made)


def _check_lines(catalogue: Catalogue, report: Report) -> None:
    for kind in catalogue.kinds:
        if kind.line:
            records = (entry for entry in catalogue.entries if isinstance(entry, Record))
            check_line(kind, [record.fields for record in records if record.declared is kind], report)


def _drafts_of(files: list[SourceFile], maker: EntryMaker, folder: Folder) -> dict[SourceFile, list[Draft]]:
    """Of all but the sheets, whose reading depends on what the rest asks of them."""

    def page_in(file: SourceFile, front: FrontMatter | None = None) -> Draft:
        parses = folder.cache_for(file.name)
        return markdown_draft(file, maker.reader, parses, maker.catalogue.line_breaks, front)

    exported = [file for file in files if notion_id(file.name)]
    drafts = NotionExport(exported, maker.catalogue, maker.reader, page_in).read()
    for file in files:
        if file in drafts or is_sheet(file):
            continue
        if file.name.lower().endswith(MARKDOWN):
            drafts[file] = [page_in(file)]
        elif (found := yaml_drafts(file, maker.reader, maker.is_project)) is not None:
            drafts[file] = found
        else:
            drafts[file] = []
            maker.catalogue.unreadable |= names_written_in(file)
    return drafts


def _make_entries(drafts: list[Draft], maker: EntryMaker) -> None:
    catalogue = maker.catalogue
    by_file: dict[SourceFile, list[Entry]] = defaultdict(list)
    for entry in maker.name_all(drafts):
        by_file[maker.drafts[entry].listed_in or entry.span.file].append(entry)
    by_workbook: dict[str, list[Entry]] = defaultdict(list)
    gatherings: dict[Entry, list[Entry]] = {}
    for file, entries in by_file.items():
        page = entries[0]
        if len(entries) > 1 or (maker.drafts[page].is_listed and not page.is_called(stem_of(file))):
            page = _gathering(file, entries, catalogue)
            gatherings[page] = entries
            if notion_id(file.name):
                catalogue.databases |= dict.fromkeys(entries, page)
        catalogue.files[file.name] = page
        if workbook := workbook_of(file):
            by_workbook[workbook] += entries
    for name, entries in by_workbook.items():
        file = SourceFile(name)
        # Where a sheet has the workbook's own name, the name means that sheet.
        if not any(name_key(stem_of(entry.span.file)) == name_key(stem_of(file)) for entry in entries):
            catalogue.files[name] = _gathering(file, entries, catalogue)
            gatherings[catalogue.files[name]] = entries
    catalogue.files |= {row.span.file.name: row for row, draft in maker.drafts.items() if draft.listed_in}
    catalogue.notion_pages = {id: page for name, page in catalogue.files.items() if (id := notion_id(name))}
    for entry, draft in list(maker.drafts.items()):
        catalogue.addresses |= dict.fromkeys(addresses_of(draft, maker.reader), entry)
        maker.fill(entry)
    for page, entries in gatherings.items():
        page.secret = all(entry.secret for entry in entries)


def _gathering(file: SourceFile, entries: list[Entry], catalogue: Catalogue) -> Entry:
    """A file of several entries goes by its own name too, as a page that embeds each of them."""
    embeds: list[Block] = []
    for entry in entries:
        if entry.kind != "rule":
            reference = Reference(entry.id, "", [], entry.span, embeds=True)
            catalogue.gathered[reference] = entry
            embeds.append(Embed(entry.span, reference))
    page = Entry(stem_of(file), "page", title_from(stem_of(file)), file.whole, body=embeds, listed=False)
    catalogue.add(page)
    return page
