"""The outline of a referee's book that has all of one folder, for comparing it with another."""

from dicepress.diagnostics import SourceFile
from dicepress.manuscript.outline.audience import Audience
from dicepress.manuscript.outline.contents import ChosenChapter
from dicepress.manuscript.outline.outline import Outline, embedded_in
from dicepress.manuscript.outline.project import Project
from dicepress.manuscript.outline.secrets import Secrets
from dicepress.publication.publication import FormatSpec, Publication
from dicepress.source.files import is_within


def outline_of_folder(project: Project, folder: str, format: FormatSpec) -> Outline:
    """Each entry is a chapter. They follow the folder's publications, whose order outlasts a renaming of files."""
    near = [outline for outline in project.outlines if is_within(outline.publication.home, folder)]
    lang = next((outline.publication.lang for outline in near), "en")
    publication = Publication("", format, SourceFile(folder).whole, {"audience": "referee", "lang": lang})
    library = project.library
    own = dict.fromkeys(one for one in library.entries if one.stands_alone and is_within(one.folder, folder))
    entries = dict.fromkeys(one for outline in near for one in outline.entries if one in own) | own
    chapters = [ChosenChapter([entry]) for entry in entries if entry.kind != "rule" or entry.body]
    outline = Outline(publication, library, chapters, Audience(Secrets(library), shows_secrets=True))
    embedded = embedded_in(outline)
    outline.chapters = [chapter for chapter in chapters if chapter.entries[0] not in embedded]
    return outline
