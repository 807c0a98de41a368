"""Reads a publication's `contents:` into chapters."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby

from dicepress.diagnostics import Report, Span
from dicepress.dice.errors import DiceError
from dicepress.manuscript.alphabets import alphabet_of
from dicepress.model.catalogue import FolderScope
from dicepress.model.entry import Entry, Target
from dicepress.model.expression import reporting
from dicepress.model.library import Library
from dicepress.model.load.drafts import is_index
from dicepress.model.load.linking import with_page
from dicepress.model.selection import read_selection
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.articles import without_article
from dicepress.prose.blocks.rules import parse_markdown
from dicepress.prose.marks import Marks
from dicepress.prose.tree import Block, Embed, Figure, Heading, Image, Reference, plain_text, walk
from dicepress.publication.chapter_settings import (
    CHAPTER_KEYS,
    LOOK_OF_A_CHAPTER,
    ChapterSettings,
    read_chapter_settings,
    read_front_matter,
)
from dicepress.publication.publication import Publication
from dicepress.source.files import IMAGE_SUFFIXES, SOURCES, is_within
from dicepress.source.full_width import word_count
from dicepress.source.names import plural, slug, title_from
from dicepress.source.nodes import Mapping, Scalar, Sequence
from dicepress.source.nodes import Node as YamlNode
from dicepress.source.patterns import notion_id
from dicepress.source.reader import Reader

LONG_FILE_WORDS = 350
ITEM_KEYS = {
    "title": "The chapter's title.",
    "contents": "What the chapter holds.",
    "kind": "Every entry of this kind.",
    "where": "Only the entries for which this is true.",
    "sort": "The field to sort them by.",
    "part": "The title of a page that opens a group of chapters.",
} | CHAPTER_KEYS


@dataclass(eq=False)
class ChosenChapter:
    """A chapter with a `title` opens with it; otherwise its first entry's heading opens it.

    `peers` are short files that run on, each under a heading as large as the first; with `is_flat`,
    no entry's heading opens it. A `role`, such as "credits" or "back", takes it out of the run of chapters.
    One that `is_divider` is the page that opens a part of the book.
    """

    entries: list[Entry]
    title: str = ""
    peers: bool = False
    is_flat: bool = False
    role: str = ""
    named: set[Entry] = field(default_factory=set)
    book: Publication | None = None
    """The other publication from which it was gathered."""
    is_divider: bool = False
    listed_settings: ChapterSettings = field(default_factory=ChapterSettings)
    """Those of its item in `contents:`."""
    front_matter: dict[str, ChapterSettings] = field(default_factory=dict)
    """Those of its pages, by the name of the file."""
    of_kind: str = ""
    """The kind that it gathers and is named after, if the author gave it no title."""

    @property
    def settings(self) -> ChapterSettings:
        """Only the page that opens it counts, which is not known until secret ones have been left out."""
        opening = self.front_matter.get(self.entries[0].span.file.name) if self.entries else None
        return self.listed_settings.over(opening) if opening else self.listed_settings

    @property
    def name(self) -> str:
        return self.title or self.entries[0].title

    @property
    def address(self) -> str:
        """What its page and its anchor are called, which does not change with what readers call a kind."""
        return title_from(plural(self.of_kind)) if self.of_kind else self.name

    def level_of(self, entry: Entry) -> int:
        return 1 if self.peers or (not self.title and not self.is_flat and entry is self.entries[0]) else 2


@dataclass
class Chooser:
    library: Library
    images: ImageFinder
    reader: Reader
    lang_at: Callable[[Span], str] = lambda _: "en"

    def everything(self, home: str) -> list[ChosenChapter]:
        """Each sub-folder and each long file is a chapter, and short files run on."""
        chapters: list[ChosenChapter] = []

        def top_folder(entry: Entry) -> str:
            """Notion's folders hold what their pages embed, so they make no chapters."""
            folder = "" if notion_id(entry.span.file.name) else entry.folder
            return folder.removeprefix(home).strip("/").partition("/")[0]

        listed = dict.fromkeys(self.library.databases.get(entry, entry) for entry in self._under(home))
        for top, group in groupby(listed, top_folder):
            entries = list(group)
            if top:
                chapters.append(self._folder_chapter(posixpath.join(home, top), entries))
            for entry in () if top else entries:
                counts = accumulate(word_count(plain_text([block])) for block in entry.prose())
                is_short = all(count < LONG_FILE_WORDS for count in counts)
                is_short = is_short and not (self._front_matter_of(entry).spans or _holds_pages(entry))
                if is_short and chapters and chapters[-1].peers:
                    chapters[-1].entries.append(entry)
                else:
                    chapters.append(ChosenChapter([entry], peers=is_short))
        return [self._with_front_matter(chapter) for chapter in chapters]

    def chapter(self, item: YamlNode) -> ChosenChapter:
        return self._with_front_matter(self._chapter(item))

    def _chapter(self, item: YamlNode) -> ChosenChapter:
        if isinstance(item, Scalar):
            return self._named(item)
        if isinstance(item, Sequence):
            parts = [self._chapter(part) for part in item.items]
            self._check_joined(item, parts)
            entries = [entry for part in parts for entry in part.entries]
            first = parts[0] if parts else ChosenChapter([])
            named = set().union(*(part.named for part in parts))
            return ChosenChapter(
                entries,
                first.title,
                named=named,
                listed_settings=first.listed_settings,
                of_kind=first.of_kind,
            )
        chapter = self._divider(item) if item.get("part") else self._selected(item)
        settings = read_chapter_settings(item, self.reader, self._find_image)
        chapter.listed_settings = settings.over(chapter.listed_settings)
        return chapter

    def _check_joined(self, item: Sequence, parts: list[ChosenChapter]) -> None:
        for written, part in zip(item.items, parts, strict=True):
            if part.is_divider or (part.listed_settings.spans and part is not parts[0]):
                message = "this is joined to others as one chapter, so it has no page or settings to itself"
                hint = "take it out of the inner list"
                self.reader.report.add("ignored-layout", written.span, message, hint)

    def _with_front_matter(self, chapter: ChosenChapter) -> ChosenChapter:
        pages = (entry for entry in chapter.entries if entry.kind == "page" and entry.layout)
        chapter.front_matter = {page.span.file.name: self._front_matter_of(page) for page in pages}
        return chapter

    def _front_matter_of(self, entry: Entry) -> ChapterSettings:
        if entry.kind != "page" or not entry.layout:
            return ChapterSettings()
        return read_front_matter(entry.layout, self.reader.report, self._find_image)

    def _find_image(self, image: Image, report: Report) -> bool:
        images, figure = replace(self.images, report=report), Figure(image.span, image)
        self.library, _ = with_page(self.library, [figure], image.span, images, report)
        return image in self.library.images

    def _divider(self, item: Mapping) -> ChosenChapter:
        self.reader.mapping(
            item, ("part", "text", "accent", "opener", "background", *LOOK_OF_A_CHAPTER), "unknown-setting"
        )
        text = self.reader.scalar(item.get("text"))
        body = parse_markdown(text.text, text.span, self.reader.report) if text else []
        entry = self._unnamed(body, item.span)
        return ChosenChapter([entry], self.reader.text(item.get("part")), named={entry}, is_divider=True)

    def words(self, text: Scalar, role: str) -> ChosenChapter:
        """Text from the settings: Markdown, or the id of an entry that holds it."""
        try:
            entry = self.library.find(text.text, text.span.file)
            self.reader.report.names[text.text, text.span] = ""
        except DiceError:
            entry = self._unnamed(parse_markdown(text.text, text.span, self.reader.report), text.span)
        return ChosenChapter([entry], role=role, named={entry})

    def _unnamed(self, body: list[Block], span: Span) -> Entry:
        self.library, entry = with_page(self.library, body, span, self.images, self.reader.report)
        return entry

    def _selected(self, item: Mapping) -> ChosenChapter:
        reader = self.reader
        reader.mapping(item, ITEM_KEYS, "unknown-setting")
        if contents := item.get("contents"):
            chapter = self._chapter(contents)
        elif reader.required(item, "kind", "this item of contents", "give `kind:` or `contents:`"):
            selection = read_selection(item, "kind", reader)
            scope, lang = FolderScope(self.library, item.span.file), self.lang_at(item.span)
            order = alphabet_of(lang).order
            entries = selection.entries(
                scope, reader.report, lambda entry: order(without_article(entry.title, lang))
            )
            chapter = ChosenChapter(entries or [], title_from(plural(selection.kind)))
            chapter.of_kind = selection.kind
        else:
            chapter = ChosenChapter([])
        if title := reader.scalar(item.get("title")):
            chapter.title, chapter.of_kind = title.text.strip(), ""
        return chapter

    def _named(self, name: Scalar) -> ChosenChapter:
        path = name.text.strip().removeprefix("./")
        if path.lower().endswith(IMAGE_SUFFIXES):
            figure = Figure(name.span, Image(path, "", "", name.span), marks=Marks.of({"full-page": ""}))
            entry = self._unnamed([figure], name.span)
            return ChosenChapter([entry], named={entry})
        full = posixpath.normpath(posixpath.join(name.span.file.folder, path.strip("/")))
        folder = "" if full == "." else full
        inside = self._under(folder)
        is_file = any(f"{full}{suffix}" in self.library.files for suffix in SOURCES)
        if inside and (path.endswith("/") or not is_file):
            return self._folder_chapter(folder, inside)
        self.reader.report.names[name.text.strip(), name.span] = ""
        found = self.library.files.get(full) or self._entry(path, name.span)
        return ChosenChapter([found], named={found}) if found else ChosenChapter([])

    def _entry(self, path: str, span: Span) -> Entry | None:
        name, _, section = path.partition("#")
        with reporting(span, self.reader.report):
            if not section:
                return self.library.find(name, span.file)
            return _excerpt(self.library.target(Reference(name, section, [], span)))
        return None

    def _under(self, folder: str) -> list[Entry]:
        """The printable entries in and below a folder, in the order of their files."""
        inside = (entry for entry in self.library.entries if is_within(entry.folder, folder))
        inside = (entry for entry in inside if entry.span.file.name not in self.library.listed_sheets)
        return [entry for entry in inside if entry.stands_alone and (entry.kind != "rule" or entry.body)]

    def _folder_chapter(self, folder: str, entries: list[Entry]) -> ChosenChapter:
        opens = entries[0].folder == folder and entries[0].kind == "page" and is_index(entries[0].span.file)
        return ChosenChapter(entries, "" if opens else title_from(folder.rpartition("/")[2]))


def _holds_pages(entry: Entry) -> bool:
    return bool(notion_id(entry.span.file.name)) and any(isinstance(block, Embed) for block in entry.body)


def _excerpt(target: Target) -> Entry:
    """A section of a page, as a page of its own."""
    page, first = target.entry, target.block
    if first is None:
        return page
    excerpt = Entry(slug(target.title), "page", target.title, first.span, body=target.blocks)
    if isinstance(first, Heading):
        excerpt.heading, excerpt.body = first, excerpt.body[1:]
    excerpt.secret = page.secret or first not in walk(page.body, secrets=False)
    excerpt.scope = page.scope
    return excerpt
