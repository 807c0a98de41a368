"""Thin walls and levels: what is open, what is said of a slip, and what the players get."""

import re
from random import Random

import pytest
from PIL import Image

from dicepress.diagnostics import Report, SourceFile
from dicepress.drawing.palette import Palette
from dicepress.drawing.plans.building import Building
from dicepress.drawing.plans.hull import hull_lines
from dicepress.drawing.plans.whole import draw_mini_plan, draw_plan
from dicepress.model.maps.exits import exits_of
from dicepress.model.maps.levels import read_levels
from dicepress.model.maps.plan import STEPS, ahead, reached
from dicepress.model.maps.plan_text import read_plan

PALETTE = Palette({})


class Lettering:
    """Stands in for a font, and leaves the words legible in the drawing."""

    def width_of(self, text, size):
        return len(text) * size / 2

    def outline(self, text, baseline, size):
        return f"{text} {baseline} {size}"


def levels(**rows):
    """A stroke ends a row."""
    drawn = {name: "".join(f"\n    {row}" for row in text.split("/")) for name, text in rows.items()}
    return "\n".join(
        f"  {name}: " + ("elsewhere" if rows[name] == "-" else f"|{drawn[name]}") for name in rows
    )


def read(text, walls="building", report=None):
    reader = read_levels if ": " in text else read_plan
    text = text.replace("/", "\n")
    file, faults = SourceFile("a.md", text), report or Report()
    plan = reader([file.at(line + 1) for line in range(text.count("\n") + 1)], file.whole, faults, walls)
    assert report or faults.diagnostics == []
    return plan


def exits(plan, letter):
    parts = (
        (one.direction, one.way, one.climb, one.level, one.room, one.end)
        for one in exits_of(plan, letter, "a")
    )
    return "; ".join(" ".join(filter(None, one)) for one in parts)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("aabb/aabb", ""),
        ("aaabb/aa+bb/aaabb", "east door b"),
        ("aa+b/aabb", "east door b"),
        ("aa bb/aa+bb/aa bb", "east door b"),
        ("aa+.+bb", "east door b"),
        ("aa...bb/aa   bb", "east passage b"),
        ("aaabb/aa.bb/aaabb", "east passage b"),
        ("aaabb/aa=bb/aaabb", "east bars b"),
        ("aaabb/aaWbb/aaabb", ""),
        ("aaabbb/aaab+b/......", ""),
        ("aaabbb/aa+b+b/......", "south door b"),
        ("aaaa/a++a/bbbb", "south door b"),
        ("a+a/aaa", "north door way_out"),
        ("##W##/#aaa#/#aaa+/#####", "east door way_out"),
        (" aa/.aa/ aa", "west way_out"),
        ("a+aa/+.../bbbb", "south door way_out"),
        ("a.a/aaa", "north way_out"),
        ("aaabbb/a.ab.b/......", "south passage b"),
        ("aaa^bbb", "east lift"),
    ],
)
def test_what_is_open_among_thin_walls(rows, expected):
    assert exits(read(rows), "a") == expected


def test_a_ship_has_hatches_and_airlocks():
    assert exits(read("a+abb/aa+bb/aaabb", "ship"), "a") == "north airlock way_out; east hatch b"


@pytest.mark.parametrize(
    ("rows", "letter", "expected"),
    [
        (levels(Upper="aaa^", Lower="bbb^"), "a", "east lift Lower b"),
        (levels(A="aa/a>", B="b>/b<", C="c</cc"), "b", "east stairs_down C c; east stairs_up A a"),
        (levels(A="a^", B="b^", C="c^"), "a", "east lift B b; east lift C c"),
        (levels(A="a^/a>", B="b/b<", C="c^"), "c", "east lift A a"),
        (levels(Moor="-", A="<aa>", B="bbb<"), "a", "east stairs_down B b; west stairs_up Moor"),
        (levels(A="aa+>", B="bbS<"), "a", "east secret_door stairs_down B b"),
        (levels(A="a>", B=" <....../ + + + +/ b c d e"), "a", "east stairs_down B"),
        (levels(A="a.>.b^", B="ccccc^"), "a", "east stairs_down b"),
    ],
)
@pytest.mark.parametrize("walls", ["built", "building"])
def test_exits_name_the_level(rows, letter, expected, walls):
    assert exits(read(rows, walls), letter) == expected


def page(block, keys=""):
    """The block's first line is the file's third."""
    headings = "".join(f"\n<!-- key: {key} -->\n## Room {key}\n\n`exits()`\n" for key in keys)
    return {"a.md": f"```map\nlevels:\n{block}\n```\n{headings}"}


@pytest.mark.parametrize(
    ("block", "code", "line", "words"),
    [
        (
            levels(Up="aa>", Down="bbb"),
            "stairs-to-nowhere",
            4,
            "row 1, column 7, 'Down' has the floor of room 'b'",
        ),
        (levels(Up="aa>", Down="/  bb<"), "stairs-to-nowhere", 4, "2 columns to the right and 1 row lower"),
        (levels(Up="aa<", Down="bb>"), "stairs-to-nowhere", 4, "levels go from the top down"),
        (levels(Up="<a^", Down="bb^"), "stairs-to-nowhere", 4, "`Surface: elsewhere`"),
        (levels(A="a^", B="b^", C="cc^"), "stairs-to-nowhere", 8, "1 column to the left"),
        (levels(Sky="-", Up="a^", Down="b^"), "stairs-to-nowhere", 3, "draw < on 'Up'"),
        (levels(Up="aa^", Down="aa^"), "duplicate-key", 6, "'b' is free"),
        (levels(Up="aa", Down="bb"), "room-unreachable", 6, "from room 'a'"),
        (levels(A="a^", B="-", C="c^"), "bad-value", 5, "only the first level and the last"),
        (levels(Up="a^") + "\n  Down\n    b^", "bad-value", 5, "as in `Cellar: |`"),
        (levels(Up="a^") + "\n  up: |\n    b^", "duplicate-key", 5, "a name of its own"),
        (levels(Up="aWa"), "bad-value", 4, "`walls: building`"),
        (levels(Up="aabb") + "\nwalls: ship", "room-unreachable", 4, "have a wall between them"),
        (levels(Up="aabb/a+bb/cccc") + "\nwalls: ship", "door-to-nowhere", 5, "'a' and 'b', or 'a' and 'c'"),
        (levels(Up="aaa/a+a/aaa") + "\nwalls: ship", "door-to-nowhere", 5, "must be in a wall"),
    ],
)
def test_each_fault_is_reported_once_at_its_line(project, block, code, line, words):
    found = project(page(block)).only()
    assert (found["code"], found["line"]) == (code, line)
    assert words in f"{found['message']} {found['hint']}"


def test_levels_may_be_typed_as_other_yaml_is():
    typed = "  # from the top\n  - 'Deck 1: Top': |-\n      aa:\n      a^\n  Sick bay:\n      bb:\n      b^"
    plan = read(typed)
    assert (plan.levels, exits(plan, "a")) == (("Deck 1: Top", "Sick bay"), "lift Sick bay b")


def test_levels_are_arranged_to_suit_their_place():
    plan = read(levels(A="aaaa^/aaaaa", B="bbbb^/bbbbb", C="cccc^/ccccc", D="dddd^/ddddd"))

    def columns(room):
        return len({spot.real for spot in draw_plan(plan, "a", PALETTE, Lettering(), room).spots.values()})

    assert [columns(room) for room in (1 + 4j, 1 + 0.8j, 1 + 0.15j)] == [1, 2, 4]
    assert columns(40 + 160j) == 4, "their squares could be no larger one above another"


def test_a_level_drawn_alone_still_has_its_stairs_to_the_others():
    level = read(levels(A="aa>", B="bb<")).level(1)
    assert [level.changes_level(flight) for flight in level.flights] == [True]


def test_the_hull_spans_the_place_of_a_secret_room():
    plan = read("aazzzzzbb/aazzzzzbb/aazzSzzbb/a+.....+b/aa     bb", "ship")
    assert hull_lines(plan.for_players("a").signs) == hull_lines(plan.signs) == [[0, 9, 9 + 5j, 5j]]


def scattered(random, letters, signs, width=9, height=7):
    grid = [[" "] * width for _ in range(height)]
    for letter in letters:
        left, top = random.randrange(width - 3), random.randrange(height - 2)
        for row in grid[top : top + random.randint(2, 4)]:
            for column in range(left, min(width, left + random.randint(2, 5))):
                row[column] = letter
    for _ in range(random.randint(3, 14)):
        random.choice(grid)[random.randrange(width)] = random.choice(signs)
    return ["".join(row) for row in grid]


@pytest.mark.parametrize("walls", ["building", "ship"])
def test_the_drawing_and_the_plan_agree_on_what_is_open(walls):
    compared = 0
    for seed in range(40):
        report = Report()
        plan = read("/".join(scattered(Random(seed), "dcb.a", "...+++SW=>^~")), walls, report)
        draw_plan(plan, "a", PALETTE, Lettering())
        if report.diagnostics:
            continue
        drawn = Building(plan, PALETTE, {}, plan.signs)
        floor, fitted = drawn.compartments, {}
        for one in drawn.openings:
            fitted[frozenset((one.square, ahead(one.square, one.step)))] = one.sign != "W"

        def onward(here, floor=floor, fitted=fitted):
            for there in (ahead(here, step) for step in STEPS.values()):
                if there in floor and fitted.get(frozenset((here, there)), floor[here] == floor[there]):
                    yield there

        letters = set(plan.squares_of("abcd"))
        for start in {plan.signs[square]: square for square in sorted(letters)}.values():
            assert letters & set(reached([start], onward)) == letters & set(plan.walk([start])), seed
            compared += 1
    assert compared > 25


def with_secrets(random):
    """The same two open levels, with whatever `random` hides beside, above and below them."""
    left, top = random.randrange(5, 9), random.randrange(4)

    def level(rows, hidden_room):
        if not hidden_room:
            return "/" * top + "/".join(" " * left + row for row in rows)
        door, depth = random.randrange(len(rows)), random.randrange(2, 5)
        hidden = [hidden_room * depth + ("S" if row == door else " ") for row in range(len(rows))]
        above = [hidden_room * depth + " "] * top
        trapped = [re.sub("(?<=aa)a(?=a)", lambda _: random.choice("aT"), row, count=1) for row in rows]
        return "/".join(
            part.rjust(left) + row for part, row in zip(above + hidden, [""] * top + trapped, strict=True)
        )

    def vault(letter):
        return "/" * (top + 1) + " " * (left + 1) + f"^S{letter * random.randrange(1, 30)}"

    def sometimes(value):
        return value if random.random() < 0.6 else ""

    rows = {
        "Loft": sometimes(vault("v")),
        "Upper": level(["aaaa bb", "a^aa+b>", "aaaa bb"], sometimes("x")),
        "Lower": level(["cccc dd", "c^cc d<", "cccc dd"], sometimes("y")),
        "Bilge": sometimes(vault("z")),
    }
    return levels(**{name: text for name, text in rows.items() if text})


@pytest.mark.parametrize("walls", ["built", "cave", "building", "ship"])
def test_the_players_version_does_not_change_when_the_secrets_do(walls):
    def given(text):
        plan = read(text, walls).for_players("a")
        drawing = draw_plan(plan, "a", PALETTE, Lettering())
        minis = [draw_mini_plan(plan, letter, PALETTE, Lettering()).svg("") for letter in "abcd"]
        said = [exits(plan, letter) for letter in sorted(plan.rooms)]
        return drawing.svg(""), drawing.spots, drawing.areas, list(drawing.legend), minis, said, plan.size

    bare = given(levels(Upper="aaaa bb/a^aa+b>/aaaa bb", Lower="cccc dd/c^cc d</cccc dd"))
    for seed in range(6):
        assert given(with_secrets(Random(seed))) == bare, seed


@pytest.mark.parametrize(
    ("secret", "bare"),
    [
        ("aaabb/aaSbb/aaabb", "aaa/aaa/aaa"),
        ("aaabb/aaaSb/aaabb", "aaa/aaa/aaa"),
        ("aaabb/aaWbb/aaSbb", "aaa/aaa/aaa"),
        ("aSa/aaa", "aaa/aaa"),
        ("aa..S..b", "aa.."),
        (levels(A="a^", Hidden=" ^Sz", C="c^"), levels(A="a^", C="c^")),
        (levels(A="a^ /S/z>", B="b^ /S/y<>", Deeps="-"), levels(A="a^", B="b^")),
    ],
)
def test_nothing_marks_the_place_of_a_secret(secret, bare):
    plan, other = read(secret).for_players("a"), read(bare)
    assert (plan.signs, plan.levels, plan.elsewhere) == (other.signs, other.levels, other.elsewhere)
    assert (plan.links, plan.ways_out) == (other.links, {})


def test_leaving_out_a_secret_door_opens_no_wall():
    plan = read("aa...Sbb/aa   bbb/a+    +b/ ...... ")
    assert exits(plan, "b") == "south door a; west secret_door a"
    assert exits(plan.for_players("a"), "b") == "south door a"


def test_players_get_a_picture_of_each_level_and_no_word_of_a_secret_one(project):
    block = levels(Bridge="aaa^/aaa", Hold="bbb^/bbbSz>", Zanthrel="/   yy<") + "\nwalls: ship\ntitle: Tug"
    settings = """\
        publications:
          site: {format: site, audience: players}
          vtt: {format: maps, audience: players, pixels: 10}
    """
    game = project(page(block + "\nlegend: {lift: ladder}", "abzy") | {"dicepress.yaml": settings})
    text = re.sub("<[^>]*>", "", game.site())
    assert "East, ladder (Hold): Room b" in text
    assert not [path for path in game.output.rglob("*.*") if b"Zanthrel" in path.read_bytes()]
    game.build("--only", "vtt")
    sizes = {path.name: Image.open(path).size for path in (game.output / "vtt").iterdir()}
    assert sizes == {"tug-bridge.png": (60, 40), "tug-hold.png": (60, 40)}
