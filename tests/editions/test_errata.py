import json
import random
import re

import pytest
from conftest import Project, filler, run

HANDOUT = "publications:\n  sheet: {format: handout, audience: players}\n"
"""It has no page numbers, so nothing is laid out."""
MORALE = "# Morale\n\n| d6 | Result |\n|---|---|\n| 1-2 | Break |\n| 3-6 | Hold |\n"
GOBLIN = "kind: monster\ntitle: Goblin\nhp: 4\narmour: 12\ntext: It bites.\n"
PLAN = """
    # Crypt

    ```map
    plan: |
      aa+bb
      aa bb
    ```

    <!-- key: a -->
    ## Hall

    <!-- key: b -->
    ## Tomb
"""
TWO_WAYS = PLAN.replace("aa bb", "aa bb\n      .  .\n      ....") + "\n    `exits()`"
CHART = "# A\n\n```mermaid\ngraph TD\n a[Gate] --> b[Imp]\n a --> c[Well]\n```\n"
HEXES = '# A\n\n```map\nhexes: |\n  0101 sand\n  0102 hills cave "Imp Den"\n```\n'


@pytest.fixture
def changes(tmp_path):
    def compare(old, new, *options, settings=HANDOUT):
        for name, files in (("old", old), ("new", new)):
            files = {"rules.md": files} if isinstance(files, str) else files
            Project(tmp_path / name / "game").write({"dicepress.yaml": settings, **files})
        return run("changes", tmp_path / "old/game", tmp_path / "new/game", *options)

    return compare


def lines_of(result):
    assert result.exit_code == 0, result.output
    return re.findall(r"(?m)^- (.*)", result.stdout)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# A\n\nOne two three.\nFour five.", "# A\n\nOne two\nthree. Four *five*."),
        ("# A\n\nOne two. Three four.", "# A\n\nOne two.\n\nThree four."),
        ('# A\n\nIt\'s "here".', "# A\n\nIt’s “here”."),
        ({"a.md": MORALE, "b.md": "# B\n\nText."}, {"nerve.md": MORALE, "b.md": "# B\n\nText."}),
        (
            {"a.yaml": GOBLIN},
            {"b.yaml": "text: It bites.\narmour: 12\nhp: 4\ntitle: Goblin\nkind: monster\n"},
        ),
        ({"a.yaml": GOBLIN + "stats: {str: 1, dex: 2}"}, {"a.yaml": GOBLIN + "stats: {dex: 2, str: 1}"}),
        ("# A\n\nOne.[^1] Two. Six.\n\n[^1]: Note.", "# A\n\nOne.[^1]\n\nTwo. Six.\n\n[^1]: Note."),
        ("# A\n\n`field(name)`", "# A\n\n`field(called)`"),
        (
            {"a.md": "# A\n\n![[b#Name]]", "b.csv": "Name\nAl\nBo\n"},
            {"a.md": "# A\n\n![[b#Name]]", "b.csv": "Name\nBo\nAl\n"},
        ),
        (PLAN, PLAN.replace("aa", "cc").replace("key: a", "key: c")),
        ("# A\n\n| X | Y |\n|-|-|\n| p | q |\n", "# A\n\n| Y | X |\n|-|-|\n| q | p |\n"),
    ],
)
def test_how_it_is_typed_is_no_change(changes, old, new):
    result = changes(old, new)
    assert (lines_of(result), "Nothing has changed." in result.stdout) == ([], True)


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        (
            "# A\n\nRest first. A fall does d6 damage for each ten feet. Then sleep.",
            "# A\n\nRest first. A fall does d8 damage for each ten feet. Then sleep.",
            ["A fall does ~~d6~~ **d8** damage for each ten feet."],
        ),
        (
            "# A\n\nOne. Cats purr.",
            "# A\n\nOne.\n\nTwo dogs bark.",
            ["~~Cats purr.~~ **Two dogs bark.**"],
        ),
        ("# A\n\nOne. Two.", "# A\n\nOne.\n\n## B\n\nTwo.", ["New: B"]),
        ("# A\n\n## Flight\n\nRun far away.", "# A\n\n## Escape\n\nRun far away.", ["Flight → Escape"]),
        (
            "# A\n\n## Hall\n\nA rat. A gem.\n\n## Tomb\n\nA bat.",
            "# A\n\n## Hall\n\nA rat.\n\n## Tomb\n\nA bat. A gem.",
            ["Cut: ~~A gem.~~", "New: A gem."],
        ),
        (
            {"a.yaml": GOBLIN},
            {"a.yaml": GOBLIN.replace("hp: 4\narmour: 12", "hp: 12\narmour: 4")},
            ["HP: 4 → 12", "Armour: 12 → 4"],
        ),
        (
            MORALE,
            MORALE.replace("1-2", "1-3").replace("3-6", "4-6"),
            ["Break: 1–2 → 1–3", "Break: 33% → 50%", "Hold: 3–6 → 4–6", "Hold: 67% → 50%"],
        ),
        (
            "# A\n\n- Move.\n- Hit.\n- Rest.",
            "# A\n\n- Hit.\n- Rest.\n- Move.",
            ["Cut: ~~Move.~~", "New: Move."],
        ),
        ("# A\n\nSave. Run. Save.", "# A\n\nRun. Save.", ["Cut: ~~Save.~~"]),
        (
            "# A (d4)\n\n1. Ant\n2. Bat\n3. Cat\n4. Dog",
            "# A (d4)\n\n1. Ant\n2. Bat\n3. Cow\n4. Dog",
            ["3: Cat → Cow"],
        ),
        ("# A\n\n`slots(gear, 10)`", "# A\n\n`slots(gear, 12)`", [r"~~\[10\]~~ **\[12\]**"]),
        (CHART, CHART.replace("Gate", "Door"), ["~~Gate~~ **Door** → Imp", "~~Gate~~ **Door** → Well"]),
        (MORALE, MORALE.replace("Break", "Flee"), ["1–2: Break → Flee"]),
        (
            MORALE,
            MORALE.replace("3-6 | Hold |", "3-5 | Hold |\n| 6 | Charge |"),
            ["Hold: 3–6 → 3–5", "Hold: 67% → 50%", "New: 6: Charge (17%)"],
        ),
        (
            "# A\n\n| X | Y |\n|-|-|\n| p | 1 |\n| q | 2 |\n",
            "# A\n\n| X | Z | W |\n|-|-|-|\n| p | 1 | 7 |\n| q | 3 | 8 |\n",
            ["Y → Z", "New: W: p 7; q 8", "q, Z: 2 → 3"],
        ),
        (
            "# A\n\nYou hit `odds(d6 > 4)` of the time.",
            "# A\n\nYou hit `odds(d6 > 3)` of the time.",
            ["You hit ~~33%~~ **50%** of the time."],
        ),
        (
            "# A\n\nSee.[^1]\n\n[^1]: It is very cold.",
            "# A\n\nSee.[^1]\n\n[^1]: It is very hot.",
            ["It is very ~~cold.~~ **hot.**"],
        ),
        (
            "# 規則\n\n剣は三点の傷を与える。",
            "# 規則\n\n剣は五点の傷を与える。",
            ["剣は~~三~~**五**点の傷を与える。"],
        ),
    ],
)
def test_each_change_is_told_once(changes, old, new, lines):
    assert lines_of(changes(old, new, "--draft")) == lines


def test_a_room_tells_its_new_exit(changes):
    settings = HANDOUT.replace("players", "referee")
    lines = lines_of(changes(PLAN, PLAN.replace("aa+bb", "aa.bb"), settings=settings))
    assert "Redrawn: Map" in lines
    assert any(re.fullmatch(r"1 Hall: .*door.*passage.*", line) for line in lines), lines


def test_a_chance_moves_with_the_table_that_leads_to_it(changes):
    files = {
        "a.md": "# Loot\n\n| d6 | Find |\n|-|-|\n| 1-2 | Roll on [[gems]] |\n| 3-6 | Dust |\n",
        "gems.yaml": "kind: table\nroll: d4\nrows: {1: Ruby, 2-4: Glass}\n",
    }
    lines = lines_of(
        changes(files, files | {"a.md": files["a.md"].replace("1-2", "1-4").replace("3-6", "5-6")})
    )
    assert lines[-2:] == ["Ruby (Loot): 8% → 17%", "Glass (Loot): 25% → 50%"]


def test_a_procedure_s_odds_move_with_its_table(changes):
    files = {
        "a.md": "# Nerve\n\n![[nerve-table]]",
        "nerve-table.yaml": "kind: table\nkey: Score\nrows: {1-2: Break, 3+: Hold}\n",
        "check.yaml": "kind: procedure\ntitle: Test of Nerve\nsteps:\n  result: lookup(nerve_table, d6)\n",
    }
    edited = files | {"nerve-table.yaml": files["nerve-table.yaml"].replace("1-2", "1-3").replace("3+", "4+")}
    lines = lines_of(changes(files, edited, settings=HANDOUT.replace("}", ", contents: [a]}")))
    assert lines[-2:] == ["Break: 33% → 50%", "Hold: 67% → 50%"]


def in_secret(text):
    return "> [!referee]\n" + "".join(f"> {line}\n" for line in text.splitlines())


ROWS = "# A\n\nA dragon is rare.\n\n| d2 | Foe | Hoard |\n|-|-|-|\n| 1 | Rat | 3 |\n| 2 | Dragon | 977 |\n"
SECRETS = [
    ("# A\n\nOpen.\n\nIt is a mimic.", "# A\n\nOpen.\n\n" + in_secret("It is a mimic. It bites."), "mimic"),
    (
        "# A\n\nOpen.\n\nThe old mayor sold the town to the eels last spring.",
        "# A\n\nOpen.\n\n" + in_secret("The old mayor sold the town to the eels in May."),
        "mayor",
    ),
    (
        {"a.md": "# A\n\nOpen.", "b.yaml": GOBLIN},
        {"a.md": "# A\n\nOpen.", "b.yaml": GOBLIN.replace("bites", "claws") + "audience: referee"},
        "Goblin|bites|claws",
    ),
    ({"b.yaml": GOBLIN + "hoard: 977"}, {"b.yaml": GOBLIN + "gm_notes: 977"}, "977"),
    (ROWS, ROWS.replace("| Dragon |", "| [!referee] Dragon |"), "Dragon"),
    (ROWS, ROWS.replace("| Hoard |", "| Hoard (GM only) |"), "977"),
    (ROWS, ROWS.replace("| 3 |", "| [!referee] 3 |").replace("| 977 |", "| [!referee] 977 |"), "977"),
    (
        "# A\n\nOpen.\n\n## Vault\n\nGold.",
        "# A\n\nOpen.\n\n" + in_secret("## Vault\n\nSilver."),
        "Vault|Gold|Silver",
    ),
    (
        "# A\n\nOpen.\n\n" + in_secret("A mimic waits."),
        "# A\n\nOpen.\n\n" + in_secret("A ghoul waits."),
        "mimic|ghoul",
    ),
    ("# A\n\nThe door hides a mimic.", "# A\n\nThe door.\n\n" + in_secret("It is a mimic."), "mimic"),
    (
        "# A\n\nOpen.\n\n## Traitor\n\nIt is Bob.",
        "# A\n\nOpen.\n\n## The traitor (GM only)\n\nBob did.",
        "raitor|Bob",
    ),
    (
        {"a.md": "# A\n\nYou meet [[goblin]].", "goblin.yaml": GOBLIN},
        {"a.md": "# A\n\nYou meet [[goblin|him]].", "goblin.yaml": GOBLIN + "audience: referee"},
        "Goblin|goblin.yaml",
    ),
    (
        {"a.md": "# A", "b.yaml": GOBLIN + "hoard: 977"},
        {
            "a.md": "# A",
            "b.yaml": GOBLIN + "hoard: 977\naudience: referee",
            "c.yaml": GOBLIN.replace("Goblin", "Rat") + "hoard: 3",
        },
        "Goblin|977",
    ),
    (CHART, CHART.replace("[Imp]", "[Imp]:::secret"), "Imp"),
    (HEXES, HEXES.replace('Den"', 'Den" secret'), "Imp|Den|[Cc]ave|0102"),
    (PLAN, PLAN.replace("aa+bb", "aaSbb"), "Tomb|door"),
    (TWO_WAYS, TWO_WAYS.replace("aa+bb", "aaSbb"), "door"),
    (
        *(
            HEXES.replace("0101 sand", f'0101 sand\n  0101-0102 trail "Run"{mark}')
            for mark in ("", " secret")
        ),
        "Run|trail",
    ),
    ("# A\n\nOpen.\n\n" + in_secret("See [[the mimic]]."), "# A\n\nOpen.", "mimic"),
]


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize(("old", "new", "secret"), SECRETS)
def test_players_are_told_no_secret_of_either_edition(changes, old, new, secret, direction):
    for format in ("markdown", "json"):
        result = changes(*(old, new)[::direction], "--only", "sheet", "--format", format, "--draft")
        assert result.exit_code == 0
        assert not re.search(secret, result.stdout + result.stderr), result.output


def test_a_book_that_was_the_referee_s_keeps_its_secrets(changes):
    old = {
        "a.md": "# A\n\nOpen.\n\n" + in_secret("A mimic waits."),
        "dicepress.yaml": HANDOUT.replace("players", "referee"),
    }
    assert lines_of(changes(old, "# A\n\nOpen.", "--only", "sheet")) == []


def test_the_referee_s_list_stays_secret_in_a_book(changes, tmp_path):
    old = "# A\n\nPay 5 \\*gold\\* at \\[\\[the gate]].\n\n" + in_secret("A mimic waits here.")
    settings = HANDOUT.replace("players", "referee")
    result = changes(old, old.replace("5", "6").replace("mimic", "ghoul"), settings=settings)
    assert "> - A ~~mimic~~ **ghoul** waits here." in result.stdout
    assert "holds the referee's secrets" in result.stderr
    book = Project(tmp_path / "book").write({"errata.md": result.stdout, "dicepress.yaml": HANDOUT})
    book.build()
    assert "Pay 5 6 *gold* at [[the gate]]." in book.pages("sheet")[0]
    assert "ghoul" not in "".join(book.pages("sheet"))


def test_it_gives_the_new_page_and_the_cards_to_print(changes, tmp_path):
    settings = (
        "publications:\n  book: {format: booklet}\n  deck: {format: cards, contents: [{kind: monster}]}\n"
    )
    rat, bat, ogre = (
        GOBLIN.replace("Goblin", name).replace("It bites", name) for name in ("Rat", "Bat", "Ogre")
    )
    old = {
        "a.md": f"# A\n\nOpening words.\n\n{filler(800)}\n\nA torch lasts one hour.",
        "goblin.yaml": GOBLIN,
        "rat.yaml": rat,
        "bat.yaml": bat,
    }
    new = old | {
        "a.md": old["a.md"].replace("one hour", "two hours"),
        "goblin.yaml": GOBLIN.replace("4", "5"),
    }
    new |= {"bat.yaml": ogre.replace("hp: 4\narmour: 12", "size: 9")}
    new["ogre.yaml"] = new.pop("bat.yaml")
    found = json.loads(changes(old, new, "--format", "json", settings=settings).stdout)
    book = Project(tmp_path / "new/game")
    book.build("--only", "book")
    pages = {change["heading"]: change["page"] for change in found["changes"]}
    assert pages["A"] == book.page_with("two hours") > book.page_with("Opening words")
    assert [change["new"] for change in found["changes"] if change["heading"] == "Goblin"] == ["5"]
    assert {card["card"]: card["do"] for card in found["cards"]} == {
        "Goblin": "print",
        "Ogre": "print",
        "Bat": "remove",
    }


def test_a_card_with_a_new_icon_is_printed_again(changes):
    settings = "publications:\n  deck: {format: cards, contents: [wares]}\n"
    old, new = ({"wares.csv": f"Name,Icon\nRope,{icon}\nHat,hood\n"} for icon in ("rake", "teapot"))
    found = json.loads(changes(old, new, "--format", "json", settings=settings).stdout)
    assert [card["card"] for card in found["cards"]] == ["Rope"]


def test_the_cover_s_words_count(changes):
    old, new = (
        {
            "a.md": "# A\n\nText.",
            "dicepress.yaml": f"authors: [{name}]\npublications:\n  site: {{format: site}}",
        }
        for name in ("Al", "Bo")
    )
    assert lines_of(changes(old, new)) == ["Al → Bo"]


def test_an_error_in_the_new_edition_stops_it_and_one_in_the_old_is_told(changes):
    broken = MORALE.replace("3-6", "4-6")
    stopped = changes(MORALE, broken)
    assert (stopped.exit_code, stopped.stdout, "table-gap" in stopped.stderr) == (1, "", True)
    mended = changes(broken, MORALE)
    assert "Hold: 50% → 67%" in lines_of(mended)


def as_text(sections):
    paragraphs = (" ".join(f"{' '.join(sentence)}." for sentence in one) for one in sections)
    return "".join(f"# H{number}\n\n{words}\n\n" for number, words in enumerate(paragraphs))


def test_any_edit_of_the_words_is_listed_and_nothing_else(changes):
    rolls = random.Random(1)
    for _ in range(8):
        sections = [[[f"W{rolls.randrange(10**6)}" for _ in range(6)] for _ in range(4)] for _ in range(3)]

        old, cut, added = as_text(sections), set(), set()
        for sentence in rolls.sample([sentence for one in sections for sentence in one], 3):
            at, word = rolls.randrange(6), f"N{rolls.randrange(10**6)}"
            cut.add(sentence[at])
            added.add(word)
            sentence[at] = word
        told = "\n".join(lines_of(changes(old, as_text(sections))))
        marked = (
            {word for run in re.findall(mark, told) for word in re.findall(r"\w+", run)}
            for mark in ("~~(.*?)~~", r"\*\*(.*?)\*\*")
        )
        struck, bold = marked
        assert (struck - bold, bold - struck) == (cut, added)


def test_an_inside_cover_has_its_own_page(changes):
    settings = "publications:\n  book: {format: booklet, inside_front: aid, contents: [a, b]}\n"
    old = {"a.md": "# A\n\nOne.", "b.md": "# B\n\nTwo.", "aid.md": "A slot holds 100 coins."}
    result = changes(old, old | {"aid.md": "A slot holds 200 coins."}, "--format", "json", settings=settings)
    assert [change["page"] for change in json.loads(result.stdout)["changes"]] == [2]
