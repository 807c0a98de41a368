"""What a translator has still to do: what is missing, what is untranslated, and what has changed since an edition."""

from collections.abc import Iterator
from dataclasses import replace

from dicepress.diagnostics import Report, Span, UsageError
from dicepress.editions.errata.changes import Change, changes_in
from dicepress.editions.errata.word_for_word import differences_in_words
from dicepress.editions.part import Part
from dicepress.editions.translation.check import findings_in, work_left
from dicepress.editions.translation.comparing import compared
from dicepress.editions.translation.findings import Finding, Findings
from dicepress.editions.translation.whole_text import SECRET_MARK, WholeText, whole_text
from dicepress.manuscript.outline.project import Project
from dicepress.model.translations import Translation
from dicepress.prose.typography import language_of
from dicepress.source.files import is_within


def to_do_in(project: Project, report: Report, earlier: Project | None) -> dict[Translation, list[Finding]]:
    lists = {}
    for translation, findings in findings_in(project):
        left = work_left(findings, report)
        if earlier:
            listed = {one.original for one in left if one.state == "missing"}
            changed = _changed(translation, findings, project, earlier)
            left += (one for one in changed if one.original not in listed and one.place != translation.span)
        lists[translation] = sorted(left, key=lambda one: (one.place.file.name, one.place.start))
    return lists


def _changed(
    translation: Translation, findings: Findings, project: Project, earlier: Project
) -> Iterator[Finding]:
    then, now = _original_in(earlier, translation), whole_text(project, translation.original)
    changes = changes_in(differences_in_words(_parts(then), _parts(now)), language_of(now.lang))
    # What has been cut can only be placed by the edition that had it.
    before = compared(then, whole_text(project, translation.folder), translation.span)
    cut = {part.title or part.under: part.span for part in _parts(then)}
    for change in changes:
        # A chance is not written anywhere, so there is nothing to mend.
        if change.kind != "odds" and (span := change.span or cut.get(change.heading)):
            place = _place_of(span, findings if change.span else before) or translation.span
            yield Finding("changed", span, place, _told(change).replace(SECRET_MARK, ""))


def _original_in(earlier: Project, translation: Translation) -> WholeText:
    """An edition from before the first translation may have the original at its top."""
    library = earlier.library
    if any(is_within(name, translation.original) for name in library.files):
        return whole_text(earlier, translation.original)
    if library.translations or not library.files:
        raise UsageError(f"the older edition has nothing in '{translation.original}'; name one that has")
    return whole_text(earlier, "")


def _parts(text: WholeText) -> list[Part]:
    parts = (part for file in text.files for part in file.parts)
    return [replace(part, parts=[one for one in part.parts if not one.cites]) for part in parts]


def _place_of(span: Span, findings: Findings) -> Span | None:
    around = (one for one in findings.places if one.encloses(span))
    smallest = min(around, key=lambda one: one.end - one.start, default=None)
    above = (one for one in findings.places if one.file.name == span.file.name and one.start <= span.start)
    nearest = smallest or max(above, key=lambda one: one.start, default=None)
    return findings.places[nearest] if nearest else None


def _told(change: Change) -> str:
    if change.old is not None and change.new is not None:
        words = f"'{change.old}' is now '{change.new}'" if change.old != change.new else f"the {change.kind}"
    else:
        words = f"added '{change.new}'" if change.old is None else f"cut '{change.old}'"
    return f"{change.label}: {words}" if change.label else words
