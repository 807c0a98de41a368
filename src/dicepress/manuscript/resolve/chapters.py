"""A chapter: as it was read, or as an edit will probably leave it."""

from dicepress.diagnostics import Span
from dicepress.manuscript.blocks import Title
from dicepress.manuscript.manuscript import Chapter
from dicepress.manuscript.outline.contents import ChosenChapter
from dicepress.manuscript.resolve.entries import article, listed
from dicepress.manuscript.resolve.resolver import Resolver
from dicepress.model.load.scraps import scrap_of
from dicepress.prose.tree import Inline
from dicepress.source.files import Folder


def chapter_of(resolver: Resolver, chosen: ChosenChapter) -> Chapter:
    resolver, title = resolver.starting(chapter=chosen), None
    if chosen.title:
        span, words = resolver.outline.publication.span, resolver.phrase([chosen.title])
        title = listed(resolver, Title(span, 1, words, is_written=False, id=resolver.claim(chosen)))
    entry_title: list[Inline] | None = [] if chosen.role else None
    articles = [article(resolver, entry, chosen.level_of(entry), entry_title) for entry in chosen.entries]
    heading = chosen.entries[0].heading if chosen.role else None
    later = (chosen.front_matter.get(entry.span.file.name) for entry in chosen.entries[1:])
    return Chapter(
        name=chosen.name,
        title=title,
        articles=articles,
        notes=list(resolver.notes.values()),
        headings=resolver.headings,
        page=resolver.anchors.pages.get(chosen, ""),
        href=resolver.anchors.start_of(chosen),
        anchors=[anchor.id for anchor in resolver.claimed],
        settings=chosen.settings,
        later_settings=list(filter(None, later)),
        role=chosen.role,
        own_title=Title(heading.span, 1, resolver.aside().phrase(heading.children)) if heading else None,
        is_divider=chosen.is_divider,
        book=chosen.book,
    )


def edited_chapter(resolver: Resolver, changed: Span, folder: Folder) -> Chapter | None:
    """`changed` is the new text of one file. None if it may bear on more than its own blocks."""
    outline, page = resolver.outline, resolver.library.files.get(changed.file.name)
    chosen = next((chapter for chapter in outline.chapters if page in chapter.entries), None)
    if not (page and chosen and page.kind == "page"):
        return None
    scrap = scrap_of(page, changed, outline.library, folder)
    if not scrap or not (old := page.body[scrap.start : scrap.stop]):
        return None
    # Only the whole project can tell how far a secret now reaches.
    if not outline.shows_secrets and outline.audience.secrets.are_in(old):
        return None
    replacing: dict[object, object] = dict(zip(scrap.blocks, old, strict=False))
    tables = scrap.library.tables
    replacing |= {tables.get(new): tables.get(before) for new, before in zip(scrap.blocks, old, strict=False)}
    edited = {page: [*page.body[: scrap.start], *scrap.blocks, *page.body[scrap.stop :]]}
    with_scrap = outline.with_library(scrap.library)
    return chapter_of(resolver.starting(outline=with_scrap, edited=edited, replacing=replacing), chosen)
