"""Files that are dropped, pasted or chosen, and the pictures of them."""

import base64
from collections import Counter
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from dicepress.editor.files import disk
from dicepress.editor.files.listing import kinds_by_name
from dicepress.editor.files.paths import composed, path_to, path_under
from dicepress.editor.refusal import Refusal
from dicepress.pictures.inspection import TOO_BIG, image_fault, pixel_size
from dicepress.pictures.preparing import Retouch, data_address, retouched
from dicepress.pictures.svg import REMEDIES
from dicepress.source.files import IMAGE_SUFFIXES, OVERRIDES, Folder
from dicepress.source.names import slug
from dicepress.source.reserved import RESERVED_ON_WINDOWS

_SHOWN_PIXELS = 1200
_LONGEST_STEM = 60


def add_picture(folder: Folder, name: str, data: str) -> dict[str, str]:
    content = base64.b64decode(data)
    given = PurePosixPath(name.replace("\\", "/"))
    suffix = given.suffix.lower() if given.suffix.lower() in IMAGE_SUFFIXES else ".png"
    stem = slug(given.stem)[:_LONGEST_STEM] or "picture"
    stem += "-picture" if stem in RESERVED_ON_WINDOWS else ""
    with disk.explaining(f"{given.name} was not added"):
        _check_content(given.name, suffix, content)
        pictures = [one for one, kind in kinds_by_name(folder).items() if kind == "picture"]
        home = _home_of_pictures(pictures)
        for one in pictures:
            path = folder.path_of(one)
            if _folder_of(one) == home and _holds(path, content):
                return {"name": one}
        return {"name": _add(folder, PurePosixPath(home, stem + suffix), content)}


def add_file(folder: Folder, name: str, data: str) -> dict[str, str]:
    """It keeps its own name, by which a text may already refer to it, unless that is taken."""
    content, wanted = base64.b64decode(data), PurePosixPath(composed(name))
    with disk.explaining(f"{wanted.name} was not added"):
        path_to(folder, name)
        if wanted.suffix.lower() in IMAGE_SUFFIXES:
            _check_content(wanted.name, wanted.suffix, content)
        return {"name": _add(folder, wanted, content)}


def picture(folder: Folder, name: str) -> dict[str, object]:
    with disk.explaining(f"{name} cannot be shown"):
        path = path_to(folder, name)
        if not path.is_file():
            raise Refusal(f"There is no picture called {name}.")
        _check(path, name)
        retouch = Retouch(_SHOWN_PIXELS, for_print=False)
        address = data_address(*retouched(path.read_bytes(), retouch, folder.cache))
        return {"address": address, "size": pixel_size(path)}


def _add(folder: Folder, wanted: PurePosixPath, content: bytes) -> str:
    home = path_under(folder.root, str(wanted.parent)) if wanted.parent.name else folder.root
    taken = {composed(path.name).lower(): path for path in home.glob("*")}
    for number in count(1):
        name = wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted
        if other := taken.get(name.name.lower()):
            if _holds(other, content):
                return folder.name_of(other)
        elif disk.write(path := path_under(folder.root, str(name)), content, lambda: not path.exists()):
            break
    return str(name)


def _holds(path: Path, content: bytes) -> bool:
    is_alike = path.is_file() and not path.is_symlink() and path.stat().st_size == len(content)
    return is_alike and path.read_bytes() == content


def _folder_of(name: str) -> str:
    return name.rpartition("/")[0]


def _home_of_pictures(pictures: list[str]) -> str:
    homes = Counter(_folder_of(name) for name in pictures if name.split("/")[0] not in (*OVERRIDES, "icons"))
    return max(filter(None, homes), key=homes.__getitem__, default="art")


def _check_content(name: str, suffix: str, content: bytes) -> None:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, f"picture{suffix}")
        path.write_bytes(content)
        _check(path, name)


def _check(path: Path, name: str) -> None:
    if fault := image_fault(path):
        usual = "scale it down" if fault == TOO_BIG else "save it again as a PNG, JPEG, WebP, GIF or SVG"
        raise Refusal(f"{name} {fault}. To use it, {REMEDIES.get(fault, usual)}.")
