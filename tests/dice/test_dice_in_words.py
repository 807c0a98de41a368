"""A sentence's dice are read as its reader would, or else not at all."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.dice.in_words import rolls_in, with_rolls_replaced
from dicepress.dice.parser import parse


def read(text, digit_dice=()):
    return [(text[one.start : one.end], one.expr) for one in rolls_in(text, dict(digit_dice)) if one.expr]


@pytest.mark.parametrize(
    ("sentence", "meant"),
    {
        "Roll [two d20s] and keep one.": "2d20",
        "[Three d6] decide it.": "3d6",
        "Add [four d6's], or [five d8’s].": "4d6; 5d8",
        "Roll [two more d6], then one more [d6].": "2d6; d6",
        "Throw a [pair of d10s].": "2d10",
        "Roll [3 d6], [2 d20s] or [4 d8] dice.": "3d6; 2d20; 4d8",
        "Roll [2d10s] for two [2d6] tables.": "2d10; 2d6",
        "Wirf [zwei d6], lance [trois d8], брось [два d10], tira [dos d6s].": "2d6; 3d8; 2d10; 2d6",
        "[2個のd6]、[d8を3個]、掷[两个d10]、[d4 두 개]": "2d6; 3d8; 2d10; 2d4",
        "You find [2d10]gp, [1d20]ft off.": "2d10; d20",
        "It is [d20x10] or [d6x10] feet.": "d20 * 10; d6 * 10",
        "[1d6 × 1,000], [1d6 × 1.000], [1d6 × 10 000], [d6 × 1.5]": "d6*1000; d6*1000; d6*10000; d6*1.5",
        "It has [10 + d6] HP, and [20 − 2d4 + 1] teeth.": "10 + d6; 20 - 2d4 + 1",
        "Roll [d20] + 1/2 level, or [d6] + 2 × level.": "d20; d6",
        "Dice run [d4]-[d12], [1d4]–[1d6] or [1d6]/[2d6].": "d4; d12; d4; d6; d6; 2d6",
        "Roll [d6-d6], [d20-1d4] or [d4–1].": "d6 - d6; d20 - d4; d4 - 1",
        "Roll [4d6dl1], [2d20kh1] or [d6!] for it.": "4d6dl1; 2d20kh1; d6!",
        "[d6!]": "d6!",
        "2 × [d6] claws, or bite +2, [d8]": "d6; d8",
    }.items(),
)
def test_a_roll_is_all_of_its_words(sentence, meant):
    text = sentence.replace("[", "").replace("]", "")
    assert with_rolls_replaced(text, {}, lambda words, _: f"[{words}]") == sentence
    assert [expr for _, expr in read(text)] == [parse(dice) for dice in meant.split(";")]


@pytest.mark.parametrize(
    "sentence",
    [
        "It changes how many d20s you roll, and your pool of d6's or D10’s.",
        "See d20srd.org, or use 4d10k3.",
        "It does (level)d6, [DICE]d6, Xd6, ½d6, 1/2d6 or half a d6.",
        "Roll 8-12 d6, 1–3d6, two or three d6s, or one to four d8.",
        "Roll twenty-two d6, two hundred d6, or a dozen d6.",
        "HD 3 d6 damage. On a six d4 wolves come. You are due d6 gp.",
        "Roll two d6 + 1.",
        "Now roll a d6! Then take 2d8!",
    ],
)
def test_dice_that_the_words_leave_in_doubt_are_no_roll(sentence):
    assert read(sentence) == []


def test_a_digit_die_is_never_rolled_as_a_plain_one():
    digits = parse("d4 * 10 + d4")
    assert read("Roll d44, two d44s or d44 + 1.", {parse("d44"): digits}) == [("d44", digits)]


@given(st.integers(1, 1000), st.text("as'’x-! ", max_size=4))
def test_no_ending_takes_a_figure_from_a_die(sides, ending):
    assert all(words.startswith(f"d{sides}") for words, _ in read(f"Roll d{sides}{ending}"))


@given(
    st.lists(st.sampled_from(["d6", "2", "two", " ", "s", "-", "+", "!", "個", "(", ")", ",000", "x", "d12"]))
)
def test_rolls_never_overlap_and_no_word_is_lost(pieces):
    text = "".join(pieces)
    assert with_rolls_replaced(text, {}, lambda words, _: words) == text
