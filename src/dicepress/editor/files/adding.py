"""Files that are dropped, pasted or chosen, and the pictures of them."""

import base64
from collections import Counter
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from dicepress.diagnostics import Refusal
from dicepress.editor.files import disk
from dicepress.editor.files.listing import kinds_by_name
from dicepress.editor.files.paths import composed, is_link, path_to, path_under, portable_stem
from dicepress.editor.files.sources import held_back
from dicepress.editor.files.trash import Trash
from dicepress.pictures.inspection import TOO_BIG, image_fault
from dicepress.pictures.preparing import Retouch, data_address, retouched
from dicepress.pictures.svg import REMEDIES
from dicepress.source.files import IMAGE_SUFFIXES, OVERRIDES, Folder
from dicepress.source.names import unused
from dicepress.theme.fonts import FONT_SUFFIXES

_SHOWN_PIXELS = 1200
_PICTURES, _FONTS = "art", "styles/fonts"


def add_picture(folder: Folder, name: str, data: str) -> dict[str, str]:
    content, given = base64.b64decode(data), PurePosixPath(name.replace("\\", "/"))
    suffix = given.suffix.lower() if given.suffix.lower() in IMAGE_SUFFIXES else ".png"
    with disk.explaining(f"{given.name} was not added"):
        _check_content(given.name, suffix, content)
        home = _home_of_pictures(folder)
        there = sorted(path_under(folder.root, home).glob("[!.]*"))
        for path in there:
            if path.suffix.lower() == suffix and _holds(path, content):
                return {"name": folder.name_of(path)}
        taken = {composed(path.stem).lower() for path in there}
        while True:
            name = f"{home}/{unused(portable_stem(given.stem, 'picture'), taken)}{suffix}"
            if disk.create(path_under(folder.root, name), content):
                return {"name": name}


def add_file(folder: Folder, name: str, data: str, parent: str, replaces: bool = False) -> dict[str, object]:
    """It keeps its name, by which a text or `secret:` may know it. With no `parent`, it goes among its kind."""
    content, suffix = base64.b64decode(data), PurePosixPath(name).suffix.lower()
    with disk.explaining(f"{name} was not added"):
        if suffix in IMAGE_SUFFIXES:
            _check_content(name, suffix, content)
            parent = parent or _home_of_pictures(folder)
        parent = parent or (_FONTS if suffix in FONT_SUFFIXES else "")
        name = composed(f"{parent}/{name}" if parent else name)
        path = path_to(folder, name)
        if not (replaces and path.is_file()):
            return {"name": name, "isTaken": not (_holds(path, content) or disk.create(path, content))}
        Trash(folder.root).put(name, path, keeps_original=True)
        return {"name": name, "isTaken": not disk.write(path, content, lambda: True)}


def picture(folder: Folder, name: str) -> dict[str, str]:
    with disk.explaining(f"{name} cannot be shown"):
        path = path_to(folder, name)
        if not path.is_file():
            raise Refusal(f"There is no picture called {name}.")
        _check(path, name)
        retouch = Retouch(_SHOWN_PIXELS, for_print=False)
        return {"address": data_address(*retouched(path.read_bytes(), retouch, folder.cache))}


def _holds(path: Path, content: bytes) -> bool:
    is_alike = path.is_file() and not is_link(path) and path.stat().st_size == len(content)
    return is_alike and path.read_bytes() == content


def _home_of_pictures(folder: Folder) -> str:
    """Not a secret folder, nor an inner one, which may have a job of its own such as `spot_art`."""
    is_held = {} if folder.only else held_back(folder)
    homes = Counter(
        name.rpartition("/")[0]
        for name, kind in kinds_by_name(folder).items()
        if kind == "picture" and not is_held.get(name) and name.split("/")[0] not in (*OVERRIDES, "icons")
    )
    usual = next((path.name for path in folder.root.iterdir() if path.name.lower() == _PICTURES), _PICTURES)
    return min(filter(None, homes), key=lambda home: (home.count("/"), -homes[home]), default=usual)


def _check_content(name: str, suffix: str, content: bytes) -> None:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, f"picture{suffix}")
        path.write_bytes(content)
        _check(path, name)


def _check(path: Path, name: str) -> None:
    if fault := image_fault(path):
        usual = "scale it down" if fault == TOO_BIG else "save it again as a PNG, JPEG, WebP, GIF or SVG"
        raise Refusal(f"{name} {fault}. To use it, {REMEDIES.get(fault, usual)}.")
