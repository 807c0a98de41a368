"""Hexagram, the bundled book that is a whole game."""

import re
from collections import Counter

import pytest
from conftest import ROOT, Project, run


def copy_into(folder):
    assert run("init", folder, "--from", "hexagram").exit_code == 0
    return Project(folder)


@pytest.fixture
def game(tmp_path):
    """A copy that is quick to check: no books, no Level Up, and one background."""
    game = copy_into(tmp_path)
    generators = (game.root / "generators.yaml").read_text().partition("  - title: Level Up")[0]
    (game.root / "generators.yaml").write_text(
        generators.replace("roll(backgrounds)", "lookup(backgrounds, 1)")
    )
    (game.root / "dicepress.yaml").write_text("publications: {names: {format: handout, contents: [names]}}")
    return game


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Building it also asserts that there is no warning."""
    return copy_into(tmp_path_factory.mktemp("hexagram")).build()


def edit(game, name, old, new):
    path = game.root / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def line_of(game, name, words):
    return next(n for n, line in enumerate((game.root / name).read_text().splitlines(), 1) if words in line)


def letters(text):
    return "".join(filter(str.isalpha, text)).lower()


def test_the_book_is_48_full_pages_and_no_card_spills(built):
    # A deck ends with the card that credits its icons.
    lengths = {
        "hexagram": 48,
        "traits": 30,
        "prototypes": 22,
        "spells": 41,
        "pregens": 6,
        "character-sheet": 1,
    }
    assert {name: len(built.pages(name)) for name in lengths} == lengths
    pages = built.pages("hexagram")
    assert [n for n, text in enumerate(pages[1:-1], 2) if len(text) < 300] == []
    assert "hasnotbeenplaytested" in letters("".join(pages))


def test_the_dungeon_faces_its_key(built):
    pages = [letters(text) for text in built.pages("hexagram")]
    left = next(n for n, text in enumerate(pages, 1) if "stoppingthebellthepurser" in text)
    assert left % 2 == 0
    assert "fortydaysofdinners" in pages[left]


def test_the_index_has_the_monsters_and_what_a_hurt_player_looks_up(built):
    index = letters(built.pages("hexagram")[-3])
    creatures = re.findall(r"title: (?:The )?([^,]+)", (ROOT / "content/hexagram/creatures.yaml").read_text())
    assert len(creatures) == 24
    assert [term for term in [*creatures, "hit points", "death"] if letters(term) not in index] == []


def test_every_sum_in_the_adventures_keys_is_counted_once_in_its_total():
    folder = ROOT / "content" / "hexagram" / "adventure"
    text = "".join(path.read_text() for path in folder.glob("*.md"))
    claimed = re.findall(r"lookup\(ark_treasure, '(\w+)'\)", text)
    assert sorted(claimed) == sorted(re.findall(r"- \[(\w+),", (folder / "ark-treasure.yaml").read_text()))
    # The wreckers' toll and the reward are not treasure.
    assert sorted(re.findall(r"(?<![\d,])([\d,]+) gp(?!\*\*\])", text)) == ["10", "100"]


def test_a_changed_treasure_fails_at_its_key_and_at_the_total(game):
    edit(game, "adventure/ark-treasure.yaml", "[Clapper, 600]", "[Clapper, 900]")
    hexes, rooms = "adventure/the-ark-that-stayed.md", "adventure/aboard-the-ark.md"
    assert {(name, line) for _, name, line in game.found()} == {
        (rooms, line_of(game, rooms, "600 gp")),
        (hexes, line_of(game, hexes, "4,000 gp")),
        (hexes, line_of(game, hexes, "[four]")),
    }


def test_the_screen_has_a_whole_fight_and_none_of_the_adventure(built):
    screen = letters("".join(built.pages("hexagram-screen")))
    for rule in ("initiative", "attack", "parry", "morale", "leather", "threatens", "rebound", "unusedaegis"):
        assert rule in screen
    assert "purser" not in screen + letters("".join(built.pages("hexagram-screen-players")))


def test_it_has_all_its_parts_and_derives_its_off_path_traits(built):
    kinds = Counter(entry["kind"] for entry in built.entries().values())
    wanted = {"path": 3, "trait": 29, "prototype": 21, "mode": 5, "spell": 40, "creature": 25, "relic": 12}
    assert {kind: kinds[kind] for kind in wanted} == wanted
    found = built.odds("where(entries('prototype'), size(it.path) > 0 and size(it.off_path) > 0)")
    assert list(found["distribution"]) == ["[Archer, Paladin, Scout, Assassin, Acrobat, Spellblade]"]


def test_no_two_cards_of_a_deck_share_a_picture():
    book = ROOT / "content" / "hexagram"
    for pattern, cards in (("traits/*.yaml", 29), ("prototype-list.yaml", 21), ("spell-*.yaml", 40)):
        text = "".join(path.read_text() for path in book.glob(pattern))
        assert len(set(re.findall(r"icon: ([\w-]+)", text))) == cards


def test_a_prototype_cannot_wear_what_forbids_its_traits(game):
    edit(
        game, "prototype-list.yaml", "bowman, path: steel, armour: None", "bowman, path: steel, armour: Chain"
    )
    fault = game.only()
    assert "must not forbid any of its traits" in fault["message"] + fault["hint"]


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        ("procedures", " + (count(roll, 1) if modifier < 0 else 0)", "", "Nobody starts dead"),
        ("generators", "gold: 3d6 +", "gold: 0 +", "some money"),
        ("generators", "['a week of food']", "['food', 'tent', 'pot', 'pan']", "Nobody starts burdened"),
        ("generators", ".entry, [first_spell])", ".entry, [read_magic])", "two different spells"),
        ("generators", "if 'magical devices' in", "if 'aegis' in", "first wand"),
        ("generators", "entry] if 'scrolls' in", "entry] if 'aegis' in", "first scroll"),
        ("generators", "if 'alchemy' in", "if 'aegis' in", "has a formula"),
        ("generators", "thrall + (", "(", "thrall and follower"),
    ],
)
def test_each_rule_for_a_new_character_can_fail(game, name, old, new, rule):
    edit(game, f"{name}.yaml", old, new)
    assert any(rule in fault["message"] for fault in game.diagnostics())


def test_renaming_a_trait_or_deleting_a_row_fails_at_the_right_line(game):
    edit(game, "traits/of-steel.yaml", "title: Frenzy", "title: Rage")
    edit(game, "additions.yaml", "      6-8: [Waits to see.]\n", "")
    assert game.found() == [
        ("table-gap", "additions.yaml", line_of(game, "additions.yaml", "9-11:")),
        ("unknown-reference", "prototype-list.yaml", line_of(game, "prototype-list.yaml", "frenzy")),
    ]
