"""Where an older edition comes from: a folder, a mark made in the editor, or git."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from dicepress.diagnostics import UsageError
from dicepress.editions.older.marks import MarkedEditions
from dicepress.source.files import Folder


@contextmanager
def edition_at(old: str, project: Folder) -> Iterator[Path]:
    """The folder or lone file of the edition that `old` names. It may be gone once the block ends."""
    if not old.strip():
        raise UsageError(
            "name the older edition: a folder, an edition marked in the editor, or a git revision"
        )
    marks = MarkedEditions(project)
    # A mark comes first, since a folder of the same name can still be given as ./name.
    if mark := marks.named(old):
        files = marks.files(mark)
    elif os.path.exists(old):  # noqa: PTH110
        yield Path(old)
        return
    else:
        from dicepress.editions.older.git import files_at

        files = files_at(old, project, [one.name for one in marks.listed()])
    with written_out(files, project) as path:
        yield path


@contextmanager
def written_out(files: Iterable[tuple[str, bytes]], project: Folder) -> Iterator[Path]:
    with TemporaryDirectory(prefix="dicepress-edition-", ignore_cleanup_errors=True) as temporary:
        # A project with no title takes its folder's name.
        copy = Folder(Path(temporary).resolve() / (project.root.name or "project"))
        copy.root.mkdir()
        for name, data in files:
            path, hint = copy.root / name, "give a folder that holds that edition instead"
            if not copy.holds(path):
                raise UsageError(f"the older edition's file '{name}' would lie outside its folder; {hint}")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            except OSError as error:
                raise UsageError(
                    f"the older edition's '{name}' cannot be copied ({error.strerror}); {hint}"
                ) from None
        yield copy.root / project.name_of(project.only) if project.only else copy.root
