"""Writing in the editor: saving, the language server's help, and the Build button."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from conftest import eventually, in_both_browsers, pages_of
from playwright.sync_api import expect

SETTINGS = "publications:\n  book: {format: booklet, contents: [roads, inns]}\n"
ROADS = "# Roads\n\nRest at [[inns#Beds]], and roll 2d6.\n"
INNS = "# Inns\n\n## Beds\n\nThey are hard.\n"


@pytest.fixture
def game(project):
    return project({"dicepress.yaml": SETTINGS, "roads.md": ROADS, "inns.md": INNS})


def text_of(game, name):
    return lambda: (game.root / name).read_text()


def point_at(page, words):
    """The middle of some words in the text."""
    return page.evaluate(
        """(words) => {
            const text = document.querySelector("#sheet .cm-content");
            const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
            while (!walker.nextNode().data.includes(words));
            const range = new Range();
            const start = walker.currentNode.data.indexOf(words);
            range.setStart(walker.currentNode, start);
            range.setEnd(walker.currentNode, start + words.length);
            const { x, y, width, height } = range.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""",
        words,
    )


@in_both_browsers
def test_a_writer_is_helped_from_the_first_word_to_the_built_book(game, editing):
    page = editing(game)
    expect(page.locator("#file-name")).to_have_text("roads.md")
    expect(page.locator("#sheet .cm-content")).to_have_attribute("spellcheck", "true")
    page.keyboard.press("Control+End")
    page.keyboard.type("\nThe horse knows <!-- 🐎 --> [[inn")
    expect(page.get_by_role("option").first).to_contain_text(re.compile("inns", re.I))
    page.keyboard.type("z]]. [[raods]]")
    expect(page.locator(".cm-lintRange-error")).to_have_text(["innz", "raods"])
    page.mouse.move(*point_at(page, "innz"))
    expect(page.locator(".cm-diagnosticAction")).to_have_text(["Change to 'inns'"])
    page.locator(".cm-diagnosticAction").click()
    expect(page.locator(".cm-lintRange-error")).to_have_text(["raods"])
    page.keyboard.press("Control+End")
    for _ in " [[raods]]":
        page.keyboard.press("Backspace")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    eventually(text_of(game, "roads.md"), ROADS + "\nThe horse knows <!-- 🐎 --> [[inns]].")
    expect(page.locator("#words")).to_have_text("11 words")

    page.mouse.move(*point_at(page, "2d6"))
    expect(page.locator(".cm-lsp-hover-tooltip")).to_contain_text(re.compile(r"16\.[67]"))

    page.mouse.click(*point_at(page, "Beds"))
    page.keyboard.press("F12")
    expect(page.locator("#file-name")).to_have_text("inns.md")
    page.keyboard.press("End")
    page.keyboard.press("F2")
    page.get_by_label("New name").fill("Cots")
    page.keyboard.press("Enter")
    eventually(text_of(game, "inns.md"), INNS.replace("Beds", "Cots"))
    eventually(lambda: "[[inns#Cots]]" in text_of(game, "roads.md")(), True)
    page.get_by_role("tab", name="Outline").click()
    expect(page.locator("#outline button")).to_have_text(["Inns", "Cots"])

    page.get_by_role("tab", name="Files").click()
    page.get_by_role("treeitem", name="roads.md").click()
    expect(page.locator("#sheet .cm-content")).to_contain_text("Rest at")
    page.locator("#sheet .cm-content").focus()
    page.keyboard.press("F12")
    expect(page.locator("#file-name")).to_have_text("inns.md")
    page.keyboard.press("End")
    page.keyboard.type(" and Mats")
    eventually(text_of(game, "inns.md"), INNS.replace("Beds", "Cots and Mats"))
    page.keyboard.press("Control+z")

    page.click("#build")
    listed = page.get_by_role("dialog", name="Built")
    expect(listed.get_by_role("row").filter(has_text="book.pdf")).to_contain_text("pages")
    assert "Cots They are hard." in " ".join(pages_of(game.output / "book.pdf"))
    address = listed.get_by_role("link", name="book.pdf").get_attribute("href")
    size = page.evaluate("async (address) => (await (await fetch(address)).blob()).size", address)
    assert size == (game.output / "book.pdf").stat().st_size


def test_a_failed_build_leads_to_the_line_and_the_authors_text_stays_text(game, editing):
    trap = "<img src=x onerror=alert(1)> **b**"
    game.write(
        {
            "roads.md": "# Roads\n\nSee [[ghoul]] and [[nowhere]].\n",
            "ghoul.yaml": f"kind: item\ntitle: '`{trap}`'\n",
        }
    )
    page = editing(game)
    page.mouse.move(*point_at(page, "ghoul"))
    tooltip = page.locator(".cm-lsp-hover-tooltip")
    expect(tooltip).to_contain_text(trap)
    expect(tooltip.locator("img")).to_have_count(0)

    page.click("#build")
    failed = page.get_by_role("dialog", name="Nothing was built")
    failed.get_by_role("button", name="roads.md:3").first.click()
    expect(page.locator(".cm-activeLineGutter").first).to_have_text("3")
    assert not (game.output / "book.pdf").exists()

    for _scheme in ("light", "dark"):
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
        page.click("#switch-scheme")
    page.click("#show-editor")
    page.reload()
    expect(page.locator("#pages")).to_be_visible()
    expect(page.locator("#editor")).to_be_hidden()
