"""What the build would make of the files' places, found without loading the whole project."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from dicepress.diagnostics import Report, SourceFile
from dicepress.formats.registry import FORMATS
from dicepress.model.load.drafts import is_index, markdown_draft
from dicepress.model.load.ordering import in_reading_order
from dicepress.model.load.secret_places import SecretPlaces
from dicepress.publication.settings import Settings, read_settings
from dicepress.source.files import IMAGE_SUFFIXES, MARKDOWN, SETTINGS, SHEETS, SOURCES, YAML, Folder
from dicepress.source.names import name_key, without_number
from dicepress.source.nodes import Mapping, Node, Scalar
from dicepress.source.reader import Reader


def first_source(folder: Folder, texts: list[str]) -> str:
    """Of these texts, the one that a writer would start with."""
    settings = _settings_of(folder)
    names = {folder.name_of(path) for path in folder.candidates(settings.exclude)}
    sources = [name for name in texts if name.lower().endswith((*MARKDOWN, *YAML, *SHEETS))]
    paths = (folder.path_of(name) for name in sources if name in names and name.lower().endswith(MARKDOWN))
    files = [file for path in paths if (file := folder.read(path, Report()))]
    pages = [file.name for file in in_reading_order(files, folder)]
    books = sorted(settings.publications, key=lambda one: one.format.name != "booklet")
    listed = (written for book in books for written in _names_in(book.contents))
    chapters = (page for written in listed for page in pages if _is_called(page, written))
    return next(chapters, "") or next(iter(pages or sorted(sources, key=lambda name: name not in names)), "")


def _names_in(contents: Node | None) -> Iterator[str]:
    for item in Reader(Report()).items(contents):
        if isinstance(item, Scalar):
            yield item.text
        elif isinstance(item, Mapping):
            yield from _names_in(item.get("contents"))


def _is_called(page: str, written: str) -> bool:
    path = PurePosixPath(page)
    ways = (page, path.with_suffix(""), path.stem, without_number(path.stem), *path.parents)
    return name_key(written.partition("#")[0].strip("/")) in (name_key(str(way)) for way in ways)


def held_back(folder: Folder) -> dict[str, bool]:
    """For each source and picture, whether players do not get it because of its name or where it lies."""
    settings = _settings_of(folder)
    printable = (path for path in folder.walk() if path.suffix.lower() in (*SOURCES, *IMAGE_SUFFIXES))
    paths = {folder.name_of(path): path for path in printable if path.name != SETTINGS}
    included = set(folder.candidates(settings.exclude))
    places = SecretPlaces(settings.secret, settings.public, Report())
    indexes = (
        folder.read(path, Report())
        for name, path in paths.items()
        if path in included and name.lower().endswith(MARKDOWN) and "/" in name and is_index(SourceFile(name))
    )
    places.learn_from(markdown_draft(file, Reader(Report()), folder.cache, False) for file in indexes if file)
    # A picture is judged by its place alone, which is what is asked of every file here.
    return {
        name: places.hides_picture(name, SourceFile("").whole)
        or (path not in included and path.suffix.lower() in SOURCES)
        for name, path in paths.items()
    }


def _settings_of(folder: Folder) -> Settings:
    file = None if folder.only else folder.read(folder.root / SETTINGS, Report())
    return read_settings(file, folder, FORMATS, Report()) if file else Settings()
