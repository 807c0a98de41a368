"""Catalogue: every entry of a project, and the only place where a name becomes an entry."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from dicepress.diagnostics import Guesses, SourceFile, did_you_mean, listing
from dicepress.dice.errors import AlreadyReported, DiceError
from dicepress.dice.values import Value
from dicepress.model.entry import Entry, Target
from dicepress.model.kinds import Kind
from dicepress.model.sections import Sections, heading_names
from dicepress.model.tables.table import Table
from dicepress.model.translations import Translation, is_in_view
from dicepress.prose.tree import Block, Embed, Heading, Reference
from dicepress.source.files import SOURCES, is_within
from dicepress.source.memo import note_read
from dicepress.source.names import name_key
from dicepress.source.nodes import Mapping
from dicepress.source.patterns import ending_in, notion_id, shared_length

BUILT_IN_KINDS = ("page", "table", "procedure", "rule")
T = TypeVar("T")

_NO_LIKE_NAME = (
    "type [[ in the editor to choose among the names, or run `dicepress list`;"
    " if it was renamed, add the old name under aliases:"
)


class Unresolved(DiceError):
    """A name that leads to no entry, or to several. Expressions report it like any other error."""


@dataclass(eq=False, repr=False)
class Catalogue:
    """Loading fills it; `linking.link` then makes a Library of it."""

    entries: list[Entry] = field(default_factory=list)
    kinds: list[Kind] = field(default_factory=list)
    files: dict[str, Entry] = field(default_factory=dict)
    addresses: dict[str, Entry] = field(default_factory=dict)
    """Pages by the paths that a site builder would give them."""
    gathered: dict[Reference, Entry] = field(default_factory=dict)
    """The embeds that make a page of a file of several entries."""
    written: dict[Entry, Mapping] = field(default_factory=dict)
    """Each entry's fields as they were typed, with those that it inherits."""
    unreadable: set[str] = field(default_factory=set)
    notion_pages: dict[str, Entry] = field(default_factory=dict)
    """By Notion's ids."""
    has_root: bool = False
    """Whether the first file is a Notion page that holds all the others."""
    same_page: dict[str, str] = field(default_factory=dict)
    """For a row that has no more than its table prints, the id of that table."""
    databases: dict[Entry, Entry] = field(default_factory=dict)
    """For each row of a Notion database, the page that gathers them."""
    passed_over: set[str] = field(default_factory=set)
    """The names of the notes that an Obsidian vault hides. A link to one prints as its words."""
    line_breaks: bool = False
    """Whether each new line in a paragraph was read as a line break."""
    translations: Sequence[Translation] = ()
    columns: dict[tuple[str, str, str], Entry | Unresolved | None] = field(default_factory=dict)
    """What each embed of a sheet's column comes to, by its `column_key`. None if the sheet cannot be read."""
    sheets: "Catalogue | None" = None
    """An empty page for each sheet and workbook, by which one is found even if its rows are no entries."""
    listed_sheets: set[str] = field(default_factory=set)
    """The name of each sheet that has a column embedded. Its rows are printed only where they are asked for."""
    unread: dict[str, str] = field(default_factory=dict)
    """The names that such a sheet's rows would have had as entries, each with the name of its file."""
    suggests: bool = True
    _by_name: dict[str, list[tuple[Entry, int]]] = field(default_factory=lambda: defaultdict(list))
    _by_stem: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _by_block: dict[Block, Table] = field(default_factory=dict)
    _found: dict[tuple[str, SourceFile, str], Entry] = field(default_factory=dict)
    _sections: dict[Entry, Sections] = field(default_factory=dict)
    _guesses: Guesses = field(default_factory=Guesses)

    def withhold(self, entry: Entry) -> None:
        """Make an entry secret after all, with the tables and monsters that are written in it."""
        for other in self.entries:
            if entry.span.encloses(other.span):
                other.secret = True

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._found.clear()
        if isinstance(entry, Table) and entry.block:
            self._by_block[entry.block] = entry
        elif not (isinstance(entry, Table) and entry.parent):
            entry.scope = FolderScope(self, entry.span.file, entry)
        # An id or alias outranks a title, and a whole entry outranks a part of a page.
        best = 0 if entry.stands_alone else 2
        ranks = dict.fromkeys(map(name_key, entry.other_names), best + 1)
        ranks |= dict.fromkeys(map(name_key, entry.names), best)
        for key, rank in ranks.items():
            self._by_name[key].append((entry, rank))

    def sees(self, origin: SourceFile, folder: str) -> bool:
        """Whether a bare name can mean something in that folder, which it cannot if that is another language's."""
        return not self.translations or is_in_view(folder, origin.folder, self.translations)

    def kind(self, name: str, origin: SourceFile) -> Kind | None:
        named = [kind for kind in self.kinds if name_key(kind.name) == name_key(name)]
        named = [kind for kind in named if self.sees(origin, _home(kind))]
        return min(named, key=lambda kind: _distance(origin.folder, _home(kind)), default=None)

    def kind_names(self) -> list[str]:
        return sorted({*BUILT_IN_KINDS, *(kind.name for kind in self.kinds)})

    def of_kind(self, kind: str, origin: SourceFile) -> list[Entry]:
        """The entries of a kind. Where two games declare it, only those of the nearer game."""
        note_read(("of_kind", "", origin.name, kind))
        declared = self.kind(kind, origin)
        found = [
            entry
            for entry in self.entries
            if name_key(entry.kind) == name_key(kind) and self.kind(kind, entry.span.file) is declared
            if self.sees(origin, entry.folder)
        ]
        if not found and not declared and kind not in BUILT_IN_KINDS:
            hint = did_you_mean(kind, self.kind_names()) or f"declare it in kinds/{kind}.yaml"
            raise Unresolved(f"there is no kind called '{kind}'", hint, kind, "unknown-kind")
        return found

    def find(self, name: str, origin: SourceFile, kind: str = "") -> Entry:
        """The nearest entry called `name`. What stands before a slash is its folder or its kind."""
        note_read(("find", name, origin.name, kind))
        if (name, origin, kind) not in self._found:
            self._found[name, origin, kind] = self._nearest(name, origin, kind)
        return self._found[name, origin, kind]

    def _nearest(self, name: str, origin: SourceFile, kind: str) -> Entry:
        qualifier, _, bare = _without_suffix(name).strip("/").rpartition("/")
        found = [*self._by_name.get(name_key(name), [])] if qualifier else []
        found += [pair for pair in self._by_name.get(name_key(bare), []) if _qualifies(pair[0], qualifier)]
        named_folder = qualifier.partition("/")[0]
        hidden = [
            entry
            for entry, _ in found
            if not self.sees(origin, entry.folder) and not self._is_language_of(entry, named_folder)
        ]
        found = [pair for pair in found if pair[0] not in hidden]

        def order(entry: Entry, rank: int) -> tuple[int, ...]:
            return *_distance(origin.folder, entry.folder), rank, entry.span.file is not origin and rank > 1

        nearest = _least(
            (fit, order(entry, rank)) for entry, rank in found if (fit := self._as_kind(entry, kind))
        )
        if len(nearest) == 1:
            return nearest[0]
        if nearest:
            places = listing(f"the {entry.kind} at {entry.span.place}" for entry in nearest[:4])
            first = nearest[0]
            telling = first.folder.rpartition("/")[2] if first.folder != nearest[1].folder else first.kind
            hint = (
                f"put its folder or kind first, as in {telling or first.kind}/{bare}, or give one another id"
            )
            raise Unresolved(f"'{name}' could mean {places}", hint, name, "ambiguous-reference")
        if name_key(bare) in self.unreadable:
            raise AlreadyReported(f"'{name}'")
        if found:
            message = f"'{name}' is a {found[0][0].kind}, not a {kind}"
            raise Unresolved(message, f"name a {kind} here", name, "unknown-reference")
        if hidden:
            message = f"'{name}' is only in another language, at {hidden[0].span.place}"
            hint = f"use the name that it has in this one, or else write {hidden[0].folder}/{bare}"
            raise Unresolved(message, hint, name, "unknown-reference")
        message = f"there is no {kind} called '{name}'" if kind else f"nothing is called '{name}'"
        hint = (
            self._suggestion(bare, kind) if self.suggests and self._guesses.afford(len(self.entries)) else ""
        )
        if sheet := self.unread.get(name_key(bare)):
            hint = f"{sheet} is read only as a list of names; for entries too, declare its kind in kinds/"
        hint = hint or _NO_LIKE_NAME
        raise Unresolved(message, hint, name, "unknown-reference")

    def _is_language_of(self, entry: Entry, name: str) -> bool:
        homes = (home for one in self.translations for home in (one.folder, one.original))
        return any(is_within(entry.folder, home) and name in home.split("/") for home in homes)

    def target(self, reference: Reference) -> Target:
        origin = reference.span.file
        if reference in self.gathered:
            return Target(self.gathered[reference])
        if self.columns and (key := column_key(reference)) in self.columns:
            if isinstance(column := self.columns[key], Entry):
                return Target(column)
            raise column or AlreadyReported(f"'{reference.name}'")
        if not reference.name:
            entry = next((e for e in self.entries if e.stands_alone and e.span.holds(reference.span)), None)
            entry = entry or self.files[origin.name]
        elif reference.is_path or reference.name.startswith("."):
            entry = self._at_path(reference.name, origin)
        else:
            entry = self._by_name_or_path(reference.name, origin)
        if reference.section:
            return self._within(entry, reference.section)
        # A file of several entries starts where its first does.
        first = entry.body[0] if not entry.listed and entry.body and not reference.embeds else None
        return Target(self.gathered[first.reference] if isinstance(first, Embed) else entry)

    def _at_path(self, path: str, origin: SourceFile) -> Entry:
        if entry := self.notion_pages.get(self.same_page.get(notion_id(path), notion_id(path))):
            return entry
        joined = posixpath.normpath(posixpath.join(origin.folder, path)).lstrip("/")
        if entry := self.addresses.get(_without_suffix(joined)):
            return entry
        for stem in (joined, _without_suffix(joined), f"{joined}/index", f"{joined}/README"):
            for suffix in ("", *SOURCES):
                if entry := self.files.get(stem + suffix):
                    return entry
        # Obsidian and most site builders also find a file by its bare name.
        name = posixpath.basename(path.rstrip("/"))
        has_folders = "/" in path.strip("./")
        addressed = self.addresses.get(name)
        return (
            (self._file_ending_in(path, origin) if has_folders else None)
            or (addressed if addressed and self.sees(origin, addressed.folder) else None)
            or self._by_name_or_path(name, origin)
        )

    def _by_name_or_path(self, name: str, origin: SourceFile) -> Entry:
        """A note keeps its file's name for Obsidian even if it has an id, and a vault may start above the project."""
        try:
            return self.find(name, origin)
        except Unresolved:
            if entry := self._file_ending_in(name, origin):
                return entry
            raise

    def _file_ending_in(self, path: str, origin: SourceFile) -> Entry | None:
        """The file whose path agrees best with the end of this one. One that starts at the root wins a tie."""
        if not self._by_stem:
            for name in self.files:
                self._by_stem[posixpath.basename(_without_suffix(name)).casefold()].append(name)
        bare = _without_suffix(path.strip("/"))
        names = self._by_stem.get(posixpath.basename(bare).casefold(), [])
        names = [name for name in names if self.sees(origin, posixpath.dirname(name))]
        if bare != path.strip("/") and not path.endswith(".html"):
            names = [name for name in names if name.lower().endswith(posixpath.splitext(path)[1].lower())]
        by_path = {_without_suffix(name): self.files[name] for name in reversed(names)}
        best = _least(
            (
                by_path[name],
                (name.casefold() != bare.casefold(), *_distance(origin.folder, by_path[name].folder)),
            )
            for name in ending_in(bare, by_path)
        )
        if len(best) != 1:
            return None
        # A folder that is not in the link's path makes it some other file of the same name.
        has_folders = "/" in bare.strip("./") and best[0].folder
        return None if has_folders and not _qualifies(best[0], bare.split("/")[-2]) else best[0]

    def _within(self, entry: Entry, section: str) -> Target:
        wanted = name_key(section)
        if entry not in self._sections:
            self._sections[entry] = Sections(entry)
        sections = self._sections[entry]
        # Obsidian names a heading under another as `#Outer#Inner`.
        *outer, last = section.split("#")
        block = sections.named(section) or sections.within([*outer, last])
        if outer and not block:
            return self._within(entry, last)
        if block:
            return Target(self._by_block[block]) if block in self._by_block else Target(entry, block)
        for other, _ in self._by_name.get(wanted, []):
            if other.span.file is entry.span.file:
                return Target(other)
        if entry.heading and wanted in heading_names(entry.heading):
            return Target(entry)
        hint = did_you_mean(section, sections.titles) if self._guesses.afford(len(sections.titles)) else ""
        hint = hint or f"check the headings in {entry.span.file.name}"
        raise Unresolved(f"'{entry.title}' has no section '{section}'", hint, section, "unknown-reference")

    def _as_kind(self, entry: Entry, kind: str) -> Entry | None:
        """A page that holds one roll table stands for it where a table is wanted."""
        if not kind or name_key(entry.kind) == name_key(kind):
            return entry
        tables = (
            [table for table in self._by_block.values() if table.parent is entry] if kind == "table" else []
        )
        tables = [table for table in tables if table.is_keyed] or tables
        return tables[0] if len(tables) == 1 else None

    def _suggestion(self, name: str, kind: str) -> str:
        fitting = [entry for entry in self.entries if not kind or name_key(entry.kind) == name_key(kind)]
        for entry in fitting:
            if any(name_key(old.text) == name_key(name) for old in entry.retired):
                return f"did you mean '{entry.id}'? It used to have that name"
            if not kind and any(
                isinstance(b, Heading) and name_key(name) in heading_names(b) for b in entry.body
            ):
                return f"did you mean '{entry.id}#{name}'?"
        by_name = did_you_mean(name, (known for entry in fitting for known in entry.names))
        return by_name or did_you_mean(name, (entry.title for entry in fitting))


@dataclass(frozen=True, eq=False)
class FolderScope:
    """What the names in an expression mean: the fields of `entry`, then the entries nearest to `origin`."""

    library: Catalogue
    origin: SourceFile
    entry: Entry | None = None

    def find(self, name: str, kind: str = "") -> Value:
        if self.entry and name == "it":
            return self.entry
        fields = self.entry.field_names() if self.entry else []
        if self.entry and name_key(name) in map(name_key, fields):
            value = self.entry.field(name)
            if not kind or isinstance(value, Entry):
                return value
        try:
            return self.library.find(name, self.origin, kind)
        except Unresolved as error:
            # An id's hyphens would be minus signs in an expression.
            if error.hint.startswith("did you mean"):
                error.hint = error.hint.replace("-", "_")
            error.suggest(fields)
            raise

    def entries(self, kind: str) -> tuple[Value, ...]:
        return tuple(self.library.of_kind(kind, self.origin))


def column_key(reference: Reference) -> tuple[str, str, str]:
    return reference.span.file.folder, name_key(reference.name), name_key(reference.section)


def _home(kind: Kind) -> str:
    return kind.span.file.folder.removesuffix("kinds").rstrip("/")


def _distance(origin: str, folder: str) -> tuple[int, int]:
    """How many folders up from `origin`, and then how many down."""
    here, there = ([part for part in path.split("/") if part] for path in (origin, folder))
    shared = shared_length(here, there)
    return len(here) - shared, len(there) - shared


def _least(ranked: Iterable[tuple[T, tuple[int, ...]]]) -> list[T]:
    pairs = list(ranked)
    best = min((rank for _, rank in pairs), default=())
    return list(dict.fromkeys(item for item, rank in pairs if rank == best))


def _qualifies(entry: Entry, qualifier: str) -> bool:
    wanted = name_key(qualifier)
    return not wanted or wanted == name_key(entry.kind) or f"/{wanted}/" in f"/{name_key(entry.folder)}/"


def _without_suffix(name: str) -> str:
    stem, suffix = posixpath.splitext(name)
    return stem if suffix.lower() in (*SOURCES, ".html") else name
