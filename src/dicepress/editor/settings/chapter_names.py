"""What to write in `contents` for an entry, and for all that a publication with no `contents` holds."""

import posixpath
from collections import Counter
from itertools import groupby

from dicepress.diagnostics import Report, SourceFile
from dicepress.editor.settings.yaml_values import Value
from dicepress.manuscript.outline.contents import Chooser, ChosenChapter
from dicepress.manuscript.outline.outline import Outline
from dicepress.manuscript.outline.project import Project
from dicepress.model.entry import Entry
from dicepress.pictures.finding import ImageFinder
from dicepress.prose.tree import Embed
from dicepress.source.files import SETTINGS
from dicepress.source.nodes import Node, Scalar
from dicepress.source.reader import Reader


def chapter_of(item: Node, project: Project) -> ChosenChapter:
    report = Report()
    return Chooser(project.library, ImageFinder(project.folder, report), Reader(report)).chapter(item)


def name_for(entry: Entry, project: Project, settings: SourceFile) -> str:
    """The shortest name that means it in this settings file."""
    path = posixpath.relpath(entry.span.file.name, settings.folder or ".")
    folder = posixpath.basename(entry.folder)
    for name in (entry.id, posixpath.splitext(path)[0], f"{folder}/{entry.id}", f"{entry.kind}/{entry.id}"):
        if chapter_of(Scalar(name, settings.whole), project).entries == [entry]:
            return name
    return path


def written_out(outline: Outline, project: Project, settings: SourceFile) -> list[tuple[Value, str, Entry]]:
    """An item for each folder and each other file, with its title and its first entry."""
    found: list[tuple[Value, str, Entry]] = []
    for chapter in (one for one in outline.chapters if not one.role):
        if not chapter.entries[0].folder.removeprefix(settings.folder):
            continue
        top = chapter.entries[0].folder.removeprefix(settings.folder).strip("/").partition("/")[0]
        found.append((f"{top}/", chapter.name, chapter.entries[0]))
    loose = [
        entry
        for one in outline.chapters
        if not one.role
        for entry in one.entries
        if entry.folder == settings.folder
    ]
    for name, group in groupby(loose, key=lambda entry: entry.span.file.name):
        entries, page = list(group), project.library.files.get(name)
        gathered = (
            [project.library.gathered.get(one.reference) for one in page.body if isinstance(one, Embed)]
            if page
            else []
        )
        if page and entries in ([page], gathered):
            found.append((name_for(page, project, settings), page.title, entries[0]))
        else:
            found += [(name_for(entry, project, settings), entry.title, entry) for entry in entries]
    order = {entry: place for place, entry in enumerate(outline.entries)}
    return sorted(found, key=lambda one: order[one[2]])


def printed_by(project: Project) -> dict[str, Counter[tuple[str, int, str]]]:
    """How often each publication prints each entry, in terms that hold from one reading of a project to the next."""
    return {
        outline.publication.name: Counter(
            (item.span.file.name, item.span.start, item.id)
            for item in outline.printed
            if isinstance(item, Entry) and item.stands_alone and not item.span.file.name.endswith(SETTINGS)
        )
        for outline in project.outlines
    }
