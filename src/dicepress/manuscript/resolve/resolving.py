"""Makes one publication's manuscript."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

from dicepress.diagnostics import Report, Span
from dicepress.manuscript.manuscript import Chapter, Line, Manuscript, Offer
from dicepress.manuscript.outline.outline import Outline, secret_spans
from dicepress.manuscript.outline.project import Project
from dicepress.manuscript.resolve.anchors import Anchors
from dicepress.manuscript.resolve.cards import cards_of
from dicepress.manuscript.resolve.cards.decks import deck_of
from dicepress.manuscript.resolve.chapters import chapter_of, edited_chapter
from dicepress.manuscript.resolve.fills import fills_of
from dicepress.manuscript.resolve.index import index_of
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.manuscript.resolve.rules import RULES
from dicepress.manuscript.resolve.site import SiteResolver
from dicepress.model.entry import Entry, Target
from dicepress.prose.tree import Image
from dicepress.prose.typography import Language
from dicepress.publication.dates import date_of
from dicepress.publication.proofs import PROOF
from dicepress.publication.shared import REFERS_TO


class Resolving:
    def __init__(self, outline: Outline, project: Project, report: Report) -> None:
        self._outline, self._project, self._report = outline, project, report

    def manuscript(self, stop_if_cancelled: Callable[[], None]) -> Manuscript:
        """Only a site's takes long enough to be worth stopping."""
        resolver, format = self._resolver, self._outline.publication.format
        whole = replace(self._bare(self._outline), offers=list(self._offers()))
        if format.is_deck:
            deck = deck_of(resolver, self._project.outlines)
            return replace(whole, deck=deck, cards=cards_of(resolver, deck))
        if format.rolls_dice:
            chapters, site = SiteResolver(resolver, self._project.outlines).site(
                self._sheet, stop_if_cancelled
            )
            whole = replace(whole, chapters=chapters, site=site)
        else:
            whole = replace(whole, chapters=_chapters_of(resolver), fills=fills_of(resolver))
        if format.links_references:
            index = index_of(resolver.anchors, whole.chapters, self._report)
            whole = replace(whole, index=_punctuated(index, whole))
        return whole

    def edited_chapter(self, changed: Span) -> Chapter | None:
        return edited_chapter(replace(self._resolver, report=Report()), changed, self._project.folder)

    @cached_property
    def _resolver(self) -> Resolver:
        outline, publication = self._outline, self._outline.publication
        others, rolls_dice = self._project.outlines, publication.format.rolls_dice
        cited = (Anchors(other) for other in others if other.publication.name == publication[REFERS_TO])
        return Resolver(outline, Anchors(outline), RULES, self._report, rolls_dice, next(cited, None))

    def _bare(self, outline: Outline) -> Manuscript:
        publication, library = outline.publication, outline.library
        settings = [chapter.settings for chapter in outline.chapters]
        named = [*publication.images, *(art for one in settings for art in (one.opener, one.background))]
        files = library.images
        pictures = {art: files[art] for art in named if isinstance(art, Image) and art in files}
        sources = [publication.span.file.name, *library.files]
        # Each round of proofs has its own day, though all are of one edition.
        date = date_of("" if publication[PROOF] else publication.edition, self._project.folder, sources)
        return Manuscript(publication, date, [], pictures)

    def _sheet(self, handout: Outline) -> Manuscript:
        """With its blanks empty, and its dice ready to roll."""
        resolver = Resolver(handout, Anchors(handout), RULES, self._report, rolls_dice=True)
        return replace(self._bare(handout), chapters=_chapters_of(resolver))

    def _offers(self) -> Iterator[Offer]:
        outline = self._outline
        for other in self._project.outlines:
            if other.chapters and outline.may_offer(other):
                if outline.publication.format.can_offer(other.publication):
                    yield Offer(other.publication, any(secret_spans(other)), _holds(outline, other))
                else:
                    yield Offer(other.publication)


def _chapters_of(resolver: Resolver) -> list[Chapter]:
    return [chapter_of(resolver, chosen) for chosen in resolver.outline.chapters]


def _punctuated(index: list[tuple[str, list[Line]]], whole: Manuscript) -> list[tuple[str, list[Line]]]:
    usual, of_href = whole.publication.language, dict[str, Language]()
    for chapter in whole.chapters:
        hrefs = (chapter.href, *(f"{chapter.page}#{anchor}" for anchor in chapter.anchors))
        of_href |= dict.fromkeys(hrefs, whole.publication.language_at(chapter.source))
    return [
        (initial, [line.punctuated(lambda href: of_href.get(href, usual)) for line in lines])
        for initial, lines in index
    ]


def _holds(outline: Outline, other: Outline) -> bool:
    """Whether it has all of the other's chapters. Credits and covers do not count."""
    entries = (entry for chapter in other.chapters if not chapter.role for entry in chapter.entries)
    printed = (item for item in other.shown(map(Target, entries)) if isinstance(item, Entry))
    return all(entry in outline.homes for entry in printed if entry.listed and entry.id)
