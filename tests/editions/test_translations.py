"""A translation is held to its original."""

import json
import shutil

import pytest
from conftest import run
from hypothesis import given
from hypothesis import strategies as st

from dicepress.diagnostics import Report
from dicepress.editions.translation.figures import figures_in, may_spell
from dicepress.editor.settings_requests import settings_requests
from dicepress.pipeline.loading import load_project
from dicepress.source.files import Folder

BOOKS = """publications:
  zine: {format: booklet, audience: players}
  web: {format: site, audience: players, downloads: [zine]}
"""
PLAN = "```map\nplan: |\n  aa+bbScc\n```\n\n"
ENGLISH = f"""# The Mill

The miller pays 1,000 gold. Three rats bite for 1d6-1, and 50% of them flee.

> [!referee]
> The miller is a ghost, and has been one for years.

| d6 | Find |
|---|---|
| 1-2 | 1.5 sacks of flour |
| 3-6 | Nothing |

{PLAN}<!-- key: a -->
## Yard

The pit is 30 feet deep. `stats(rat)`

<!-- key: b -->
## Loft

Dust lies over everything here.

<!-- key: c -->
## Cellar

It is cold and it is wet.
"""
GERMAN = f"""# Die Mühle

Der Müller zahlt 1.000 Gold.

3 Ratten beißen mit W6 - 1, und 50 % fliehen.

> [!referee]
> Der Müller ist ein Geist, und das schon seit Jahren.

| W6 | Fund |
|---|---|
| 1-2 | 1,5 Sack Mehl |
| 3-6 | Nichts |

{PLAN}<!-- key: a -->
## Hof

<!-- allow: translation-differs -->
Die Grube ist 9 Meter tief.

`stats(ratte)`

<!-- key: b -->
## Boden

Auf allem liegt hier Staub.

<!-- key: c -->
## Keller

Es ist kalt und es ist nass.
"""
GAME = {
    "dicepress.yaml": "include: [en, de]",
    "en/dicepress.yaml": BOOKS,
    "en/mill.md": ENGLISH,
    "en/beasts.yaml": "kind: monster\nentries:\n- {title: Rat, hp: 2, str: 4}\n- {title: Wolf, hp: 6, str: 12}",
    "en/luck.yaml": "kind: procedure\nsteps:\n  result: 2d6 >= 8",
    "de/glueck.yaml": "kind: procedure\nsteps:\n  result: 2d6 >= 8",
    "de/dicepress.yaml": f"translates: en\nlang: de\n{BOOKS}",
    "de/muehle.md": GERMAN,
    "de/tiere.yaml": "kind: monster\nentries:\n- {title: Isegrim, hp: 6, str: 12}\n- {title: Ratte, hp: 2, str: 4}",
}
SLIPS = [
    ("de/muehle.md", "1.000", "100", 3, "en/mill.md:3"),
    ("de/muehle.md", "3 Ratten", "Vier Ratten", 5, "en/mill.md:3"),
    ("de/muehle.md", "W6 - 1", "W6 + 1", 5, "en/mill.md:3"),
    ("de/muehle.md", "1-2 | 1,5 Sack Mehl |\n| 3", "1-3 | 1,5 Sack Mehl |\n| 4", 12, "en/mill.md:10"),
    ("de/muehle.md", "1,5", "2,5", 12, "en/mill.md:10"),
    ("de/muehle.md", "aa+bb", "aa.bb", 15, "en/mill.md:13"),
    ("de/muehle.md", "(ratte)", "(isegrim)", 26, "en/mill.md:21"),
    ("de/glueck.yaml", "8", "9", 3, "en/luck.yaml:3"),
    ("de/tiere.yaml", "hp: 2", "hp: 3", 4, "en/beasts.yaml:3"),
    ("de/tiere.yaml", ", str: 12", "", 3, "en/beasts.yaml:4"),
]


def changed(*slips):
    files = dict(GAME)
    for name, right, wrong, *_ in slips:
        assert right in files[name]
        files[name] = files[name].replace(right, wrong)
    return files


def to_do(game, *options):
    (one,) = json.loads(run("translation", game.root, "--format", "json", *options).stdout)["translations"]
    return [(item["state"], item["file"], item["line"], item["words"]) for item in one["to_do"]]


def test_a_faithful_translation_gets_no_message(project):
    game = project(GAME)
    assert game.found() == [] and to_do(game) == []


def test_each_slip_is_reported_once_with_both_places(project):
    found = project(changed(*SLIPS)).diagnostics()
    assert {(one["code"], one["severity"]) for one in found} == {("translation-differs", "warning")}
    assert sorted((one["file"], one["line"]) for one in found) == sorted((s[0], s[3]) for s in SLIPS)
    for name, _, _, line, original in SLIPS:
        assert any((one["file"], one["line"]) == (name, line) and original in one["message"] for one in found)


@pytest.mark.parametrize(
    "slip",
    [
        ("de/muehle.md", "> [!referee]\n> ", ""),
        ("de/muehle.md", "bbScc", "bb+cc"),
        ("en/beasts.yaml", "title: Wolf", "audience: referee, title: Wolf"),
        ("de/dicepress.yaml", "site, audience: players", "site, audience: referee"),
    ],
)
def test_a_lost_secret_stops_even_a_draft_whatever_is_waived(project, slip):
    files = changed(slip)
    files["dicepress.yaml"] += "\nchecks: {translation-differs: off}"
    files["de/muehle.md"] = "---\nallow: [translation-differs]\n---\n" + files["de/muehle.md"]
    game = project(files)
    found = game.only("build", "--draft")
    assert (found["code"], found["severity"]) == ("translation-differs", "error")
    assert not game.output.exists()


def differences(project, english, german, suffix="md"):
    files = {"dicepress.yaml": "include: [en, de]", "en/dicepress.yaml": "", f"en/a.{suffix}": english}
    files |= {"de/dicepress.yaml": "translates: en\nlang: de", f"de/a.{suffix}": german}
    found = project(files).diagnostics()
    assert {(one["code"], one["severity"]) for one in found} <= {("translation-differs", "warning")}
    return [one["line"] for one in found]


@pytest.mark.parametrize(
    ("english", "german", "lines"),
    [
        ("Ice does d6. Fire does d8.", "Eis macht W8. Feuer macht W6.", [1, 1]),
        ("Rest heals 2.\n\nHerbs heal 5.", "Rast heilt 5.\n\nKraut heilt 2.", [1, 3]),
        ("Pay 5 for 2 nights.", "Für 2 Nächte zahlst du 5.", []),
        ("- Net: 5\n- Oil: 2", "- Lampenöl: 2\n- Netz: 5", []),
        ("- Net: 5, d4\n- Axe: 2, d8", "- Netz: 2, W4\n- Axt: 5, W8", [1, 2]),
        ("It is wet.", "Es ist nass.\n\n> [!referee]\n> Der Müller ist seit Jahren ein Geist.", [4]),
        ("# Mill\n\nIt is wet.", "# Mühle\n\nEs ist nass.\n\n## Geist [!referee]\n\nEr spukt.", [5]),
        (
            "The wheel has not turned since a flood took the weir.\n\n> [!referee]\n> 2 ghosts have jammed it shut.",
            "Das Rad steht still, seit die Flut das Wehr mitriss.",
            [1],
        ),
        ("Pay 5.\n\nWin `odds(d6 > 4)`.", "Zahle 6.\n\nSiege zu `odds(d6 >= 4)`.", [1, 3]),
    ],
)
def test_slips_in_a_very_small_game(project, english, german, lines):
    assert differences(project, english, german) == lines


def test_a_waived_difference_hides_no_computed_one(project):
    chance = "\n`odds(luck().result)`\n"
    files = changed(("de/glueck.yaml", ">=", ">"))
    files["en/mill.md"] += chance
    files["de/muehle.md"] += chance.replace("luck", "glueck")
    assert project(files).found() == [("translation-differs", "de/muehle.md", 38)]


def test_a_card_in_a_sheet_may_differ(project):
    english = "Name,Text\nHook,Climb 20 feet.\nRope,It is 50 feet long."
    german = "Name,Text,Allow\nHaken,Klettere 6 Meter.,translation-differs\nSeil,Es misst 15 Meter.,"
    assert differences(project, english, german, "csv") == [3]


def test_a_secret_may_be_given_up_where_it_stands(project):
    assert (
        project(changed(("de/muehle.md", "> [!referee]\n> ", "<!-- allow: secret-leak -->\n"))).found() == []
    )


def test_what_is_left_to_translate(project):
    files = changed(("de/muehle.md", "Auf allem liegt hier Staub.", "Dust lies over everything here."))
    game = project(files | {"en/weir.md": "# The Weir\n\nIt is 3 yards high."})
    assert game.found() == [("untranslated", "de/dicepress.yaml", 1)]
    assert to_do(game) == [
        ("missing", "de/dicepress.yaml", 1, "The Weir"),
        ("untranslated", "de/muehle.md", 31, "Dust lies over everything here."),
    ]


def test_what_has_changed_in_the_original(project, tmp_path):
    shutil.copytree(project(GAME).root, tmp_path / "old")
    game = project(changed(("en/mill.md", "it is wet", "it is dry")))
    change = ("changed", "de/muehle.md", 36, "'It is cold and it is wet.' is now 'It is cold and it is dry.'")
    assert to_do(game, "--since", tmp_path / "old") == [change]
    assert to_do(game, "--since", tmp_path / "old/en") == [change]


def test_a_copy_has_its_own_names(project):
    copy = {name.replace("en/", "de/"): text for name, text in GAME.items() if name.startswith("en/")}
    files = {name: text for name, text in GAME.items() if "de/" not in name} | copy
    game = project(files | {"de/dicepress.yaml": GAME["de/dicepress.yaml"]})
    assert game.found() == [("untranslated", "de/dicepress.yaml", 1)]
    outlines = load_project(Folder(game.root), Report()).outlines
    assert [one.publication.name for one in outlines] == ["zine", "web", "zine-de", "web-de"]
    assert outlines[3].publication.meant_by("zine") == "zine-de"
    library = outlines[2].library
    assert {one.folder for one in library.of_kind("monster", library.files["de/mill.md"].span.file)} == {"de"}


def test_a_name_is_not_found_in_another_language(project):
    found = project(changed(("de/muehle.md", "Es ist kalt", "Ein [[wolf]] ist kalt"))).only()
    assert found["code"] == "unknown-reference" and "en/beasts.yaml:4" in found["message"]


@pytest.mark.parametrize(
    ("english", "german", "code"),
    [
        ("", "fr", "unknown-reference"),
        ("", "de", "circular-reference"),
        ("translates: de", "en", "circular-reference"),
    ],
)
def test_a_wrong_original(project, english, german, code):
    settings = {"en/dicepress.yaml": english, "de/dicepress.yaml": f"translates: {german}"}
    game = project({"dicepress.yaml": "include: [en, de]", "en/a.md": "Yes", "de/a.md": "Ja"} | settings)
    assert game.found() == [(code, "de/dicepress.yaml", 1)]


def test_the_editor_changes_the_publication_of_the_right_language(project):
    requests = settings_requests(Folder(project(GAME).root))
    (edit,) = requests["rename_publication"]({}, name="zine-de", to="heft")["edits"]
    assert (edit["name"], edit["after"]) == ("de/dicepress.yaml", edit["before"].replace("zine", "heft"))
    assert requests["chapters"]({}, publication="zine-de")["owner"] == "zine-de"


@pytest.mark.parametrize(
    "alike",
    [
        ("d6", "1d6", "1W6", "1к6", "k6", "１Ｄ６"),
        ("d%", "1W100"),
        ("1,234.5", "1.234,50", "1 234,5", "1’234.5"),
        ("2d6-1", "2W6 − 1"),
        ("3-5", "3 bis 5", "3–5"),
        ("1, 2, 3", "1,2,3"),
        ("½", "1/2"),
    ],
)
def test_figures_that_are_alike(alike):
    (values,) = {tuple(one.value for one in figures_in(words)) for words in alike}
    assert values


@given(st.integers(1, 10**9), st.integers(1, 9), st.sampled_from([",.", ".,", "\u202f,", "'."]))
def test_any_number_is_read_with_any_marks(whole, tenths, marks):
    written = f"{whole:,}.{tenths}".translate(str.maketrans(",.", marks))
    assert [one.value for one in figures_in(f"for {written} gold")] == [f"{whole}.{tenths}"]


def test_numbers_in_words():
    (three,) = figures_in("3")
    assert may_spell("ein dreiköpfiger Hund", "de", three) and may_spell("тремя", "ru", three)
    assert not may_spell("dreizehn", "de", three) and not may_spell("drei", "tlh", three)
