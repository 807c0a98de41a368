"""The form for the settings, and the list of chapters, as the server gives and changes them."""

import json
import shutil

import pytest
import yaml
from conftest import ROOT, filler

from dicepress.diagnostics import Refusal
from dicepress.editor.settings_requests import settings_requests
from dicepress.formats.booklet import Booklet
from dicepress.formats.registry import FORMATS
from dicepress.publication import options as types
from dicepress.publication.options import Option
from dicepress.source.files import Folder

PAGES = {f"{name}.md": f"# The {name}\n\nAll about {name}.\n" for name in ("ash", "bog", "cave")}
SECRET = "# Ending\n\nIt ends.\n\n> [!referee]\n> The abbot did it.\n"


def ask(game, request, **arguments):
    """Asks as the page does, and saves the changes."""
    answer = settings_requests(Folder.at(game.root))[request](texts={}, **arguments)
    for edit in answer["edits"]:
        (game.root / edit["name"]).write_text(edit["after"], "utf-8")
    return json.loads(json.dumps(answer))


def fields_of(game, publication="", file=""):
    fields = ask(game, "settings_form", file=file, publication=publication, in_view="")["fields"]
    for field in fields:
        fields += field.get("parts", ())
    return {".".join(field["path"]): field for field in fields}


def change(game, path, value, publication=""):
    arguments = {
        "file": "dicepress.yaml",
        "publication": publication,
        "path": path.split("."),
        "value": value,
    }
    return ask(game, "change_setting", **arguments)


def move(game, publication, index, to):
    items = ask(game, "chapters", publication=publication)["items"]
    return ask(game, "move_chapter", publication=publication, items=items, index=index, to=to)


def titles(game, publication):
    return [row["title"] for row in ask(game, "chapters", publication=publication)["rows"]]


def written(game, name="dicepress.yaml"):
    return yaml.safe_load((game.root / name).read_text("utf-8"))


def site_of(game):
    return "".join(path.read_text("utf-8") for path in sorted((game.output / "site").rglob("*.html")))


def test_every_option_of_every_format_has_a_field_and_a_new_one_needs_no_work(project, monkeypatch):
    frame = types.group_of({"top": types.LENGTH})
    added = (Option("gilt", types.FLAG, True, "Gold edges."), Option("frame", frame, None, "Room."))
    monkeypatch.setattr(Booklet, "options", (*Booklet.options, *added))
    every = "".join(f"  {name}: {{format: {name}}}\n" for name in FORMATS.names)
    game = project({"dicepress.yaml": f"publications:\n{every}"})
    for format in FORMATS.all:
        fields = fields_of(game, format.name)
        assert {one.name for one in format.all_options if one.shown != "if set"} <= set(fields)
        in_text_only = {name for name, field in fields.items() if field["control"] == "source"}
        assert in_text_only <= {"contents", "panels", "players"}
    fields = fields_of(game, "booklet")
    assert [fields["gilt"][key] for key in ("title", "control", "usualWords")] == [
        "Gilt",
        "choice",
        "Yes",
    ]
    change(game, "frame.top", "9mm", "booklet")
    assert written(game)["publications"]["booklet"]["frame"] == {"top": "9mm"}


def test_a_themes_footer_is_shown_only_until_the_author_gives_one(project):
    game = project({"dicepress.yaml": "theme: terminal\n", "a.md": "# A\n\nText."})
    assert fields_of(game)["footer.inner"]["usual"] == "{title}"
    change(game, "footer.outer", "{page}")
    assert fields_of(game)["footer.inner"]["usual"] is None


def test_elements_and_boxes_are_added_and_changed_in_the_form_over_what_the_theme_gives(project):
    game = project({"dicepress.yaml": "theme: terminal\n", "a.md": "# A\n\nText."})
    elements = fields_of(game)["elements"]
    assert elements["parts"] == [] and "chapter" in [one["value"] for one in elements["offeredParts"]]
    change(game, "elements.chapter", elements["newPart"])
    change(game, "boxes.memo", fields_of(game)["boxes"]["newPart"])
    fields = fields_of(game)
    assert [fields["elements.chapter.case"][key] for key in ("usual", "origin")] == [
        "upper",
        "from the theme",
    ]
    assert fields["boxes.memo.ground"]["control"] == "colour"
    change(game, "elements.chapter.case", "lower")
    change(game, "boxes.memo.ground", "#ffe66d")
    change(game, "boxes.memo.font", "Caveat")
    change(game, "boxes.memo.font", None)
    assert written(game)["elements"] == {"chapter": {"case": "lower"}}
    assert written(game)["boxes"] == {"memo": {"ground": "#ffe66d"}}
    assert game.found() == []


def test_a_field_shows_what_it_inherits_and_a_change_keeps_the_rest_of_that(project):
    settings = """
        colours: {ink: navy}
        cover: art.png
        authors: Jo
        subtitle: [a, list]
        titel: Typo
        publications:
          book: {format: booklet, page: A4, toc: Yes}
          shop: {extends: book}
    """
    game = project({"dicepress.yaml": settings, "styles/themes/mine.css": ":root { --accent: teal; }"})
    fields = fields_of(game, "shop")
    usual = {name: (fields[name]["usual"], fields[name]["origin"]) for name in fields}
    assert usual["page"] == ("a4", "from “book”")
    assert usual["toc"] == (True, "from “book”")
    assert usual["cover.image"] == ("art.png", "from the project")
    assert usual["colours.accent"] == ("#9b2318", "from the theme")
    assert usual["fonts.body"] == ("Alegreya", "from the theme")
    assert fields["colours.ink"]["swatch"] == "#000080"
    assert fields["theme"]["choices"][0]["sample"]["colours"]["accent"] == "#008080"
    own = fields_of(game)
    assert [(own[name]["control"], own[name]["place"]["from"][0]) for name in ("subtitle", "titel")] == [
        ("source", 4),
        ("source", 5),
    ]
    change(game, "colours.accent", "#112233", "shop")
    change(game, "cover.title", False, "shop")
    change(game, "cover.image", "other.png")
    change(game, "colours.ink", None)
    change(game, "authors", ["Al"])
    assert "does not apply to “shop”" in fields_of(game)["cover"]["help"]
    found = written(game)
    assert found.pop("publications")["shop"] == {
        "extends": "book",
        "colours": {"ink": "navy", "accent": "#112233"},
        "cover": {"image": "art.png", "title": False},
    }
    assert found == {"cover": "other.png", "authors": "Al", "subtitle": ["a", "list"], "titel": "Typo"}


@pytest.mark.parametrize(
    "more",
    [
        {},
        {
            "ending.md": SECRET,
            "gm/plot.md": "# Plot\n\nThe abbot lies.\n",
            "notes [old].yaml": "title: Private notes\n",
            "odd.md": "---\nkind: oddity\n---\n# Odd\n\nQuite odd.\n",
        },
    ],
    ids=["plain", "with secrets, doubts and strays"],
)
def test_the_first_settings_change_nothing_that_is_built(project, more):
    game = project(PAGES | more)

    def built():
        found = [(one["severity"], one["code"]) for one in game.diagnostics("build")]
        files = sorted(path.relative_to(game.output) for path in game.output.rglob("*"))
        return (
            [one for one in found if one[1] != "skipped-file"],
            game.status,
            files,
            game.pages(),
            site_of(game),
        )

    before = built()
    assert change(game, "page", "a5", "book")["notes"]
    assert built() == before
    assert "abbot" not in site_of(game)
    assert ("book.pdf" in site_of(game)) == (not more)


def test_a_lone_file_and_broken_settings_are_explained(project):
    game = project(PAGES | {"dicepress.yaml": "title: A\nsubtitle: b: c\n"})
    with pytest.raises(Refusal, match=r"Only ash\.md is open"):
        settings_requests(Folder.at(game.root / "ash.md"))["chapters"](texts={}, publication="book")
    form = ask(game, "settings_form", file="", publication="", in_view="")
    assert (form["fault"]["line"], form["fields"]) == (2, [])
    for request in (lambda: change(game, "page", "a4", "book"), lambda: titles(game, "book")):
        with pytest.raises(Refusal, match=r"dicepress\.yaml:2"):
            request()
    with pytest.raises(Refusal, match="no longer part of this project"):
        ask(game, "change_setting", file="ash.md", publication="", path=["title"], value="A")


def test_a_new_publication_of_any_format_passes_its_checks(project):
    game = project({})
    shutil.copytree(ROOT / "templates/starter/adventure", game.root, dirs_exist_ok=True)
    for format in FORMATS.names:
        ask(game, "add_publication", file="dicepress.yaml", name=format, format=format, audience="players")
    assert list(written(game)["publications"])[2:] == list(FORMATS.names)
    assert "adventure" not in written(game)["publications"]["bundle"]["of"]
    assert game.found() == []
    for name, words in (("Cards", "already"), ("con", "Windows"), ("a/b", "cannot name")):
        with pytest.raises(Refusal, match=words):
            ask(game, "add_publication", file="dicepress.yaml", name=name, format="site", audience="players")


def test_renaming_and_removing_reach_whatever_names_a_publication(project):
    outer = """
        include: [game]
        publications:
          site: {format: site, contents: [publication: book], downloads: sheet}
          all: {format: bundle, of: [book, sheet]}
    """
    inner = """
        publications:
          book: {format: booklet, contents: [ash, bog]}
          shop: {extends: book}
          sheet: {format: handout, refers_to: book, contents: [cave]}
    """
    pages = {f"game/{name}": text for name, text in PAGES.items()}
    game = project(pages | {"dicepress.yaml": outer, "game/dicepress.yaml": inner})
    ask(game, "rename_publication", name="book", to="zine")
    assert game.found() == []
    with pytest.raises(Refusal, match="“site” and “shop”"):
        ask(game, "remove_publication", name="zine")
    ask(game, "remove_publication", name="sheet")
    assert written(game)["publications"] == {
        "site": {"format": "site", "contents": [{"publication": "zine"}], "downloads": []},
        "all": {"format": "bundle", "of": ["zine"]},
    }
    move(game, "site", 0, 1)
    assert titles(game, "shop") == ["The bog", "The ash"]
    assert (
        ask(game, "add_chapter", publication="shop", file="game/cave.md")["readers"]
        == "“zine”, “shop” and “site”"
    )
    assert written(game, "game/dicepress.yaml")["publications"] == {
        "zine": {"format": "booklet", "contents": ["bog", "ash", "cave"]},
        "shop": {"extends": "zine"},
    }


def test_a_book_with_no_contents_gets_a_list_that_gives_the_same_pages_in_the_new_order(project):
    game = project(
        {
            "dicepress.yaml": "publications:\n  book: {format: booklet, toc: false, index: false, cover: false}\n",
            "1-ash.md": f"# Ash\n\n{filler(360)}![[aside]]\n",
            "2-bog/index.md": "# Bog\n\nWet.\n",
            "2-bog/ash.md": "# Bog ash\n\nA namesake.\n",
            "3-cave.md": f"# Cave\n\n{filler(360)}",
            "aside.md": "# Aside\n\nPrinted once, where it is embedded.\n",
        }
    )

    def pages():
        return [
            " ".join(word for word in page.split() if not word.isdigit()) for page in game.build().pages()
        ]

    before = pages()
    assert titles(game, "book") == ["Ash", "Bog", "Cave"]
    move(game, "book", 2, 0)
    after = pages()
    assert titles(game, "book") == ["Cave", "Ash", "Bog"]
    assert after[0].startswith("Cave")
    assert sorted(sorted(page.split()) for page in after) == sorted(sorted(page.split()) for page in before)


def test_listing_the_chapters_gives_players_nothing_more(project):
    ending = "# Ending\n\nIt ends.\n\n> [!referee]\n> ![[truth]]\n"
    game = project(PAGES | {"ending.md": ending, "truth.md": "# Truth\n\nThe abbot did it.\n"})
    assert "each starts a page" in move(game, "site", 3, 0)["notes"][-1]
    assert written(game)["publications"]["site"]["contents"] == ["ending", "ash", "bog", "cave"]
    game.diagnostics("build", "--only", "site", "--no-downloads")
    assert "It ends." in site_of(game)
    assert "abbot" not in site_of(game)


def test_a_chapter_is_not_taken_out_if_that_would_reveal_what_it_hides(project):
    game = project(
        {
            "dicepress.yaml": "publications:\n  site: {format: site, audience: players, contents: [end, lore/]}\n",
            "end.md": "# End\n\nIt ends.\n\n> [!referee]\n> ![[truth]]\n",
            "lore/truth.md": "# Truth\n\nThe abbot did it.\n",
        }
    )
    with pytest.raises(Refusal, match="would get truth"):
        ask(game, "take_out_chapter", publication="site", items=["end", "lore/"], index=0)


def test_a_list_is_not_written_if_it_would_change_another_publication(project):
    settings = "publications:\n  a: {format: site, audience: players}\n  b: {extends: a, audience: referee}\n"
    game = project(
        PAGES | {"dicepress.yaml": settings, "end.md": "---\naudience: referee\n---\n# End\n\nOver.\n"}
    )
    with pytest.raises(Refusal, match="would change what “b” holds"):
        move(game, "a", 0, 1)


def test_a_new_page_has_a_home_only_where_it_is_left_out(project):
    settings = """
        publications:
          deck: {format: cards, contents: [ash]}
          book: {format: booklet, audience: referee, contents: [ash, more/]}
          free: {extends: book, audience: players}
    """
    game = project(PAGES | {"dicepress.yaml": settings, "more/new.md": "# New\n"})
    homes = [ask(game, "home_for_page", in_view="deck", file=file) for file in ("bog.md", "more/new.md")]
    assert [home["publication"] for home in homes] == ["book", ""]
    added = ask(game, "add_chapter", publication="book", file="bog.md")
    assert (added["readers"], added["reachesPlayers"]) == ("“book” and “free” (for players)", True)
    with pytest.raises(Refusal, match="changed meanwhile"):
        ask(game, "take_out_chapter", publication="book", items=["ash", "more/"], index=0)
    with pytest.raises(Refusal, match="only chapter"):
        ask(game, "take_out_chapter", publication="deck", items=["ash"], index=0)
