"""Procedures, against the reference odds of the bundled games, brute force, and their own checks."""

from fractions import Fraction

import pytest
from conftest import ROOT, run
from test_dice import by_rolling_every_way, exact

from dicepress.diagnostics import Report, SourceFile
from dicepress.dice.evaluator import Context
from dicepress.model.catalogue import FolderScope
from dicepress.pipeline.loading import load_project
from dicepress.source.files import Folder

MECHANICS = ROOT / "tests" / "mechanics"


@pytest.fixture(scope="module")
def context():
    return Context(FolderScope(load_project(Folder.at(MECHANICS), Report()).library, SourceFile("")), {})


def test_the_true_claims_pass():
    assert run("check", MECHANICS, "--strict").exit_code == 0


def test_the_reference_odds(context):
    lines = [
        line.rsplit(" = ", 1)
        for line in (ROOT / "tests/dice/reference_odds.txt").read_text().splitlines()
        if line[0] != "#"
    ]
    wrong = [(text, value) for text, value in lines if exact(text, context) != {Fraction(value): 1}]
    assert (len(lines), wrong) == (420, [])


@pytest.mark.parametrize(
    "text",
    [
        "pool_casting(spend=3).score",
        "pool_casting(spend=3).result == 'Miscast'",
        "repeat(pool_casting(spend=2, pool=3), 2).pool",
        "repeat(pool_casting(spend=2, pool=3), 2).uses",
        "repeat(pool_casting(spend=min(pool, 2), pool=3), 2).score",
        "repeat(hit_points(), 2).best",
        "repeat(quiver(4), 5).uses",
        "repeat(stressed_casting(), 2).stress",
        "injury(d2).lethal_bare",
        "wounded_twice()",
    ],
)
def test_exact_odds_match_rolling_every_way(context, text):
    assert exact(text, context) == by_rolling_every_way(text, context)


def test_a_name_is_one_roll_even_of_a_pool_too_big_to_list(project):
    steps = (
        "{roll: 30d10, hits: 'count(roll, 8..10)', ones: 'count(roll, 1)', result: hits - hits + ones - ones}"
    )
    game = project({"p.yaml": f"kind: procedure\nsteps: {steps}"})
    assert game.odds("p")["distribution"] == {"0": "1"}
    assert game.odds("p().hits")["mean"] == "9"


def test_a_worked_example_gives_the_roll(project):
    files = {name: (MECHANICS / name).read_text() for name in ("casting.yaml",)}
    claim = '[{}](# "pool_casting(spend=3, roll={}).score")'
    assert project({**files, "a.md": claim.format(5, "[2, 5, 2]")}).found() == []
    assert project({"a.md": claim.format(9, "[2, 5, 2]")}).only()["code"] == "false-claim"
    assert "cannot come to [2, 7, 2]" in project({"a.md": claim.format(7, "[2, 7, 2]")}).only()["message"]


@pytest.mark.parametrize(
    ("body", "code", "line", "words"),
    [
        (
            "inputs: {n: 1..3}\nsteps:\n  a: d4 + n\n  b: lookup(t, a)",
            "table-gap",
            5,
            "no row for 7 (when n = 3)",
        ),
        ("state: {n: {start: 3, range: 0..3}}\nsteps: {a: d2}\nnext:\n  n: n - a", "out-of-range", 5, "-1"),
        ("steps:\n  a: b + 1\n  b: d6", "circular-reference", 3, "before"),
        ("steps:\n  roll: d6\n  b: rol + 1", "unknown-reference", 4, "did you mean 'roll'"),
        ("steps:\n  a: roll(t) == 'Ran'", "unknown-reference", 3, "did you mean 'Rain'"),
        ("inputs: {n: 1..2}\nrequire: n > 2\nsteps: {a: n}", "bad-expression", 3, "never be used"),
        ("steps: {a: d6}\nnext: {b: a}", "unknown-field", 3, "state"),
    ],
)
def test_the_sweep_finds_each_fault(project, body, code, line, words):
    one = project({"p.yaml": f"kind: procedure\n{body}", "t.md": "|d6|x|\n|-|-|\n|1-6|Rain|"}).only()
    assert (one["code"], one["line"]) == (code, line)
    assert words in one["message"] + one["hint"]


HERO = """
fields: {might: {integer: 3..18}, wits: {integer: 3..18}, home: text}
derived: {total: might + wits}
rules: [{require: total >= 7, message: Nobody is that feeble.}]
"""
MAKER = "kind: procedure\nmakes: hero\nsteps:\n  might: {}\n  wits: 3d6\n  home: roll(homes).text\n"


def test_a_procedure_fills_a_record_that_obeys_its_kind(project):
    game = project({"kinds/hero.yaml": HERO, "homes.md": "# Homes (d2)\n\n1. Fen\n2. Moor"})
    assert project({"new.yaml": MAKER.format("max(4, 3d6)")}).found() == []
    lines = run("roll", "new", "--project", game.root, "--seed", 1).stdout.splitlines()
    might, wits, total = (int(lines[index].split()[-1]) for index in (1, 2, 4))
    assert (lines[3].split()[-1] in ("Fen", "Moor"), total) == (True, might + wits)
    assert (
        "<1% of what 'New' makes breaks a rule"
        in project({"new.yaml": MAKER.format("3d6")}).only()["message"]
    )
    assert "can come to 19" in project({"new.yaml": MAKER.format("3d6 + 1")}).only()["message"]


def test_a_step_that_read_true_is_worked_out_again_for_1(project):
    steps = "steps:\n  flag: true if n == 1 else 1\n  result: d4 if flag else 0"
    fault = project({"p.yaml": "kind: procedure\ninputs: {n: 1..2}\n" + steps}).only()
    assert fault["message"] == "expected a condition, but got 1 (when n = 2)"


def test_a_procedure_can_use_itself_between_a_roll_and_the_step_that_reads_it(project):
    steps = "steps:\n  die: d2\n  rest: chain(n - 1) if n > 0 else 0\n  result: rest + die"
    game = project({"chain.yaml": "kind: procedure\ninputs: {n: 0..2}\n" + steps})
    assert game.odds("chain(2)")["distribution"] == game.odds("3d2")["distribution"]


def test_each_reading_of_a_row_s_dice_is_a_new_roll_but_a_step_is_one_roll(project):
    table = "kind: table\nroll: d2\ncolumns: [Name, Loss]\nrows: {1: [Cut, d6], 2: [Burn, d6]}"
    twice = "kind: procedure\nsteps: {row: roll(harms), a: row.loss, b: row.loss, result: a + b}"
    outer = "kind: procedure\nsteps: {use: twice(), result: use.a + use.a}"
    game = project({"harms.yaml": table, "twice.yaml": twice, "outer.yaml": outer})
    assert game.odds("twice()")["distribution"] == game.odds("2d6")["distribution"]
    assert game.odds("outer()")["distribution"] == game.odds("d6 * 2")["distribution"]
