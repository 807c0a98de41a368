"""Finds the image files that an imported page uses, so that they can come along with it."""

import posixpath
import re
from pathlib import Path
from urllib.parse import quote

from dicepress.diagnostics import Report, SourceFile
from dicepress.prose.parsed import parse
from dicepress.prose.tree import Image, walk
from dicepress.source.files import IMAGE_SUFFIXES, Folder, is_file


class ImageGatherer:
    """`copies` maps each image's place in the output folder to the file to put there."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.copies: dict[str, Path] = {}

    def gather(self, page: str, brew: SourceFile, folder: Folder) -> str:
        """Note the images of `page`, which was made from `brew`, and return it with their new paths."""
        images = [node for node in walk(parse(SourceFile(brew.name, page)).blocks) if isinstance(node, Image)]
        moves: list[tuple[Image, str]] = []
        for image in images:
            span = brew.whole.find(image.source)
            if re.match(r"(https?:)?//", image.source):
                hint = "a build never uses the network; save each in the project, and change its path"
                self.report.add_once("not-imported", span, "not carried over: images on the web", hint)
            elif not image.source.startswith("data:"):
                if place := self._place(image.source, brew, folder):
                    moves.append((image, place))
                else:
                    message = (
                        f"not carried over: the image '{image.source}', which is not in the imported folder"
                    )
                    hint = "put it in the project, and check its path"
                    self.report.add("not-imported", span, message, hint)
        for image, place in sorted(moves, key=lambda move: -move[0].span.start):
            start, end = image.span.start, image.span.end
            if place != posixpath.normpath(image.source) and page[start:end] == image.source:
                page = page[:start] + quote(place) + page[end:]
        return page

    def _place(self, source: str, brew: SourceFile, folder: Folder) -> str | None:
        name = posixpath.normpath(posixpath.join(brew.folder, source)).lstrip("/")
        path = folder.root / name
        if not name.lower().endswith(IMAGE_SUFFIXES) or not is_file(path) or not folder.holds(path):
            return None
        # Two brews from different folders may each have a map.png.
        stem, suffix = posixpath.splitext(name)
        place, number = name, 1
        while self.copies.setdefault(place, path) != path:
            number += 1
            place = f"{stem}-{number}{suffix}"
        return place
