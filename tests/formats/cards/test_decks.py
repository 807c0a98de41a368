"""A deck's chosen fields, its back, and the colours that it shares with the project's other decks."""

import re

import pytest
from markupsafe import Markup

from dicepress.formats.cards.backs import render_backs
from dicepress.formats.cards.colours import INKS, back_colour, colours_for
from dicepress.formats.cards.html import Fit, render_faces
from dicepress.manuscript.cards import Deck, Suits
from dicepress.pipeline.workspace import Workspace
from dicepress.render.assets import Assets
from dicepress.theme.colours import contrast, rgb_of

GEAR = """
Name,Rarity,Cost,Weight,Uses,GM notes,Description
Rope,common,11,22,3,Frayed within,Fifty feet.
Lamp,rare,33,44,,,Burns.
"""
RELICS = "Name,Rarity,Audience\nBlack Egg,cursed,referee\nCrown,rare,\nReed,plain,\nCup,common,"
EEL = "kind: monster\ntitle: Eel\ntype: fish\nhp: 9\nac: 13\nattacks: A long and nasty bite\ntext: Slimy."
OMENS = (
    "| d1 | Omen | Sign | Note |\n|-|-|-|-|\n| 1 | **Crows.** They wait. | Ash | Soot[^1] |\n\n[^1]: Black."
)
FILES = {"gear.csv": GEAR, "relics.csv": RELICS, "eel.yaml": EEL, "omens.md": OMENS}


@pytest.fixture
def decks(project):
    """Each deck's job, from its settings. A deck is for players unless it says otherwise."""

    def jobs(shared="", **settings):
        lines = (
            f"  {name}: {{format: cards, {written}{'' if 'audience' in written else ', audience: players'}}}\n"
            for name, written in settings.items()
        )
        game = project({**FILES, "dicepress.yaml": f"title: Fen\n{shared}\npublications:\n{''.join(lines)}"})
        with Workspace(game.root) as workspace:
            revision = workspace.revision()
            assert revision.check().diagnostics == []
            return revision.jobs

    return jobs


def faces_of(job):
    return render_faces(job, Assets(), [(card, Fit(9)) for card in job.manuscript.cards]).faces


def colours_of(job):
    return {face.card.suit: re.search(r"--head-ground: (\S+);", face.style)[1] for face in faces_of(job)}


def back_of(job):
    (words,) = {card.back_label for card in job.manuscript.cards}
    ground = re.search(r":root \{ --back-ground: (\S+); --back-ink", render_backs(job, [words]).html)
    return words, ground and ground[1]


@pytest.mark.parametrize(
    ("settings", "printed"),
    [
        ("contents: rope, fields: [weight, cost]", "Gear Rope Weight 22 Cost 11 Fifty feet."),
        ("contents: rope, fields: [description, cost]", "Gear Rope Fifty feet. Cost 11"),
        ("contents: rope, hide: [cost, uses, text, kind]", "Rope Rarity common Weight 22"),
        (
            "contents: rope, fields: [], badges: cost, colour_by: rarity",
            "Gear · common Rope Cost 11 Fifty feet.",
        ),
        (
            "contents: rope, fields: [], hide: rarity, colour_by: rarity, dots: uses",
            "Gear Rope Fifty feet. Uses",
        ),
        ("contents: rope, fields: GM notes", "Gear Rope Fifty feet."),
        ("contents: rope, fields: [], audience: referee", "Gear Rope Fifty feet."),
        (
            "contents: rope, fields: gm_notes, audience: referee",
            "Gear Rope Fifty feet. GM notes Referee only Frayed within",
        ),
        (
            "contents: eel, fields: [attacks, hp, type]",
            "Monster Eel Attacks A long and nasty bite HP 9 Type fish Slimy.",
        ),
        ("contents: eel, hide: [attacks, ac, type]", "Monster Eel HP 9 Slimy."),
        ("contents: omens, fields: [], badges: sign, hide: kind", "1 Crows Sign Ash They wait."),
    ],
)
def test_a_deck_chooses_orders_and_hides_its_fields(decks, settings, printed):
    (face,) = faces_of(*decks(it=settings))
    assert Markup(face.html.replace(Markup("><"), Markup("> <"))).striptags().split() == printed.split()


def test_one_value_has_one_colour_and_no_secret_moves_it(decks):
    every, gear, relics = map(
        colours_of,
        decks(
            every="contents: relics, colour_by: rarity, audience: referee",
            gear="contents: gear, colour_by: rarity",
            relics="contents: relics, colour_by: rarity",
        ),
    )
    assert relics == {"common": INKS[0], "rare": INKS[1], "plain": INKS[2]}
    assert gear.items() < relics.items() < every.items() and every["cursed"] == INKS[3]


def test_a_palette_is_lent_to_the_other_decks_and_no_colour_comes_near_it(decks):
    gear = "contents: gear, colour_by: rarity, palette: {plain: blue}"
    gear, relics = decks(gear=gear, relics="contents: relics, colour_by: rarity")
    assert colours_of(relics) == {"plain": "#0000ff", **colours_of(gear)}


def test_any_number_of_values_get_distinct_colours_and_a_colour_gets_its_own():
    values = ["spell", "Blue", "item", "Spell", *map(str, range(60))]
    colours = colours_for(Deck(suits=[[Suits("sort", values)]]), {"item": "gold"})
    assert (colours["spell"], colours["blue"], colours["item"]) == (INKS[1], INKS[0], "gold")
    assert len(set(colours.values())) == len(colours) == 63


@pytest.mark.parametrize("paper", ["#111", "white"])
def test_a_suit_can_be_read_on_any_paper(decks, paper):
    settings = "contents: relics, colour_by: rarity, palette: {rare: black, plain: yellow}"
    for face in faces_of(*decks(f"colours: {{paper: '{paper}'}}", it=settings)):
        seen = {name: rgb_of(colour) for name, colour in re.findall(r"--([\w-]+): ([^;]+)", face.style)}
        assert contrast(seen["head-ink"], seen["head-ground"]) > 4.5
        assert contrast(seen["accent"], rgb_of(paper)) > 4.5


def test_each_deck_has_its_own_back(decks):
    assert back_of(*decks(gear="contents: gear, back: true")) == ("Fen", None)
    first, shop, second, third = decks(
        first="contents: gear, back: true",
        shop="extends: first",
        second="contents: omens, back: Ill Omens",
        third="contents: relics, back: {words: Old Things, colour: gold}",
    )
    assert back_of(first) == back_of(shop) == ("Gear", None)
    assert (back_of(second), back_of(third)) == (("Ill Omens", INKS[0]), ("Old Things", "gold"))


def test_decks_of_one_kind_go_by_their_names_and_a_chosen_ground_is_kept(decks):
    both = {"ropes": "contents: rope, back: true", "lamps": "contents: lamp, back: true"}
    assert list(map(back_of, decks("colours: {card_back: navy}", **both))) == [
        ("Ropes", None),
        ("Lamps", None),
    ]
    assert back_of(decks("theme: terminal", **both)[1])[1] in INKS


def test_a_theme_with_no_colour_gets_grey_backs():
    assert back_colour(1, {"accent": "#000000", "back-ground": "#ffffff"}) == "#111111"


def test_a_deck_has_one_size_of_art(project):
    rows = "".join(f"Card {words},lantern,{'Wet reeds. ' * words}\n" for words in (1, 12, 45))
    game = project(
        {"a.csv": f"Name,Icon,Text\n{rows}", "dicepress.yaml": "publications: {it: {format: cards}}"}
    )
    heights = re.findall(r'style="height: ([\d.]+)pt', (game.build().output / "it.html").read_text())
    assert len(heights) == 3 and len(set(heights)) == 1
    assert [text.count("reeds") for text in game.pages("it")] == [1, 12, 45, 0]
