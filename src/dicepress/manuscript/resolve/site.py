"""What a site can roll, list and link back to."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from dicepress.dice.errors import DiceError
from dicepress.dice.syntax import Call, Name
from dicepress.manuscript.manuscript import Chapter, Line, Manuscript, SiteParts
from dicepress.manuscript.outline.contents import ChosenChapter
from dicepress.manuscript.outline.kind_names import names_of_kind
from dicepress.manuscript.outline.languages import chapters_alike
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.phrases import Answer
from dicepress.manuscript.resolve.anchors import Anchors
from dicepress.manuscript.resolve.chapters import chapter_of
from dicepress.manuscript.resolve.dice.roll_data import RollData, Secret
from dicepress.manuscript.resolve.entries import facts_of
from dicepress.manuscript.resolve.references import entry_mention, preview_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.manuscript.resolve.values import fields_of, shown
from dicepress.manuscript.site import Form, KindListing, Listed, Roller
from dicepress.model.entry import Entry, Target
from dicepress.model.procedures import ProcedureEntry
from dicepress.model.record import Record
from dicepress.prose.tree import Heading, Node, Reference
from dicepress.publication.fill import FILL
from dicepress.source.names import RESERVED_ON_WINDOWS, slug, unused


class SiteResolver:
    def __init__(self, resolver: Resolver, others: Sequence[Outline]) -> None:
        self._resolver, self._others = resolver, others
        self._outline, self._anchors = resolver.outline, resolver.anchors
        # A result may be shown on any page, so it is resolved as if from outside them all.
        self._outside = resolver.aside()
        self._rollers: dict[str, Roller] = {}
        self._names: dict[Entry, str] = {}
        self._is_offered: dict[Entry, bool] = {}
        self._taken = set(RESERVED_ON_WINDOWS)
        self._homes: dict[Entry, list[Entry]] = {}
        self._forms: dict[Entry, Form] = {
            entry: self._form(entry)
            for entry in resolver.library.entries
            if isinstance(entry, ProcedureEntry) and not entry.broken and entry.form.is_offered
            if self._roller_of(entry)
        }

    def site(
        self, sheet: Callable[[Outline], Manuscript], stop_if_cancelled: Callable[[], None]
    ) -> tuple[list[Chapter], SiteParts]:
        forms, cited = self._forms, self._backlinks()
        chapters, forms_in, forms_after, backlinks, summaries = [], {}, {}, {}, {}
        for chosen in self._outline.chapters:
            stop_if_cancelled()
            items = list(self._outline.shown(map(Target, chosen.entries)))
            after = self._after(items)
            anchors = {entry: forms[entry].anchor for entry in after}
            chapter = chapter_of(self._resolver.starting(roller_of=self._roller_of, forms=anchors), chosen)
            chapters.append(chapter)
            forms_in[chapter] = [forms[item] for item in items if isinstance(item, Entry) and item in forms]
            forms_after[chapter] = [forms[entry] for entry in after]
            backlinks[chapter] = cited[chosen]
            summaries[chapter] = preview_of(Target(chosen.entries[0]), self._outline)
        handouts = {form: self._handout(entry) for entry, form in forms.items() if form.page}
        sheets = {form: sheet(handout) for form, handout in handouts.items() if handout}
        offered, listings, pages = list(forms.values()), self._listings(), self._translated_pages()
        parts = SiteParts(
            self._rollers, offered, forms_in, forms_after, sheets, listings, backlinks, summaries, pages
        )
        return chapters, parts

    def _translated_pages(self) -> dict[str, dict[str, str]]:
        names, found = {site.name for site in self._outline.publication.in_each_language}, {}
        for other in self._others:
            if other.publication.name in names and other is not self._outline:
                ours, theirs = self._anchors.pages, Anchors(other).pages
                alike = chapters_alike(self._outline, other).items()
                found[other.publication.name] = {ours[one]: theirs[same] for one, same in alike}
        return found

    def _roller_of(self, entry: Entry) -> str:
        """The name of the entry's data; nothing if these readers may not have all of it."""
        if entry not in self._is_offered:
            self._is_offered[entry] = False
            data = RollData(self._outline, lambda value: Answer(shown(self._outside, value)), self._name_of)
            with suppress(Secret):
                root = data.value(entry)
                packed = data.packed(root, data.form(entry) if isinstance(entry, ProcedureEntry) else None)
                self._is_offered[entry] = True
                texts = {text: words for text, words in data.texts.items() if words}
                self._rollers[self._name_of(entry)] = Roller(packed, texts, entry.span)
        return self._name_of(entry) if self._is_offered[entry] else ""

    def _name_of(self, entry: Entry) -> str:
        if entry not in self._names:
            self._names[entry] = unused(slug(f"{entry.folder} {entry.id}")[-80:] or "roll", self._taken)
        return self._names[entry]

    def _after(self, items: list[Entry | Node]) -> list[Entry]:
        """Those whose forms end a chapter of these `items`: that it links to, or that name it or fill its sheet."""
        targets, printed = self._outline.library.targets, {item for item in items if isinstance(item, Entry)}
        linked = {targets[item].entry for item in items if isinstance(item, Reference) and item in targets}
        return [
            entry
            for entry in self._forms
            if entry not in printed and (entry in linked or not printed.isdisjoint(self._homes[entry]))
        ]

    def _handout(self, entry: Entry) -> Outline | None:
        for other in self._others:
            fill = other.publication[FILL]
            if fill and isinstance(fill.roll.expr, Call | Name) and self._outline.may_offer(other):
                with suppress(DiceError):
                    if other.library.find(fill.roll.expr.name, fill.roll.span.file, "procedure") is entry:
                        return other
        return None

    def _form(self, entry: ProcedureEntry) -> Form:
        name, handout = self._roller_of(entry), self._handout(entry)
        homes = self._homes[entry] = list(handout.entries) if handout else []
        if chapter := entry.form.chapter:
            with suppress(DiceError):
                homes.append(self._outline.library.find(chapter.text, chapter.span.file))
        is_generator = not entry.state and (entry.makes or handout)
        known_as = [home.title for home in homes if is_generator and self._outline.may_show(Target(home))]
        keywords = " ".join([*entry.aliases, *known_as, "generator" if is_generator else ""])
        page = self._anchors.new_page(name) if is_generator else ""
        working = fields_of(self._outside, entry)
        return Form(name, entry.id, entry.title, entry.folder, working, page, keywords, entry.span)

    def _listings(self) -> list[KindListing]:
        kinds: dict[tuple[str, int], list[Record]] = defaultdict(list)
        for item in self._anchors.of:
            if isinstance(item, Record):
                kinds[item.kind, id(item.declared)].append(item)
        listings = []
        for (kind, _), records in kinds.items():
            book = self._anchors.of[records[0]].chapter.book
            plural = names_of_kind(records, book or self._outline.publication).many
            units = records[0].declared.units if records[0].declared else {}
            listings.append(KindListing(kind, plural, book, list(map(self._listed, records)), units))
        return listings

    def _listed(self, record: Record) -> Listed:
        resolver, base = self._outside, record.base
        original = entry_mention(resolver, base) if base and self._outline.may_show(Target(base)) else None
        has_name = record.heading or record.spans.keys() & {"title", "name"}
        is_nameless = not record.indexed and not has_name
        return Listed(facts_of(resolver, record), entry_mention(resolver, record), original, is_nameless)

    def _backlinks(self) -> dict[ChosenChapter, dict[str, list[Line]]]:
        """For each chapter, the titles in it that other chapters cite, and the sections that cite them."""
        anchors = self._anchors
        found: dict[ChosenChapter, dict[str, list[Line]]] = defaultdict(dict)
        for chapter, place in anchors.pages.items():
            first_places: dict[tuple[ChosenChapter, str], str] = {}
            for item in self._outline.shown(map(Target, chapter.entries)):
                if isinstance(item, Entry | Heading) and anchors.href(item, chapter).startswith("#"):
                    place = anchors.href(item)
                if not isinstance(item, Reference) or item.embeds or item.is_mark:
                    continue
                target = self._outline.library.targets.get(item)
                if target and (home := anchors.of.get(target.home)) and home.chapter is not chapter:
                    first_places.setdefault((home.chapter, target.title), place)
            for (cited, title), href in first_places.items():
                book = chapter.book.title if chapter.book and chapter.book is not cited.book else ""
                line = Line(self._as_in(chapter, chapter.name), href, book)
                found[cited].setdefault(self._as_in(cited, title), []).append(line)
        return found

    def _as_in(self, chapter: ChosenChapter, words: str) -> str:
        return self._outline.publication.language_at(chapter.entries[0].span).punctuated(words)
