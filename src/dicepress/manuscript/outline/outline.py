"""Which entries a publication holds, in which chapters, and everything that they print."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from dicepress.diagnostics import Doubt, Report, Span
from dicepress.dice.values import Value
from dicepress.manuscript.outline.audience import Audience
from dicepress.manuscript.outline.contents import Chooser, ChosenChapter
from dicepress.manuscript.outline.kind_names import names_of_kind
from dicepress.manuscript.outline.secrets import Secrets, rows_of
from dicepress.model.entry import Entry, Target
from dicepress.model.library import Library
from dicepress.model.load.linking import nodes_of
from dicepress.model.tables.table import Table
from dicepress.prose.tree import Block, Embed, Node, Stats, is_secret
from dicepress.publication.audience import AUDIENCE
from dicepress.publication.publication import Publication
from dicepress.source.names import capitalised, name_key


@dataclass(eq=False)
class Outline:
    publication: Publication
    library: Library
    chapters: list[ChosenChapter]
    audience: Audience
    _walks: dict[tuple[Audience, Entry], list[Entry | Node]] = field(default_factory=dict, repr=False)
    """Many stages walk the whole text. An outline that `replace` makes shares these."""

    @property
    def shows_secrets(self) -> bool:
        return self.audience.shows_secrets

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]

    @property
    def is_empty(self) -> bool:
        return self.publication.format.has_contents and not self.chapters

    def with_library(self, library: Library) -> "Outline":
        """A copy keeps what has already been worked out about the whole book."""
        outline = copy(self)
        outline.library = library
        return outline

    def may_show(self, target: Target) -> bool:
        return self.audience.may_show(target)

    def hides(self, value: Value) -> bool:
        return self.audience.hides(value)

    def unsaid(self, node: Node) -> str | None:
        """For `plain_text`. The embed or stat line of a secret prints nothing, so it must not give its name."""
        target = self.library.targets.get(node.reference) if isinstance(node, Embed | Stats) else None
        return "" if target and not self.may_show(target) else None

    def may_offer(self, other: "Outline") -> bool:
        """Whether this publication's readers may have the other. The default `book` is safe if nothing is secret."""
        if self.shows_secrets or not other.shows_secrets:
            return True
        return not other.publication.has("audience") and not self.audience.secrets.exist

    def shown(self, targets: Iterable[Target]) -> Iterator[Entry | Node]:
        """Each entry and node that its readers get, in reading order, through embeds."""
        return chain.from_iterable(map(self._shown_of, filter(self.may_show, targets)))

    def _shown_of(self, target: Target) -> Iterable[Entry | Node]:
        if target.block:
            return self._walk(target)
        key = (self.audience, target.entry)
        if key not in self._walks:
            self._walks[key] = [target.entry, *self._walk(target)]
        return self._walks[key]

    def _walk(self, target: Target) -> Iterator[Entry | Node]:
        for node in self.audience.walk(nodes_of(target)):
            yield node
            if isinstance(node, Embed) and (inner := self.library.targets.get(node.reference)):
                yield from self.shown([inner])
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
        rows = (row for item in self.printed if isinstance(item, Table) for row in self.audience.rows(item))
        return self.in_full | {row.entry for row in rows if row.entry}


def outline_of(publication: Publication, chooser: Chooser, secrets: Secrets, stops: bool) -> Outline:
    """`secrets` serve again unless choosing adds a page to the library. Doubts only warn unless it `stops`."""
    chapters, report = _chosen_chapters(publication, chooser), chooser.reader.report
    publication = replace(publication, langs=publication.langs | _gathered_langs(chapters))
    if chooser.library is not secrets.library:
        secrets = Secrets(chooser.library)
    audience = Audience(secrets, publication[AUDIENCE] == "referee", publication.words["ask_referee"])
    outline = Outline(publication, chooser.library, chapters, audience)
    named = {entry for chapter in chapters for entry in chapter.named}
    embedded = embedded_in(outline)
    for_referee = replace(outline, audience=Audience(secrets, shows_secrets=True))
    if not audience.shows_secrets and secrets.exist:
        only_in_secrets = embedded_in(for_referee) - embedded - named
        unmarked = (entry for entry in outline.entries if not (entry.secret or entry.is_for_players))
        withheld = [entry for entry in unmarked if entry in only_in_secrets]
        outline = replace(outline, audience=replace(audience, withheld=frozenset(withheld)))
        _doubt_unmarked(for_referee, withheld, report)
    _stop_for_doubts(for_referee, report, stops)
    # What an embed prints, or an earlier chapter, is not printed again unless it is asked for by name.
    elsewhere = embedded | named
    for chapter in chapters:
        kept = [entry for entry in chapter.entries if entry in chapter.named or entry not in elsewhere]
        chapter.entries = [entry for entry in dict.fromkeys(kept) if outline.may_show(Target(entry))]
        elsewhere.update(kept)
        if of_kind := [
            entry for entry in chapter.entries if name_key(entry.kind) == name_key(chapter.of_kind)
        ]:
            chapter.title = capitalised(names_of_kind(of_kind, chapter.book or publication).many)
    return replace(outline, chapters=[chapter for chapter in chapters if chapter.entries])


def _gathered_langs(chapters: list[ChosenChapter]) -> dict[str, str]:
    return {
        entry.span.file.name: chapter.book.lang
        for chapter in chapters
        if chapter.book and chapter.book.sets("lang")
        for entry in chapter.entries
    }


def _chosen_chapters(publication: Publication, chooser: Chooser) -> list[ChosenChapter]:
    if not publication.format.has_contents:
        return []
    if publication.contents is None:
        chapters = chooser.everything(publication.home)
    else:
        chapters = [chooser.chapter(item) for item in chooser.reader.items(publication.contents)]
    for chapter, book in zip(chapters, publication.books, strict=False):
        chapter.book = book
    for chapter in chapters if publication.format.has_panels else ():
        chapter.is_flat = [entry.kind for entry in chapter.entries] != ["page"]
    inserts = publication.format.inserts(publication)
    return chapters + [chooser.words(text, role) for role, text in inserts.items()]


def embedded_in(outline: Outline) -> set[Entry]:
    # Most items are words and paragraphs, and the test for an abstract class is slow.
    return {
        item
        for entry in outline.entries
        for item in outline.shown([Target(entry)])
        if not isinstance(item, (str, Block)) and isinstance(item, Entry) and item is not entry
    }


def _stop_for_doubts(for_referee: Outline, report: Report, stops: bool) -> None:
    """A doubt about what a publication would hold stops it, unless it is the referee's."""
    publication = for_referee.publication
    doubts = [doubt for doubt in report.doubts if doubt.is_personal or publication[AUDIENCE] != "referee"]
    held: dict[str, list[Span]] = defaultdict(list)
    for span in _spans_in(for_referee) if doubts else ():
        held[span.file.name].append(span)
    touching = [doubt for doubt in doubts if any(map(doubt.hidden.overlaps, held[doubt.hidden.file.name]))]
    for doubt in touching if stops else ():
        if doubt.is_personal or doubt.span.file.stated_as != "public":
            report.stop_for(doubt)
    if publication[AUDIENCE] is None and not touching and for_referee.audience.secrets.exist:
        _check_audience(for_referee, report)


def _spans_in(outline: Outline) -> Iterator[Span]:
    for item in outline.homes:
        if isinstance(item, Entry | Block):
            yield item.span
        elif isinstance(item, Stats) and (target := outline.library.targets.get(item.reference)):
            yield target.entry.span


def _check_audience(for_referee: Outline, report: Report) -> None:
    if span := next(secret_spans(for_referee), None):
        publication = for_referee.publication
        message = f"'{publication.name}' would include the referee-only text at {span.place}"
        hint = "add `audience: players` to leave such text out, or `audience: referee` to print it"
        report.add("audience-required", publication.span, message, hint)


def secret_spans(outline: Outline) -> Iterator[Span]:
    """Where each secret that a publication prints is written."""
    atlas = outline.library.atlas
    for item in outline.printed if outline.shows_secrets else ():
        if isinstance(item, Entry):
            yield from [item.span] if item.secret else (row.span for row in rows_of(item) if row.secret)
        elif isinstance(item, Block):
            map = atlas.maps.get(item)
            if is_secret(item) or item in atlas.secret_blocks or (map and map.has_secrets):
                yield item.span


def _doubt_unmarked(for_referee: Outline, withheld: list[Entry], report: Report) -> None:
    """What players lose though the author has not marked it."""
    for entry in withheld:
        cause = f"'{entry.title}' is embedded only in referee-only text"
        if_secret, if_public = "give it `audience: referee`", "give it `audience: players`"
        report.doubt(Doubt(entry.span, cause, if_secret, if_public))
    secrets = for_referee.audience.secrets
    for block in secrets.telling_fences - secrets.blocks:
        if block in for_referee.in_full:
            cause = f"this {block.language} block would name something that is for the referee only"
            if_public = "ask only about what players may know"
            report.doubt(Doubt(block.span, cause, "put the block under `> [!referee]`", if_public))
