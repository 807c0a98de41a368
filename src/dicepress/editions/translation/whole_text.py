"""All that one language's folder holds, as parts, whichever publications print it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dicepress.diagnostics import Report, SourceFile
from dicepress.editions.part import Part
from dicepress.editions.parts import parts_of
from dicepress.editions.translation.figures import figures_in
from dicepress.editions.words import Wording
from dicepress.formats.registry import FORMATS
from dicepress.manuscript.blocks import Article, Field
from dicepress.manuscript.outline.project import Project
from dicepress.manuscript.outline.whole import outline_of_folder
from dicepress.manuscript.phrases import Mention, WaysOut
from dicepress.manuscript.resolve.resolving import Resolving
from dicepress.model.procedures import ProcedureEntry
from dicepress.prose.tree import Link, Node, is_secret
from dicepress.publication.look.words import words_in
from dicepress.source.files import is_within

SECRET_MARK = "\ue000"
"""Stands before each secret within a paragraph, a field or a cell."""


@dataclass(frozen=True)
class WholeText:
    """Each of its `files` is a section whose name is its path from the folder."""

    lang: str
    files: list[Part]


class _OwnWording(Wording):
    """What the author wrote: every field, but no address, and no exits, which are the map's."""

    def fields_of(self, entry: Article) -> list[Field]:
        return [field for field in entry.fields if field.value is not None]

    def _spoken(self, node: Node) -> str | None:
        match node:
            case WaysOut():
                return ""
            case Link() | Mention():
                return self._plain(node.children)
        return f" {SECRET_MARK}{super()._spoken(node)}" if is_secret(node) else super()._spoken(node)


def _steps_of(procedure: ProcedureEntry) -> Iterator[Part]:
    """No book prints them, but a site rolls them."""
    for name, step in procedure.steps.items():
        figures = ", ".join(figure.written for figure in figures_in(step.text))
        yield Part("field", step.span, name, name, figures, is_secret=procedure.secret)


def whole_text(project: Project, folder: str) -> WholeText:
    booklet = next(format for format in FORMATS.all if format.can_be_cited)
    outline = outline_of_folder(project, folder, booklet)
    # With the same words for yes, no and the like, only what was written can differ.
    publication = outline.publication.changed(words=words_in("en"))
    # The project's own publications report any fault in it.
    manuscript = Resolving(replace(outline, publication=publication), project, Report()).manuscript(
        lambda: None
    )
    procedures = {one.span: one for one in project.library.entries if isinstance(one, ProcedureEntry)}
    by_file = defaultdict[SourceFile, list[Part]](list)
    for part in parts_of(manuscript, _OwnWording):
        by_file[part.span.file].append(part)
        if part.kind == "entry" and part.span in procedures:
            part.parts += _steps_of(procedures[part.span])
    files = [
        Part("section", file.at(1), parts[0].title, file.name.removeprefix(f"{folder}/"), parts=parts)
        for file, parts in by_file.items()
        if is_within(file.name, folder)
    ]
    for file in files:
        file.is_secret = all(part.is_secret for part in file.parts)
    return WholeText(publication.lang, files)
