"""Loads a folder into a Project: its settings, its Library and the outline of each publication."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from dicepress.diagnostics import Report, SourceFile, did_you_mean
from dicepress.manuscript.outline.contents import Chooser
from dicepress.manuscript.outline.languages import with_other_languages
from dicepress.manuscript.outline.outline import Outline, outline_of
from dicepress.manuscript.outline.secrets import Secrets
from dicepress.model.dice_memo import DiceMemo
from dicepress.model.fences import FenceReaders
from dicepress.model.library import Library, Resolutions
from dicepress.model.load.loading import LoadOptions, load_library
from dicepress.pictures.finding import ImageFinder
from dicepress.publication.inheriting import with_theme
from dicepress.publication.publication import Publication
from dicepress.publication.settings import Formats, default_settings, read_settings
from dicepress.publication.shared import BOXES
from dicepress.publication.shop_profiles import load_shop
from dicepress.source.files import SETTINGS, Folder
from dicepress.source.names import title_from
from dicepress.source.nodes import Mapping, Node, Scalar, Sequence
from dicepress.source.patterns import FilePattern
from dicepress.source.reader import Reader


@dataclass(frozen=True)
class Project:
    folder: Folder
    library: Library
    outlines: list[Outline]

    @cached_property
    def dice_memo(self) -> DiceMemo:
        """One for all the checks, so that each entry is summed up once."""
        return DiceMemo(self.library, self.folder.cache)


def read_project(
    folder: Folder,
    formats: Formats,
    fences: FenceReaders,
    report: Report,
    output: Path | None = None,
    overrides: dict[str, Any] | None = None,
) -> Project:
    """`overrides` are settings from the command line, for each publication whose format has them."""
    reader = Reader(report)
    has_settings = not folder.only and ((folder.root / SETTINGS).exists() or SETTINGS in folder.unsaved)
    file = folder.read(folder.root / SETTINGS, report) if has_settings else None
    nowhere = SourceFile(folder.only.name if folder.only else ".").whole
    settings = read_settings(file, folder, formats, report) if file else default_settings(nowhere, formats)
    images = ImageFinder(folder, report)
    options = LoadOptions(
        fences,
        settings.exists,
        settings.exclude,
        output,
        settings.line_breaks,
        settings.secret,
        settings.public,
        [name for publication in settings.publications for name in _names_in(publication.contents)],
        list(dict.fromkeys(publication.span.file for publication in settings.publications)),
        settings.translations,
    )
    if original := settings.translates:
        message = f"nothing is compared with '{original.text}', which is outside this project"
        hint = "give dicepress the folder whose dicepress.yaml has both under `include:`"
        report.add("not-compared", original.span, message, hint)
    library = load_library(folder, options, images, report)
    publications = [
        _completed(publication.format.overridden(publication, overrides or {}), folder, library, reader)
        for publication in settings.publications
    ]
    named = [image for publication in publications for image in publication.images]
    files = {image: path for image in named if (path := images.find(image))}
    library = library.including(Resolutions(images=files))
    outlines, secrets = [], Secrets(library)
    for publication in publications:
        with report.about(publication.name):
            gathered = _gathered(publication, publications, reader)
            chooser = Chooser(library, images, reader, gathered.lang_at)
            outline = outline_of(gathered, chooser, secrets, settings.exists)
        chapters = tuple(chapter.settings for chapter in outline.chapters if chapter.settings.spans)
        outlines.append(replace(outline, publication=replace(outline.publication, chapters=chapters)))
        library, secrets = outlines[-1].library, outlines[-1].audience.secrets
    return Project(folder, library, with_other_languages(list(map(_without_secret_images, outlines))))


def _names_in(contents: Node | None) -> Iterator[FilePattern]:
    if isinstance(contents, Scalar):
        yield FilePattern(contents.text.partition("#")[0], contents.span)
    elif contents:
        for item in contents.items if isinstance(contents, Sequence) else [contents.get("contents")]:
            yield from _names_in(item)


def _without_secret_images(outline: Outline) -> Outline:
    library = outline.library
    if outline.shows_secrets or not library.secret_images:
        return outline
    images = {image: path for image, path in library.images.items() if image not in library.secret_images}
    return replace(outline, library=replace(library, images=images))


def _completed(publication: Publication, folder: Folder, library: Library, reader: Reader) -> Publication:
    """With no title given, a lone file lends its own, and a folder its name."""
    pages = list(library.files.values())
    title = pages[0].title if len(pages) == 1 or library.has_root else title_from(folder.root.name)
    shop = load_shop(publication, folder, reader)
    publication = with_theme(publication, folder, reader)
    return replace(publication.changed(title=publication.title or title), shop=shop)


def _gathered(publication: Publication, publications: list[Publication], reader: Reader) -> Publication:
    """`{publication: NAME}` in contents stands for that publication's own chapters."""
    listed = {other.name: other for other in publications if other is not publication and other.contents}
    items: list[Node] = []
    books: list[Publication | None] = []
    for item in reader.items(publication.contents):
        book, gathered = None, [item]
        if isinstance(item, Mapping) and (name := reader.scalar(item.get("publication"))):
            if not (book := listed.get(publication.meant_by(name.text))):
                hint = did_you_mean(name.text, listed) or "name another publication that has `contents:`"
                message = f"no other publication called '{name.text}' lists its contents"
                reader.report.add("unknown-reference", name.span, message, hint)
            gathered = reader.items(book.contents) if book else []
        items += gathered
        books += [book] * len(gathered)
    if not publication.contents:
        return publication
    contents = Sequence(items, publication.contents.span)
    boxes = {name: box for book in (*filter(None, books), publication) for name, box in book[BOXES].items()}
    return replace(publication.changed(contents=contents, boxes=boxes), books=tuple(books))
