"""Names, references, embeds, kinds and audiences."""

import pytest

SPELL = """
fields:
  rank: {integer: 1..6}
  school: {choice: [fire, frost]}
  damage: {type: dice, optional: true}
  counters: {list: {ref: spell}, optional: true}
derived:
  cost: rank * 100
"""


@pytest.mark.parametrize(
    "written",
    [
        "[[hit-location]]",
        "[[Hit Location]]",
        "[[HIT_LOCATION|there]]",
        "[[where it lands]]",
        "[[body part]]",
        "[[war/hit-location]]",
        "[[hit-location#Arms & Legs]]",
        "[there](war/hit-location.md)",
        "[there](war/hit-location.md#arms--legs)",
    ],
)
def test_each_spelling_becomes_a_link(project, written):
    target = "---\naliases: [body part]\n---\n# Where It Lands\n\n## Arms & Legs\n"
    page = project({"a.md": f"See {written}.", "war/hit-location.md": target}).site()
    assert f'href="war.html#{"arms-legs" if "#" in written else "hit-location"}"' in page


def test_a_dangling_name_has_its_place_and_a_suggestion(project):
    one = project({"a.md": "One line,\nthen [[hit-locaton]].", "hit-location.md": "x"}).only()
    assert (one["line"], one["column"], one["hint"]) == (2, 8, "did you mean 'hit-location'?")


def test_a_reference_in_folded_yaml_has_its_own_line(project):
    game = project({"a.yaml": "kind: term\ntext: >-\n  one\n  two [[no\n  where]]\n"})
    assert game.found() == [("unknown-reference", "a.yaml", 4)]


def test_the_nearest_folder_wins_and_a_tie_is_an_error(project):
    files = {"x/stress.md": "# X", "y/stress.md": "# Y", "y/deep/rule.md": "[[stress]]"}
    assert '<a class="ref named" href="#stress">Y</a>' in project(files).site()
    assert project({"top.md": "[[x/stress]]\n\n[[stress]]"}).found() == [("ambiguous-reference", "top.md", 3)]


def test_an_embed_prints_once_where_it_is_embedded(project):
    page = project(
        {"a.md": "# A\n\n![[b]]\n\n![[c#Two]]", "b.md": "Bees.", "c.md": "## One\n\nUno\n\n## Two\n\nDos"}
    ).site()
    assert (page.count("Bees."), page.count("Uno"), page.count("Dos")) == (1, 1, 2)


def test_a_circle_of_embeds_still_builds_as_a_draft(project):
    game = project({"a.md": "Ay\n\n![[b]]", "b.md": "Bee\n\n![[a]]"})
    assert game.found("build", "--draft") == [("circular-reference", "b.md", 3)]
    assert "Ay" in game.pages()[-1] and "Bee" in game.pages()[-1]


def test_fields_variants_and_drawn_tables(project):
    game = project(
        {
            "kinds/spell.yaml": SPELL,
            "bolt.md": "---\nkind: spell\nrank: 1\nschool: Fire\ndamage: 2d6\n---\nCosts `value(cost)` gp.",
            "more.yaml": "- {title: Big Bolt, extends: bolt, rank: 3}\n"
            "- {kind: spell, title: Chill, rank: 2, school: frost}",
            "fiery.yaml": "kind: table\nroll: d2\nrows: {from: spell, where: \"school == 'fire'\", sort: -rank}",
        }
    )
    page = game.site()
    assert "Costs 100 gp." in page and "Costs 300 gp." in page
    assert game.odds("lookup(fiery, 1).cost")["distribution"] == {"300": "1"}
    assert game.odds("big_bolt.damage")["mean"] == "7"


def test_one_run_reports_every_fault_in_an_entry(project):
    spell = "kind: spell\nrnak: 1\nschool: fier\ndamage: 2d6 +\ncounters:\n  - bolt\n  - blot\n"
    found = project({"kinds/spell.yaml": SPELL, "bolt.yaml": spell}).diagnostics()
    assert [(one["code"], one["line"]) for one in found] == [
        ("missing-field", 1),
        ("unknown-field", 2),
        ("bad-value", 3),
        ("bad-expression", 4),
        ("unknown-reference", 7),
    ]
    assert [found[index]["hint"] for index in (1, 2, 4)] == [
        f"did you mean '{w}'?" for w in ("rank", "fire", "bolt")
    ]


def test_circles_of_variants_and_of_derived_fields(project):
    game = project({"a.yaml": "kind: term\nextends: b", "b.yaml": "extends: a"})
    assert game.found() == [("circular-reference", "a.yaml", 2), ("circular-reference", "b.yaml", 1)]
    game = project({"kinds/k.yaml": "derived:\n  x: y\n  y: x", "a.yaml": "kind: k", "b.yaml": "kind: term"})
    assert {code for code, _, _ in game.found()} == {"circular-reference"}


def test_an_unknown_kind_is_only_a_warning_in_a_plain_folder(project):
    game = project({"orc.md": "---\nkind: brigand\nhp: 7\n---\nRude."})
    assert game.only("build")["severity"] == "warning"
    assert "Hp 7" in game.pages()[-1]
    assert project({"dicepress.yaml": "title: T"}).only()["severity"] == "error"


def test_two_games_may_declare_the_same_kind(project):
    files = {f"{game}/kinds/spell.yaml": f"fields: {{{field}: integer}}" for game, field in ("xa", "yb")}
    files |= {"x/s.yaml": "kind: spell\na: 1", "y/s.yaml": "kind: spell\nb: 1"}
    assert project({**files, "x/r.md": "[one](# \"size(entries('spell'))\")"}).found() == []


SECRETS = {
    "a.md": "# Inn\n\nWarm. [[cult|Rumours]].\n\n> [!referee]\n> ## Cellar\n> Ghouls ![m](lair.svg)\n\n![[cult]]",
    "cult.md": "---\naudience: referee\n---\n# Brotherhood\n\nKnives",
    "lair.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
}


def test_secrets_stay_off_the_default_site(project):
    game = project(SECRETS).build()
    published = [path for path in (game.output / "site").rglob("*") if path.is_file()]
    everything = b"".join(
        path.name.encode() + path.read_bytes() for path in published if path.suffix != ".woff"
    )
    assert b"Rumours" in everything
    assert [
        word for word in (b"Cellar", b"Ghouls", b"Brotherhood", b"Knives", b"lair-") if word in everything
    ] == []
    assert "Knives" in " ".join(game.pages())


def test_a_publication_with_secrets_must_name_its_audience(project):
    settings = "publications:\n  open: {format: booklet, index: true%s}\n"
    assert project({**SECRETS, "dicepress.yaml": settings % ""}).found() == [
        ("audience-required", "dicepress.yaml", 2)
    ]
    game = project({"dicepress.yaml": settings % ", audience: players"}).build()
    text = (" ".join(game.pages("open")) + (game.output / "open.html").read_text()).lower()
    assert [word for word in ("warm", "cellar", "ghouls", "brotherhood", "knives") if word in text] == [
        "warm"
    ]


def test_a_mark_is_printed_by_its_entry_and_where_it_is_cited(project):
    page = project({"a.md": "Cleave.[[b|]]", "b.md": "---\nmark: † house rule\n---\nOnce."}).site()
    assert 'Cleave.<sup class="mark"><a href="#b" title="† house rule">†</a></sup>' in page
    assert '<span class="tag">† house rule</span>' in page


def test_an_included_project_keeps_its_own_names_and_paths(project):
    files = {f"{game}/intro.md": f"About {game}." for game in "xy"}
    files |= {
        f"{game}/dicepress.yaml": f"publications:\n  {game}: {{format: handout, contents: [intro]}}"
        for game in "xy"
    }
    settings = "include: [x, {}]\npublications:\n  site: {{format: site, contents: [publication: y]}}"
    game = project({**files, "dicepress.yaml": settings.format("y")}).build()
    assert (game.pages("x"), "About y." in game.site(), "About x." in game.site()) == (
        ["Intro About x."],
        True,
        False,
    )
    assert ("unknown-reference", "dicepress.yaml", 1) in project(
        {"dicepress.yaml": settings.format("..")}
    ).found()


def test_a_misspelt_title_is_recognised(project):
    game = project({"a.md": "# Old Ford\n\nWet.\n", "b.md": "# B\n\n[[Old fordd]]\n"})
    assert game.only()["hint"] == "did you mean 'Old Ford'?"
