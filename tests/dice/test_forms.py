"""A procedure's form: what is wrong with one, how the terminal tells it, and the bundled ones against their rules."""

import random
import re
from itertools import combinations

import pytest
from conftest import run
from hypothesis import given
from hypothesis import strategies as st

from dicepress.diagnostics import SourceFile
from dicepress.dice.evaluator import Context, Evaluator
from dicepress.dice.parser import parse
from dicepress.dice.pools import selections
from dicepress.dice.roller import Roller
from dicepress.dice.values import members
from dicepress.dice.views import HELD
from dicepress.model.catalogue import FolderScope
from dicepress.terminal.rolls import Teller

CAST = """kind: procedure
inputs: {spend: 1..3}
state: {pool: {start: 3, range: 0..3}}
require: spend <= pool
steps: {roll: (spend)d6}
next: {pool: pool - 1}
"""


@pytest.mark.parametrize(
    ("setting", "code", "words"),
    [
        ("form: maybe", "bad-value", "true or false"),
        ("form: {outcom: Done.}", "unknown-field", "outcome"),
        ("form: {show: [rol]}", "unknown-field", "roll"),
        ("form: {chapter: magick}", "unknown-reference", "magic"),
        ("form: {outcome: 'You have {pool.'}", "bad-value", "brace"),
        ("form: {outcome: 'You have {pool +}.'}", "bad-expression", ""),
        ("form: {outcome: [{when: roll > 99, say: '{pol}'}]}", "unknown-reference", "pool"),
        ("form: {outcome: [{when: roll, say: Yes.}]}", "bad-expression", "condition"),
        ("form: {outcome: [{when: roll > 1}]}", "missing-field", "say"),
        ("form: {refusal: 'Not {roll}.'}", "unknown-reference", "roll"),
        ("form: {status: 'Not {roll}.'}", "unknown-reference", "roll"),
        ("form: {buttons: {Rest: {spend: 1}}}", "unknown-field", "state"),
        ("form: {buttons: {Rest: {pool: 4}}}", "out-of-range", "0..3"),
        ("trials: 0", "bad-value", "too small"),
    ],
)
def test_a_fault_in_a_form_is_reported_at_its_line(project, setting, code, words):
    found = project({"magic.md": "Words.", "cast.yaml": CAST + setting}).only()
    assert (found["code"], found["line"]) == (code, 7)
    assert words in f"{found['message']} {found['hint']}"


def test_trials_check_a_procedure_with_too_many_cases_to_list(project):
    wide = "kind: procedure\ninputs: {a: 1..99, b: 1..99}\nsteps:\n  roll: d6\n  result: a / (roll - {})\n"
    assert project({"wide.yaml": wide.replace("{}", "0")}).only()["code"] == "limit-exceeded"
    assert project({"wide.yaml": wide.replace("{}", "0") + "trials: 50"}).found() == []
    assert project({"wide.yaml": wide.replace("{}", "6") + "trials: 50"}).found() == [
        ("bad-expression", "wide.yaml", 5)
    ]


@given(st.lists(st.integers(1, 4), max_size=7), st.integers(0, 8))
def test_selections_lists_each_way_once_from_the_highest(faces, count):
    faces = tuple(sorted(faces, reverse=True))
    expected = sorted(set(combinations(faces, min(count, len(faces)))), reverse=True)
    assert [kept.faces for kept in selections(faces, count)] == expected


def test_keeping_the_best_by_their_sum_is_keeping_the_highest(project):
    game = project({"a.md": "x"})
    assert game.odds("keep_best(4d6, 3, it)")["distribution"] == game.odds("4d6kh3")["distribution"]


def test_the_terminal_tells_one_roll_once(project):
    game = project(
        {
            "tables.yaml": """
                kind: table
                entries:
                  - {title: Injuries, roll: d2, rows: {1-2: "**Broken.** Roll [[places]]. Heals in d4 weeks."}}
                  - {title: Places, roll: d2, rows: {1-2: Arm}}
                """,
            "hurt.yaml": """
                kind: procedure
                steps: {row: roll(injuries), place: roll(places), result: row}
                """,
            "harm.yaml": """
                kind: procedure
                steps: {row: roll(injuries)}
                form: {outcome: "{row}: your {roll(places)}, for {d4} weeks."}
                """,
        }
    )

    def told(name):
        return re.sub(r"\d", "N", run("roll", name, "--project", game.root).stdout).splitlines()[1:]

    assert told("harm") == ["  row: [N] → N: Broken", "Broken: your Arm, for N weeks."]
    assert told("hurt") == [
        "  row: [N] → N: Broken",
        "  place: [N] → N: Arm",
        "  result: Broken. Roll Places. Heals in dN (N) weeks.",
    ]


def traps(project, *rows):
    table = f"| d{len(rows) + 1} | Trap |\n|-|-|\n"
    table += "".join(f"| {key} | {row} |\n" for key, row in enumerate([*rows, "It rusts in d4 days."], 1))
    steps = "kind: procedure\nsteps:\n  trap: roll(traps)\n  result: trap.stated.damage\n"
    return project({"traps.md": table, "spring.yaml": steps})


@pytest.mark.parametrize(
    ("row", "amount"),
    [
        ("Take d6 damage.", "d6"),
        ("For d4 rounds, take **2d6** + 1 fire Damage.", "2d6 + 1"),
        ("Fall 10 feet, for d8 points of damage.", "d8"),
        ("3 darts do 1,000 damage.", "1000"),
        ("It does no damage.", "0"),
    ],
)
def test_a_row_states_its_amount_in_its_own_words(project, row, amount):
    game = traps(project, row)
    assert game.found() == []
    assert game.odds("spring()")["distribution"] == game.odds(f"({amount}) * (d2 == 1)")["distribution"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["Take d6 harm."], "no row of 'Traps' states any damage"),
        (["Take d6 damage.", "Damage is doubled."], "traps.md:4"),
        (["Take d6 damage, or 2d6 damage in armour."], "traps.md:3"),
        (["Take 1-3 damage."], "traps.md:3"),
        (["Take `value(2)`d6 damage."], "traps.md:3"),
    ],
)
def test_an_amount_that_is_in_doubt_stops_the_build(project, rows, words):
    found = traps(project, *rows).only()
    assert (found["severity"], found["file"], found["line"]) == ("error", "spring.yaml", 4)
    assert words in found["message"]


def test_a_stated_amount_is_read_once(project):
    game = traps(project, "Take d6 damage.")
    steps = (game.root / "spring.yaml").read_text()
    game.write({"spring.yaml": steps + "form: {outcome: 'Lose {trap.stated.damage}.'}"})
    assert game.found() == [("bad-expression", "spring.yaml", 5)]


def test_a_row_is_told_with_the_dice_that_a_step_rolled(project):
    game = project(
        {
            "traps.md": "| d2 | Trap | Loss |\n|-|-|-|\n| 1-2 | For d100 days, take d100 damage. | d100 |",
            "spring.yaml": """
                kind: procedure
                steps: {trap: roll(traps), harm: trap.stated.damage, loss: trap.loss}
                form: {outcome: "{trap}"}
                """,
        }
    )
    told = run("roll", "spring", "--project", game.root, "--seed", 1).stdout
    harm, loss = re.findall(r"= (\d+)", told)
    days = re.search(rf"For d100 \((\d+)\) days, take d100 \({harm}\) damage. \| d100 \({loss}\)", told)[1]
    assert len({days, harm, loss}) == 3


@pytest.fixture(scope="module")
def library(bundled_project):
    return bundled_project.library


def context_of(library, book):
    return Context(FolderScope(library, SourceFile(f"{book}/x")), {})


@pytest.mark.parametrize(
    ("book", "form", "model"),
    [
        ("roll-to-cast", "cast_from_the_pool(spend=3, hp=99).works", "pool_casting(3).works"),
        ("roll-to-cast", "cast_from_the_pool(spend=3, hp=99).catastrophe", "pool_casting(3).catastrophe"),
        (
            "roll-to-cast",
            "make_a_casting_check(3, conditions='normal', stress=4).catastrophe",
            "chainmail_check(3, stress=4).mishap",
        ),
        ("roll-to-cast", "cast_by_the_turning_table(3, 2, false, 'none').mishap", "turn_casting(7).mishap"),
        (
            "roll-to-cast",
            "cast_under_stress(5, 5, stress=1).works",
            "stress_casting(5, 3, stress=1).works",
        ),
        ("roll-to-cast", "cast_and_save(save=11).kept", "retain_casting(11).held"),
        ("roll-to-cast", "counter_a_spell(3, 1, 5).stopped", "counter_spell(1, -2)"),
        ("blood-and-steel", "roll_for_injury(2, false, false).result", "injury(2, false, false).result"),
        ("blood-and-steel", "make_an_attack(3, 7, 'defensive', 'none').hit", "attack(10, 'lower').hit"),
        (
            "blood-and-steel",
            "check_a_quiver('the end of a fight', 8, 1).empty",
            "not ammo_check(8, 1).stocked",
        ),
    ],
)
def test_a_bundled_form_has_the_odds_that_its_book_prints(library, book, form, model):
    def chances(text):
        outcomes = Evaluator().values(parse(text), context_of(library, book))
        return {
            value: outcomes.chance(lambda other, value=value: other == value) for value in outcomes.weights
        }

    assert chances(form) == chances(model)


def test_a_disadvantage_drops_the_highest_die_that_matches_no_other(library):
    rng, context = random.Random(1), context_of(library, "roll-to-cast")
    for _ in range(60):
        spend, extra = rng.randint(1, 5), rng.randint(1, 4)
        call = parse(f"cast_from_the_pool(level=5, spend={spend}, disadvantages={extra})")
        made = Roller(rng.randrange).settled(call, context, HELD).values
        dice = list(members(made["roll"]))
        for _ in range(extra):
            dice.remove(max([face for face in dice if dice.count(face) == 1] or dice))
        assert list(members(made["kept"])) == dice


@pytest.mark.parametrize(
    ("call", "faces", "ending"),
    [
        (
            "cast_from_the_pool(3, 1, spend=4)",
            [5, 4, 2, 2],
            "2 matching dice leave your pool. Your pool holds 4 of 6.",
        ),
        (
            "cast_from_the_pool(spend=3)",
            [6, 6, 3, 4, 2],
            "Backlash costs 6 HP. You have 4 HP left. Your pool holds 3 of 3.",
        ),
        ("cast_from_the_pool(advantages=1)", [5, 5, 4], "you keep it. Your pool holds 3 of 3."),
        (
            "make_a_casting_check(conditions='normal', stress=1)",
            [1, 2],
            "or Magical Defence. Your stress is now 1.",
        ),
        (
            "make_a_casting_check(conditions='normal', spellburn=2)",
            [3, 3, 4, 1],
            "costs 4 HP. You have 6 HP left. Your stress is now 6.",
        ),
        (
            "cast_from_the_pool()",
            [1, 1, 5, 4],
            "Take d6 (4) damage. You have 6 HP left. 2 matching dice leave your pool. Your pool holds 1 of 3.",
        ),
        (
            "make_a_casting_check(conditions='normal', stress=5, spellburn=1)",
            [1, 2, 5, 4],
            "Take d6 (4) damage. You have 5 HP left. Your stress is now 5.",
        ),
        (
            "cast_by_the_turning_table(1, 1, false, 'none')",
            [1, 1, 1, 2, 5, 4],
            "Take d6 (4) damage. The casting costs 1 HP. You have 5 HP left.",
        ),
        (
            "cast_under_stress(1, 5)",
            [1, 2, 5, 4],
            "roll on Mishaps. Mishaps: Seared. Take d6 (4) damage. You have 6 HP left. Your stress is now 1.",
        ),
        ("cast_and_save()", [1, 5, 4], "Take d6 (4) damage. You have 6 HP left. Slots still filled: 0 of 1."),
        (
            "roll_for_injury(2, false, true)",
            [5, 5, 3, 1, 2, 4, 4, 4],
            "12 weeks. You are at −2 to hit. You fail the save, and lie in a coma until it heals.",
        ),
        (
            "roll_for_injury(2, false, true)",
            [3, 4, 6],
            "protects you. Injury Table: Instant death. You are dead before you fall. No healing spell can help.",
        ),
        (
            "check_a_quiver('a volley to hit')",
            [1],
            "This attack has +2 to hit. That quiver is now empty. Quivers left: 1.",
        ),
    ],
)
def test_a_bundled_form_plays_by_its_chapter(library, call, faces, ending):
    waiting = list(faces)
    told = Teller(lambda _: waiting.pop(0) - 1, context_of(library, "").scope, library).tell(parse(call), "")
    assert " ".join(told).endswith(ending)
    assert waiting == []
