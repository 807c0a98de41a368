"""The form for the settings and the list of chapters, as a writer uses them."""

import io

import yaml
from axe_playwright_python.sync_playwright import Axe
from conftest import eventually, in_firefox_if_asked
from PIL import Image
from playwright.sync_api import expect

SETTINGS = """\
# My game.
title: Roads   # for now
publications:
  book:
    format: booklet
    contents:
      - ash    # first
      # The wet one.
      - bog
      - cave
"""
PAGES = {f"{name}.md": f"# The {name}\n\nAll about {name}.\n" for name in ("ash", "bog", "cave")}


def faults_in(page, selector):
    return [fault["id"] for fault in Axe().run(page, context=selector).response["violations"]]


def test_the_form_changes_the_file_and_follows_it(project, editing, tmp_path):
    game = project(PAGES | {"dicepress.yaml": SETTINGS})
    path = game.root / "dicepress.yaml"
    page = editing(game)
    page.locator("#show-settings").click()
    page.get_by_label("Title", exact=True).fill("No: <b>")
    eventually(path.read_text, SETTINGS.replace("Roads", '"No: <b>"'))
    expect(page.locator("#saving")).to_have_text("Saved")

    # A change from elsewhere arrives while the writer is in another field.
    subtitle = page.get_by_label("Subtitle", exact=True)
    subtitle.press_sequentially("A long ")
    eventually(lambda: "subtitle: A long\n" in path.read_text(), True)
    expect(page.get_by_label("Reset Subtitle")).to_be_visible()
    path.write_text(path.read_text() + "theme: punk\n")
    expect(page.get_by_role("radio", name="Punk")).to_be_checked()
    page.keyboard.type("walk")
    expect(subtitle).to_have_value("A long walk")

    colours = page.get_by_role("group", name="Colours", exact=True)
    accent = colours.get_by_label("Accent", exact=True)
    accent.fill("reddish")
    expect(page.locator("[data-setting='colours.accent']")).to_contain_text("'reddish' is not a colour")
    assert faults_in(page, "#settings") == []
    colours.get_by_label("Reset Accent").click()
    page.get_by_label("Page size of “book”", exact=True).select_option(label="A6 (105 × 148 mm)")
    picture = io.BytesIO()
    Image.new("RGB", (600, 600), "teal").save(picture, "PNG")
    (tmp_path / "My Moon.png").write_bytes(picture.getvalue())
    page.get_by_role("button", name="Emblem: Choose").click()
    page.locator(".gallery input").set_input_files(tmp_path / "My Moon.png")
    expect(page.get_by_role("button", name="Emblem: art/my-moon.png")).to_be_visible()

    page.get_by_role("button", name="Add a publication").click()
    page.get_by_role("radio", name="Website").check()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_label("Who it is for", exact=True)).to_have_value("Players")
    expect(page.locator("#publication")).to_have_value("site")
    page.get_by_label("Remove this publication").click()
    page.locator(".toast", has_text="is removed").get_by_role("button", name="Undo").click()
    expected = {
        "title": "No: <b>",
        "subtitle": "A long walk",
        "theme": "punk",
        "cover": {"emblem": "art/my-moon.png"},
        "publications": {
            "book": {"format": "booklet", "page": "a6", "contents": ["ash", "bog", "cave"]},
            "site": {"format": "site", "audience": "players", "contents": [{"publication": "book"}]},
        },
    }
    eventually(lambda: yaml.safe_load(path.read_text()), expected)
    expect(page.locator(".scopes [aria-pressed=true]")).to_have_text("site")

    # A setting stays under the writer's hands when it comes to be set.
    page.locator(".more > summary").click()
    page.get_by_label("Title", exact=True).fill("Online")
    expect(page.get_by_label("Reset Title", exact=True)).to_be_visible()
    expect(page.get_by_label("Title", exact=True)).to_be_focused()
    expect(page.locator("#saving")).to_have_text("Saved")

    path.write_text("title: A\nsubtitle: b: c\n")
    page.get_by_role("button", name="Go to line 2").click()
    expect(page.locator("#file-name")).to_have_text("dicepress.yaml")


@in_firefox_if_asked
def test_chapters_are_dragged_moved_taken_out_and_added(project, editing):
    game = project(PAGES | {"dicepress.yaml": SETTINGS})
    path = game.root / "dicepress.yaml"
    page = editing(game)
    page.get_by_role("tab", name="Chapters").click()
    rows = page.locator("#chapters .open")
    expect(rows).to_have_text(["The ash", "The bog", "The cave"])
    assert faults_in(page, "#chapters") == []

    def contents():
        return yaml.safe_load(path.read_text())["publications"]["book"]["contents"]

    top, second = (rows.nth(index).bounding_box() for index in (0, 1))
    page.mouse.move(second["x"] + 40, second["y"] + 10)
    page.mouse.down()
    page.mouse.move(top["x"] + 40, top["y"] + 2, steps=4)
    page.mouse.up()
    ash, bog = "      - ash    # first\n", "      # The wet one.\n      - bog\n"
    eventually(path.read_text, SETTINGS.replace(ash + bog, bog + ash))
    expect(page.locator("#file-name")).to_have_text("ash.md")
    page.keyboard.press("Alt+ArrowDown")
    page.keyboard.press("Alt+ArrowDown")
    eventually(contents, ["ash", "cave", "bog"])
    page.keyboard.press("Delete")
    eventually(contents, ["ash", "cave"])
    page.get_by_role("button", name="Undo").click()
    expect(rows).to_have_text(["The ash", "The cave", "The bog"])
    rows.nth(1).click()
    expect(page.locator("#file-name")).to_have_text("cave.md")

    def offer(name):
        game.write({name: f"# {name}\n"})
        page.evaluate(
            "async (name) => (await import('/.page/editor/settings/chapters.js')).offerAsChapter(name)", name
        )

    offer("dune.md")
    expect(page.locator(".toast", has_text="dune.md is now the last chapter of “book”")).to_be_visible()
    path.write_text(path.read_text() + "    audience: players\n")
    expect(page.locator("#audience")).to_have_text("For players")
    offer("fen.md")
    expect(page.locator(".toast", has_text="fen.md is not in “book” (for players)")).to_be_visible()
    assert contents() == ["ash", "cave", "bog", "dune"]
    page.get_by_label("Add a chapter").click()
    page.get_by_role("dialog").get_by_role("button", name="fen.md").click()
    eventually(contents, ["ash", "cave", "bog", "dune", "fen"])
