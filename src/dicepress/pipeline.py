"""The stages in order: read → model → check → render → publish."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from dicepress.checks import CHECKS
from dicepress.diagnostics import Report, UsageError, choose_from
from dicepress.model.project import Project, load_project
from dicepress.publish.formats import FORMATS
from dicepress.publish.output import write_output
from dicepress.publish.pdf import LayoutFailed
from dicepress.publish.product import Product
from dicepress.render.document import Job
from dicepress.render.glyphs import check_glyphs
from dicepress.render.templates import TemplateFailed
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
    _checked_jobs(load_project(Folder.at(path), report), report)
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
    jobs = _checked_jobs(load_project(folder, report, result.output, overrides), report)
    if report.failed and not draft:
        return result
    made: dict[str, list[Product]] = {}
    for job in _chosen(jobs, only):
        publication = job.outline.publication
        progress(publication.name, "starting")
        try:
            made[publication.name] = FORMATS[publication.format](job, partial(progress, publication.name))
        except (TemplateFailed, LayoutFailed):
            return result
    files = {name: {product.path: product.content for product in products} for name, products in made.items()}
    if files and (draft or not report.failed) and write_output(result.output, files, report):
        result.products = [product for products in made.values() for product in products]
    return result


def _checked_jobs(project: Project, report: Report) -> list[Job]:
    for family in CHECKS:
        family(project, report)
    jobs = [
        Job(project.folder, outline, load_theme(outline.publication, project.folder, report), report)
        for outline in project.outlines
    ]
    for job in jobs:
        check_glyphs(job.outline, job.theme, report)
    return jobs


def _chosen(jobs: list[Job], only: Sequence[str]) -> list[Job]:
    names = [job.outline.publication.name for job in jobs]
    for name in only:
        if name not in names:
            raise UsageError(f"there is no publication '{name}'; {choose_from(name, names)}")
    return [
        job
        for job, name in zip(jobs, names, strict=True)
        if job.outline.chapters and (not only or name in only)
    ]
