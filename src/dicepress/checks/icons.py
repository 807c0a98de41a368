"""Every icon that is named must exist, whether or not anything prints it yet."""

from collections.abc import Iterator

from dicepress.diagnostics import Report, Span
from dicepress.manuscript.outline.project import Project
from dicepress.model.art import is_icon_column
from dicepress.model.tables.table import Table
from dicepress.pictures.icons import Icons
from dicepress.prose.tree import Icon, markup_in
from dicepress.publication.look.cover import Cover


def check_icons(project: Project, report: Report) -> None:
    icons = Icons(project.folder, report)
    for name, span in _named(project):
        icons.find(name, span)


def _named(project: Project) -> Iterator[tuple[str, Span]]:
    library = project.library
    for entry in library.entries:
        yield from ((node.name, node.span) for node in markup_in(entry.prose()) if isinstance(node, Icon))
        has_icons = isinstance(entry, Table) and (entry.draw or any(map(is_icon_column, entry.columns)))
        for subject in (entry, *(entry.rows if isinstance(entry, Table) and has_icons else ())):
            if subject.icon:
                yield subject.icon.text, subject.icon.span
    yield from library.atlas.icons()
    for outline in project.outlines:
        values = outline.publication.values.values()
        settings = [value.emblem if isinstance(value, Cover) else value for value in values]
        yield from ((value.name, value.span) for value in settings if isinstance(value, Icon))
