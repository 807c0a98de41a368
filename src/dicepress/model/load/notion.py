"""Puts a Notion export together again: a database with its rows' pages, and a page with its sub-pages."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import zip_longest
from urllib.parse import unquote

from dicepress.diagnostics import Report, SourceFile, Span
from dicepress.model.catalogue import Catalogue
from dicepress.model.load.drafts import Draft
from dicepress.model.load.front_matter import FrontMatter
from dicepress.model.load.sheet_doubts import with_hidden_cells_marked
from dicepress.model.load.sheet_drafts import is_header_word, sheet_drafts
from dicepress.model.secrecy import markers_in_text
from dicepress.prose.blocks.rules import parse_markdown
from dicepress.prose.secrets import marker_in
from dicepress.prose.tree import (
    Block,
    Embed,
    Figure,
    Heading,
    Image,
    Item,
    ItemList,
    Paragraph,
    Quote,
    Reference,
    Rule,
)
from dicepress.source.files import IMAGE_SUFFIXES, is_sheet, stem_of
from dicepress.source.names import name_key, unused
from dicepress.source.nodes import Mapping, Scalar
from dicepress.source.patterns import notion_id
from dicepress.source.reader import Reader
from dicepress.source.spreadsheets.sheets import Sheet, read_sheet

_TITLE = re.compile(r"# (.*)\n*")


@dataclass
class NotionExport:
    """`page_in` reads a Markdown file, with what is to count as its front matter."""

    files: list[SourceFile]
    catalogue: Catalogue
    reader: Reader
    page_in: Callable[[SourceFile, FrontMatter | None], Draft]
    drafts: dict[SourceFile, list[Draft]] = field(default_factory=dict)
    databases: dict[str, Sheet] = field(default_factory=dict)
    """Those whose rows have pages, by their ids."""

    def read(self) -> dict[SourceFile, list[Draft]]:
        """What each of its files holds. A database's sheet holds its rows, and their own files then hold nothing."""
        sheets: dict[tuple[str, str], list[SourceFile]] = defaultdict(list)
        for file in filter(is_sheet, self.files):
            sheets[file.folder, notion_id(file.name)].append(file)
        for twins in sorted(sheets.values(), key=lambda twins: not self._pages_of(twins[0])):
            self._read_database(*sorted(twins, key=lambda file: "_all." not in file.name)[:2])
        for file in self.files:
            if file not in self.drafts:
                self.drafts[file] = [] if is_sheet(file) else [self.page_in(file, None)]
        pages = [draft for drafts in self.drafts.values() for draft in drafts if draft.body is not None]
        # Notion tells pages of one name apart only by their ids.
        taken: dict[str, set[str]] = defaultdict(set)
        for page in pages:
            page.id = unused(page.id, taken[page.span.file.folder])
            page.body = list(_with_parts_in_place(page.body or [], partial(self._is_part_of, page.span.file)))
        return self.drafts

    def _is_part_of(self, page: SourceFile, link: Reference) -> bool:
        path = posixpath.normpath(posixpath.join(page.folder, link.name))
        return notion_id(path) in self._held and posixpath.dirname(path) in _folders_of(page)

    @cached_property
    def _held(self) -> set[str]:
        return {notion_id(file.name) for file, drafts in self.drafts.items() if drafts}

    def _read_database(self, file: SourceFile, view: SourceFile | None = None) -> None:
        self.drafts[file] = []
        if not (sheet := read_sheet(file, self.reader.report, is_header_word)):
            return
        pages = self._pages_of(file)
        if pages:
            self.databases[notion_id(file.name)] = sheet
        elif source := next((id for id, whole in self.databases.items() if _is_view(sheet, whole)), None):
            self.catalogue.same_page[notion_id(file.name)] = source
            return
        shown = (view and read_sheet(view, Report(), is_header_word)) or sheet
        sheet = _in_order_of(shown, sheet)
        titles = {name_key(_title_of(page)) for page in pages}
        columns = list(zip(*sheet.rows, strict=True))
        matches = [sum(name_key(cell.text) in titles for cell in column) for column in columns]
        named = matches.index(max(matches)) if matches else 0
        rows = [row for row in sheet.rows if not _is_unfilled(row, sheet.header)]
        sheet = replace(sheet, rows=[list(map(_with_picture, row)) for row in rows])
        lines, columns_hidden = _out_of_view(shown, replace(sheet, rows=rows))
        marked = with_hidden_cells_marked(sheet, file, lines, columns_hidden, self.reader.report)
        drafts = self.drafts[file] = sheet_drafts(file, self.catalogue, self.reader, marked)
        by_title: dict[str, list[SourceFile]] = defaultdict(list)
        for page in pages:
            by_title[name_key(_title_of(page))].append(page)
        by_place = {draft.span.start: index for index, draft in enumerate(drafts) if draft.is_listed}
        for row, as_marked in zip(sheet.rows, marked.rows, strict=True):
            if namesakes := by_title[name_key(row[named].text or "Untitled")]:
                page = max(namesakes, key=lambda page: sum(cell.text in page.text for cell in row))
                namesakes.remove(page)
                properties = _properties_in(page, sheet.header, row)
                if (index := by_place.get(row[0].span.start)) is None:
                    self._read_beside_table(
                        page, properties, file, row[0].span.line in lines and as_marked != row
                    )
                else:
                    drafts[index] = self._as_row(page, properties, drafts[index])
        for page in by_title["untitled"]:
            self._read_beside_table(page, _properties_in(page, sheet.header, sheet.header), file)

    def _pages_of(self, sheet: SourceFile) -> list[SourceFile]:
        for folder in _folders_of(sheet):
            if pages := [one for one in self.files if one.folder == folder and not is_sheet(one)]:
                return [page for page in pages if page not in self.drafts]
        return []

    def _as_row(self, page: SourceFile, properties: Span, row: Draft) -> Draft:
        self.drafts[page] = []
        draft = self.page_in(page, FrontMatter(row.mapping, properties, properties.end))
        if draft.body and isinstance(text := row.mapping.get("text"), Scalar):
            draft.body = [*parse_markdown(text.text, text.span, self.reader.report), *draft.body]
        return replace(
            draft,
            id=row.id,
            is_listed=True,
            listed_in=row.span.file,
            bases=[row.span],
            is_in_doubt=row.is_in_doubt,
        )

    def _read_beside_table(
        self, page: SourceFile, properties: Span, table: SourceFile, is_hidden: bool = False
    ) -> None:
        """The table prints a row's properties, so its page is needed only if it says more."""
        if not page.text[properties.end :].strip():
            self.drafts[page] = []
            self.catalogue.same_page[notion_id(page.name)] = notion_id(table.name)
            return
        title = _TITLE.match(page.text)
        name = Scalar(_title_of(page), Span(page, *title.span(1)) if title else page.at(1))
        fields = Mapping([(Scalar("title", name.span), name)], name.span)
        draft = self.page_in(page, FrontMatter(fields, properties, properties.end))
        self.drafts[page] = [
            replace(
                draft,
                markers=[*markers_in_text(properties), *draft.markers],
                bases=[table.whole],
                is_in_doubt=is_hidden or draft.is_in_doubt,
            )
        ]
        for holder in (one for one in self.drafts[table] if not one.is_listed):
            embed = Embed(name.span, Reference(page.name, "", [], name.span, is_path=True, embeds=True))
            holder.body = [*(holder.body or ()), embed]


def _with_parts_in_place(blocks: Sequence[Block], is_part: Callable[[Reference], bool]) -> Iterator[Block]:
    """Notion writes a link where a sub-page or a database stood, and a caption both in a picture and under it."""
    caption = None
    for block, following in zip_longest(blocks, blocks[1:]):
        match block:
            case Paragraph(children=[Reference(is_path=True) as link]) if is_part(link):
                yield Embed(block.span, replace(link, children=[], embeds=True), marks=block.marks)
            # The sub-page is as secret as its own name says.
            case Quote(blocks=[Paragraph(children=[Reference(is_path=True) as link]) as line]) if (
                line.span == block.span and is_part(link) and marker_in(posixpath.basename(link.name))
            ):
                yield from _with_parts_in_place([line], is_part)
            case Figure(image=image) if _is_caption(following, image):
                caption = following
                yield replace(block, image=replace(image, caption=image.alt))
            case Quote() | Item():
                yield replace(block, blocks=list(_with_parts_in_place(block.blocks, is_part)))
            case ItemList():
                items = _with_parts_in_place(block.items, is_part)
                yield replace(block, items=[item for item in items if isinstance(item, Item)])
            case _ if block is not caption:
                yield block


def with_chapters_apart(drafts: list[Draft], catalogue: Catalogue) -> list[Draft]:
    """If one page holds all the rest of the export, its parts are the chapters, in the order that it has them."""
    exported = [draft for draft in drafts if notion_id(draft.span.file.name)]
    root = min(exported, key=lambda draft: draft.span.file.name.count("/"), default=None)
    if not root or not root.body or root.markers or root.is_listed:
        return drafts
    folders = tuple(f"{folder}/" for folder in _folders_of(root.span.file))
    if not all(draft is root or draft.span.file.name.startswith(folders) for draft in exported):
        return drafts
    links = [block for block in root.body if isinstance(block, Embed) and notion_id(block.reference.name)]
    # A database that stands before the first sub-page is a part of the text.
    first = next((at for at, link in enumerate(links) if link.reference.name.endswith(".md")), len(links))
    body: list[Block] = []
    for block, following in zip_longest(root.body, root.body[1:]):
        if block not in links[first:]:
            body.append(block)
        elif following is None or isinstance(following, Heading | Rule):
            while body and isinstance(body[-1], Heading | Rule):
                body.pop()
    root.body, catalogue.has_root = body, len(exported) == len(drafts)
    places = {notion_id(link.reference.name): at for at, link in enumerate(links, 1)}
    places[notion_id(root.span.file.name)] = 0
    ordered = iter(
        sorted(
            exported,
            key=lambda one: places.get(notion_id((one.listed_in or one.span.file).name), len(places)),
        )
    )
    return [next(ordered) if notion_id(draft.span.file.name) else draft for draft in drafts]


def _folders_of(file: SourceFile) -> list[str]:
    """Where its parts may be. The folder has the id, or its ends where two would be alike, or only the name."""
    id, name = notion_id(file.name), posixpath.join(file.folder, stem_of(file))
    return [f"{name} {id}", f"{name} {id[:4]}-{id[-4:]}", name]


def _is_unfilled(row: Sequence[Scalar], header: Sequence[Scalar]) -> bool:
    """A click below a database adds a row, with its date and with boxes that are not ticked."""
    cells = zip(header, row, strict=True)
    return all(
        cell.text in ("", "No") or head.text.startswith(("Created", "Last edited")) for head, cell in cells
    )


def _is_view(sheet: Sheet, whole: Sheet) -> bool:
    """A linked view of a database is exported with an id of its own."""
    labels = [cell.text for cell in sheet.header]
    is_narrower = set(labels) <= {cell.text for cell in whole.header}
    return is_narrower and set(_under(labels, sheet)) <= set(_under(labels, whole))


def _under(labels: list[str], sheet: Sheet) -> list[tuple[str, ...]]:
    """Each row's words in these columns."""
    columns = [[cell.text for cell in sheet.header].index(label) for label in labels]
    return [tuple(row[at].text for at in columns) for row in sheet.rows]


def _is_caption(block: Block | None, image: Image) -> bool:
    return isinstance(block, Paragraph) and block.children == [image.alt]


def _title_of(page: SourceFile) -> str:
    title = _TITLE.match(page.text)
    return title[1].strip() if title else stem_of(page)


def _in_order_of(view: Sheet, sheet: Sheet) -> Sheet:
    """The sheet of all rows and columns, in the order that the author gave those in view."""
    labels = [cell.text for cell in view.header]
    own = [cell.text for cell in sheet.header]
    columns = sorted(range(len(own)), key=lambda at: [*labels, own[at]].index(own[at]))
    shared = [label for label in labels if label in own]
    places = {words: at for at, words in enumerate(_under(shared, view))}
    ranks = [places.get(words, len(view.rows)) for words in _under(shared, sheet)]
    rows = [sheet.rows[at] for at in sorted(range(len(ranks)), key=ranks.__getitem__)]
    header, *rows = ([row[at] for at in columns] for row in (sheet.header, *rows))
    return replace(sheet, header=header, rows=rows, columns=[sheet.columns[at] for at in columns])


def _out_of_view(view: Sheet, sheet: Sheet) -> tuple[set[int], set[int]]:
    """The lines of the rows that the author has filtered out, and the columns that are hidden."""
    labels = {cell.text for cell in view.header}
    shared = [cell.text for cell in sheet.header if cell.text in labels]
    in_view = set(_under(shared, view))
    rows = zip(sheet.rows, _under(shared, sheet), strict=True)
    return (
        {row[0].span.line for row, words in rows if words not in in_view},
        {at for at, head in zip(sheet.columns, sheet.header, strict=True) if head.text not in labels},
    )


def _with_picture(cell: Scalar) -> Scalar:
    """A property of files holds their paths, written as in a link."""
    paths = cell.text.split(", ")
    if not all(path.lower().endswith(IMAGE_SUFFIXES) and "/" in path and " " not in path for path in paths):
        return cell
    return Scalar(" ".join(f"![](<{unquote(path)}>)" for path in paths), cell.span)


def _properties_in(page: SourceFile, header: Sequence[Scalar], row: Sequence[Scalar]) -> Span:
    """The lines under the title that repeat the row."""
    title = _TITLE.match(page.text)
    start = end = title.end() if title else 0
    lengths = {head.text: cell.text.count("\n") + 1 for head, cell in zip(header, row, strict=True)}
    while label := next((one for one in lengths if page.text.startswith(f"{one}: ", end)), None):
        for _ in range(lengths.pop(label)):
            end = page.text.find("\n", end) + 1 or len(page.text)
    return Span(page, start, end)
