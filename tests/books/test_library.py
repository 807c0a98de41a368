"""The bundled books."""

import re
import zipfile
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from conftest import ROOT, Project, run

from dicepress.diagnostics import SourceFile
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.parser import parse
from dicepress.model.catalogue import FolderScope

# Each book's PDFs and their lengths. The booklet comes first.
LENGTHS = {
    "roll-to-cast": {"roll-to-cast": 16, "casting-variants": 7, "casting-handout": 1},
    "blood-and-steel": {"blood-and-steel": 16, "injuries": 16, "gm-screen": 4, "gm-screen-players": 4},
    "sunset-isles": {
        "sunset-isles": 16,
        "omens": 8,
        "tunnels": 2,
        "sunset-isles-6x9-lulu": 16,
        "sunset-isles-pod-drivethru": 18,
    },
}
ABOVE_THE_FOLIO = 0.93


def copy_of(book, folder):
    assert run("init", folder, "--from", book).exit_code == 0
    return Project(folder)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A new project made from a book. Each is built once, and any warning fails the build."""
    return cache(lambda book: copy_of(book, tmp_path_factory.mktemp(book)).build())


def exact(expression, context):
    return Evaluator().values(parse(expression), context).chances()


def letters_of(text):
    """Text read back from a PDF may gain or lose spaces and hyphens."""
    return "".join(filter(str.isalpha, text)).lower()


def edit(game, name, old, new):
    path = game.root / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def depth_of_ink(page):
    """How far down a page its text and pictures reach, as a share of its height."""
    grey = page.render(scale=0.5).to_pil().convert("L")
    body = grey.crop((0, 0, grey.width, int(grey.height * ABOVE_THE_FOLIO)))
    ink = body.point(lambda shade: 255 if shade < 180 else 0).getbbox()
    return ink[3] / grey.height if ink else 0


@pytest.mark.parametrize("book", LENGTHS)
def test_a_copy_of_each_book_builds_to_its_lengths_with_no_warning(built, book):
    game = built(book)
    assert {name: len(game.pages(name)) for name in LENGTHS[book]} == LENGTHS[book]
    assert letters_of("has not been playtested") in letters_of("".join(game.pages(book)))


@pytest.mark.parametrize("book", LENGTHS)
def test_no_page_ends_short_or_has_only_a_few_words(built, book):
    game = built(book)
    inside = list(enumerate(zip(game.pdf(book), game.pages(book), strict=True), 1))[2:-2]
    assert [number for number, (page, text) in inside if depth_of_ink(page) < 0.8 or len(text) < 200] == []


def test_the_screen_holds_a_whole_fight_and_no_other_games_rules(built):
    panels = [letters_of(text) for text in built("blood-and-steel").pages("gm-screen")]
    needed = [
        ("descending AC", "disarmed", "aggressive", "ammo die"),
        ("damage past 0 HP", "whether you stay conscious", "left arm"),
        ("keep the lowest", "anywhere", "splinter"),
        ("energy drain", "good rest"),
    ]
    for panel, rules in zip(panels, needed, strict=True):
        assert [rule for rule in rules if letters_of(rule) not in panel] == []
        assert not re.search("mishap|reaction|eclipse", panel)


@pytest.mark.parametrize(
    ("book", "deck"), [("blood-and-steel", "injuries"), ("roll-to-cast", "casting-variants")]
)
def test_every_card_has_its_rule_and_sends_nobody_to_the_book(built, book, deck):
    cards = [text for text in built(book).pages(deck) if "game-icons.net" not in text]
    assert [text for text in cards if len(text) < 80 or re.search(r"\brow \d|\bp\.\s\d", text)] == []


def test_the_sunset_isles_is_ready_to_release(built):
    output = built("sunset-isles").output
    assert (output / "sunset-isles-6x9-lulu-cover.pdf").exists()
    assert (output / "sunset-isles-pod-drivethru-cover.pdf").exists()
    with zipfile.ZipFile(output / "sunset-isles-bundle.zip") as bundle:
        assert {".pdf", ".epub"} <= {Path(name).suffix for name in bundle.namelist()}


def test_the_procedures_give_the_reference_odds(bundled_project):
    library = bundled_project.library
    lines = re.findall(r"(?m)^([\w-]+): (.*) = (.*)$", (ROOT / "tests" / "bundled_odds.txt").read_text())
    contexts = {book: Context(FolderScope(library, SourceFile(f"{book}/x")), {}) for book, _, _ in lines}
    wrong = [line for line in lines if exact(line[1], contexts[line[0]]) != {Fraction(line[2]): 1}]
    assert (len(lines), wrong) == (395, [])


def test_every_ruling_is_flagged_in_the_text_and_no_check_is_waived():
    sources = [path for path in (ROOT / "content").rglob("*") if path.suffix in (".md", ".yaml")]
    for rulings in (path for path in sources if path.name == "rulings.yaml"):
        text = "".join(path.read_text() for path in sources if rulings.parent in path.parents)
        text = re.sub(r"(?m)^#.*\[\[id\|\]\].*", "", text)
        assert set(re.findall(r"- id: (\S+)", rulings.read_text())) == set(
            re.findall(r"(?<!!)\[\[([\w-]+)\|\]\]", text)
        )
    assert [path for path in sources if re.search(r"\b(allow|checks):", path.read_text())] == []


def test_a_rebuilt_table_is_held_to_its_constraints(tmp_path):
    game = copy_of("blood-and-steel", tmp_path)
    edit(game, "tables.yaml", "      3-5: [", "      3-6: [")
    edit(game, "tables.yaml", "      6-10: [", "      7-10: [")
    assert "equally likely" in game.only()["message"]


def test_each_wound_says_when_it_heals_in_the_same_words_on_its_card_and_in_the_book(built):
    game = built("blood-and-steel")
    book = letters_of("".join(game.pages("blood-and-steel")))
    wounds = [text for text in game.pages("injuries") if re.search(r"(?i)table · [3-7]\b", text)]
    rules = [letters_of(text[re.search("You die|Roll ", text).start() :]) for text in wounds]
    assert len(rules) == 5
    assert [rule for rule in rules if rule not in book or "healsindweeks" not in rule] == []
