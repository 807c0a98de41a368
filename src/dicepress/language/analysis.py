"""Analysis: a snapshot, and what dicepress makes of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dicepress.diagnostics import Diagnostic, Span
from dicepress.language.expressions import expressions_in
from dicepress.language.mentions import Mention, mentions_in
from dicepress.language.snapshot import Snapshot
from dicepress.model.library import Library
from dicepress.pipeline.revision import Revision
from dicepress.pipeline.workspace import Workspace
from dicepress.source.files import Folder


@dataclass(frozen=True)
class Analysis:
    """Like a revision's stages, each part is worked out when it is first needed."""

    snapshot: Snapshot
    revision: Revision

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Analysis":
        """It has a workspace to itself, so that only its own `cancel` ends it."""
        workspace = Workspace(snapshot.folder.root)
        return cls(snapshot, workspace.revision(folder=snapshot.folder))

    def with_folder(self, folder: Folder) -> "Analysis":
        """A trial of some change."""
        return Analysis.of(replace(self.snapshot, folder=folder))

    def cancel(self) -> None:
        """Whoever is waiting for its diagnostics gets `CannotMake`."""
        self.revision.engine.cancel()

    @property
    def is_checked(self) -> bool:
        return "diagnostics" in vars(self)

    @property
    def library(self) -> Library:
        return self.revision.project.library

    def findings(self) -> Iterator[list[Diagnostic]]:
        """All that has been found after each stage: loading, checking the rules, and checking each publication."""
        assert self.library
        yield self.revision.report.diagnostics
        self.revision.check_rules()
        yield self.revision.report.diagnostics
        yield self.diagnostics

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return self.revision.check().diagnostics

    @cached_property
    def expressions(self) -> list[tuple[str, Span]]:
        return expressions_in(self.library, self.revision.report)

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.library, self.revision.report.names, self.expressions)
