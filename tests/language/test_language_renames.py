"""Renames and moves. Each is made on the disk as an editor would make it, and the project is then checked afresh."""

import itertools
import shutil

import pytest
from conftest import ROOT
from language_tools import analysed, apply, cursor, problems, texts

from dicepress.diagnostics import Refusal, Span
from dicepress.language.editing.moving import edits_for_moves
from dicepress.language.editing.renaming import edits_for_rename, name_to_change
from dicepress.language.navigation import namer_of, references
from dicepress.manuscript.outline.secrets import Secrets
from dicepress.prose.tree import Block
from dicepress.source.cache import Cache

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'
GAME = {
    "dicepress.yaml": """
        cover: art/rat.svg
        secret:
          - gm/
        exclude: [notes.md]
        publications:
          book:
            format: booklet
            audience: referee
            spot_art: art
            contents: [rules, rules#bad-weather, cave-rat, dire-rat, lairs.yaml, gm/, trip]
          open: {format: site, audience: players, contents: [rules.md, cave-rat, lairs.yaml]}
        """,
    "kinds/beast.yaml": "fields:\n  hd: integer\n  eats: {ref: beast, optional: true}\n",
    "beasts.yaml": """
        kind: beast
        entries:
          - {title: Cave Rat, hd: 1, aliases: [squeaker]}
          - title: Dire Rat
            extends: cave-rat
            eats: "[[Cave Rat]]"
        """,
    "lairs.yaml": "kind: table\nroll: d2\nrows:\n  - 'A [[Cave Rat]] nest'\n  - Dust\n",
    "trip.yaml": "kind: procedure\nsteps:\n  sky: roll(bad_weather)\n  cave_rat: d6\n  more: cave_rat + 1\n",
    "rules.md": """
        # Rules

        A [[Cave Rat]], [[cave-rat|some rats]], a [[squeaker]] or a [[beast/cave_rat]] has `value(cave_rat.hd)`
        die. Cave Rat is plain text. See [[#Bad Weather]], [rules.md](rules.md#bad-weather-d2) and [this][w].
        Ask [[The Stranger]].

        ![A rat](art/rat.svg) ![[rat.svg|20]]

        ## Bad Weather (d2)

        1. Rain
        2. Hail

        > ```odds
        > show: roll(bad_weather) == 'Rain'
        > ```

        [w]: rules.md#bad-weather
        """,
    "gm/the stranger.md": "He hates [[rules#Bad Weather|rain]] and the [[Rules]], [all of them](../rules.md).\n",
    "gm/plot.md": "# Plot\n\n## Twist (GM only)\n\n![](../art/rat.svg)\n\n## End\n",
    "notes.md": "[[Nothing]]",
    "art/rat.svg": SVG,
}


@pytest.fixture
def root(project):
    root = project(GAME).root
    assert problems(root) == []
    return root


def changed_lines(root, change):
    before = {line for text in texts(root).values() for line in text.splitlines()}
    change()
    assert problems(root) == []
    return [line.strip() for text in texts(root).values() for line in text.splitlines() if line not in before]


def renamed(root, name, words, new):
    analysis = analysed(root)
    return changed_lines(
        root, lambda: apply(analysis, edits_for_rename(analysis, cursor(analysis, name, words), new))
    )


def move(root, old, new, cache=None):
    analysis = analysed(root, cache)
    apply(analysis, edits_for_moves(analysis, {old: new}))
    (root / new).parent.mkdir(parents=True, exist_ok=True)
    (root / old).rename(root / new)


def test_an_entry_is_followed_in_every_spelling_but_its_alias(root):
    assert renamed(root, "rules.md", "some rats", "King's Vole, Grey") == [
        """- {title: "King's Vole, Grey", hd: 1, aliases: [squeaker]}""",
        "extends: kings-vole-grey",
        '''eats: "[[King's Vole Grey]]"''',
        "contents: [rules, rules#bad-weather, kings-vole-grey, dire-rat, lairs.yaml, gm/, trip]",
        "open: {format: site, audience: players, contents: [rules.md, kings-vole-grey, lairs.yaml]}",
        "- 'A [[King’s Vole Grey]] nest'",
        "A [[King's Vole, Grey]], [[kings-vole-grey|some rats]], a [[squeaker]] or a [[beast/kings_vole_grey]] has "
        "`value(kings_vole_grey.hd)`",
    ]


def test_a_heading_keeps_its_dice_and_takes_its_table_along(root):
    assert renamed(root, "rules.md", "## Bad", "Grim Skies") == [
        "contents: [rules, rules#grim-skies, cave-rat, dire-rat, lairs.yaml, gm/, trip]",
        "He hates [[rules#Grim Skies|rain]] and the [[Rules]], [all of them](../rules.md).",
        "die. Cave Rat is plain text. See [[#Grim Skies]], [rules.md](rules.md#grim-skies-d2) and [this][w].",
        "## Grim Skies (d2)",
        "> show: roll(grim_skies) == 'Rain'",
        "[w]: rules.md#grim-skies",
        "sky: roll(grim_skies)",
    ]


def test_a_page_gets_a_new_title_and_keeps_its_file(root):
    assert renamed(root, "dicepress.yaml", "[r‸ules,", "How to Play") == [
        "He hates [[rules#Bad Weather|rain]] and the [[How to Play]], [all of them](../rules.md).",
        "# How to Play",
    ]


def test_players_do_not_learn_the_new_name_of_a_secret(root):
    assert renamed(root, "rules.md", "The Stranger", "The Vampire") == [
        "---",
        "title: The Vampire",
        "---",
        "Ask [[The Vampire|The Stranger]].",
    ]


def test_every_open_reference_to_a_secret_keeps_its_words(project):
    text = "| A | B |\n|-|-|\n| [[Monk]] | x |\n\nAsk ![[Monk]].\n\n![[Monk]]\n\n> [!referee]\n> Yes, [[Monk]].\n"
    root = project({"a.md": text, "b.md": "---\naudience: referee\n---\n# Monk\n"}).root
    lines = ["| [[Ghoul\\|Monk]] | x |", "Ask ![[Ghoul|Monk]].", "![[Ghoul]]", "> Yes, [[Ghoul]].", "# Ghoul"]
    analysis = analysed(root)
    apply(analysis, edits_for_rename(analysis, cursor(analysis, "b.md", "Monk"), "Ghoul"))
    assert [line for text in texts(root).values() for line in text.splitlines() if "Ghoul" in line] == lines


def test_a_secret_heading_keeps_its_mark(root):
    assert renamed(root, "gm/plot.md", "Twist", "Turn") == ["## Turn (GM only)"]


def test_an_id_is_renamed_apart_from_its_title(project):
    root = project({"a.md": "---\nid: bog\n---\n# Marsh\n", "b.md": "[[bog]] [[Marsh]]"}).root
    analysis = analysed(root)
    assert name_to_change(analysis, cursor(analysis, "b.md", "bog"))[1] == "bog"
    assert renamed(root, "b.md", "bog", "fen") == ["id: fen", "[[fen]] [[Marsh]]"]
    assert renamed(root, "b.md", "Marsh", "Mire") == ["# Mire", "[[fen]] [[Mire]]"]


@pytest.mark.parametrize(
    ("name", "words", "new", "reason"),
    [
        ("beasts.yaml", "Cave Rat", "dire rat", "already the name of what is at beasts.yaml:4"),
        ("gm/plot.md", "End", "Plot", "already the name"),
        ("rules.md", "Cave Rat", "Rat|Vole", "cannot hold"),
        ("rules.md", "Cave Rat", " ", "needs a letter"),
        ("rules.md", "Cave Rat", "2nd Rat", "would cause a problem at rules.md:3"),
        ("rules.md", "## Bad", "Weather (GM only)", "what players may read"),
        ("gm/plot.md", "End", "*End*", "its own marks"),
        ("rules.md", "plain text", "Vole", "put the cursor on"),
        ("dicepress.yaml", "lairs.yaml", "Rules", "already the name"),
    ],
)
def test_a_rename_that_cannot_be_made_wholly_is_refused(root, name, words, new, reason):
    analysis = analysed(root)
    with pytest.raises(Refusal, match=reason):
        edits_for_rename(analysis, cursor(analysis, name, words), new)


@pytest.mark.parametrize(
    ("files", "words", "reason"),
    [
        ({"a.md": "---\ntitle: Twist (GM only)\n---\nHe lies.\n"}, "Twist", "what players may read"),
        ({"a.md": "# A\n\n## Note\n\n## Note\n\n## B\n\n[b](#note-1)\n"}, "Note", "a.md:9"),
        (
            {
                "a.md": "[[Rat]]: `value(size(where(entries('monster'), it.title != 'Rat')))`",
                "b.yaml": "- {kind: monster, title: Rat}\n- {kind: table, title: T, roll: d1, rows: [Rat]}",
            },
            "Rat",
            "the value at a.md:1",
        ),
    ],
)
def test_a_rename_that_would_quietly_change_the_book_is_refused(project, files, words, reason):
    analysis = analysed(project(files).root)
    with pytest.raises(Refusal, match=reason):
        edits_for_rename(analysis, cursor(analysis, "a.md", words), "Other")


def test_references_leave_out_a_step_of_the_same_name(root):
    analysis = analysed(root)
    found = references(analysis, cursor(analysis, "beasts.yaml", "Cave Rat"), with_definition=False)
    names = [place.uri.rpartition("/")[2] for place in found]
    assert names == [*["beasts.yaml"] * 2, *["dicepress.yaml"] * 2, "lairs.yaml", *["rules.md"] * 5]


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        (
            "art",
            "my art",
            [
                "cover: my art/rat.svg",
                "spot_art: my art",
                "![](../my%20art/rat.svg)",
                "![A rat](my%20art/rat.svg) ![[rat.svg|20]]",
            ],
        ),
        (
            "art/rat.svg",
            "art/vole.svg",
            ["cover: art/vole.svg", "![](../art/vole.svg)", "![A rat](art/vole.svg) ![[vole.svg|20]]"],
        ),
        ("notes.md", "old/jottings.md", ["exclude: [old/jottings.md]"]),
        (
            "gm",
            "lore",
            ["- lore/", "contents: [rules, rules#bad-weather, cave-rat, dire-rat, lairs.yaml, lore/, trip]"],
        ),
        ("gm/plot.md", "plot.md", ["- plot.md", "![](art/rat.svg)"]),
        ("gm/the stranger.md", "gm/vampire.md", ["Ask [[vampire|The Stranger]]."]),
        (
            "rules.md",
            "text/play.md",
            [
                "open: {format: site, audience: players, contents: [text/play.md, cave-rat, lairs.yaml]}",
                "He hates [[rules#Bad Weather|rain]] and the [[Rules]], [all of them](../text/play.md).",
                "die. Cave Rat is plain text. See [[#Bad Weather]], [rules.md](play.md#bad-weather-d2) and [this][w].",
                "![A rat](../art/rat.svg) ![[rat.svg|20]]",
                "[w]: play.md#bad-weather",
            ],
        ),
    ],
)
def test_what_names_a_file_follows_it(root, old, new, lines):
    assert changed_lines(root, lambda: move(root, old, new)) == lines


def test_a_secret_is_not_moved_to_where_its_settings_cannot_name_it(project):
    files = {
        "dicepress.yaml": "include: [a]",
        "a/dicepress.yaml": "secret: [x.md]",
        "a/x.md": "X",
        "a/y.md": "Y",
    }
    with pytest.raises(Refusal, match="cannot name it there"):
        move(project(files).root, "a/x.md", "x.md")


def standing(root, cache):
    """What no rename or move may change."""
    analysis = analysed(root, cache)
    assert analysis.diagnostics == []
    library = analysis.library
    public = sum(isinstance(node, Block) for node in Secrets(library).open_nodes())
    return public, len(library.targets), len(library.images)


@pytest.mark.parametrize(
    "source",
    ["examples/drowned-bell", *(f"templates/starter/{name}" for name in ("game", "adventure", "pamphlet"))],
)
def test_real_projects_stay_clean_and_keep_their_secrets(tmp_path, source):
    root, cache = shutil.copytree(ROOT / source, tmp_path / "game"), Cache.of_user()
    before, done = standing(root, cache), 0
    names = itertools.cycle(["Zed's Folly {}", "Æther, Réveil {}", "Salt and Quartz {}"])
    for turn in range(12):
        analysis = analysed(root, cache)
        named = list({namer_of(one.target): one.span for one in analysis.mentions}.values())
        for span in named[turn * 3 if len(named) > 30 else turn :][:1]:
            at = Span(span.file, span.start, span.start)
            apply(analysis, edits_for_rename(analysis, at, next(names).format("x" * (turn + 1))))
            done += 1
    assert done > 1
    assert standing(root, cache) == before
    for number, path in enumerate([*sorted(root.glob("*.md"))[1:4], *root.glob("art")]):
        move(root, path.name, f"part {number}/moved-{number}{path.suffix}", cache)
    assert standing(root, cache) == before


@pytest.mark.parametrize(("field", "key"), [("title", "Moles"), ("eats", "Moles"), ("diet", "Cave Rat")])
def test_a_palette_follows_a_rename_if_its_keys_are_titles(project, field, key):
    deck = f"publications:\n  deck:\n    format: cards\n    colour_by: {field}\n    palette:\n      "
    files = {
        "dicepress.yaml": deck + "Cave Rat: red\n",
        "kinds/beast.yaml": "fields:\n  eats: {ref: beast}\n  diet: text\n",
        "beasts.yaml": "kind: beast\nentries:\n  - {title: Cave Rat, eats: cave-rat, diet: Cave Rat}\n",
    }
    root = project(files).root
    analysis = analysed(root)
    apply(analysis, edits_for_rename(analysis, cursor(analysis, "beasts.yaml", "Cave Rat"), "Moles"))
    assert texts(root)["dicepress.yaml"] == f"{deck}{key}: red\n"
    assert problems(root) == []
