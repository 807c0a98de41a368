"""The science-fiction example, as `init --from` gives it."""

import re

from conftest import Project, run


def test_it_keeps_its_spreads_and_its_secrets_with_no_css(tmp_path):
    assert run("init", tmp_path, "--from", "head-count").exit_code == 0
    assert not any((tmp_path / name).exists() for name in ("styles", "templates"))
    game = Project(tmp_path).build("--only", "adventure", "--only", "handout")
    assert len(game.pages("adventure")) == 12
    # The plan faces the rooms of its upper deck.
    assert [game.page_with(words, "adventure") for words in ("Five hooks", "A made bed", "Gin crates")] == [
        6,
        7,
        8,
    ]
    (handout,) = game.pages("handout")
    assert "knock badly" in handout
    assert not re.search("secret|smuggler", handout, re.IGNORECASE)
