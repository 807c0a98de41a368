"""The edited chapter is laid out from a guess, while the project is read again."""

from dataclasses import replace

import pytest
from conftest import pages_of

from dicepress.layout.pool import POOL
from dicepress.pipeline.workspace import Workspace
from dicepress.preview.edits import changes, sources_of


@pytest.mark.parametrize(("old", "new"), [("heron", "grey heron"), ("Crows", "Rooks"), ("Dry", "Wet")])
def test_the_true_pages_use_what_was_laid_out_ahead(project, monkeypatch, old, new):
    text = "# Mill\n\nA heron.[^1]\n\n## Omens\n\n| d2 | Omen |\n|---|---|\n| 1-2 | Crows. |\n\n"
    text += "## Vault\n\nDry, as [[b]] is not.\n\n[^1]: Or a crane.\n"
    settings = "publications: {book: {format: booklet, contents: [a, b]}}"
    game, chapters, run = project({"dicepress.yaml": settings, "a.md": text, "b.md": "# Weir"}), [], POOL.run
    with Workspace(game.root) as workspace:
        first = workspace.revision()
        head_start, sources = first.head_start("book"), sources_of(first.project)
        monkeypatch.setattr(
            POOL, "run", lambda task, *rest: chapters.append(new in task.html) or run(task, *rest)
        )
        (edit,) = changes(sources, {"a.md": replace(sources["a.md"], text=text.replace(old, new))})
        head_start(edit)
        assert chapters == [True]
        game.write({"a.md": edit.file.text})
        (true,) = workspace.revision().reading_copy("book")
    assert sum(chapters) == 1
    assert any(new in page for page in pages_of(true.content))
