"""`check` and `build`, from top to bottom."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from dicepress.diagnostics import CannotMake, Report, SourceFile
from dicepress.layout.pool import POOL, WORKERS
from dicepress.layout.task import Rehearsal
from dicepress.pipeline.output import clear_leftovers, files_of, write_output
from dicepress.pipeline.receipts import Receipt, listed, sources_digest
from dicepress.pipeline.workspace import Progress, Workspace, no_progress
from dicepress.press.product import Product
from dicepress.source.cache import Cache, digest, file_digest

if TYPE_CHECKING:
    from dicepress.pipeline.revision import Revision


@dataclass
class Build:
    """`made` holds each publication's files, and is empty if nothing was written."""

    report: Report
    output: Path
    made: dict[str, list[Product]] = field(default_factory=dict)

    @property
    def products(self) -> list[Product]:
        return [product for products in self.made.values() for product in products]


def check(path: Path) -> Report:
    with Workspace(path) as workspace:
        return workspace.revision().check()


def build(
    path: Path,
    output: Path | None = None,
    only: Sequence[str] = (),
    draft: bool = False,
    overrides: dict[str, object] | None = None,
    progress: Progress = no_progress,
    use_cache: bool = True,
) -> Build:
    """Nothing is written until every publication is complete."""
    with Workspace(path, output, overrides, use_cache) as workspace:
        folder, report = workspace.folder, Report()
        if output is None and not folder.holds(workspace.output):
            message = "this links to a folder outside the project"
            hint = "remove the link, or name the folder that you mean with -o"
            report.add("outside-project", SourceFile("output").whole, message, hint)
            return Build(report, workspace.output)

        # A lone file may lie in a home folder, which is too much to look through.
        sources = "" if folder.only else sources_digest(folder, workspace.output)
        epoch = os.environ.get("SOURCE_DATE_EPOCH")
        key = digest("receipt", folder.root, workspace.output, tuple(only), workspace.overrides, epoch)
        receipt: Receipt | None = workspace.cache.get(key) if sources else None
        clear_leftovers(workspace.output)
        if receipt and (made := receipt.products(sources, workspace.output)):
            report.add_all(receipt.diagnostics)
            return Build(report, workspace.output, made)

        rehearsal = Rehearsal(Cache(workspace.cache.folder), digest("rehearsal", key))
        POOL.warm(1 if receipt else WORKERS, rehearsal)
        revision = workspace.revision(progress)
        report = revision.report
        made, read = _written(revision, workspace.output, only, draft)
        if made and sources and not report.failed and sources == sources_digest(folder, workspace.output):
            workspace.cache.put(key, Receipt(sources, read, listed(made), report.diagnostics))
            workspace.cache.put(rehearsal.key, revision.engine.first_task)
        return Build(report, workspace.output, made)


def _written(
    revision: "Revision", output: Path, only: Sequence[str], draft: bool
) -> tuple[dict[str, list[Product]], dict[Path, str]]:
    """Each publication's files, and the digest of each picture, font and earlier output that they depend on."""
    report = revision.check()
    revision.narrow_to(only)
    if (report.failed and not draft) or report.has_leak:
        return {}, {}
    styled = (path for job in revision.jobs for sheet in job.theme.sheets for path in sheet.files.values())
    read = {path: file_digest(path) for path in {*revision.project.library.images.values(), *styled}}
    try:
        made = revision.products(revision.chosen(only))
    except CannotMake:
        return {}, {}
    read |= {path: file_digest(path) for path in revision.check_output(made)}
    if (report.failed and not draft) or not made or not write_output(output, files_of(made), report):
        return {}, {}
    read |= revision.engine.digests
    read |= {path: file_digest(path) for job in revision.jobs for path in job.assets_read}
    return made, read
