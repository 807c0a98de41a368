"""Quick fixes, completion, hover and the outline."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from conftest import ROOT
from language_tools import analysed, apply, cursor, problems, texts

from dicepress.diagnostics import Refusal, Span
from dicepress.language import navigation
from dicepress.language.advice.completion import completions
from dicepress.language.advice.hover import hover
from dicepress.language.analysis import Analysis
from dicepress.language.editing.fixes import fixes_for
from dicepress.language.editing.moving import edits_for_moves
from dicepress.language.editing.renaming import edits_for_rename
from dicepress.language.snapshot import Document
from dicepress.language.symbols import symbols_in
from dicepress.prose.marks import DIRECTIVES

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'
BOOK = "publications:\n  book: {format: booklet}\n"
GAME = {
    "dicepress.yaml": BOOK,
    "wild lands.md": "# Wild Lands\n\nCold & <b>wet</b>.\n\n## Bad Weather\n\n"
    "| d2 | Sky |\n|-|-|\n| 1 | Rain |\n| 2 | ```x |\n",
    "kinds/beast.yaml": "fields:\n  size: {choice: [small, large]}\n  eats: {ref: beast, optional: true}\n",
    "rat.yaml": "kind: beast\ntitle: Cave Rat\nsize: small\nretired: [sewer rat]\n",
    "art/old map.svg": SVG,
}


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        ("a.md", "See [[wild landz|there]].", "See [[wild lands|there]]."),
        ("a.md", "[[wild lands#Bad Wether]]", "[[wild lands#Bad Weather]]"),
        ("a.md", "[x](wild%20lands.md#bad-wether)", "[x](wild%20lands.md#Bad%20Weather)"),
        ("a.md", "![A map](art/old%20mpa.svg)", "![A map](art/old%20map.svg)"),
        ("a.md", "`icon(broadswrod)`", "`icon(broadsword)`"),
        ("a.md", "`odds(roll(bad_wether) == 'Rain')`", "`odds(roll(bad_weather) == 'Rain')`"),
        ("a.md", "> ```odds\n> show: roll(bad_wether)\n> ```", "> ```odds\n> show: roll(bad_weather)\n> ```"),
        ("a.md", "`odds(d6 = 1)`", "`odds(d6 == 1)`"),
        ("a.md", "`odds(d6 > 1 && d4 > 1)`", "`odds(d6 > 1 and d4 > 1)`"),
        ("a.md", '[a 25% chance](# "odds(d6 == 1)")', '[a 17% chance](# "odds(d6 == 1)")'),
        ("a.md", '[1 in 6](# "odds(d100 <= 17)")', '[about 1 in 6](# "odds(d100 <= 17)")'),
        ("a.md", "It takes 6 (2d6 + 6) damage.", "It takes 13 (2d6 + 6) damage."),
        ("a.md", "A sewer rat bites.", "A Cave Rat bites."),
        ("a.md", "<!-- Keepp -->\nText", "<!-- keep -->\nText"),
        ("a.md", "<!-- keep: yes -->\nText", "<!-- keep -->\nText"),
        ("a.md", "<!-- bleed -->\n![[old map.svg]]", "<!-- top, bleed -->\n![[old map.svg]]"),
        ("a.yaml", "kind: beest\nsize: small", "kind: beast\nsize: small"),
        ("a.yaml", "kind: beast\nsize: huge", "kind: beast\nsize: small"),
        ("a.yaml", "kind: beast\nsize: small\neat: rat", "kind: beast\nsize: small\neats: rat"),
        ("a.yaml", 'kind: page\ntext: Note: say "no"', 'kind: page\ntext: "Note: say \\"no\\""'),
        ("a.yaml", "kind: page\ntitle:A\ntext: B", "kind: page\ntitle: A\ntext: B"),
        ("a.yaml", "kind: page\ntitle:\u00a0A\ntext: B", "kind: page\ntitle: A\ntext: B"),
        ("a.yaml", "- kind: page\n  title: A\n text: B", "- kind: page\n  title: A\n  text: B"),
        ("dicepress.yaml", "titel: A", "title: A"),
        ("dicepress.yaml", "theme: parchmint", "theme: parchment"),
    ],
)
def test_a_quick_fix_mends_its_problem(project, name, wrong, right):
    root = project(GAME | {name: wrong}).root
    analysis = analysed(root)
    (found,) = analysis.diagnostics
    apply(analysis, [next(fixes_for(found, analysis))[1]])
    assert texts(root)[name] == right
    assert problems(root) == []


def test_a_question_about_secrets_has_a_fix_for_each_answer(project):
    settings = "public: a.md\npublications:\n  book:\n    format: booklet\n"
    files = {"dicepress.yaml": settings, "a.md": "Open.\n\n> [!referee]\n> Shut.", "gm notes.md": "Who?"}
    root = project(files).root
    for code, wanted in (("unclear-secret", "as public"), ("audience-required", "for the players")):
        analysis = analysed(root)
        (found,) = analysis.diagnostics
        fixes = dict(fixes_for(found, analysis))
        assert (found.code, len(fixes)) == (code, 2)
        apply(analysis, [edit for title, edit in fixes.items() if wanted in title])
    assert problems(root) == []
    assert texts(root)["dicepress.yaml"].startswith("public: [a.md, gm notes.md]\n")


def typing(analysis, name, text):
    """A newer snapshot than the analysis has, and the cursor at the ‸ in it."""
    typed, old = text.replace("‸", ""), analysis.snapshot
    documents = {name: Document(old.uri(name), 1, typed)}
    snapshot = replace(old, folder=replace(old.folder, unsaved={name: typed}), documents=documents)
    return snapshot, Span(snapshot.file(name), text.index("‸"), text.index("‸"))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    root = tmp_path_factory.mktemp("game")
    for name, text in (
        GAME | {"b.md": "# B\n\nSee [[Wild Lands]], [[bad weather]].\n`odds(2d6 > 9)`"}
    ).items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    analysis = analysed(root)
    assert analysis.diagnostics == []
    return analysis


@pytest.mark.parametrize(
    ("name", "text", "label", "line", "absent"),
    [
        ("a.md", "See [[cave r‸", "Cave Rat", "See [[Cave Rat]]", "art/old map.svg"),
        ("a.md", "See [[‸]].", "Wild Lands", "See [[Wild Lands]]‸.", ""),
        ("a.md", "[[Wi‸lderness|there]]", "Wild Lands", "[[Wild Lands‸|there]]", ""),
        ("a.md", "[[Wi‸ and [[b]]", "Wild Lands", "[[Wild Lands]]‸ and [[b]]", ""),
        ("a.md", "`icon(broads‸xx)` a", "broadsword", "`icon(broadsword)`‸ a", ""),
        ("a.md", "`icon(broads‸ and `b`", "broadsword", "`icon(broadsword)`‸ and `b`", ""),
        ("a.md", "[[wild lands#‸", "Bad Weather", "[[wild lands#Bad Weather]]", "Cave Rat"),
        ("a.md", "[x](wild%20lands.md#b‸", "bad-weather", "[x](wild%20lands.md#bad-weather)", ""),
        ("a.md", "![[o‸", "art/old map.svg", "![[art/old map.svg]]", ""),
        ("x/a.md", "![Map](‸)", "../art/old%20map.svg", "![Map](../art/old%20map.svg)", "../b.md"),
        ("a.md", "`icon(broadsw‸", "broadsword", "`icon(broadsword)`", "skull"),
        ("a.md", "`odds(roll(‸", "bad_weather", "`odds(roll(bad_weather", "rat"),
        ("a.md", "<!-- right, wi‸ -->", "width", "<!-- right, width:  -->", ""),
        ("a.md", "<!-- fit: ‸", "spread", "<!-- fit: spread -->", "keep"),
        ("a.md", "---\nkind: beast\ns‸\n---\nText", "size", "size: ", "kind"),
        ("a.yaml", "kind: beast\nentries:\n  - title: A\n    size: ‸", "large", "    size: large", "rat"),
        ("a.yaml", "- {ea‸, extends: rat}", "eats", "- {eats: , extends: rat}", "rows"),
        ("a.yaml", "eats: ‸\nkind: beast", "rat", "eats: rat", "b"),
        ("a.yaml", "kind: b‸", "beast", "kind: beast", ""),
        ("a.yaml", "kind: page\ntext: A [[Ca‸", "Cave Rat", "text: A [[Cave Rat]]", ""),
        ("kinds/a.yaml", "fields:\n  hd: in‸", "integer", "  hd: integer", ""),
        ("dicepress.yaml", "title: A\nthe‸\n" + BOOK, "theme", "theme: ", "title"),
        ("dicepress.yaml", "theme: ‸", "punk", "theme: punk", ""),
        ("dicepress.yaml", "cover: ‸", "art/old map.svg", "cover: art/old map.svg", ""),
        ("dicepress.yaml", BOOK + "  b:\n    extends: book\n    ‸", "toc", "    toc: ", "card"),
        (
            "dicepress.yaml",
            BOOK + "  b: {format: cards, card: ‸",
            "tarot",
            "  b: {format: cards, card: tarot",
            "a4",
        ),
        (
            "dicepress.yaml",
            "publications:\n  b:\n    contents: [b, r‸\n    format: site",
            "rat",
            "    contents: [b, rat",
            "",
        ),
        ("a.md", "```map\ntitle: Tug\nle‸\n```", "levels", "levels:", "title"),
        ("a.md", "```map\nplan: |\n  aa\nwalls: s‸\n```", "ship", "walls: ship", "left"),
    ],
)
def test_completion(game, name, text, label, line, absent):
    snapshot, at = typing(game, name, text)
    items = {item.label: item for item in completions(snapshot, game, at).items}
    new = at.file.at(at.line).text
    for edit in [*(items[label].additional_text_edits or ()), items[label].text_edit]:
        ending = edit.new_text + "‸" * ("‸" in line and bool(edit.new_text))
        new = new[: edit.range.start.character] + ending + new[edit.range.end.character :]
    assert new == line
    assert absent not in items


@pytest.mark.parametrize(
    "text",
    [
        "```map\nplan: |\n  a‸",
        "```map\n```\nw‸",
        "Plain w‸",
        "<!-- a note, w‸",
        "[[Rat]] and ‸",
        "---\ntitle: A\n---\nk‸",
    ],
)
def test_plain_prose_gets_no_completions(game, text):
    snapshot, at = typing(game, "a.md", text)
    found = completions(snapshot, game, at)
    assert not (found and found.items)


@pytest.mark.parametrize(
    ("text", "is_offered"),
    [
        ("theme: ‸", True),
        ("theme: pun‸", True),
        ("theme: punk‸", False),
        ("cover: no‸", False),
        ("cover: ‸", False),
        ("cover: {image: ‸", True),
        (BOOK + "  ‸", False),
        (BOOK + "  b:\n    format: site\n    ‸", False),
        (BOOK + "  b:\n    format: site\n    contents: ‸", False),
        (BOOK + "  b:\n    format: bundle\n    of: [bo‸", True),
        ("description: <!-- ‸", False),
    ],
)
def test_nothing_is_offered_for_enter_to_take_where_a_line_may_end(game, text, is_offered):
    snapshot, at = typing(game, "dicepress.yaml", text)
    found = completions(snapshot, game, at, after_space=text.endswith(" ‸"))
    assert bool(found and found.items) == is_offered


def hovered(game, name, text):
    snapshot, at = typing(game, name, text)
    found = hover(snapshot, game, at)
    return found and (found.contents.kind, found.contents.value)


def test_hover_charts_dice(game):
    kind, chart = hovered(game, "a.md", "Deal 2‸d4 + 1 damage.")
    rows = [line.split() for line in chart.splitlines()]
    assert (kind, rows[1], rows[2]) == ("markdown", ["2d4", "+", "1"], ["3", "to", "9,", "mean", "6"])
    assert rows[7] == ["6", "25.0%", "█" * 14, "63%"]
    assert "mean 12.24" in hovered(game, "a.yaml", "roll: 4d‸6dl1")[1]
    assert len(hovered(game, "a.md", "| 20‸d100 | Loot |")[1].splitlines()) <= 25
    assert "█" not in hovered(game, "a.md", "99999‸d99999")[1]
    assert hovered(game, "a.md", "An ad‸d6on") is None


def test_hover_answers_from_an_older_analysis_where_the_line_is_unchanged(game):
    assert "= 17%" in hovered(game, "b.md", "New line\n`od‸ds(2d6 > 9)`")[1]
    assert hovered(game, "b.md", "\nSee [[Wild‸ Lands]], [[bad weather]].") == (
        "plaintext",
        "Wild Lands\npage, at wild lands.md:1\nCold & wet.",
    )
    assert "1 Rain" in hovered(game, "b.md", "See [[Wild Lands]], [[bad‸ weather]].")[1]
    assert hovered(game, "b.md", "# B\n\nSee [[Else‸where]], [[bad weather]].") is None


def test_the_authors_text_cannot_close_the_fence_of_a_chart(project):
    analysis = analysed(project(GAME | {"a.md": "```odds\nroll(bad_weather)\n```"}).root)
    chart = hover(analysis.snapshot, analysis, cursor(analysis, "a.md", "roll")).contents.value
    assert chart.startswith("````text\n")
    assert "```x" in chart


def test_hover_explains_settings_fields_and_directives(game):
    assert "true" not in hovered(game, "dicepress.yaml", "co‸ver: art/old map.svg")[1]
    assert "booklet, minizine" in hovered(game, "dicepress.yaml", BOOK.replace("format", "for‸mat"))[1]
    assert (
        hovered(game, "a.yaml", "kind: beast\nsi‸ze: x")[1]
        == "Size: choice (required)\nOne of small or large."
    )
    assert hovered(game, "a.md", "<!-- left, wid‸th: 3in -->")[1].endswith("<!-- width: 45mm -->")
    assert all(directive.help for directive in DIRECTIVES.values())


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.yaml", "kind: table\nreroll_a‸bove: 5", "rolled again"),
        ("a.yaml", "kind: procedure\nform:\n  refu‸sal: No.", "is not met"),
        ("a.yaml", "kind: beast\nrules:\n  - never_fa‸lls: x", "must not fall"),
        ("a.yaml", "kind: procedure\nsteps:\n  a: unmat‸ched(pool)", "match no other"),
        ("a.md", "Time: `clo‸ck(4)`", "segments"),
        ("a.md", "---\nope‸ner: a.png\n---", "first page"),
        ("dicepress.yaml", "checks:\n  table-ov‸erlap: off", "two rows"),
    ],
)
def test_hover_gives_the_references_help(game, name, text, said):
    assert said in hovered(game, name, text)[1]


def test_outlines_are_nested(game):
    def outline(name, text):
        def tree(symbols):
            return {symbol.name: tree(symbol.children or []) for symbol in symbols}

        return tree(symbols_in(typing(game, name, f"{text}‸")[0], name))

    headings = "# A\n### B\n## C *c*\n```\n# no\n```\n### D\n# E"
    assert outline("a.md", headings) == {"A": {"B": {}, "C c": {"D": {}}}, "E": {}}
    assert outline("a.yaml", "kind: beast\nentries: [{title: A}, {title: B}]") == {"A": {}, "B": {}}
    assert outline("dicepress.yaml", BOOK) == {"publications": {"book": {}}}


def ask_everything(before, rng, name):
    """Of a file in which something has been cut off or mistyped."""
    text = before.snapshot.file(name).text
    start = rng.randrange(len(text) + 1)
    bits = [
        "[[",
        "]]",
        "#",
        "](",
        "`",
        "<!--",
        ": ",
        "- ",
        "{",
        '"',
        "\n",
        "---\n",
        "d0",
        "😀",
        "|",
        "*a",
        "&a ",
    ]
    rest = text[start + rng.choice((0, 1, 9, 80, len(text))) :]
    snapshot, at = typing(
        before, name, f"{text[:start]}{''.join(rng.choices(bits, k=rng.randrange(3)))}‸{rest}"
    )
    now = Analysis.of(snapshot)
    for found in now.diagnostics:
        snapshot.range(found.span)
        list(fixes_for(found, now))
    symbols_in(snapshot, name)
    places = [max(0, min(len(at.file.text), at.start + step)) for step in (0, -1, -3, 2, -12)]
    for place in (Span(at.file, offset, offset) for offset in places):
        for analysis in (before, now):
            completions(snapshot, analysis, place)
            hover(snapshot, analysis, place)
        navigation.definition(now, place)
        navigation.references(now, place, True)
    with suppress(Refusal):
        edits_for_rename(now, at, "New")
    with suppress(Refusal):
        edits_for_moves(now, {name: f"moved/{name}"})
    return now.diagnostics


def test_no_request_fails_on_half_typed_text():
    root, rng = ROOT / "templates/starter/game", random.Random(1)
    before, names = analysed(root), sorted(texts(root))
    broken = [ask_everything(before, rng, rng.choice(names)) for _ in range(30)]
    assert sum(map(bool, broken)) > 5


def test_a_sheets_columns_are_completed_and_their_embeds_follow_the_file(project):
    game = project({"a.md": "# A\n\n![[backers#Name]]\n", "backers.csv": "Name,Credit as\nAda,A. Q.\n"})
    analysis = analysed(game.root)
    assert problems(game.root) == []
    for text, offered in (("![[backers#", {"Name", "Credit as"}), ("![[", {"A", "backers"})):
        snapshot, at = typing(analysis, "a.md", f"{text}‸")
        assert {item.label for item in completions(snapshot, analysis, at).items} == offered
    with pytest.raises(Refusal, match="Change its header"):
        edits_for_rename(analysis, cursor(analysis, "a.md", "Name"), "Who")
    namesake = analysed(project({"backers.md": "# Backers\n"}).root)
    assert edits_for_moves(namesake, {"backers.md": "thanks.md"}) == []
    apply(analysis, edits_for_moves(analysis, {"backers.csv": "patrons.csv"}))
    assert texts(game.root)["a.md"] == "# A\n\n![[patrons#Name]]\n"
