"""What a check remembers never changes what it says."""

import random

import pytest

from dicepress.dice.evaluator import Evaluator
from dicepress.pipeline.workspace import Workspace
from dicepress.source import cache

GAME = {
    "dicepress.yaml": "title: Roads\n",
    "rules/text.md": """
        # Rules

        A hit does [4](# "most(strike(1))") at most, and a mood is worth [5](# "most(roll(mood).worth)").
        There are [two](# "size(entries(beast))") beasts, and the wolf's might is [4](# "wolf.might").
        The herd's best is [4](# "most(roll(herd).might)"), and the wolf hunts at level [1](# "wolf.prey.level").

        ```odds
        show: strike(power) + roll(mood).worth + wolf.might
        rows: {power: 1..2}
        ```

        ```odds
        roll(herd).might + lookup(mood, 1).bite
        ```
        """,
    "mood.md": """
        # Mood

        | d2 | Mood | Worth | Bite |
        |---|---|---|---|
        | 1 | Calm | 2 | d4 |
        | 2 | Cross | 5 | d6 |
        """,
    "herd.yaml": "kind: table\nroll: d2\nrows: {from: beast}\n",
    "kinds/beast.yaml": """
        fields: {level: {integer: 0..6}, prey: {ref: beast, optional: true}}
        derived: {might: "level * lookup(mood, 1).worth"}
        rules:
          - {require: "might + luck < 12", for: {luck: 1..3}}
        """,
    "beasts.yaml": "- {kind: beast, title: Wolf, level: 2, prey: hare}\n- {kind: beast, title: Hare, level: 1}\n",
    "strike.yaml": "kind: procedure\ninputs: {power: 1..2}\nsteps: {result: d3 + power}\n",
    "rest.yaml": """
        kind: procedure
        inputs: {hours: 1..wolf.level}
        state: {calm: {range: 0..5, start: 0}}
        steps: {gain: "lookup(mood, hours).worth"}
        next: {calm: "max(calm, gain)"}
        """,
    "horde.yaml": "kind: procedure\ninputs: {a: 1..100, b: 1..100}\nsteps: {result: a + b}\n",
}
SWAPS = [
    ("strike.yaml", "d3 + power", "d4 + power"),
    ("strike.yaml", "1..2", "2..3"),
    ("mood.md", "| 5 |", "| 6 |"),
    ("mood.md", "| 2 | d4", "| 3 | d4"),
    ("mood.md", "d4", "d8"),
    ("mood.md", "Worth", "Price"),
    ("herd.yaml", "{from: beast}", "{from: beast, where: level > 1}"),
    ("kinds/beast.yaml", "level * lookup", "level + 3 + lookup"),
    ("kinds/beast.yaml", "luck: 1..3", "luck: 1..9"),
    ("beasts.yaml", "level: 2", "level: 3"),
    ("beasts.yaml", "level: 1", "level: 5"),
    ("beasts.yaml", "prey: hare", "prey: wolf"),
    ("rest.yaml", "0..5", "0..4"),
    ("horde.yaml", "kind: procedure", "# The horde\n\nkind: procedure"),
    ("rules/text.md", "# Rules", "# Rules\n\nRead these."),
]
NEW_FILES = {
    "rules/mood.md": "# Mood\n\n| d2 | Mood | Worth | Bite |\n|---|---|---|---|\n| 1-2 | Odd | 9 | 1 |\n",
    "rules/wolf.md": "# Wolf",
    "boar.yaml": "kind: beast\nlevel: 3\n",
}
RENAMES = [("strike.yaml", "smite.yaml"), ("mood.md", "far/mood.md"), ("herd.yaml", "flock.yaml")]


def findings(game, use_cache):
    with Workspace(game.root, use_cache=use_cache) as workspace:
        revision = workspace.revision()
        found = [diagnostic.as_json() for diagnostic in revision.check().diagnostics]
        return found, list(revision.project.library.fenced.values())


def swap(game, name, one, other):
    path = game.root / name
    if path.exists():
        text = path.read_text()
        path.write_text(text.replace(other, one) if other in text else text.replace(one, other))


def add_or_remove(game, name):
    if (game.root / name).exists():
        (game.root / name).unlink()
    else:
        game.write({name: NEW_FILES[name]})


def rename(game, one, other):
    source, target = sorted((game.root / one, game.root / other), key=lambda path: not path.exists())
    target.parent.mkdir(exist_ok=True)
    source.rename(target)


EDITS = [
    *((swap, *arguments) for arguments in SWAPS),
    *((add_or_remove, name) for name in NEW_FILES),
    *((rename, *names) for names in RENAMES),
]


def test_each_edit_is_noticed(project):
    """Each is made and then undone, so that the cache is as warm as it can be for it."""
    game = project(GAME)
    before = findings(game, use_cache=True)
    assert [found["code"] for found in before[0]] == ["limit-exceeded"]
    unnoticed = []
    for edit, *arguments in EDITS:
        edit(game, *arguments)
        after = findings(game, use_cache=True)
        assert after == findings(game, use_cache=False), arguments
        unnoticed += [arguments[0]] if after == before else []
        edit(game, *arguments)
        assert findings(game, use_cache=True) == before
    assert unnoticed == ["rules/text.md", "mood.md"]


def test_a_cached_check_equals_a_clean_one_after_any_edits(project):
    game, rng, made = project(GAME), random.Random(13), []
    for _ in range(30):
        # Undoing keeps the game near enough to sound that there is still something to remember.
        if len(made) > rng.randrange(4):
            edit, *arguments = made.pop()
        else:
            made.append(rng.choice(EDITS))
            edit, *arguments = made[-1]
        edit(game, *arguments)
        assert findings(game, use_cache=True) == findings(game, use_cache=False)


def test_a_prose_edit_repeats_no_roll(project, monkeypatch):
    game = project(GAME)
    findings(game, use_cache=True)
    swap(game, *SWAPS[-1])
    uses = []
    use = Evaluator.use
    monkeypatch.setattr(
        Evaluator, "use", lambda self, *rest: uses.append(rest[0].procedure.name) or use(self, *rest)
    )
    findings(game, use_cache=True)
    assert uses == []
    swap(game, *SWAPS[0])
    findings(game, use_cache=True)
    assert set(uses) == {"Strike"}


@pytest.mark.parametrize(("rounds", "makings"), [(cache.ROUNDS_HELD, 1), (cache.ROUNDS_HELD + 1, 2)])
def test_memory_lets_go_of_what_is_long_unused(rounds, makings):
    kept, made = cache.Cache(), []
    kept.held("key", lambda: made.append(1))
    for _ in range(rounds):
        kept.next_round()
    kept.held("key", lambda: made.append(1))
    assert len(made) == makings
