"""The project's folder: which files are sources, and reading none outside it."""

import codecs
import json
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache
from pathlib import Path, PurePosixPath

from dicepress.diagnostics import Report, SourceFile, UsageError, on_disk
from dicepress.source.cache import Cache
from dicepress.source.decoding import decode
from dicepress.source.names import natural_order, word_set
from dicepress.source.patterns import as_in_notion

SETTINGS = "dicepress.yaml"
MANIFEST = ".dicepress-output.json"
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")
MARKDOWN = (".md", ".markdown")
YAML = (".yaml", ".yml")
SHEETS = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm")
SOURCES = (*MARKDOWN, *YAML, *SHEETS, *WORKBOOKS)
VAULT_SETTINGS = ".obsidian/app.json"
VAULT_TEMPLATES = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}
"""Where Obsidian and its Templater plug-in name their folders of templates."""
VAULT_FILES = (VAULT_SETTINGS, *VAULT_TEMPLATES)
OTHER_TOOLS = word_set("node_modules _site _includes _layouts _data _config.yml mkdocs.yml package*.json")
OVERRIDES = ("templates", "styles")
MAX_SOURCE_BYTES = 10_000_000
MAX_BYTES_WITH_PICTURES = 50_000_000
UNZIP = "unzip it, and any .zip inside it"
_BUNDLED = "(dicepress)/"
_IN_WORKBOOK = re.compile(r"\.xls[xm](?:#[^/]*)?$", re.IGNORECASE)


@cache
def bundled() -> Path:
    """The folder that holds templates/, styles/ and content/: in the wheel, or else the checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent.parent


def is_file(path: Path) -> bool:
    """Unlike Path.is_file, this does not raise on a name that is too long to exist."""
    return os.path.isfile(path)  # noqa: PTH113


@dataclass(frozen=True)
class Folder:
    """A project on disk. `only` is set when the author named one file."""

    root: Path
    only: Path | None = None
    cache: Cache = field(default_factory=Cache, compare=False, repr=False)
    """Where work on its files is remembered."""
    unsaved: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False, kw_only=True)
    """An editor's text for each file that it has open, by name. It stands in for the disk's, if there is any."""

    @classmethod
    def at(cls, path: Path) -> "Folder":
        if not path.exists():
            raise UsageError(f"there is no file or folder at '{path}'")
        if path.is_dir():
            return cls(path.resolve())
        root = path.absolute().parent.resolve()
        if path.name == SETTINGS:
            return cls(root)
        if path.suffix.lower() == ".zip":
            raise UsageError(f"'{path}' is an archive; {UNZIP}, and give the folder that comes out")
        if path.suffix.lower() not in SOURCES:
            raise UsageError(f"'{path}' is not a source; give a folder, or a .md, .yaml, .csv or .xlsx file")
        return cls(root, root / path.name)

    def holds(self, path: Path) -> bool:
        """Whether `path` is in the project once `..` and symbolic links are followed."""
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def name_of(self, path: Path) -> str:
        if path.is_relative_to(self.root):
            return unicodedata.normalize("NFC", path.relative_to(self.root).as_posix())
        return _BUNDLED + path.relative_to(bundled()).as_posix()

    def path_of(self, name: str) -> Path:
        """The reverse of `name_of`. On the disk, a name's accents may be decomposed."""
        if name.startswith(_BUNDLED):
            return bundled() / name.removeprefix(_BUNDLED)
        path = self.root
        for part in PurePosixPath(name).parts:
            others = () if part.isascii() or os.path.lexists(path / part) else path.glob("*")
            path = next(
                (one for one in others if unicodedata.normalize("NFC", one.name) == part), path / part
            )
        return path

    def covers(self, path: Path) -> bool:
        """Whether `path`, as it is spelt, lies in the project or is its lone file."""
        return self.root in path.parents and (not self.only or self.name_of(path) == self.name_of(self.only))

    def walk(self, exclude: Sequence[str] = (), output: Path | None = None) -> Iterator[Path]:
        """Every file that could be content, in natural order. In `output`, only a source can be."""
        written: set[Path] = set()
        for here, folders, files in os.walk(self.root):
            if MANIFEST in files:
                written |= _written_by_builds(Path(here))
            folders[:] = [name for name in folders if not self._skips(Path(here, name), exclude)]
            folders.sort(key=natural_order)
            # A linked folder is never entered; one that leads out of the project is listed, to be reported.
            files += [name for name in folders if not self.holds(Path(here, name))]
            is_output = output is not None and output != self.root and Path(here).is_relative_to(output)
            for name in sorted(files, key=natural_order):
                path = Path(here, name)
                is_product = path in written or (is_output and path.suffix.lower() not in SOURCES)
                if not is_product and not self._skips(path, exclude):
                    yield path
        for path in map(self.path_of, self.unsaved):
            if not os.path.lexists(path) and not self.leaves_out(path, exclude):
                yield path

    def leaves_out(self, path: Path, exclude: Sequence[str]) -> bool:
        """Whether a walk would skip this file, or a folder above it."""
        return any(self._skips(step, exclude) for step in (path, *path.parents) if self.root in step.parents)

    def candidates(self, exclude: Sequence[str] = (), output: Path | None = None) -> list[Path]:
        """The sources, and whatever lies among them."""
        if self.only:
            return [self.only]
        found = self.walk([*exclude, *(f"/{name}" for name in OVERRIDES)], output)
        return [path for path in found if path.name != SETTINGS]

    def _skips(self, path: Path, exclude: Sequence[str]) -> bool:
        name = self.name_of(path)
        return (
            path.name.startswith((".", "~$"))
            or any(fnmatch(path.name, pattern) for pattern in OTHER_TOOLS)
            or path == self.root / "output"
            or any(
                fnmatch(name, pattern.removeprefix("./").strip("/"))
                or pattern.strip("/") in (as_in_notion(name), as_in_notion(path.name))
                or fnmatch(path.name, pattern.rstrip("/"))
                for pattern in exclude
            )
        )

    def read(self, path: Path, report: Report) -> SourceFile | None:
        """Decode a project file or a bundled one, or report why that cannot be done."""
        data = self.read_bytes(path, report)
        name = self.name_of(path)
        return None if data is None else decode(name, data, report, self.cache_for(name))

    def cache_for(self, name: str) -> Cache:
        """Unsaved text changes with each keystroke, so work on it is not worth writing to the disk."""
        return self.cache.in_memory if name in self.unsaved else self.cache

    def read_bytes(self, path: Path, report: Report) -> bytes | None:
        name = self.name_of(path)
        if name in self.unsaved:
            # The mark leaves no doubt of the encoding.
            return codecs.BOM_UTF8 + self.unsaved[name].encode(errors="surrogatepass")
        nowhere = SourceFile(name).whole
        if path.is_relative_to(self.root) and not self.holds(path):
            hint = "copy it into the project instead of linking to it"
            report.add("outside-project", nowhere, "this is a link to something outside the project", hint)
            return None
        try:
            if not path.is_file():
                raise OSError(0, "it is not an ordinary file")
            if limit := _limit_passed(path):
                message = f"this file is over {limit // 1_000_000} MB"
                report.add("limit-exceeded", nowhere, message, "split it, or name it under exclude:")
                return None
            return path.read_bytes()
        except OSError as error:
            hint = "check the file and its permissions, or name it under exclude:"
            report.add("unreadable-file", nowhere, f"this file cannot be read: {error.strerror}", hint)
            return None


def _limit_passed(path: Path) -> int:
    """Google Docs writes a document's pictures into its Markdown, where they are not counted as text."""
    size = path.stat().st_size
    if size > MAX_SOURCE_BYTES and path.suffix.lower() in MARKDOWN:
        if size > MAX_BYTES_WITH_PICTURES:
            return MAX_BYTES_WITH_PICTURES
        size = len(re.sub(rb";base64,[\w+/=]+", b"", path.read_bytes()))
    return MAX_SOURCE_BYTES if size > MAX_SOURCE_BYTES else 0


def is_within(name: str, folder: str) -> bool:
    """Whether it is that folder, or lies below it. The project's own has no name."""
    return not folder or f"{name}/".startswith(f"{folder}/")


def is_settings(name: str) -> bool:
    return PurePosixPath(name).name == SETTINGS


def is_kind(name: str) -> bool:
    return name.lower().endswith(YAML) and PurePosixPath(name).parent.name == "kinds"


def is_workbook(file: SourceFile) -> bool:
    return bool(_IN_WORKBOOK.search(file.name))


def is_sheet(file: SourceFile) -> bool:
    return file.name.lower().endswith(SHEETS) or is_workbook(file)


def workbook_of(file: SourceFile) -> str:
    """The name of the workbook of which this is one of several sheets, or else nothing."""
    workbook = on_disk(file.name)
    return workbook if workbook != file.name else ""


def stem_of(file: SourceFile) -> str:
    """One of a workbook's several sheets goes by its own name."""
    if workbook := workbook_of(file):
        return file.name[len(workbook) + 1 :]
    return as_in_notion(PurePosixPath(file.name).stem)


def _written_by_builds(folder: Path) -> set[Path]:
    try:
        return {
            folder / path for paths in json.loads((folder / MANIFEST).read_bytes()).values() for path in paths
        }
    except (OSError, ValueError, TypeError, AttributeError):
        return set()
