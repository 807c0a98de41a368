"""Which entries a publication holds, in which chapters, and everything that they print."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from dicepress.diagnostics import Span
from dicepress.model.drafts import is_index
from dicepress.model.entry import Entry, Target
from dicepress.model.expression import reporting
from dicepress.model.library import FolderScope, Library
from dicepress.model.linking import nodes_of
from dicepress.model.selection import read_selection
from dicepress.model.settings import Publication
from dicepress.model.table import Table
from dicepress.prose.tree import Block, Embed, Node, is_secret, plain_text, walk
from dicepress.source.names import title_from
from dicepress.source.nodes import Mapping, Scalar, Sequence
from dicepress.source.nodes import Node as YamlNode
from dicepress.source.reader import Reader

LONG_FILE_WORDS = 350


@dataclass(eq=False)
class Chapter:
    """A chapter with a `title` opens with it; otherwise its first entry's heading opens it.

    `peers` are short files that run on, each under a heading as large as the first.
    """

    entries: list[Entry]
    title: str = ""
    peers: bool = False
    named: set[Entry] = field(default_factory=set)

    @property
    def name(self) -> str:
        return self.title or self.entries[0].title

    def level_of(self, entry: Entry) -> int:
        return 1 if self.peers or (not self.title and entry is self.entries[0]) else 2


@dataclass(eq=False)
class Outline:
    publication: Publication
    library: Library
    chapters: list[Chapter]

    @property
    def shows_secrets(self) -> bool:
        return self.publication.audience == "referee"

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]

    def may_show(self, target: Target) -> bool:
        if self.shows_secrets:
            return True
        if target.entry.secret:
            return False
        return not target.block or any(
            node is target.block for node in walk(target.entry.body, secrets=False)
        )

    def shown(self, targets: Iterable[Target], secrets: bool | None = None) -> Iterator[Entry | Node]:
        """Each entry and node in reading order, through embeds."""
        secrets = self.shows_secrets if secrets is None else secrets
        for target in targets:
            if secrets or self.may_show(target):
                if not target.block:
                    yield target.entry
                for node in walk(nodes_of(target), secrets):
                    yield node
                    if isinstance(node, Embed) and (inner := self.library.targets.get(node.reference)):
                        yield from self.shown([inner], secrets)
                    elif isinstance(node, Block) and node in self.library.tables:
                        yield self.library.tables[node]

    @cached_property
    def printed(self) -> list[Entry | Node]:
        return [item for item in self.shown(map(Target, self.entries)) if not isinstance(item, str)]

    @cached_property
    def in_full(self) -> set[Entry | Node]:
        return set(self.printed)

    @cached_property
    def homes(self) -> set[Entry | Node]:
        """All that a reference can point to: what is printed, and entries that have only a row in a table."""
        rows = (row for item in self.printed if isinstance(item, Table) for row in item.rows)
        return self.in_full | {row.entry for row in rows if row.entry}


def outline_of(publication: Publication, library: Library, reader: Reader) -> Outline:
    chooser = _Chooser(library, reader)
    if publication.contents is None:
        chapters = chooser.everything()
    else:
        chapters = [chooser.chapter(item) for item in reader.items(publication.contents)]
    outline = Outline(publication, library, chapters)
    chosen = outline.entries
    if publication.audience is None:
        _check_audience(outline, reader)
    # What an embed prints, or an earlier chapter, is not printed again unless it is asked for by name.
    elsewhere = {
        item
        for entry in chosen
        for item in outline.shown([Target(entry)])
        if isinstance(item, Entry) and item is not entry
    }
    elsewhere.update(*(chapter.named for chapter in chapters))
    for chapter in chapters:
        kept = [entry for entry in chapter.entries if entry in chapter.named or entry not in elsewhere]
        chapter.entries = [entry for entry in dict.fromkeys(kept) if outline.may_show(Target(entry))]
        elsewhere.update(kept)
    return Outline(publication, library, [chapter for chapter in chapters if chapter.entries])


def _check_audience(outline: Outline, reader: Reader) -> None:
    for item in outline.shown(map(Target, outline.entries), secrets=True):
        if (isinstance(item, Entry) and item.secret) or (isinstance(item, Block) and is_secret(item)):
            name = outline.publication.name
            message = f"'{name}' would include the referee-only text at {item.span.place}"
            hint = "add `audience: players` to leave such text out, or `audience: referee` to print it"
            reader.report.add("audience-required", outline.publication.span, message, hint)
            return


@dataclass
class _Chooser:
    library: Library
    reader: Reader

    def everything(self) -> list[Chapter]:
        """Each sub-folder and each long file is a chapter, and short files run on."""
        chapters: list[Chapter] = []
        for top, group in groupby(self._under(""), key=lambda entry: entry.folder.partition("/")[0]):
            entries = list(group)
            if top:
                chapters.append(self._folder_chapter(top, entries))
            for entry in () if top else entries:
                is_short = len(plain_text(entry.prose()).split()) < LONG_FILE_WORDS
                if is_short and chapters and chapters[-1].peers:
                    chapters[-1].entries.append(entry)
                else:
                    chapters.append(Chapter([entry], peers=is_short))
        return chapters

    def chapter(self, item: YamlNode) -> Chapter:
        if isinstance(item, Scalar):
            return self._named(item)
        if isinstance(item, Sequence):
            parts = [self.chapter(part) for part in item.items]
            entries = [entry for part in parts for entry in part.entries]
            return Chapter(
                entries, parts[0].title if parts else "", named=set().union(*(p.named for p in parts))
            )
        return self._selected(item)

    def _selected(self, item: Mapping) -> Chapter:
        reader = self.reader
        reader.mapping(item, ("title", "contents", "kind", "where", "sort"), "unknown-setting")
        if contents := item.get("contents"):
            chapter = self.chapter(contents)
        elif reader.required(item, "kind", "this item of contents", "give `kind:` or `contents:`"):
            selection = read_selection(item, "kind", reader)
            entries = selection.entries(FolderScope(self.library, item.span.file), reader.report)
            plural = selection.kind if selection.kind.endswith("s") else f"{selection.kind}s"
            chapter = Chapter(entries or [], title_from(plural))
        else:
            chapter = Chapter([])
        chapter.title = reader.text(item.get("title"), chapter.title)
        return chapter

    def _named(self, name: Scalar) -> Chapter:
        path = name.text.strip().removeprefix("./")
        folder = path.strip("/")
        inside = self._under(folder) if folder not in ("", ".") else self._under("")
        is_file = any(f"{path}{suffix}" in self.library.files for suffix in (".md", ".yaml"))
        if inside and not is_file:
            return self._folder_chapter(folder, inside)
        entry = self._entry(path, name.span)
        return Chapter([entry], named={entry}) if entry else Chapter([])

    def _entry(self, path: str, span: Span) -> Entry | None:
        with reporting(span, self.reader.report):
            return self.library.files.get(path) or self.library.find(path, span.file)
        return None

    def _under(self, folder: str) -> list[Entry]:
        """The printable entries in and below a folder, in the order of their files."""
        return [
            entry
            for entry in self.library.entries
            if entry.stands_alone
            and f"{entry.folder}/".startswith(f"{folder}/" if folder else "")
            and (entry.kind != "rule" or entry.body)
        ]

    def _folder_chapter(self, folder: str, entries: list[Entry]) -> Chapter:
        opens = entries[0].folder == folder and entries[0].kind == "page" and is_index(entries[0].span.file)
        return Chapter(entries, "" if opens else title_from(folder.rpartition("/")[2]))
