"""The check of each translation in a project."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial

from dicepress.diagnostics import Report, Span, counted, listing
from dicepress.editions.translation.comparing import compared
from dicepress.editions.translation.findings import Finding, Findings
from dicepress.editions.translation.whole_text import whole_text
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.outline.project import Project
from dicepress.model.entry import Entry
from dicepress.model.translations import Translation
from dicepress.source.files import MARKDOWN, YAML, is_within


def findings_in(project: Project) -> Iterator[tuple[Translation, Findings]]:
    text_of = cache(partial(whole_text, project))
    for one in project.library.translations:
        yield one, compared(text_of(one.original), text_of(one.folder), one.span)


def work_left(findings: Findings, report: Report) -> list[Finding]:
    left = (one for one in findings.each_once(report) if one.state in ("missing", "untranslated"))
    return [one for one in left if not report.is_waived("untranslated", one.place)]


def check_translations(project: Project, report: Report, stop_if_cancelled: Callable[[], None]) -> None:
    for translation, findings in findings_in(project):
        stop_if_cancelled()
        near = [one for one in project.outlines if is_within(one.publication.home, translation.folder)]
        # With `--only`, what is wrong with a translation holds up only those that print it.
        readers = [one for one in project.outlines if one in near or _prints(one, translation.folder)]
        for name in [one.publication.name for one in readers] or [""]:
            with report.about(name):
                _report(translation, findings, report)
        for outline in near:
            with report.about(outline.publication.name):
                _check_audience(outline, near, project, report)


def _prints(outline: Outline, folder: str) -> bool:
    return any(isinstance(one, Entry) and is_within(one.folder, folder) for one in outline.homes)


def _report(translation: Translation, findings: Findings, report: Report) -> None:
    is_told = False
    for one in findings.each_once(report):
        if one.state == "leak" and not (one.is_derived and is_told):
            is_told = not report.is_waived("secret-leak", one.place)
            hint = f"mark it as the original does; if players are meant to get it, {_waiver('secret-leak', one.place)}"
            report.leak("translation-differs", one.place, one.message, hint)
        elif one.state == "differs":
            hint = f"make them agree; if the difference is meant, {_waiver('translation-differs', one.place)}"
            report.add("translation-differs", one.place, one.message, hint)
    differing = [one.original for one in findings.found if one.state == "differs"]
    counts = Counter(
        one.state
        for one in work_left(findings, report)
        if not (one.state == "missing" and any(map(one.original.encloses, differing)))
    )
    words = {"missing": "missing", "untranslated": f"still in the words of '{translation.original}'"}
    if counts:
        told = listing(f"{counted(count, 'passage')} {words[state]}" for state, count in counts.items())
        hint = "`dicepress translation` lists them"
        report.add("untranslated", translation.span, f"'{translation.folder}' has {told}", hint)


def _waiver(code: str, place: Span) -> str:
    if place.file.name.lower().endswith(MARKDOWN) and place != place.file.whole:
        return f"put <!-- allow: {code} --> before this block"
    if not place.file.name.lower().endswith(MARKDOWN + YAML):
        return f"in a sheet of entries, write {code} in a column headed Allow"
    return f"give this entry `allow: [{code}]`"


def _check_audience(outline: Outline, near: list[Outline], project: Project, report: Report) -> None:
    """One whose name has been translated is known by its format, if that leaves no doubt."""
    own = outline.publication

    def alike(outlines: list[Outline], home: str) -> list[Outline]:
        return [
            one for one in outlines if (one.publication.home, one.publication.format) == (home, own.format)
        ]

    ours, theirs = alike(project.outlines, own.translates), alike(near, own.home)
    names = {one.publication.written_name for one in theirs}
    found = [one for one in ours if one.publication.written_name == own.written_name]
    if not found and len(ours) == len(theirs):
        found = [one for one in ours if one.publication.written_name not in names]
    is_for_players = found and all(one.publication.has("audience") and not one.shows_secrets for one in found)
    if is_for_players and outline.shows_secrets:
        original = found[0].publication.span_of("audience")
        message = f"'{own.name}' is for the referee, but its original at {original.place} is for players"
        report.leak("translation-differs", own.span_of("audience"), message, "write `audience: players`")
