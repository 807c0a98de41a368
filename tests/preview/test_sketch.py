"""The quick setting of an edit has the words of the true page, in the same places."""

from dataclasses import replace

import pypdfium2
import pytest
from conftest import filler, pages_of, words_of

from dicepress.layout.engine import Engine
from dicepress.layout.pool import POOL
from dicepress.pipeline.workspace import Workspace
from dicepress.preview.edits import changes, sources_of

TEXT = f"""# Roads

{filler(420)}## Omens

The crow waits by [[b]] all day.

The heron does not.

| d2 | Omen |
|---|---|
| 1 | Smoke. |
| 2 | Bells. |

{filler(60)}"""
EDITS = [
    ("crow waits", "old **grey** crow, who has `2 + 3` nests and no friend in all the marsh, waits"),
    ("Bells.", "Drums."),
    ("does not.\n", "does not.\n\n> [!referee]\n> It is a witch.\n"),
]


def words_in(pdf, index, area):
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[index]
        # A sketch still has its bleed.
        left, _, _, top = (
            trim - edge for trim, edge in zip(page.get_trimbox(), page.get_mediabox(), strict=True)
        )
        placed = [(word, x - left - area.left, y + top - area.top) for word, x, y in words_of(page)]
    return [
        (word, x, y)
        for word, x, y in placed
        if 0 < x < area.right - area.left and 0 < y < area.bottom - area.top
    ]


@pytest.mark.parametrize(("columns", "edits"), [(1, EDITS), (2, EDITS[1:2])])
def test_a_sketch_matches_the_true_page(project, columns, edits):
    settings = f"publications:\n  book: {{format: booklet, audience: players, columns: {columns}}}"
    game = project({"dicepress.yaml": settings, "a.md": TEXT, "b.md": "# Weir\n\nIt roars."})
    with Workspace(game.root) as workspace, Engine() as engine:
        first = workspace.revision()
        (resolve, sketcher), sources = first.sketcher("book"), sources_of(first.project)
        for old, new in edits:
            (edit,) = changes(sources, {"a.md": replace(sources["a.md"], text=TEXT.replace(old, new))})
            sketch = sketcher.sketch(resolve(edit), engine)
            game.write({"a.md": edit.file.text})
            (true,) = workspace.revision().reading_copy("book")
            (patch,) = sketch.patches
            quick = words_in(sketch.pdf, patch.source_page, patch.source)
            assert len(quick) > 5
            assert "witch." not in [word for word, _, _ in quick]
            assert quick == [
                (word, pytest.approx(x, abs=0.5), pytest.approx(y, abs=0.5))
                for word, x, y in words_in(true.content, patch.page, patch.target)
            ]
        for whole_file in ("---\naudience: referee\n---\n" + TEXT, TEXT.replace("Roads", "Ways")):
            (edit,) = changes(sources, {"a.md": replace(sources["a.md"], text=whole_file)})
            assert resolve(edit) is None


@pytest.mark.parametrize(
    ("old", "new"), [("[!referee]", "[!"), ("bones", "old bones"), ("heron", "heron.\n\nGM: witch")]
)
def test_no_edit_to_a_secret_is_sketched_for_players(project, old, new):
    text = "# Mill\n\nA heron.\n\n> [!referee]\n> Hush.\n\n```map\nplan: |\n  aSb\n```\n\n"
    text += "<!-- key: a -->\n## Hall\n\nBare.\n\n<!-- key: b -->\n## Vault\n\nDry.\n\nFull of bones.\n"
    game = project(
        {"dicepress.yaml": "publications: {book: {format: booklet, audience: players}}", "a.md": text}
    )
    with Workspace(game.root) as workspace:
        revision = workspace.revision()
        sources = sources_of(revision.project)
        (edit,) = changes(sources, {"a.md": replace(sources["a.md"], text=text.replace(old, new))})
        assert revision.sketcher("book").resolve(edit) is None


@pytest.mark.parametrize(("old", "new"), [("heron", "grey heron"), ("Crows", "Rooks"), ("Dry", "Wet")])
def test_the_true_pages_use_what_was_laid_out_ahead(project, monkeypatch, old, new):
    text = "# Mill\n\nA heron.[^1]\n\n## Omens\n\n| d2 | Omen |\n|---|---|\n| 1-2 | Crows. |\n\n"
    text += "## Vault\n\nDry, as [[b]] is not.\n\n[^1]: Or a crane.\n"
    settings = "publications: {book: {format: booklet, contents: [a, b]}}"
    game, chapters, run = project({"dicepress.yaml": settings, "a.md": text, "b.md": "# Weir"}), [], POOL.run
    with Workspace(game.root) as workspace, Engine() as engine:
        first = workspace.revision()
        (resolve, sketcher), sources = first.sketcher("book"), sources_of(first.project)
        monkeypatch.setattr(
            POOL, "run", lambda task, *rest: chapters.append(new in task.html) or run(task, *rest)
        )
        (edit,) = changes(sources, {"a.md": replace(sources["a.md"], text=text.replace(old, new))})
        sketcher.lay_ahead(resolve(edit), engine)
        assert chapters == [True]
        game.write({"a.md": edit.file.text})
        (true,) = workspace.revision().reading_copy("book")
    assert sum(chapters) == 1
    assert any(new in page for page in pages_of(true.content))
