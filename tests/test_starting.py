"""What a new user meets first: the starters, the tutorial and the example adventure."""

import re
import runpy
import shutil

import pytest
from conftest import ROOT, Project, run
from PIL import Image

from dicepress.app.server import start_page
from dicepress.starter import STARTERS

follow_tutorial = runpy.run_path(str(ROOT / "tools/tutorial.py"))["follow"]


def text_of_site(game):
    return " ".join(path.read_text() for path in (game.output / "site").glob("*.html"))


@pytest.mark.parametrize(("starter", "pages"), [("adventure", 4), ("pamphlet", 2), ("deck", 9)])
def test_a_starter_builds_with_no_warning(tmp_path, starter, pages):
    assert run("init", tmp_path, "--from", starter).exit_code == 0
    assert len(Project(tmp_path).build().pages(starter)) == pages


def test_every_starter_is_offered(tmp_path):
    assert {path.name for path in (ROOT / "templates/starter").iterdir()} == set(STARTERS)
    assert "did you mean 'pamphlet'" in run("init", tmp_path, "--from", "pamflet").stderr


def test_doing_what_the_starters_comment_says(tmp_path):
    run("init", tmp_path)
    settings = tmp_path / "dicepress.yaml"
    before, advice, offers = settings.read_text().partition("and keep the spaces after it.\n")
    for offer in offers.splitlines():
        settings.write_text(before + advice + offers.replace(offer, offer.removeprefix("#")))
        assert Project(tmp_path).found() == []
    settings.write_text(before + advice + re.sub("(?m)^#", "", offers))
    made = {path.stem for path in Project(tmp_path).build().output.glob("*.pdf")}
    assert made >= {"pocket-sheets", "leaflet", "deck", "screen", "sheet", "pregens", "shop-lulu-cover"}


def test_the_tutorial_leads_from_the_start_page_to_a_spread_on_one_sheet(visit, tmp_path):
    with start_page(0) as server:
        page = visit(server.address, viewport={"width": 1280, "height": 720})
        game = Project(follow_tutorial(page, tmp_path))
    _, left, right, _ = game.pages("zine")
    assert left.startswith("The Mill")
    assert "42% of the time" in left
    assert "3–4 A child, counting" in left
    assert right.index("Porch") < right.index("Counting Room") < right.index("Throw it in the air")
    assert len(game.pdf("zine-sheets")) == 2
    assert "Bone Flour" in game.pages("cards-sheets")[0]
    site = text_of_site(game)
    assert "Grinding Floor" in site
    assert not re.search("miller|counting room", site, re.IGNORECASE)
    for theme in ("punk", "parchment"):
        assert len(game.build("--only", "zine", "--theme", theme).pages("zine")) == 4


def test_the_example_keeps_its_spreads_and_its_secrets(tmp_path):
    example = ROOT / "examples/drowned-bell"
    assert not any((example / name).exists() for name in ("styles", "templates"))
    game = Project(shutil.copytree(example, tmp_path / "game", ignore=lambda *_: ["output"])).build()
    pages = game.pages("adventure")
    assert len(pages) == 16
    spreads = {4: "People of Pellow", 6: "Wicker funnels", 8: "Five grooms"}
    assert {left: words for left, words in spreads.items() if words in pages[left]} == spreads
    # The inside of a shop's book starts on a right-hand page too.
    for words in spreads.values():
        assert game.page_with(words, "shop-mixam", start=2) % 2 == 1
    assert Image.open(game.output / "maps/vergers-map.png").size == (25 * 70, 20 * 70)
    for_players = text_of_site(game) + " ".join(game.pages("guide") + game.pages("letter"))
    assert "Last Beacon" in for_players
    assert not re.search("Eel Bride|Sea Door|Dowry", for_players)
