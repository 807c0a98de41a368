"""Whatever plausibly marks a secret in front matter, YAML or a sheet is one; near misses are not."""

import pytest
from conftest import run
from loaded import Loaded

PLAIN_FIELDS = [
    "Audience: referee",
    "AUDIENCE: Referee",
    "audiance: referee",
    "audence: gm",
    "audiences: [referee]",
    "audience: GM",
    "audience: referee only",
    "audience: [gm, keeper]",
    "audience: not players",
    "audience: Spielleitung",
    "gm_only: true",
    "gm-only: Yes",
    "dmOnly: true",
    "GM only: true",
    "hide_from_players: true",
    "visibility: gm",
    "visible_to: DM",
    "publish: false",
    "dg-publish: false",
    "player_visible: false",
    "tags: gm-only",
]
UNCLEAR_FIELDS = [
    "audience:",
    "audience: Ages 12 and up",
    "audience: refree",
    "audience: me",
    "secret: true",
    "Secret: yes",
    "is_secret: true",
    "isSecret: true",
    "referee: true",
    "private: true",
    "hidden: true",
    "spoiler: true",
    "draft: true",
    "visibility: private",
    "access: GM",
    "status: secret",
    "published: no",
    "players: false",
    "tags: [npc, secret]",
    "tags:\n  - npc\n  - '#dm/notes'",
]
OPEN_FIELDS = [
    "audience: players",
    "audience: everyone",
    "audience: [players, referee]",
    "Audience: adults",
    "secret: false",
    "publish: true",
    "draft: false",
    "visibility: poor",
    "status: hidden",
    "players: 4",
    "tags: [secret-door, keeper-of-keys]",
    "audience: players\nsecret: true",
]


def page(fields):
    return f"---\n{fields}\n---\n# Duke\n\nPOISON\n"


def monster(fields):
    return f"kind: monster\ntitle: Duke\n{fields}\ntext: POISON\n"


FORMS = [("a.md", page), ("a.yaml", monster)]


@pytest.mark.parametrize(("name", "written"), FORMS)
def test_a_marker_that_can_mean_only_one_thing_is_a_secret(project, name, written):
    game = Loaded(project({f"{n}-{name}": written(fields) for n, fields in enumerate(PLAIN_FIELDS)}))
    assert [entry.secret for entry in game.entries] == [True] * len(PLAIN_FIELDS)
    assert [found.message for found in game.diagnostics] == []


@pytest.mark.parametrize(("name", "written"), FORMS)
def test_any_other_marker_is_a_doubt(project, name, written):
    game = Loaded(project({f"{n}-{name}": written(fields) for n, fields in enumerate(UNCLEAR_FIELDS)}))
    assert [
        fields for fields, entry in zip(UNCLEAR_FIELDS, game.entries, strict=True) if not entry.secret
    ] == []
    assert game.codes == ["unclear-secret"] * len(UNCLEAR_FIELDS)


@pytest.mark.parametrize(("name", "written"), FORMS)
def test_a_near_miss_is_no_secret(project, name, written):
    game = Loaded(project({f"{n}-{name}": written(fields) for n, fields in enumerate(OPEN_FIELDS)}))
    assert [fields for fields, entry in zip(OPEN_FIELDS, game.entries, strict=True) if entry.secret] == []
    assert game.codes == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_plain_marker_needs_no_warning(project, encoding):
    game = Loaded(project({"a.md": page("audience: referee").encode(encoding)}))
    assert (game["a"].secret, game.codes) == (True, [])


@pytest.mark.parametrize(
    "text",
    [
        "\n---\naudience: referee\n---\nPOISON",
        "  \n\n---\naudience: referee\n---\nPOISON",
        "---\naudience:referee\n---\nPOISON",
        "---\ntitle: Duke\naudience:referee\n---\nPOISON",
        "---\ntitle: The Duke: a life\naudience: referee\n---\nPOISON",
        "---\nkind: monster\ntitle: The Duke: a life\naudience: referee\n---\nPOISON",
        "---\nkind: monster\ntitle: Duke\naudience: players\naudience: referee\n---\nPOISON",
        "---\ntitle: Duke\n\taudience: referee\n---\nPOISON",
        "---\naudience:\u00a0referee\n---\nPOISON",
        "---\naudience = referee\n---\nPOISON",
        "---\naudience referee\n---\nPOISON",
        "---\nextra:\n  audience: referee\n---\nPOISON",
        "---\n- audience: referee\n---\nPOISON",
        "---\ntitle: [Duke\ntags:\n  - secret\n---\nPOISON",
        "---\naudience: referee\n\n# Duke\n\nPOISON",
        "audience: referee\n---\nPOISON",
        "--\naudience: referee\n--\nPOISON",
        "----\naudience: referee\n----\nPOISON",
        "—\naudience: referee\n—\nPOISON",
        '+++\naudience = "referee"\n+++\nPOISON',
        "<!-- notes -->\n---\naudience: referee\n---\nPOISON",
        "# Duke\n---\naudience: referee\n---\nPOISON",
        "---\ntitle: Duke\n---\n---\naudience: referee\n---\nPOISON",
        "# Duke\n\naudience:: gm\n\nPOISON",
        "# Duke\n\n**Audience:** referee\n\nPOISON",
        "# Duke\n#npc #gm-only\n\nPOISON",
        "---\nSecret: Yes, keep it from them.\n---\nPOISON",
    ],
)
def test_front_matter_that_went_wrong_still_hides_its_page(project, text):
    game = Loaded(project({"a.md": text.encode()}))
    assert "POISON" not in game.open_text
    assert ("unclear-secret" if text[0].strip() else "unsupported-markup") in game.codes


@pytest.mark.parametrize(
    "text",
    [
        "# Help\n\nWrite this:\n\n```\naudience: referee\n```\n",
        "# Help\n\nWrite `audience: referee` at the top.\n",
        "# Traps\n\n## Pit\n\nHidden: yes\n",
        "# Play\n\nReferee: You see a door.\nPlayer: Is it locked?\nGM: Yes.\n",
        "# Play\n\nAudience: ages 12 and up\n",
    ],
)
def test_text_about_secrets_is_no_marker(project, text):
    game = Loaded(project({"a.md": text}))
    assert (game["a"].secret, game.codes) == (False, [])


@pytest.mark.parametrize("marker", ["audience: referee", "secret: true", "Audience: gm"])
def test_a_variant_and_a_listed_entry_inherit_a_secret(project, marker):
    game = Loaded(
        project(
            {
                "base.yaml": monster(marker),
                "heir.yaml": "extends: base\ntitle: Heir\naudience:\n",
                "cousin.md": "---\nextends: heir\n---\nText.",
                "known.yaml": "extends: base\ntitle: Known\naudience: players\ntext: A rumour.\n",
                "rogue.yaml": "extends: known\ntitle: Rogue\ngm_only: true\n",
                "court.yaml": f"kind: monster\n{marker}\nentries: [{{title: Page}}, {{title: Cook}}]\n",
            }
        )
    )
    assert [entry.id for entry in game.library.entries if not entry.secret] == ["known"]


def test_a_field_that_a_kind_declares_keeps_its_meaning(project):
    files = {
        "kinds/door.yaml": "fields: {secret: boolean}",
        "a.yaml": "kind: door\ntitle: Panel\nsecret: true",
    }
    game = Loaded(project(files))
    assert (game["a"].secret, game["a"].field("secret"), game.codes) == (False, True, [])


def test_a_marker_is_no_unknown_field_of_a_closed_kind(project):
    game = Loaded(
        project({"a.yaml": "kind: term\nentries:\n- {title: A, audience:referee}\n- {title: B, gm: yes}"})
    )
    assert [entry.secret for entry in game.entries] == [True, True]
    assert game.codes == ["unclear-secret"]


GRID = "| d2 | Rumour | {} |\n|---|---|---|\n| 1 | Fog | {} |\n| 2 | POISON | {} |\n"
SECRET_ROWS = [
    ("a.md", GRID.format("Audience", "players", "referee"), True),
    ("a.md", GRID.format("**audience**", "", "Referee"), True),
    ("a.md", GRID.format("Audience", "all", "GM"), True),
    ("a.md", GRID.format("Secret?", "", "x"), False),
    ("a.md", GRID.format("GM only", "no", "yes"), True),
    ("a.md", GRID.format("Visibility", "public", "dm"), True),
    ("a.md", GRID.format("Publish", "TRUE", "FALSE"), True),
    ("a.md", GRID.format("GM notes", "", "x").replace("POISON | x", "Rain | POISON"), True),
    *(
        ("a.md", GRID.format(label, "", "x").replace("POISON | x", "Rain | POISON"), "secret" not in label)
        for label in ("Truth (GM)", "Truth (secret)", "Truth - referee only", "GM: truth")
    ),
    ("a.csv", "d2,Rumour,True? (DM)\n1,Fog,POISON\n2,Rain,\n", True),
    ("a.yaml", "roll: d1\ncolumns: [Rumour, Truth (GM)]\nrows: [[Fog, POISON]]", True),
    ("a.md", GRID.format("Secret", "", "x").replace("POISON | x", "Rain | POISON"), False),
    ("a.md", "| Name | Secret |\n|---|---|\n| Fog | POISON |\n", False),
    ("a.md", "| Name | Audience |\n|---|---|\n| Fog | players |\n| POISON | referee |\n", True),
    ("a.md", "<!-- plain -->\n" + GRID.format("Audience", "", "referee"), True),
    ("a.md", "| Rumour | d2 | Audience |\n|---|---|---|\n| Fog | 1 | |\n| POISON | 2 | referee |\n", True),
    ("a.md", "| d2 | 1 | 2 |\n|---|---|---|\n| Rumour | Fog | POISON |\n| Audience | | referee |\n", True),
    ("a.md", "> [!note]\n> " + GRID.format("Audience", "", "referee").replace("\n|", "\n> |"), True),
    ("a.md", "| d2 | Rumour |\n|---|---|\n| 1 | Fog |\n| 2 | [!referee] POISON |\n", True),
    ("a.csv", "d2,Rumour,Audience\n1,Fog,players\n2,POISON,referee\n", True),
    ("a.csv", "Audience;d2;Rumour\n;1;Fog\nreferee;2;POISON\n", True),
    ("a.csv", "d2,Rumour,Audiance\n1,Fog,\n2,POISON,referee\n", True),
    ("a.csv", 'd2,Rumour\n1,Fog\n2,"> [!referee]\n> Salt.\n> POISON"\n', None),
    ("a.csv", "Card,Audience\nFog,\nPOISON,referee\n", True),
    ("a.csv", "Name,Audience\nFog,\nPOISON,referee\n", True),
    ("a.csv", "Name,Audiance\nFog,\nPOISON,DM\n", True),
    ("a.csv", "Name,Secret\nFog,FALSE\nPOISON,TRUE\n", False),
    ("a.csv", "Name,GM only\nFog,\nPOISON,x\n", True),
    ("a.csv", 'Name,Tags\nFog,weather\nPOISON,"drink, secret"\n', False),
    ("a.csv", "Name,GM Notes\nFog,POISON\n", True),
    ("a.csv", "Name,GM's notes\nFog,POISON\n", True),
    ("a.yaml", "kind: monster\ntitle: Fog\nsecret: It is POISON.", False),
    ("a.yaml", "kind: monster\ntitle: Fog\ngm_notes: [POISON, 3]", True),
    ("a.yaml", "kind: monster\ntitle: Fog\nloot:\n- {name: Rope}\n- {name: POISON, audience: referee}", True),
    ("a.yaml", "roll: d2\nrows:\n  1: Fog\n  2: {text: POISON, audience: referee}", True),
    ("a.yaml", "roll: d2\nrows:\n- Fog\n- {text: POISON, secret: true}", False),
    ("a.yaml", "roll: d2\nrows:\n- {omen: Fog, days: 1}\n- {omen: POISON, days: 2, audience: gm}", True),
    ("a.yaml", "roll: d2\ncolumns: [Omen, Audience]\nrows:\n- [Fog, players]\n- [POISON, referee]", True),
    ("a.yaml", "roll: d2\nrows:\n- Fog\n- |\n  > [!referee]\n  > POISON", True),
]


@pytest.mark.parametrize(("name", "text", "is_plain"), SECRET_ROWS)
def test_a_row_or_a_field_can_be_secret(project, name, text, is_plain):
    game = Loaded(project({name: text}))
    assert "Fog" in game.open_text
    assert "POISON" not in game.open_text
    assert is_plain is None or game.codes == ([] if is_plain else ["unclear-secret"])


@pytest.mark.parametrize(
    "column",
    [
        ("Audience", "Nobles", "Peasants"),
        ("Visibility", "Poor", "Hidden"),
    ],
)
def test_an_ordinary_column_of_a_roll_table_stays(project, column):
    game = Loaded(project({"a.md": GRID.format(*column)}))
    assert (game.tables[0].columns, game.codes) == (["Rumour", column[0]], [])
    assert "POISON" in game.open_text


def test_a_row_drawn_from_a_secret_entry_is_secret_and_its_table_is_not(project):
    files = {"m.yaml": monster("audience: referee"), "r.yaml": "kind: monster\ntitle: Rat"}
    game = Loaded(project(files | {"t.yaml": "roll: d2\nrows: {from: monster}"}))
    assert [row.secret for row in game["t"].rows] == [True, False]
    assert not game["t"].secret


def test_none_of_these_reaches_a_players_site_and_all_reach_the_referees(project):
    files = {
        f"{n}/{name}": text.replace("POISON", f"POISON{n}X") for n, (name, text, _) in enumerate(SECRET_ROWS)
    }
    files["dicepress.yaml"] = """
        publications:
          open: {format: site, audience: players, downloads: false}
          full: {format: site, audience: referee, downloads: false}
          vtt: {format: foundry, audience: players}
    """
    game = project(files)
    built = run("build", game.root, "--draft")
    assert built.exit_code == 0, built.output

    def text_of(name):
        return "".join(path.read_text(errors="ignore") for path in (game.output / name).rglob("*.*"))

    assert "POISON" not in text_of("open") + text_of("vtt")
    full = text_of("full")
    assert [n for n in range(len(SECRET_ROWS)) if f"POISON{n}X" not in full] == []
