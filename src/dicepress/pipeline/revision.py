"""Revision: the project as it stands after one edit, and all that is made from it."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from dicepress.checks import CHECKS
from dicepress.checks.glyphs import check_glyphs
from dicepress.diagnostics import Report, Span, UsageError, choose_from
from dicepress.fences.registry import WRITERS
from dicepress.formats.format import format_of
from dicepress.layout.engine import Engine
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.outline.project import Project
from dicepress.manuscript.resolve.resolving import Resolving
from dicepress.pipeline.loading import load_project
from dicepress.pipeline.publisher import SharedPublisher
from dicepress.press.product import Product
from dicepress.publication.publication import Publication
from dicepress.publication.shared import REFERS_TO
from dicepress.render.document import Job
from dicepress.source.files import Folder
from dicepress.theme.loading import load_theme


class Revision:
    """The stages, in order. Each runs when it is first needed, and once; all report to one `report`."""

    def __init__(
        self, folder: Folder, engine: Engine, output: Path, overrides: dict[str, Any], traces_source: bool
    ) -> None:
        self.folder, self.engine, self.report = folder, engine, Report()
        self._output, self._overrides, self._traces_source = output, overrides, traces_source
        self._publisher: SharedPublisher | None = None
        self._checks_left = list(CHECKS)
        self._jobs: dict[str, Job] = {}
        self._resolvings: dict[str, Resolving] = {}

    @cached_property
    def project(self) -> Project:
        return load_project(self.folder, self.report, self._output, self._overrides)

    @property
    def names(self) -> list[str]:
        return [outline.publication.name for outline in self.project.outlines]

    def outline(self, name: str) -> Outline:
        return self.project.outlines[self.names.index(name)]

    def job(self, name: str) -> Job:
        if name not in self._jobs:
            publication = self.outline(name).publication
            with self.report.about(name):
                theme = load_theme(publication, self.folder, self.report)
            resolving = self._resolvings[name] = Resolving(self.outline(name), self.project, self.report)
            self._jobs[name] = Job(
                self.folder,
                publication,
                cache(partial(resolving.manuscript, self.engine.stop_if_cancelled)),
                theme,
                WRITERS,
                self.report,
                cache=self.folder.cache,
                traces_source=self._traces_source,
            )
        return self._jobs[name]

    @property
    def jobs(self) -> list[Job]:
        return [self.job(name) for name in self.names]

    def check_rules(self) -> None:
        """The checks that need no publication's manuscript."""
        while self._checks_left:
            self.engine.stop_if_cancelled()
            self._checks_left.pop(0)(self.project, self.report)

    def check(self) -> Report:
        """Every check that needs no layout."""
        if not self._publisher:
            self.check_rules()
            for job in self.jobs:
                self.engine.stop_if_cancelled()
                with self.report.about(job.publication.name):
                    format_of(job.publication).check(job)
                    if job.publication.format.sets_type:
                        check_glyphs(self.outline(job.publication.name), job.theme, self.report)
            if self.project.library.translations:
                # Importing it would slow the many projects that have none.
                from dicepress.editions.translation.check import check_translations

                check_translations(self.project, self.report, self.engine.stop_if_cancelled)
            self._publisher = SharedPublisher(self.project.outlines, self.jobs, self.engine)
        return self.report

    @property
    def publisher(self) -> SharedPublisher:
        """Nothing is made that has not been checked."""
        self.check()
        assert self._publisher
        return self._publisher

    def chosen(self, only: Sequence[str] = ()) -> list[str]:
        """The publications that these names stand for, or else all; but none that is empty."""
        for name in only:
            if name not in self.names:
                raise UsageError(f"there is no publication '{name}'; {choose_from(name, self.names)}")
        return [one.name for one in self._called(only) if not self.outline(one.name).is_empty]

    def _called(self, only: Sequence[str]) -> list[Publication]:
        publications = (job.publication for job in self.jobs)
        return [one for one in publications if not only or one.name in only or one.part_of in only]

    def narrow_to(self, only: Sequence[str]) -> None:
        """Hear no more of the other publications, but for errors in those whose pages or files these may take."""
        chosen = self._called(only)
        takes_any = any(publication.format.offers_others for publication in chosen)
        cited = [publication[REFERS_TO] for publication in chosen]
        for name in set(self.names) - {publication.name for publication in chosen} if chosen else ():
            self.report.muted[name] = {"warning"} if takes_any or name in cited else {"warning", "error"}

    def products(self, names: list[str]) -> dict[str, list[Product]]:
        """All the files of each publication, in memory."""
        self.engine.stop_if_cancelled()
        made = self.publisher.make(names)
        self._check_distinct(made)
        return made

    def check_output(self, made: dict[str, list[Product]]) -> list[Path]:
        """What these files need of those that earlier builds have left. Gives the ones that it looked for."""
        jobs = map(self.job, made)
        return [
            path for job in jobs for path in format_of(job.publication).check_output(job, made, self._output)
        ]

    def reading_copy(self, name: str) -> list[Product]:
        """Enough of a publication to look at, which may be much quicker than all its files."""
        self.engine.stop_if_cancelled()
        return self.publisher.reading_copy(name)

    def head_start(self, name: str) -> Callable[[Span], None] | None:
        """Given the changed text of one file, it lays that chapter out while the project is still being read again."""
        job, resolving = self.job(name), self._resolvings[name]
        if not (lay_ahead := format_of(job.publication).head_start(job, self.publisher)):
            return None

        def start(changed: Span) -> None:
            if chapter := resolving.edited_chapter(changed):
                with Engine() as engine:
                    lay_ahead(chapter, engine)

        return start

    def _check_distinct(self, made: dict[str, list[Product]]) -> None:
        """Publications called `zine` and `zine-sheets` would write over each other."""
        owners: dict[str, str] = {}
        for name, products in made.items():
            for product in products:
                owner = owners.setdefault(product.path.casefold(), name)
                if owner != name:
                    message = f"'{name}' and '{owner}' would both write {product.path}"
                    span = self.job(name).publication.span
                    self.report.add("output-conflict", span, message, "rename one of them")
