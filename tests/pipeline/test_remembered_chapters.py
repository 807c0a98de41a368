"""A chapter's HTML is written again when anything that it prints has changed, and only then."""

from dicepress.formats.booklet.html import BookletWriter
from dicepress.formats.booklet.options import geometry_of
from dicepress.pipeline.workspace import Workspace
from dicepress.render import chapter_memo
from dicepress.render.assets import Assets

GAME = {
    "dicepress.yaml": "publications:\n  book: {format: booklet, audience: players, contents: [a, b, c]}\n",
    "a.md": "# Ash\n\n## Crypt\n\nIt is cold.\n",
    "b.md": """
        # Birch

        See [[c]], `wolf.level` and [[a#Crypt]].[^1]

        ## Well

        | d2 | Omen |
        |---|---|
        | 1-2 | A crow, as in [[c]]. |

        ```odds
        d4 + wolf.level
        ```

        [^1]: Low.
        """,
    "c.md": "# Cedar\n\nIt is tall.\n",
    "kinds/beast.yaml": "fields: {level: integer}\n",
    "wolf.yaml": "kind: beast\nlevel: 2\n",
}
EDITS_THAT_REACH_BIRCH = [
    ("c.md", "# Cedar", "# Cypress"),
    ("a.md", "## Crypt", "## Well\n\n## Crypt"),
    ("wolf.yaml", "2", "3"),
    ("c.md", "# Cypress", "---\naudience: referee\n---\n# Cypress"),
    ("dicepress.yaml", "audience: players", "audience: referee"),
    ("dicepress.yaml", "[a, b, c]", "[b, a]"),
    ("dicepress.yaml", "format: booklet", "format: booklet, columns: 2"),
    ("b.md", "# Birch", "\n\n# Birch"),
]


def chapters_of(game, use_cache):
    job = Workspace(game.root, use_cache=use_cache).revision().job("book")
    writer = BookletWriter(job, Assets(), geometry_of(job.publication))
    return {
        chapter.name: [
            (
                [piece.html for piece in part.pieces],
                [(span.file.name, span.line, span.text) for span in part.spans],
            )
            for part in writer.chapter_parts(chapter)
        ]
        for chapter in writer.chapters
    }


def change(game, name, old, new):
    game.write({name: (game.root / name).read_text().replace(old, new, 1).encode()})


def test_a_remembered_chapter_equals_a_fresh_one(project):
    game = project(GAME)
    before = chapters_of(game, use_cache=True)
    for edit in EDITS_THAT_REACH_BIRCH:
        change(game, *edit)
        after = chapters_of(game, use_cache=True)
        assert after == chapters_of(game, use_cache=False), edit
        assert after["Birch"] != before["Birch"], edit
        before = after


def test_an_edit_writes_only_its_chapter(project, monkeypatch):
    game, written, write = project(GAME), [], chapter_memo.chapter_view
    chapters_of(game, use_cache=True)
    monkeypatch.setattr(
        chapter_memo,
        "chapter_view",
        lambda chapter, *rest: written.append(chapter.name) or write(chapter, *rest),
    )
    change(game, "c.md", "tall", "very tall")
    chapters_of(game, use_cache=True)
    assert written == ["Cedar"]
