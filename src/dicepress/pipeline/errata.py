"""Errata for a whole project, or for the readers of some of its publications."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dicepress.diagnostics import UsageError, choose_from
from dicepress.editions.errata.changes import Change, changes_in
from dicepress.editions.errata.outcomes import Outcomes
from dicepress.editions.errata.report import Errata, Reprint
from dicepress.editions.errata.withholding import withhold
from dicepress.editions.errata.word_for_word import differences_in_words
from dicepress.editions.part import Part
from dicepress.editions.parts import cover_of, parts_of
from dicepress.pipeline.edition_secrets import EditionSecrets
from dicepress.pipeline.revision import Revision
from dicepress.pipeline.workspace import Workspace
from dicepress.press.paged import PagedProduct


def errata_between(old: Revision, new: Revision, only: Sequence[str] = ()) -> Errata:
    """A change is listed once, under the first publication that has it. Booklets come first, for their pages."""
    outlines = [new.outline(name) for name in new.chosen(only)]
    publications = [one.publication for one in outlines if one.publication.format.has_contents]
    if not publications:
        raise UsageError(
            f"'{only[0]}' has no text of its own to compare" if only else "there is no text to compare"
        )
    publications.sort(key=lambda one: (not one.format.can_be_cited, not one.format.is_bound))
    changes, reprints, told = list[Change](), list[Reprint](), set[object]()
    outcomes = Outcomes()
    for publication in publications:
        name = publication.name
        found = [replace(one, publication=name) for one in _changes_to(name, old, new, outcomes, bool(only))]
        if publication.format.is_deck and found:
            reprints.append(_reprint(name, found))
            found = [replace(one, chapter="") for one in found]
        fresh = [one for one in found if _gist(one) not in told]
        told.update(map(_gist, found))
        changes += _with_pages(name, fresh, new)
    first = publications[0]
    earlier = _earlier_name(first.name, old, new)
    editions = old.outline(earlier).publication.edition if earlier else "", first.edition
    shared = [one.title for one in publications]
    titles = {
        one.name: one.title
        if shared.count(one.title) == 1 or one.format.can_be_cited
        else f"{one.title} ({one.name})"
        for one in publications
    }
    return Errata(first.title, editions, changes, reprints, titles, first.words)


def _changes_to(
    name: str, old: Revision, new: Revision, outcomes: Outcomes, must_exist: bool
) -> list[Change]:
    outline = new.outline(name)
    publication, earlier = outline.publication, _earlier_name(name, old, new)
    if not earlier and must_exist:
        raise UsageError(f"the older edition has no publication '{name}'; {choose_from(name, old.names)}")
    if not earlier:
        return [Change("publication", "", None, publication.format.title, None, False)]
    if old.outline(earlier).shows_secrets and not outline.shows_secrets:
        old = Workspace(old.folder.only or old.folder.root, overrides={"audience": "players"}).revision()
    found = differences_in_words(_parts(old, earlier, outcomes), _parts(new, name, outcomes))
    if not outline.shows_secrets:
        then = EditionSecrets(old.outline(earlier).audience.secrets, old.job(earlier))
        now = EditionSecrets(outline.audience.secrets, new.job(name))
        withhold(found, then.against(now), now.against(then))
    return changes_in(found, publication.language)


def _earlier_name(name: str, old: Revision, new: Revision) -> str:
    """A publication may have been renamed, if it is the only one of its format to have come and one has gone."""
    if name in old.names:
        return name
    format = new.outline(name).publication.format.name
    gone, come = (
        [
            one
            for one in this.names
            if one not in other.names and this.outline(one).publication.format.name == format
        ]
        for this, other in ((old, new), (new, old))
    )
    return gone[0] if len(gone) == len(come) == 1 else ""


def _parts(revision: Revision, name: str, outcomes: Outcomes) -> list[Part]:
    """A procedure stands after the table in which it ends."""
    manuscript, outline = revision.job(name).manuscript, revision.outline(name)
    parts = [*cover_of(manuscript), *parts_of(manuscript)]
    for procedure in () if outline.publication.format.is_deck else outcomes.parts_in(outline):
        holders = (n for n, part in enumerate(parts) if part.span.overlaps(procedure.span))
        if (at := max(holders, default=None)) is not None:
            parts.insert(at + 1, replace(procedure, chapter=parts[at].chapter, anchor=parts[at].anchor))
    return parts


def _gist(change: Change) -> object:
    """The same wherever it is printed."""
    is_whole = change.kind in ("card", "entry")
    return (
        (change.heading, change.old is None)
        if is_whole
        else (change.heading, change.label, change.old, change.new)
    )


def _reprint(name: str, changes: list[Change]) -> Reprint:
    gone = {one.chapter: one for one in changes if one.kind == "card" and one.new is None}
    gone |= {one.old: one for one in changes if one.kind == "heading" and one.old and one.new == one.chapter}
    changed = {one.chapter: one for one in changes if one.span and one.kind != "publication"}
    to_print, to_remove = (
        [replace(one, heading=title) for title, one in some.items()] for some in (changed, gone)
    )
    return Reprint(name, to_print, to_remove)


def _with_pages(name: str, changes: list[Change], new: Revision) -> Iterator[Change]:
    """Nothing is laid out unless something has changed."""
    is_paged = changes and new.outline(name).publication.format.is_bound
    book = new.reading_copy(name)[0] if is_paged else None
    for change in changes:
        page = (
            book.page_of(change.span, change.anchor)
            if isinstance(book, PagedProduct) and change.span
            else None
        )
        yield replace(change, page=None if page is None else page + 1)
