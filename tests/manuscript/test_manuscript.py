"""A manuscript is plain data, and a players' one holds nothing secret."""

from dataclasses import fields, is_dataclass
from datetime import datetime
from fractions import Fraction
from pathlib import Path

import pytest
from conftest import ROOT

from dicepress.diagnostics import Span
from dicepress.manuscript.blocks import Article
from dicepress.manuscript.phrases import Mention, Note
from dicepress.pipeline.workspace import Workspace
from dicepress.prose import tree
from dicepress.prose.marks import DIRECTIVES
from dicepress.publication.publication import Publication

GAME = {
    "a.md": """
        # Mill

        See [[b]], [[c|the cellar]], `wolf.level`, `stats(ghost)` and `value(wolf.fear)`.[^1]

        > [!referee]
        > Hush01[^2]

        ![[c]]

        ![[wolf]]

        | d2 | Omen | Truth (GM) | Audience |
        |---|---|---|---|
        | 1 | Crows | Hush02 | |
        | 2 | Hush03 | Hush04 | referee |

        ```map
        plan: |
          aSb
        ```

        <!-- key: a -->
        ## Hall

        `exits()`

        <!-- key: b -->
        ## Hush05

        Hush06

        [^1]: Low.
        [^2]: Hush07
        """,
    "b.md": "# Weir\n\n> [!referee]\n> Hush08\n\nIt roars.\n",
    "c.md": "---\naudience: referee\n---\n# Hush09\n",
    "kinds/beast.yaml": "open: true\nfields: {level: integer, fear: {ref: monster}}\n",
    "wolf.yaml": "kind: beast\nlevel: 2\nfear: ghost\ngm_notes: Hush10\n",
    "ghost.yaml": "kind: monster\ntitle: Hush11\naudience: referee\n",
}
UNRESOLVED = (
    tree.Reference,
    tree.Computed,
    tree.Claim,
    tree.Embed,
    tree.Footnote,
    tree.Stats,
    tree.Exits,
    tree.Grid,
)


def manuscript_of(game, format, audience):
    game.write({"dicepress.yaml": f"publications:\n  one: {{format: {format}, audience: {audience}}}"})
    return Workspace(game.root).revision().job("one").manuscript


def texts_in(part):
    """Fails on anything that is not plain data. Spans and settings say where things are, and are not entered."""
    assert not isinstance(part, UNRESOLVED)
    if type(part) is str:
        yield part
    elif isinstance(part, list | tuple | dict):
        for inner in part.items() if isinstance(part, dict) else part:
            yield from texts_in(inner)
    elif not isinstance(part, Span | Publication | Path | datetime | int | float | Fraction | range | None):
        assert is_dataclass(part) and not type(part).__module__.endswith(
            ("entry", "record", "table", "atlas")
        )
        for field in fields(part):
            yield from texts_in(getattr(part, field.name))


@pytest.mark.parametrize("format", ["booklet", "site", "cards", "handout", "foundry"])
def test_only_the_referees_manuscript_holds_the_secrets(project, format):
    game = project(GAME)
    referees, players = (
        " ".join(texts_in(manuscript_of(game, format, who))) for who in ("referee", "players")
    )
    assert [number for number in range(1, 12) if f"Hush{number:02}" not in referees] == []
    assert "hush" not in players.lower()
    assert "Crows" in players and "It roars." in players


def test_references_embeds_and_notes_are_resolved(project):
    nodes = manuscript_of(project(GAME), "booklet", "players").nodes
    assert [(node.children, node.href) for node in nodes if isinstance(node, Mention) and node.href] == [
        (["Weir"], "#b")
    ]
    assert [node.number for node in nodes if isinstance(node, Note)] == ["1"]
    (wolf,) = (node for node in nodes if isinstance(node, Article) and node.kind == "beast")
    assert (wolf.heading.level, wolf.fields[0].value) == (2, 2)


def test_notes_are_numbered_as_they_are_read(project):
    text = (
        "# A\n\n| X | Y |\n|---|---|\n| a[^a] | b[^b] |\n| c[^c] | d |\n\n[^a]: One\n[^b]: Two\n[^c]: Three\n"
    )
    (chapter,) = manuscript_of(project({"a.md": text}), "booklet", "players").chapters
    assert [tree.plain_text(note.blocks) for note in chapter.notes] == ["One", "Two", "Three"]


def test_the_table_of_directives_names_every_file_that_obeys_one():
    files = {path.stem for path in (ROOT / "src/dicepress/render/directives").glob("[!_]*.py")}
    assert {directive.obeyed_by for directive in DIRECTIVES.values()} - {""} == files


def test_no_folder_of_the_source_has_over_18_files():
    folders = {path.parent for path in (ROOT / "src").rglob("*.py")}
    assert [folder.name for folder in folders if len(list(folder.glob("*.py"))) > 18] == []
