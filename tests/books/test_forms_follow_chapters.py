"""With the dice fixed, a bundled form says what its chapter does."""

import pytest

from dicepress.dice.parser import parse
from dicepress.terminal.rolls import Teller


@pytest.mark.parametrize(
    ("title", "call", "faces", "said"),
    [
        ("Guile Save", "guile_save(7, 0, 2)", [7], "you succeed"),
        ("Guile Save", "guile_save(0, 1)", [13], "you fail"),
        ("Guile Save", "attack(-4, 12, 'great')", [16, 2, 5], "12 hits, for 5 damage"),
        ("Guile Save", "attack(0, 12, 'bare hands')", [12], "do 1 damage"),
        ("Turducken Round", "turducken_round()", [4, 1, 2], "The turkey cries out, and Skill refills"),
        ("Roll for Injury", "roll_for_injury(0, true, true)", [3, 4, 3], "Your speed is halved"),
        ("Roll for Injury", "roll_for_injury(0, false, true)", [4, 4], "You are at −2 to hit"),
    ],
)
def test_a_form_gives_its_chapters_result(bundled_project, title, call, faces, said):
    """`title` is that of any procedure in the same book."""
    library, waiting = bundled_project.library, iter(faces)
    scope = next(entry for entry in library.entries if entry.title == title).procedure().scope
    assert said in " ".join(Teller(lambda _: next(waiting, 1) - 1, scope, library).tell(parse(call), ""))
