"""What must hold within one publication: it has text, its references land in it, and no rival rules clash."""

from dicepress.codes import Severity
from dicepress.diagnostics import Report, choose_from
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.outline.project import Project
from dicepress.model.entry import Entry
from dicepress.model.procedures import ProcedureEntry
from dicepress.prose.tree import Node, Reference, Stats
from dicepress.publication.shared import ALTERNATIVES, REFERS_TO
from dicepress.source.names import name_key


def check_publications(project: Project, report: Report) -> None:
    for outline in project.outlines:
        with report.about(outline.publication.name):
            _check(outline, project, report)


def _check(outline: Outline, project: Project, report: Report) -> None:
    publication = outline.publication
    if outline.is_empty and not report.failed and not report.doubts:
        has_entries = bool(project.library.entries)
        hint = (
            "check its contents: and audience:"
            if has_entries
            else "add a page: a file whose name ends in .md"
        )
        severity: Severity | None = "warning" if has_entries and publication.contents is None else None
        message = f"there is nothing to put in '{publication.name}'"
        report.add("no-content", publication.span, message, hint, severity)
    cited = (other for other in project.outlines if other.publication.name == publication[REFERS_TO])
    if publication.format.links_references or publication[REFERS_TO]:
        _check_references(outline, outline.homes.union(*(other.homes for other in cited)), report)
    _check_rivals(outline, report)


def _check_references(outline: Outline, homes: set[Entry | Node], report: Report) -> None:
    # A stat line is whole without the bestiary.
    in_stats = {node.reference for node in outline.printed if isinstance(node, Stats)}
    for node in outline.printed:
        if (
            not isinstance(node, Reference)
            or node in in_stats
            or not (target := outline.library.targets.get(node))
        ):
            continue
        # A reference to a procedure puts its form at the end of the chapter.
        has_form = isinstance(target.entry, ProcedureEntry) and target.entry.form.is_offered
        is_held = target.home in homes or (has_form and outline.publication.format.rolls_dice)
        if not is_held and outline.may_show(target):
            message = f"'{target.title}' is not in '{outline.publication.name}', so this gets no link or page number"
            report.add("not-in-publication", node.span, message, f"add {target.entry.id} to its contents:")


def _check_rivals(outline: Outline, report: Report) -> None:
    """Entries that govern the same thing are rivals, unless the publication offers them as alternatives."""
    publication = outline.publication
    governed = {name_key(entry.governs): entry.governs for entry in outline.library.entries if entry.governs}
    for name in publication[ALTERNATIVES]:
        if name_key(name) not in governed:
            hint = choose_from(name, governed.values()) if governed else f"give each rival `governs: {name}`"
            report.add("bad-value", publication.span_of("alternatives"), f"no entry governs '{name}'", hint)
    in_force: dict[str, Entry] = {}
    for entry in outline.printed if governed else ():
        if isinstance(entry, Entry) and entry.governs and not publication.offers_choice(entry.governs):
            first = in_force.setdefault(name_key(entry.governs), entry)
            if first is not entry:
                message = (
                    f"'{publication.name}' has two rules for {entry.governs}: "
                    f"'{first.title}' ({first.span.place}) and '{entry.title}' ({entry.span.place})"
                )
                hint = (
                    f"leave one out, or offer both with `alternatives: [{entry.governs}]` on the publication"
                )
                span = publication.span if publication.contents else entry.span
                report.add("rival-rules", span, message, hint)
