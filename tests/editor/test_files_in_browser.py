"""The tree of files, the search and the earlier versions, as a writer uses them."""

import io

from axe_playwright_python.sync_playwright import Axe
from conftest import eventually, in_firefox_if_asked
from PIL import Image
from playwright.sync_api import expect

SETTINGS = "secret: [hidden/]\npublications:\n  note: {format: handout, contents: [roads]}\n"
DROP = """(target, [name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def row(page, name):
    return page.get_by_role("treeitem", name=name, exact=True)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).last.click()


def undo(page, words):
    page.locator(".toast", has_text=words).get_by_role("button", name="Undo").click()


def text_in(page):
    return page.locator("#sheet .cm-content")


def faults_in(page, selector):
    return [fault["id"] for fault in Axe().run(page, selector).response["violations"]]


@in_firefox_if_asked
def test_files_are_made_added_deleted_and_brought_back(project, editing):
    game = project({"dicepress.yaml": SETTINGS, "roads.md": "# Roads\n", "hidden/plot.md": "# Plot\n"})
    page = editing(game)
    expect(row(page, "roads.md")).to_have_attribute("aria-selected", "true")

    press(page, "New page")
    page.keyboard.type("Roads\n")
    expect(page.get_by_role("dialog")).to_contain_text("There is already something called roads.md")
    page.get_by_label("Title", exact=True).fill("The Old Mill")
    page.keyboard.press("Enter")
    expect(row(page, "the-old-mill.md")).to_have_attribute("aria-selected", "true")
    page.keyboard.type("It turns.")
    mill = game.root / "the-old-mill.md"
    eventually(mill.read_text, "# The Old Mill\n\nIt turns.")

    Image.new("RGB", (40, 30)).save(picture := io.BytesIO(), "PNG")
    row(page, "roads.md").evaluate(DROP, ["My Map.png", list(picture.getvalue())])
    row(page, "My Map.png").click()
    expect(page.locator("#sheet img")).to_have_js_property("naturalWidth", 40)
    written = page.locator("#sheet code").inner_text()
    game.write({"<i>x.md": f"# X\n\n{written}\n"})
    expect(row(page, "<i>x.md")).to_be_visible()
    assert game.found() == []
    assert faults_in(page, "#editor") == []

    # By keyboard: out of art/, fold it, into hidden/, and then to the new page.
    for key in ("ArrowLeft", "ArrowLeft", "h", "ArrowRight", "ArrowRight", " "):
        page.keyboard.press(key)
    expect(text_in(page)).to_contain_text("# Plot")
    expect(row(page, "plot.md")).to_be_focused()
    expect(row(page, "My Map.png")).to_be_hidden()
    for key in ("End", "Enter"):
        page.keyboard.press(key)
    expect(text_in(page)).to_contain_text("It turns.")
    page.keyboard.type(" Slowly.")
    row(page, "the-old-mill.md").press("Delete")
    expect(row(page, "roads.md")).to_be_focused()
    assert not mill.exists()
    undo(page, "Deleted the-old-mill.md")
    expect(text_in(page)).to_contain_text("It turns. Slowly.")

    row(page, "art").press("Shift+F10")
    page.get_by_role("menuitem", name="Delete").click()
    expect(row(page, "art")).to_be_hidden()
    press(page, "More about files")
    page.get_by_role("menuitem", name="Deleted files").click()
    press(page, "Bring back art")
    eventually((game.root / "art/My Map.png").read_bytes, picture.getvalue())


def test_links_and_secrets_follow_a_move_or_nothing_moves(project, editing):
    files = {"roads.md": "# Roads\n\n[Rest](inns.md).\n", "inns.md": "# Inns\n", "hidden/plot.md": "# Plot\n"}
    game = project({"dicepress.yaml": SETTINGS, "hidden/end.md": "# End\n"} | files)
    page = editing(game)
    roads, settings = game.root / "roads.md", game.root / "dicepress.yaml"

    row(page, "inns.md").click()
    expect(text_in(page)).to_contain_text("# Inns")
    page.keyboard.press("Control+End")
    page.keyboard.type("Beds.")
    roads.chmod(0o444)
    row(page, "inns.md").press("F2")
    page.keyboard.type("taverns\n")
    expect(page.get_by_role("dialog")).to_contain_text("roads.md is read-only")
    expect(page.locator("#saving")).to_have_text("Saved")
    assert (game.root / "inns.md").exists()
    roads.chmod(0o644)
    page.keyboard.press("Enter")
    expect(page.locator("#file-name")).to_have_text("taverns.md")
    expect(row(page, "taverns.md")).to_be_focused()
    assert (game.root / "taverns.md").read_text() == "# Inns\nBeds."
    assert "(taverns.md)" in roads.read_text()
    undo(page, "inns.md is now taverns.md")
    expect(page.locator("#file-name")).to_have_text("inns.md")
    assert roads.read_text() == files["roads.md"]

    row(page, "hidden").press("F2")
    page.keyboard.type("lair\n")
    row(page, "lair").click()
    assert "secret: [lair/]" in settings.read_text()

    # No setting can follow this one, since it was its folder's name that kept it from players.
    game.write({"gm/twist.md": "# Twist\n"})
    row(page, "gm").click()
    for answer, place in [("Cancel", "gm/twist.md"), ("Move it anyway", "twist.md")]:
        row(page, "twist.md").drag_to(row(page, "roads.md"))
        expect(page.get_by_role("dialog", name="Let players see this?")).to_contain_text("gm/twist.md")
        assert (game.root / "gm/twist.md").exists()
        press(page, answer)
        eventually((game.root / place).exists, True)


@in_firefox_if_asked
def test_search_and_replace_and_earlier_versions(project, editing):
    inns = "# Inns\r\n\r\n😀 An orc, Orcs, and a cafe\u0301.\r\n<b>orc</b> 2 gp\r\n".encode()
    game = project(
        {"dicepress.yaml": "publications: {note: {format: handout}}", "a.md": "# A\n", "inns.md": inns}
    )
    page = editing(game)
    first, second = game.root / "a.md", game.root / "inns.md"
    summary, words = page.locator("#search [role=status]"), page.get_by_label("Find in the project")

    # What cannot be saved is searched too.
    first.chmod(0o444)
    page.keyboard.press("Control+End")
    page.keyboard.type("One orc. " + "a" * 50)
    page.keyboard.press("Control+Shift+F")
    page.keyboard.type("orc")
    expect(summary).to_have_text("4 matches in 2 files.")
    expect(page.locator(".hit").last).to_contain_text("<b>orc</b>")
    first.chmod(0o644)
    assert faults_in(page, "#search") == []
    press(page, "Whole words only")
    expect(summary).to_have_text("3 matches in 2 files.")
    page.locator(".hit").nth(1).click()
    expect(page.locator("#file-name")).to_have_text("inns.md")
    page.wait_for_function("getSelection().toString() === 'orc'")

    page.get_by_label("Replace with").fill("$1 elf")
    page.locator(".hit").last.focus()
    press(page, "Replace this one")
    eventually(second.read_bytes, inns.replace(b">orc", b">$1 elf"))
    undo(page, "Replaced 1 match")
    eventually(second.read_bytes, inns)
    words.fill("CAFÉ")
    expect(page.locator("#search del")).to_have_text(["cafe\u0301"])
    press(page, "Match capitals")
    expect(summary).to_have_text("Nothing was found.")

    press(page, "Regular expression")
    words.fill("(orc")
    expect(summary).to_contain_text("has a mistake")
    # This one would never end.
    words.fill("(a+)+b")
    words.press("Enter")
    words.fill(r"(\w+) orc")
    press(page, "Replace all")
    eventually(second.read_bytes, inns.replace(b"An orc", b"An elf"))
    eventually(first.read_text, "# A\nOne elf. " + "a" * 50)

    page.click("#show-history")
    page.get_by_role("radio").last.check()
    expect(page.locator(".comparison")).to_contain_text("An orc")
    assert faults_in(page, ".versions .list") == []
    press(page, "Bring back this version")
    eventually(second.read_bytes, inns)
    undo(page, "Brought back")
    eventually(second.read_bytes, inns.replace(b"An orc", b"An elf"))
