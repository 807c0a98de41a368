"""Picks out and reads the sources among a project's files, and says so of each that only looks like one."""

import re
from pathlib import Path

from dicepress.diagnostics import Report, SourceFile
from dicepress.source.files import SHEETS, SOURCES, VAULT_SETTINGS, WORKBOOKS, Folder
from dicepress.source.json_in import read_json
from dicepress.source.nodes import Mapping
from dicepress.source.reader import Reader
from dicepress.source.workbooks import read_workbook

_IMPORT = "import it from the start page or with `dicepress import`"
_WORD_PROCESSOR = "export it as Markdown (Google Docs and LibreOffice can, and so can Pandoc)"
_REMEDIES = {
    **dict.fromkeys((".docx", ".docm", ".doc", ".odt", ".fodt", ".rtf", ".pages", ".gdoc"), _WORD_PROCESSOR),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".fods", ".numbers", ".gsheet"), "save it as .xlsx or .csv"),
    **dict.fromkeys((".mdx", ".mdown", ".mkd", ".mdwn", ".qmd", ".rmd", ".text"), "end its name in .md"),
    **dict.fromkeys(
        (".rst", ".adoc", ".asciidoc", ".org", ".tex", ".typ"), "convert it to Markdown with Pandoc"
    ),
    ".txt": f"end its name in .md, or if it is a Homebrewery brew, {_IMPORT}",
    ".canvas": "export the canvas as an image, and keep its text in notes",
    ".json": f"if it is a Foundry table, {_IMPORT}",
}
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
    path = folder.root / VAULT_SETTINGS
    if not path.parent.is_dir():
        return False
    file = folder.read(path, Report())
    match file and read_json(file, Report()):
        case [Mapping() as settings, *_]:
            return not Reader(Report()).boolean(settings.get("strictLineBreaks"))
    return True


def _saved_from(workbook: Path, sheets: list[Path]) -> Path | None:
    """Reading both would give every row twice. Google Sheets saves a sheet as `cards - Relics.csv`."""
    name = re.compile(rf"{re.escape(workbook.stem)}(\.xlsx)?( - .+)?", re.IGNORECASE)
    return next((sheet for sheet in sheets if name.fullmatch(sheet.stem)), None)


def _looks_like_a_source(path: Path, is_project: bool) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".json":
        return not is_project
    if suffix == ".txt":
        # An e-book comes with its plain text, and an imported brew with the Markdown that was made of it.
        has_twin = any(path.with_suffix(other).exists() for other in (".epub", ".md"))
        return not (has_twin or _HOUSEKEEPING.search(path.stem) or path.parent.name in ("fonts", "icons"))
    return suffix in _REMEDIES
