"""The project's files that are neither sources nor printed, such as a PDF or a licence that a page links to."""

import posixpath
from dataclasses import dataclass
from functools import cached_property

from dicepress.prose.tree import Reference
from dicepress.source.files import MARKDOWN, Folder
from dicepress.source.patterns import ending_in


@dataclass
class Attachments:
    folder: Folder

    @cached_property
    def _names(self) -> list[str]:
        # A lone file may lie in a home folder, which is too much to look through.
        paths = self.folder.root.iterdir() if self.folder.only else self.folder.walk()
        return [self.folder.name_of(path) for path in paths if path.suffix.lower() not in MARKDOWN]

    def has(self, reference: Reference) -> bool:
        """Whether the link names such a file, or a folder of them. It then prints as its words."""
        name = reference.name.partition("?")[0]
        if reference.embeds or not (reference.is_path or posixpath.splitext(name)[1]) or not name.strip("./"):
            return False
        joined = posixpath.normpath(posixpath.join(reference.span.file.folder, name)).lstrip("/")
        is_in_folder = any(known.startswith(f"{joined}/") for known in self._names)
        return is_in_folder or bool(ending_in(name, self._names))
