"""What the start page lists: starters, bundled books and recent projects."""

from pathlib import Path

from dicepress.app.folders import is_folder
from dicepress.diagnostics import Report
from dicepress.source.files import SETTINGS, Folder
from dicepress.source.nodes import Mapping, Scalar
from dicepress.source.yaml_in import read_yaml
from dicepress.starter import bundled_books

STARTER_WORDS = {
    "blank": ("Blank", "One empty page, set up to print as a folded zine."),
    "game": ("Game", "Rules, tables and creatures, as a zine and a web site."),
    "adventure": ("Adventure", "A keyed map and its monsters, with the secrets kept from players."),
    "pamphlet": ("Pamphlet", "A night's adventure on one sheet, folded in three."),
    "deck": ("Deck of cards", "A card for each row of a spreadsheet, ready to cut out."),
}


def starters() -> list[dict[str, str]]:
    return [{"id": id, "name": name, "line": line, "title": ""} for id, (name, line) in STARTER_WORDS.items()]


def books() -> list[dict[str, str]]:
    said = {id: _settings_of(folder) for id, folder in bundled_books().items()}
    return [
        {"id": id, "name": its["title"], "line": its["description"], "title": its["title"]}
        for id, its in said.items()
    ]


def described(project: Path, is_open: bool) -> dict[str, object]:
    title = _settings_of(project).get("title") or project.name
    return {"path": str(project), "title": title, "isMissing": not is_folder(project), "isOpen": is_open}


def _settings_of(project: Path) -> dict[str, str]:
    """Those that are plain text. If they cannot be read, the editor will say why."""
    file = Folder(project).read(project / SETTINGS, Report())
    settings = next(iter(read_yaml(file.whole, Report()) or ()), None) if file else None
    pairs = settings.pairs if isinstance(settings, Mapping) else ()
    return {key.text: value.text for key, value in pairs if isinstance(value, Scalar)}
