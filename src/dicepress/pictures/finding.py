"""Finds the file that an image in the text names, inside the project."""

import os
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from dicepress.diagnostics import Guesses, Report, Span, did_you_mean
from dicepress.pictures.inspection import TOO_BIG, image_fault
from dicepress.pictures.preparing import data_at
from dicepress.pictures.svg import REMEDIES
from dicepress.prose.tree import Image
from dicepress.source.files import IMAGE_SUFFIXES, SETTINGS, Folder, is_file


@dataclass
class ImageFinder:
    folder: Folder
    report: Report
    _guesses: Guesses = field(default_factory=Guesses)

    @cached_property
    def _all(self) -> list[Path]:
        return [path for path in self.folder.walk() if path.suffix.lower() in IMAGE_SUFFIXES]

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for path in self._all:
            found[_folded(path.name)].append(path)
        return found

    def find(self, image: Image) -> Path | None:
        report, span, written = self.report, image.span, image.source
        if written.startswith("data:"):
            return self._pasted(image)
        if re.match(r"[a-z][a-z0-9+.-]+:|//", written, re.IGNORECASE):
            hint = "a build never uses the network; save the image in the project and give its path"
            report.add("remote-image", span, "this image is not a file in the project", hint)
            return None
        here = self.folder.root / span.file.folder
        source = written.replace("\\", "/").replace("\0", "")
        path = Path(
            os.path.normpath((self.folder.root if source.startswith("/") else here) / source.lstrip("/"))
        )
        if not is_file(path) and self.folder.holds(path):
            # Other systems ignore letter case, and Obsidian and site builders look beyond the page's folder.
            endings = [path.as_posix()]
            if image.by_name or "/" not in source or source.startswith("/"):
                endings.append(f"/{source.lstrip('/')}")
            namesakes = self._by_name.get(_folded(path.name), [])
            # Each language of a game may have its own picture of one name.
            project = self._project_of(here)
            namesakes = sorted(namesakes, key=lambda file: not file.is_relative_to(project))
            alike = (
                file
                for end in endings
                for file in namesakes
                if _folded(file.as_posix()).endswith(_folded(end))
            )
            path = next(alike, path)
        if not self.folder.holds(path):
            report.add(
                "outside-project", span, f"'{written}' is outside the project", "copy the image into it"
            )
        elif not is_file(path):
            others = self._all if self._guesses.afford(len(self._all)) else []
            hint = did_you_mean(written, [Path(os.path.relpath(other, here)).as_posix() for other in others])
            hint = hint or "the path starts from the folder of this file"
            report.add("missing-image", span, f"there is no image at '{written}'", hint)
        else:
            return self._if_sound(path, f"'{written}'", span)
        return None

    def _project_of(self, here: Path) -> Path:
        inner = (folder for folder in (here, *here.parents) if folder.is_relative_to(self.folder.root))
        return next((folder for folder in inner if is_file(folder / SETTINGS)), self.folder.root)

    def _pasted(self, image: Image) -> Path | None:
        """A picture that is written out in the text, as Google Docs exports them."""
        suffix = ".svg" if "svg" in image.source.partition(",")[0].lower() else ".png"
        path = self.folder.cache.as_file(data_at(image.source), suffix)
        return self._if_sound(path, "this pasted picture", image.span)

    def _if_sound(self, path: Path, name: str, span: Span) -> Path | None:
        if (fault := image_fault(path)) == TOO_BIG:
            hint = "scale it down; 300 pixels to the inch is enough"
            self.report.add("limit-exceeded", span, f"{name} {fault}", hint)
        elif fault:
            hint = REMEDIES.get(fault, "save it again as a PNG, JPEG, WebP, GIF or SVG")
            self.report.add("bad-image", span, f"{name} {fault}", hint)
        return None if fault else path


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
