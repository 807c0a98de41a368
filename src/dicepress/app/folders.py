"""Folders, as the start page shows and chooses them. A browser's own chooser gives no path."""

import itertools
import os
import re
import sys
from pathlib import Path

import platformdirs

from dicepress.diagnostics import Refusal
from dicepress.source.files import SETTINGS, SOURCES, is_file
from dicepress.source.names import natural_order

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_LONGEST_NAME = 60
_MOST_FOLDERS_SEARCHED = 300


def projects_folder() -> Path:
    return platformdirs.user_documents_path() / "dicepress"


def places() -> dict[str, Path]:
    """Where the chooser offers to start."""
    usual = {
        "Projects": projects_folder(),
        "Documents": platformdirs.user_documents_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Home": Path.home(),
    }
    drives = {f"{letter}:": Path(f"{letter}:/") for letter in "CDEFGHIJKLMNOPQRSTUVWXYZ"}
    offered = usual | {"win32": drives, "darwin": {"Drives": Path("/Volumes")}}.get(sys.platform, {})
    return {name: path for name, path in offered.items() if is_folder(path)}


def is_folder(path: Path) -> bool:
    """Unlike Path.is_dir, this does not raise on one that is forbidden."""
    return os.path.isdir(path)  # noqa: PTH112


def typed_path(text: str) -> Path:
    """Windows' "Copy as path" adds quotes. A path with no root starts at the home folder."""
    if "\0" in text or not (bare := text.strip().strip('"')):
        raise Refusal("Type the path of a folder, or choose one.")
    return Path(os.path.realpath(Path.home() / os.path.expanduser(bare)))  # noqa: PTH111


def listing(folder: Path) -> dict[str, object]:
    _must_exist(folder)
    inner = [path for path in folder.iterdir() if not path.name.startswith((".", "$")) and is_folder(path)]
    return {
        "path": str(folder),
        "isProject": is_file(folder / SETTINGS),
        "parent": str(folder.parent) if folder.parent != folder else None,
        "folders": [
            {"name": path.name, "path": str(path), "isProject": is_file(path / SETTINGS)}
            for path in sorted(inner, key=lambda path: natural_order(path.name))
        ],
        "places": [{"name": name, "path": str(path)} for name, path in places().items()],
    }


def project_at(path: Path) -> Path:
    """The folder to open, given it or its settings. Every text file in it becomes part of the book."""
    folder = path.parent if path.name == SETTINGS else path
    _must_exist(folder)
    _must_be_the_users(folder)
    if is_file(folder / SETTINGS):
        return folder
    if any(place.resolve().is_relative_to(folder) for place in places().values()):
        raise Refusal(f"{folder} holds more than one project's files. Choose a folder inside it.")
    walked = itertools.islice(os.walk(folder), _MOST_FOLDERS_SEARCHED)
    if not any(name.lower().endswith(SOURCES) for _, _, names in walked for name in names):
        raise Refusal(
            f"{folder} has no Markdown, YAML or spreadsheet files. Choose another folder, or start a new project."
        )
    return folder


def new_folder(parent: Path, title: str) -> Path:
    """Makes a folder that was not there, with as much of `title` as every system allows in a name."""
    _must_be_the_users(parent)
    for outer in (parent, *parent.parents):
        if is_file(outer / SETTINGS):
            raise Refusal(
                f"{outer} is a project, and would take in this one's files. Choose a folder outside it."
            )
    name = " ".join(re.sub(r'[<>:"/\\|?*]', " ", title).split())[:_LONGEST_NAME].strip(" .") or "Project"
    name = f"Project {name}" if _DEVICE.fullmatch(name) else name
    numbered = (parent / (name if number == 1 else f"{name} {number}") for number in itertools.count(1))
    folder = next(path for path in numbered if not os.path.lexists(path))
    folder.mkdir(parents=True)
    return folder


def _must_exist(folder: Path) -> None:
    if is_file(folder):
        raise Refusal(f"{folder} is a file. Choose the folder that it is in, or import it.")
    if not is_folder(folder):
        raise Refusal(
            f"There is no folder at {folder}. It may have been moved, or be on a drive that is unplugged."
        )


def _must_be_the_users(folder: Path) -> None:
    program = Path(sys.prefix).resolve()
    # On macOS the whole app is replaced.
    program = next((outer for outer in program.parents if outer.suffix == ".app"), program)
    if folder.is_relative_to(program):
        raise Refusal(
            f"{program} is dicepress's own folder, which an upgrade replaces. Keep projects elsewhere."
        )
