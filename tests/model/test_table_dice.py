"""Dice as games write them: counted from 0, read as digits, in full-width figures, or drawn as cards."""

import json
import re
from fractions import Fraction
from itertools import pairwise, product

import pytest
from conftest import Project, run
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.checks.tables import check_tables
from dicepress.diagnostics import Report
from dicepress.model.tables.decks import deck_for
from dicepress.model.tables.table import Table
from dicepress.pipeline.loading import load_project
from dicepress.source.files import Folder

RANKS = ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"]
TRUMPS = (
    "The Fool,I. The Magician,II High Priestess,Empress,4 - The Emperor,Hierophant,Lovers,Chariot,VIII Justice,"
    "Hermit,Wheel of Fortune,XI Strength,Hanged Man,Death,Temperance,Devil,Tower,Star,Moon,Sun,Judgment,World"
)
WORDS = "A 2 10 K Kn - + , of ♥ Cups red other Joker Sun XX major ("
CURE = r"""(?:(?<=as ')|(?<=or ')|(?<=write '))[^']+|\w+(?= would fit)"""
LOW_FIRST = "11-16; 22-26; 33-36; 44-46; 55-56; 66"


def chance_of(row):
    return sum(chance for total, chance in row.table.chances.items() if row.covers(total))


def table(head, keys, before=""):
    rows = "".join(f"| {key.strip()} | Row {number} |\n" for number, key in enumerate(keys.split(";")))
    return f"# Omens\n\n{before}\n| {head} | Omen |\n|---|---|\n{rows}"


def read(game, text, name="a.md"):
    """The table, and what is said of it."""
    report = Report()
    project = load_project(Folder.at(game.write({name: text}).root), report)
    check_tables(project, report)
    return next((one for one in project.library.entries if isinstance(one, Table)), None), report.diagnostics


@pytest.fixture
def game(tmp_path):
    return Project(tmp_path)


def shares(found, out_of):
    return [chance_of(row) * out_of for row in found.rows]


SOUND = [
    ("d10", "0; 1-4; 5-9", (0, 9), [1, 4, 5]),
    ("d10", "00; 01-04; 05-09", (0, 9), [1, 4, 5]),
    ("d10", "5-9; 0-4", (0, 9), [5, 5]),
    ("d10", "1-4; 5-9; 0", (1, 10), [4, 5, 1]),
    ("d10", "1-4; 5-8; 9-0", (1, 10), [4, 4, 2]),
    ("d100", "00-09; 10-49; 50-99", (0, 99), [10, 40, 50]),
    ("d%", "00; 01-49; 50-99", (0, 99), [1, 49, 50]),
    ("d100", "01-09; 10-99; 00", (1, 100), [9, 90, 1]),
    ("Roll", "00-09; 10-99", (0, 99), [10, 90]),
    ("2d10", "0-8; 9; 10-18", (0, 18), [45, 10, 45]),
    ("2d10", "01-60; 61-00", (1, 100), [60, 40]),
    ("d20 (0-19)", "0-4; 5-19", (0, 19), [5, 15]),
    ("d44", "11-14; 21-24; 31-44", (11, 44), [4, 4, 8]),
    ("d44", "1-11; 12-44", (1, 44), [11, 33]),
    ("d36", "11-16; 21-35; 36", (11, 36), [6, 11, 1]),
    ("d88", "11-18; 21-88", (11, 88), [8, 56]),
    ("d666", "111-166; 211-665; 666", (111, 666), [36, 179, 1]),
    ("d468", "111-168; 211-468", (111, 468), [48, 144]),
    ("d30", "1-10; 11-30", (1, 30), [10, 20]),
    ("d30", "10-19; 20-39", (10, 39), [10, 20]),
    ("d610", "10-19; 20-69", (10, 69), [10, 50]),
    ("2d6", "11-16; 21-66", (11, 66), [6, 30]),
    ("Roll", "11-24; 31-44", (11, 44), [8, 8]),
    ("d66", "1; 2-10; 11-66", (1, 66), [1, 9, 56]),
    ("d66", LOW_FIRST, (11, 66), [11, 9, 7, 5, 3, 1]),
    ("d66", "11; 21-22; 31-33; 41-44; 51-55; 61-66", (11, 66), [1, 3, 5, 7, 9, 11]),
    ("d66 (low first)", "11-26; 33-66", (11, 66), [20, 16]),
    ("d66", "11-26; 31-66", (11, 66), [12, 24]),
    ("1D6", "１～２; 3〜4; ５－６", (1, 6), [2, 2, 2]),
    ("２ｄ６", "４以下; ５、６; 7~9; １０以上", (2, 12), [6, 9, 15, 6]),
    ("出目（Ｄ１０）", "０～２; ３～９", (0, 9), [3, 7]),
    ("d6 + [Luck Bonus]", "1-3; 4-6; 7-9", (1, 6), [3, 3, 0]),
    ("d6 + (Luck)", "1-3; 4-6; 7-9", (1, 6), [3, 3, 0]),
    ("d6 + 1 + {STR}", "2-4; 5-7; 8-9", (2, 7), [3, 3, 0]),
    ("Luck + d6", "1-3; 4-6; 7-9", (1, 6), [3, 3, 0]),
    ("d6+", "2-4; 5-7; 8-12", (2, 7), [3, 3, 0]),
    ("Card", ";".join(RANKS), (1, 52), [1] * 13),
    ("Draw", "A; 2-10; J, Q or K; Jokers", (1, 54), [4, 36, 12, 2]),
    ("Card", "2-9; 10-A", (1, 52), [8, 5]),
    ("Suit", "♠️; Hearts (love); Diamonds / Clubs", (1, 52), [1, 1, 2]),
    ("Card", "AS; Any other spade; Red face cards; Other red; Clubs", (1, 52), [1, 12, 6, 20, 13]),
    ("Card", "Ace of Hearts; 2-10 of Hearts; J♥-K♥", (1, 13), [1, 9, 3]),
    ("Card", "A; 2-7; J-K", (1, 40), [1, 6, 3]),
    ("Card", "Jack; Queen; King", (11, 22), [1, 1, 1]),
    ("Karte", "Ass; 7-10; Bube, Dame; König", (1, 32), [1, 4, 2, 1]),
    ("Carte", "As; 2-10; Valet; Dame; Roi", (1, 52), [1, 9, 1, 1, 1]),
    ("Carte", "As de cœur; Autre cœur; Carreau; Noir", (1, 52), [1, 12, 13, 26]),
    ("Card", "Aces; 2s; 3-10; Face cards", (1, 52), [1, 1, 8, 3]),
    ("Card", "A-10; J-K; Joker (red); Joker (black)", (1, 54), [40, 12, 1, 1]),
    ("Карта", "Туз; 6-10; Валет; Дама; Король", (1, 36), [1, 5, 1, 1, 1]),
    ("Масть", "Черви; Буби; Крести; Пики", (1, 52), [1] * 4),
    ("Tarot", "0; 1-21", (0, 21), [1, 21]),
    ("2D6", "5未満; 5～9; 10以上", (2, 12), [1, 4, 1]),
    ("d44", "11-14; 21-34; 41+", (11, 44), [1, 2, 1]),
    ("d44", ";".join(f"{tens}-{units}" for tens in "1234" for units in "1234"), (11, 44), [1] * 16),
    ("Card", TRUMPS.replace(",", ";"), (0, 21), [1] * 22),
    ("Major Arcana", "0; I-X; XI-XXI", (0, 21), [1, 10, 11]),
    ("Card", "Cups; Wands; Swords or Coins; Major Arcana", (0, 77), [14, 14, 28, 22]),
    ("Tarot", "Ace-10; Page; Knight; Queen or King", (1, 56), [10, 1, 1, 2]),
]


@pytest.mark.parametrize(("head", "keys", "ends", "weights"), SOUND)
def test_a_sound_table_has_no_fault_and_its_true_odds(game, head, keys, ends, weights):
    found, said = read(game, table(head, keys))
    assert [one.message for one in said] == []
    assert (min(found.chances), max(found.chances)) == ends
    assert shares(found, sum(weights)) == weights


@pytest.mark.parametrize(
    ("head", "keys", "code", "words"),
    [
        ("d10", "0-3; 5-9", "table-gap", "no row for 4 on a d10 (0-9)"),
        ("d10", "0-3; 4-8", "table-gap", "no row for 9"),
        ("d100", "00-49; 49-99", "table-overlap", "49 is also"),
        ("d44", "11-14; 21-22; 24-44", "table-gap", "no row for 23 on a d44 (11-44)"),
        ("d66", "11-16; 21-26; 31-36", "table-gap", "no row for 41-66 on a d66"),
        ("d66", "11-16; 22-26; 33-36; 44-46; 66", "table-gap", "no row for 55-56 on a d66 (low die first)"),
        ("d66", "11-33; 34-46; 55-66", "table-gap", "no row for 51-54"),
        ("1D6", "１～２; ４～６", "table-gap", "no row for 3"),
        ("d6 + [Luck]", "1-6; 8-9", "table-gap", "no row for 7"),
        ("2d6 + Cool", "6-; 8-9; 10+", "table-gap", "no row for 7 on 2d6"),
        ("d20", "1-5; 10-15; 16-20; 21+", "table-gap", "no row for 6-9 on a d20"),
        ("d20", "10-14; 15-19; 20-24; 25+", "table-gap", "no row for 1-9 on a d20"),
        ("2d6", "10-12; 13+", "table-gap", "no row for 2-9 on 2d6"),
        ("d10", "0; 1-8; 9+", "unclear-dice", "as 1-10, which is how it is rolled, but also as 0-9"),
        ("d100", "00-09; 10-100", "unclear-dice", "also as 0-99"),
        ("d66", "1-20; 21-66", "unclear-dice", "also as 1-66"),
        ("Card", ";".join(RANKS).replace("7;", ""), "table-gap", "no row for 7 among 52 cards"),
        ("Card", ";".join(RANKS[:-1]), "table-gap", "no row for King"),
        ("Suit", "Hearts; Clubs; Spades", "table-gap", "no row for Diamonds"),
        ("Card", "Red; Spades; A-J of Clubs; K♣", "table-gap", "no row for Q♣"),
        ("Card", "Red; Black; Ace of Spades", "table-overlap", "A♠ is also in the row 'Black'"),
        ("Card", TRUMPS.replace("Tower,", "").replace(",", ";"), "table-gap", "no row for Tower"),
        ("Card", "A-9; 10; J; Q; K; Jocker", "bad-range", "'Jocker' is not a card"),
    ],
)
def test_a_slip_is_named(game, head, keys, code, words):
    (one,) = read(game, table(head, keys))[1]
    assert (one.code, words in one.message) == (code, True), one.message


@pytest.mark.parametrize(
    ("head", "keys"),
    [
        ("Card", "Ace of Spades; King of Hearts"),
        ("Card", "1; 2; 3; 4; 5; 6; 7; 8; 9; 10"),
        ("Card", "Sun; Moon; Comet; Void; Fool"),
        ("Rank", "Page; Squire; Knight; Baron; King"),
        ("Rank", "A; B; C; D; S"),
        ("Rank", "1; 2; 3; 4-10"),
        ("Colour", "Red; Black"),
        ("Card", ";".join(f"{name}; {name} (reversed)" for name in TRUMPS.split(","))),
        ("Weapon", "Clubs; Swords; Staves; Rods"),
    ],
)
def test_other_tables_are_not_taken_for_cards(game, head, keys):
    assert read(game, table(head, keys)) == (None, [])


@pytest.mark.parametrize(
    ("head", "keys"),
    [
        ("d6", "0-2; 3-5"),
        ("d6", "2-4; 5-7"),
        ("d20", "2-6; 7; 8-12"),
        ("d6", "1-3; 4-6; 7; 8"),
        ("d6", "0; 1-6; 7"),
        ("d6", "1-3; 4-8"),
        ("d12", "1-5; 6-11"),
        ("2d6", "1; 2-12"),
        ("d10", "0; 1-8; 9+"),
        ("d66", "1-20; 21-66"),
        ("d66", "11-26; 33-66"),
        ("d66", "1-30; 31-50"),
    ],
)
def test_each_cure_in_a_hint_gives_a_table_on_which_every_roll_lands(game, head, keys):
    said = read(game, table(head, keys))[1]
    cures = {cure for one in said for cure in re.findall(CURE, one.hint)}
    if head == "d66" and "33" in keys:
        cures.remove("d66 (11-66)")  # That one needs its missing rows too.
    assert cures
    for cure in cures:
        found, left = read(game, table(head, keys, cure) if cure[0] == "<" else table(cure, keys))
        assert [one.message for one in left] == [], cure
        assert sum(shares(found, 1)) == 1, cure


@pytest.mark.parametrize(
    ("modifier", "keys", "ends"), [("-1", "0-4; 5-9", (0, 9)), ("2..4", "3-7; 8-14", (3, 12))]
)
def test_a_roll_takes_a_modifier_that_the_table_cannot_do_without(game, modifier, keys, ends):
    found, said = read(game, table("d10", keys, f"<!-- modifier: {modifier} -->"))
    assert (said, min(found.chances), max(found.chances), shares(found, 2)) == ([], *ends, [1, 1])
    answer = json.loads(run("odds", "omens", "--project", game.root, "--format", "json").stdout)
    assert answer["distribution"] == {"Row 0": "1/2", "Row 1": "1/2"}


@pytest.mark.parametrize(("result", "keys"), [("雨", ["１～５", "６以上"]), ("Rain", ["1–5", "6+"])])
def test_full_width_ranges_print_as_written_only_among_such_words(game, result, keys):
    found, _ = read(game, f"|d6|Omen|\n|-|-|\n|１～５|{result}|\n|６以上|x|")
    assert [row.key for row in found.rows] == keys


def test_full_width_ranges_alone_ask_for_no_font(game):
    assert game.write({"a.md": table("1D6", "１～２; 3〜6")}).found() == []


def test_the_text_can_say_that_the_low_die_comes_first(game):
    found, said = read(game, table("d66", "11-26; 33-66", "Roll two dice, and read the lower first.\n"))
    assert (said, shares(found, 36)) == ([], [20, 16])
    found, said = read(game, table("d66", "11-26; 31-66", "The lowest score goes first.\n"))
    assert (said, shares(found, 36)) == ([], [12, 24])


@pytest.mark.parametrize(
    ("name", "text", "ends", "weights"),
    [
        ("a.md", "# Omens (d10)\n\n" + "".join(f"{n}. x\n" for n in range(10)), (0, 9), [1] * 10),
        ("a.md", "# Omens (d44)\n\n" + "1. x\n" * 16, (11, 44), [1] * 16),
        ("a.md", "# 予兆表（１Ｄ６）\n\n|出目|予兆|\n|-|-|\n|１～５|雨|\n|６|雪|", (1, 6), [5, 1]),
        ("a.md", "|d100|A|d100|A|\n|-|-|-|-|\n|00|a|10-49|c|\n|01-09|b|50-99|d|", (0, 99), [1, 9, 40, 50]),
        ("a.md", "|d10|A|d10|A|\n|-|-|-|-|\n|1-3|a|7-9|c|\n|4-6|b|0|d|", (1, 10), [3, 3, 3, 1]),
        ("a.md", "|d10|0-2|3-9|\n|-|-|-|\n|Omen|a|b|", (0, 9), [3, 7]),
        ("a.md", "|d10|d4|A|\n|-|-|-|\n|0-4|1|a|\n| |2-4|b|\n|5-9|1|c|\n| |2-4|d|", (1, 94), [1, 3, 1, 3]),
        ("a.md", "|Suit|Rank|A|\n|-|-|-|\n|Red|A|a|\n| |2-K|b|\n|Black| |c|", (1, 52), [1, 12, 13]),
        ("a.md", "|Card|A|Card|A|\n|-|-|-|-|\n|A|a|J|c|\n|2-10|b|Q-K|d|", (1, 52), [1, 9, 1, 2]),
        ("a.md", "|d66|1-2|3-6|\n|-|-|-|\n|1|a|b|\n|2-6|c|d|", (11, 66), [1, 2, 5, 10]),
        ("a.md", "|Card|A|\n|-|-|\n|Red||\n|A|a|\n|2-K|b|\n|Black||\n|A-K|c|", (1, 52), [0, 1, 12, 0, 13]),
        (
            "a.md",
            "|Card|A|\n|-|-|\n|A|a|\n|2-8|b|\n\n|Card|A|\n|-|-|\n|[!referee] 9-K|c|",
            (1, 52),
            [1, 7, 5],
        ),
        ("a.csv", "d10,Omen\n0,a\n1-9,b\n", (0, 9), [1, 9]),
        ("a.csv", "Card,Omen\nRed,a\nSpades,b\nClubs,c\n", (1, 52), [2, 1, 1]),
        ("a.yaml", "kind: table\nroll: d100\nrows:\n  00-09: a\n  10-99: b", (0, 99), [1, 9]),
        ("a.yaml", f"kind: table\nroll: d10 (0-9)\nrows: [{'x, ' * 10}]", (0, 9), [1] * 10),
        ("a.yaml", f"kind: table\nroll: d36\nrows: [{'x, ' * 18}]", (11, 36), [1] * 18),
        ("a.yaml", "kind: table\nroll: cards\nrows:\n  Ace: a\n  2-King: b", (1, 52), [1, 12]),
    ],
)
def test_every_shape_of_table_reads_them(game, name, text, ends, weights):
    found, said = read(game, text, name)
    assert [one.message for one in said] == []
    assert (min(found.chances), max(found.chances), shares(found, sum(weights))) == (*ends, weights)


@pytest.mark.parametrize(
    ("keys", "shown"), [("A-J; Q; K", "A"), ("Red; Black", "♠"), ("Red; Black 2-K; Other", "A♠")]
)
def test_a_draw_shows_what_its_table_asks_of_the_card(game, keys, shown):
    assert read(game, table("Card", keys))[0].deck.shown[1] == shown


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.md", "|Card|♠|♥|♦|♦|\n|-|-|-|-|-|\n|A-10|s|h|d|c|\n|J-K|S|H|D|C|", "no column for Clubs"),
        ("a.md", "|d66|1-2|4-6|\n|-|-|-|\n|1|a|b|\n|2-6|c|d|", "no row for 13, 23, 33, 43, 53, 63 on a d66"),
        ("a.yaml", "kind: table\nroll: cards\nrows:\n  Goblin: a", "'Goblin' is not a card"),
    ],
)
def test_a_slip_in_another_shape_is_named(game, name, text, words):
    assert words in [one.message for one in read(game, text, name)[1]]


def test_each_cell_of_a_d66_grid_is_a_row(game):
    found, _ = read(game, "|d66|1|2-6|\n|-|-|-|\n|10|a|b|\n|20|c|d|")
    assert [f"{row.key} {row.cells[0]}" for row in found.rows] == ["11 a", "12–16 b", "21 c", "22–26 d"]


def test_a_joker_reads_every_suits_column(game):
    deck = read(game, BY_SUIT + "|Joker|j||||\n")[0].deck
    assert [deck.skips("♠", card) for card in (1, 14, 53)] == [False, True, False]


def test_a_sheet_of_named_cards_is_still_a_list_of_entries(game):
    assert read(game, "Card,Name\nRed,Blood\nSpades,Grave\nClubs,Wood\n", "a.csv") == (None, [])


@settings(max_examples=30)
@given(st.lists(st.sampled_from([3, 4, 6, 8]), min_size=2, max_size=3), st.booleans(), st.randoms())
def test_digit_dice_have_the_odds_that_counting_gives(tmp_path_factory, sides, is_low_first, rng):
    sides = [sides[0]] * len(sides) if is_low_first else sides
    throws = product(*(range(1, size + 1) for size in sides))
    rolls = [int("".join(map(str, sorted(throw) if is_low_first else throw))) for throw in throws]
    faces = sorted(set(rolls))
    cuts = [0, *sorted(rng.sample(range(1, len(faces)), 3)), len(faces)]
    ranges = [(faces[start], faces[end - 1]) for start, end in pairwise(cuts)]
    head = f"d{''.join(map(str, sides))}{', low die first' * is_low_first}"
    text = table(head, ";".join(f"{low}-{high}" for low, high in ranges))
    found, said = read(Project(tmp_path_factory.mktemp("digits")), text)
    assert said == []
    assert shares(found, len(rolls)) == [sum(low <= roll <= high for roll in rolls) for low, high in ranges]


@given(st.lists(st.lists(st.sampled_from(WORDS.split())).map(" ".join)))
def test_any_words_give_only_cards_of_the_deck(keys):
    for label in ("Card", "Major arcana"):
        if deck := deck_for(keys, label, is_sure=True):
            assert len(deck.rows) == len(keys)
            assert all(set(row or ()) <= set(deck.cards) for row in deck.rows)
            assert len({card.name() for card in deck.cards.values()}) == len(deck.cards)


BY_SUIT = "# Prompts\n\n|Card|♠|♥|♦|♣|\n|-|-|-|-|-|\n|A-10|s|h|d|c|\n|J-K|S|H|D|C|\n"
BOOK = {
    "a.md": table("d10", "0; 1-9").replace("Omens", "Zero"),
    "b.md": table("d44", "11-14; 21-44").replace("Omens", "Digits").replace("Row 0", "Take d44"),
    "c.md": table("d66", LOW_FIRST).replace("Omens", "Moods"),
    "d.md": BY_SUIT,
    "dicepress.yaml": "publications:\n  vtt: {format: foundry}\n  chat: {format: roll20}",
}


def test_roll_shows_the_face_or_the_card_that_gave_the_row(game):
    def rolls(name):
        return run("roll", name, "--project", game.root, "-n", 150, "--seed", 1).stdout.splitlines()

    game.write(BOOK)
    assert set(rolls("zero")) == {f"Zero: [{n}] → {n}: Row {min(n, 1)}" for n in range(10)}
    assert {int(n) for line in rolls("digits") for n in re.findall(r"d44 \((\d+)", line)} <= {
        tens + units for tens in (10, 20, 30, 40) for units in (1, 2, 3, 4)
    }
    assert len(set(rolls("prompts"))) > 40
    for line in rolls("prompts"):
        rank, suit, letter = re.fullmatch(r"Prompts: \[(\w+)(.)\]: \S+ \| (\w)", line).groups()
        assert letter == ("SHDC" if rank in "JQK" else "shdc")["♠♥♦♣".index(suit)]


def test_exports_have_the_same_odds_and_come_back_alike(game, tmp_path_factory):
    folder = game.write(BOOK).build().output
    exported = {path.stem: json.loads(path.read_text()) for path in (folder / "vtt").glob("*.json")}
    assert {
        name: (one["formula"], [row["range"] for row in one["results"]][:2]) for name, one in exported.items()
    } == {
        "zero": ("(1d10 - 1)", [[0, 0], [1, 9]]),
        "digits": ("(1d4 * 10 + 1d4)", [[11, 14], [21, 44]]),
        "moods": ("1d36", [[1, 11], [12, 20]]),
        "prompts": ("1d52", [[1, 10], [11, 20]]),
    }
    assert "[[/r (1d4 * 10 + 1d4)]]" in exported["digits"]["results"][0]["description"]
    assert exported["prompts"]["results"][1]["description"] == "<p>A-10</p><p>♥: h</p>"
    weights = re.findall(r"--(\d+) --\n", (folder / "chat/tables.txt").read_text())
    assert " ".join(weights) == "1 9 1 3 11 9 7 5 3 1 10 10 10 10 3 3 3 3"
    for name, first in {"zero": "1/10", "digits": "1/4", "moods": "11/36", "prompts": "10/52"}.items():
        again = Project(tmp_path_factory.mktemp(name))
        run("import", folder / f"vtt/{name}.json", "-o", again.root)
        found, said = read(again, (again.root / f"{name}.md").read_text(), f"{name}.md")
        assert (said, chance_of(found.rows[0])) == ([], Fraction(first))
