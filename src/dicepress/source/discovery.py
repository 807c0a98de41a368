"""Picks out and reads the sources among a project's files, and says so of each that only looks like one."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from dicepress.diagnostics import Report, SourceFile
from dicepress.source.files import (
    MARKDOWN,
    SHEETS,
    SOURCES,
    UNZIP,
    VAULT_SETTINGS,
    VAULT_TEMPLATES,
    WORKBOOKS,
    Folder,
)
from dicepress.source.json_in import read_json
from dicepress.source.names import slug
from dicepress.source.nodes import Mapping, Node
from dicepress.source.patterns import FilePattern
from dicepress.source.reader import Reader
from dicepress.source.spreadsheets.workbooks import read_workbook

DOCUMENTS = (".docx", ".docm")
_IMPORT = "import it from the start page or with `dicepress import`"
_WORD_PROCESSOR = f"save it as .docx, and {_IMPORT}"
_REMEDIES = {
    **dict.fromkeys(DOCUMENTS, _IMPORT),
    **dict.fromkeys((".doc", ".odt", ".fodt", ".rtf", ".pages", ".gdoc"), _WORD_PROCESSOR),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".fods", ".numbers", ".gsheet"), "save it as .xlsx or .csv"),
    **dict.fromkeys((".mdx", ".mdown", ".mkd", ".mdwn", ".qmd", ".rmd", ".text"), "end its name in .md"),
    **dict.fromkeys(
        (".rst", ".adoc", ".asciidoc", ".org", ".tex", ".typ"), "convert it to Markdown with Pandoc"
    ),
    ".txt": f"end its name in .md, or if it is a Homebrewery brew, {_IMPORT}",
    ".zip": UNZIP,
    ".canvas": "export the canvas as an image, and keep its text in notes",
    ".json": f"if it is a Foundry table, {_IMPORT}",
}
_EMBEDDED = re.compile(
    r"!\[(?:\[|[^\[\]]*\]\(<?)(?:[^\[\]\n|#]{0,300}/)?([^\[\]\n|#/]{1,300}?)(?:\.md\b|\\?[\]|#^])"
)
_HOUSEKEEPING = re.compile(
    r"li[cs]en[cszç]|lizenz|copying|copyright|legal|eula|fontlog|read.?me|notice|authors|changelog"
    r"|requirements|robots|cmake|(?<![a-z])(ofl|ogl|gpl|lppl|apache|cc0|cc.by)(?![a-z])"
    r"|^(humans|security|ads|llms|sitemap|constraints|version|todo|attributions?|contributors)$",
    re.I,
)


def sources_among(paths: list[Path], folder: Folder, is_project: bool, report: Report) -> list[Path]:
    """A link to a folder counts as a source, so that reading it reports it."""
    sheets = [path for path in paths if path.suffix.lower() in SHEETS]
    sources = []
    for path in paths:
        suffix = path.suffix.lower()
        if suffix in WORKBOOKS and (twin := _saved_from(path, sheets)):
            message = f"{twin.name} seems to be saved from this workbook, so only that is read"
            hint = "delete that file to print from the workbook, or name the workbook under exclude:"
        elif suffix in SOURCES or path.is_dir():
            sources.append(path)
            continue
        elif suffix == ".json" and _is_dungeon(path, folder):
            if any(other.name == f"{slug(path.stem)}.md" for other in paths):
                continue
            message = "this dungeon has not been imported, so it is left out"
            hint = f"it is from One Page Dungeon: {_IMPORT}; or name it under exclude:"
        elif _looks_like_a_source(path, is_project):
            message = f"dicepress does not read {suffix} files, so this is left out"
            hint = f"{_REMEDIES[suffix]}; or name it under exclude:"
        else:
            continue
        report.add("skipped-file", SourceFile(folder.name_of(path)).whole, message, hint)
    return sources


def files_at(path: Path, folder: Folder, report: Report) -> list[SourceFile]:
    """A workbook gives one for each of its sheets."""
    if path.suffix.lower() in WORKBOOKS:
        data = folder.read_bytes(path, report)
        return [] if data is None else read_workbook(folder.name_of(path), data, report)
    file = folder.read(path, report)
    return [file] if file else []


def vault_breaks_lines(folder: Folder) -> bool:
    """Obsidian keeps each line break unless its "Strict line breaks" is on."""
    is_vault = (folder.root / VAULT_SETTINGS).parent.is_dir()
    return is_vault and not Reader(Report()).boolean(
        _vault_setting(folder, VAULT_SETTINGS, "strictLineBreaks")
    )


def hidden_in_vault(paths: list[Path], folder: Folder, named: Sequence[FilePattern]) -> set[Path]:
    """Obsidian's templates and "Excluded files", but for those that the settings name or a note embeds."""
    if folder.only or not (filters := _vault_filters(folder)):
        return set()
    notes = {path: folder.name_of(path) for path in paths if path.suffix.lower() in MARKDOWN}
    hidden = {
        path
        for path, name in notes.items()
        if any(hides(name) for hides in filters)
        and not any(one.matches(name) or one.matches(name.removesuffix(path.suffix)) for one in named)
    }
    unread = [path for path in notes if path not in hidden]
    while hidden and unread:
        file = folder.read(unread.pop(), Report())
        embedded = {name.casefold() for name in _EMBEDDED.findall(unquote(file.text) if file else "")}
        found = [path for path in hidden if Path(notes[path]).stem.casefold() in embedded]
        hidden.difference_update(found)
        unread += found
    return hidden


def _vault_filters(folder: Folder) -> list[Callable[[str], object]]:
    """Each is the start of a path, or a /regular expression/. Obsidian passes over one that is broken."""
    reader = Reader(Report())
    templates = (reader.text(_vault_setting(folder, *place)).strip("/") for place in VAULT_TEMPLATES.items())
    patterns = [f"^{re.escape(name)}/" for name in templates if name]
    for text in filter(None, reader.texts(_vault_setting(folder, VAULT_SETTINGS, "userIgnoreFilters"))):
        patterns.append(text[1:-1] if re.fullmatch("/.+/", text) else f"^{re.escape(text)}")
    filters: list[Callable[[str], object]] = []
    for pattern in patterns:
        with suppress(re.error, OverflowError):
            filters.append(re.compile(pattern, re.IGNORECASE).search)
    return filters


def _vault_setting(folder: Folder, name: str, key: str) -> Node | None:
    file = folder.read(folder.root / name, Report())
    match file and read_json(file, Report()):
        case [Mapping() as settings, *_]:
            return settings.get(key)
    return None


def _saved_from(workbook: Path, sheets: list[Path]) -> Path | None:
    """Reading both would give every row twice. Google Sheets saves a sheet as `cards - Relics.csv`."""
    name = re.compile(rf"{re.escape(workbook.stem)}(\.xlsx)?( - .+)?", re.IGNORECASE)
    return next((sheet for sheet in sheets if name.fullmatch(sheet.stem)), None)


def _is_dungeon(path: Path, folder: Folder) -> bool:
    data = folder.read_bytes(path, Report()) or b""
    return b'"rects"' in data and b'"doors"' in data


def _looks_like_a_source(path: Path, is_project: bool) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".json":
        return not is_project
    if suffix == ".zip":
        is_from_notion = bool(re.search(r"Export(Block)?-[0-9a-f]{8}-", path.name))
        return is_from_notion and not path.with_suffix("").exists()
    if suffix in DOCUMENTS:
        return not path.with_name(f"{slug(path.stem)}.md").exists()
    if suffix == ".txt":
        # An e-book comes with its plain text, and an imported brew with the Markdown that was made of it.
        has_twin = any(path.with_suffix(other).exists() for other in (".epub", ".md"))
        return not (has_twin or _HOUSEKEEPING.search(path.stem) or path.parent.name in ("fonts", "icons"))
    return suffix in _REMEDIES
