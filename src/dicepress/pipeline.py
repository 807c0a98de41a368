"""The stages in order: read → model → check → render → publish."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dicepress.checks import CHECKS
from dicepress.diagnostics import CannotMake, Report, SourceFile, UsageError, choose_from
from dicepress.model.project import Project, load_project
from dicepress.model.publication import EXPORTS
from dicepress.publish.output import write_output
from dicepress.publish.product import Product
from dicepress.render.document import Job
from dicepress.render.glyphs import check_glyphs
from dicepress.render.theme import load_theme
from dicepress.source.files import Folder


@dataclass
class Build:
    """`products` is empty if nothing was written."""

    report: Report
    output: Path
    products: list[Product] = field(default_factory=list)


def check(path: Path) -> Report:
    report = Report()
    checked_jobs(load_project(Folder.at(path), report), report)
    return report


def build(
    path: Path,
    output: Path | None = None,
    only: Sequence[str] = (),
    draft: bool = False,
    overrides: dict[str, object] | None = None,
    progress: Callable[[str, str], None] = lambda name, stage: None,
) -> Build:
    """Nothing is written until every publication is complete."""
    folder = Folder.at(path)
    result = Build(Report(), (output or folder.root / "output").resolve())
    report = result.report
    if output is None and not folder.holds(result.output):
        hint = "remove the link, or name the folder that you mean with -o"
        report.add(
            "outside-project", SourceFile("output").whole, "this links to a folder outside the project", hint
        )
        return result
    jobs = checked_jobs(load_project(folder, report, result.output, overrides), report)
    made = make(jobs, only, report, draft, progress)
    files = {name: {product.path: product.content for product in products} for name, products in made.items()}
    if files and write_output(result.output, files, report):
        result.products = [product for products in made.values() for product in products]
    return result


def make(
    jobs: list[Job], only: Sequence[str], report: Report, draft: bool, progress: Callable[[str, str], None]
) -> dict[str, list[Product]]:
    """The files of each chosen publication, in memory; nothing, if an error stands in the way."""
    # Imported here so that `check` never loads the PDF libraries.
    from dicepress.publish.formats import Shelf

    if report.failed and not draft:
        return {}
    try:
        shelf = Shelf(jobs, progress)
        made = {job.publication.name: shelf.make(job) for job in _chosen(jobs, only)}
    except CannotMake:
        return {}
    _check_distinct(made, jobs, report)
    return made if draft or not report.failed else {}


def checked_jobs(project: Project, report: Report) -> list[Job]:
    for family in CHECKS:
        family(project, report)
    jobs = [
        Job(
            project.folder,
            outline,
            load_theme(outline.publication, project.folder, report),
            report,
            others=tuple(project.outlines),
        )
        for outline in project.outlines
    ]
    for job in jobs:
        if job.publication.format not in EXPORTS:
            check_glyphs(job.outline, job.theme, report)
    return jobs


def _chosen(jobs: list[Job], only: Sequence[str]) -> list[Job]:
    names = [job.outline.publication.name for job in jobs]
    for name in only:
        if name not in names:
            raise UsageError(f"there is no publication '{name}'; {choose_from(name, names)}")
    wanted = [
        job for job in jobs if not only or job.publication.name in only or job.publication.part_of in only
    ]
    return [job for job in wanted if job.outline.chapters]


def _check_distinct(made: dict[str, list[Product]], jobs: list[Job], report: Report) -> None:
    """Publications called `zine` and `zine-sheets` would write over each other."""
    owners: dict[str, Job] = {}
    for job in jobs:
        for product in made.get(job.publication.name, []):
            if (other := owners.setdefault(product.path.casefold(), job)) is not job:
                message = (
                    f"'{job.publication.name}' and '{other.publication.name}' would both write {product.path}"
                )
                report.add("output-conflict", job.publication.span, message, "rename one of them")
