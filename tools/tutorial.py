"""Takes the tutorial in a browser, typing what its page says to type. Its test and its pictures use this."""

import re
from pathlib import Path

from playwright.sync_api import Page, expect

PAGE = Path(__file__).resolve().parent.parent / "docs" / "tutorial.md"
_BLOCK = re.compile(r"^(`{3,})\w+\n(.*?)\n\1$", re.DOTALL | re.MULTILINE)
_PATIENCE_MS = 120_000


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page, self.keys, self.dialog = page, page.keyboard, page.get_by_role("dialog")
        self.text = page.locator("#sheet .cm-content")
        self._blocks = (str(text) for _, text in _BLOCK.findall(PAGE.read_text("utf-8")))

    def next_block(self) -> str:
        return next(self._blocks)

    def go_to_the_end(self) -> None:
        self.page.get_by_role("treeitem", name="first-page.md").click()
        expect(self.page.locator("#file-name")).to_have_text("first-page.md")
        self.text.focus()
        self.keys.press("ControlOrMeta+End")

    def paste(self, text: str) -> None:
        self.go_to_the_end()
        self.keys.insert_text(f"\n\n{text}\n")

    def insert(self, thing: str) -> None:
        self.go_to_the_end()
        self.page.click("#insert")
        self.page.get_by_role("menuitem", name=thing, exact=True).click()

    def agree(self, button: str) -> None:
        self.dialog.get_by_role("button", name=button, exact=True).click()

    def fill_the_blanks(self, first_blank: str) -> None:
        self.page.wait_for_function("words => String(getSelection()) === words", arg=first_blank)
        for number, words in enumerate(self.next_block().splitlines()):
            if number:
                self.keys.press("Tab")
            self.keys.insert_text(words)


def follow(page: Page, parent: Path) -> Path:
    """From the start page to the list of built files. It gives the project's folder, which is made in `parent`."""
    expect.set_options(timeout=_PATIENCE_MS)
    page.set_default_timeout(_PATIENCE_MS)
    reader = _Reader(page)
    page.get_by_text("Blank", exact=True).click()
    page.get_by_label("Title").fill("The Dry Mill")
    page.get_by_label("Make its folder in").fill(str(parent))
    reader.agree("Create")
    for step in (_write, _add_a_table, _add_the_rooms, _choose_a_look):
        step(reader)
    page.click("#build")
    expect(page.get_by_role("dialog", name="Built", exact=True)).to_contain_text("zine-sheets.pdf")
    return parent / "The Dry Mill"


def _write(reader: _Reader) -> None:
    expect(reader.text).to_be_focused()
    reader.keys.press("ControlOrMeta+a")
    reader.keys.insert_text(reader.next_block())
    reader.insert("Boxed text")
    reader.fill_the_blanks("What the players see and hear, for you to read aloud.")
    reader.insert("Secret")
    reader.dialog.get_by_role("combobox").select_option("referee")
    reader.agree("Insert")
    reader.fill_the_blanks("What the players must not know.")


def _add_a_table(reader: _Reader) -> None:
    reader.insert("Roll table")
    reader.dialog.get_by_label("Rows").press("ControlOrMeta+a")
    reader.keys.type("3")
    reader.agree("Insert")
    reader.fill_the_blanks("Result")
    for key in ("ArrowUp", "Home", *["ArrowRight"] * len("| 3"), "Delete", "Delete"):
        reader.keys.press(key)
    reader.page.locator(".cm-lintRange-error").first.hover()
    expect(reader.page.locator(".cm-diagnostic")).to_contain_text("No row for 4")
    reader.keys.press("ControlOrMeta+z")
    expect(reader.text).to_contain_text("3-4")


def _add_the_rooms(reader: _Reader) -> None:
    reader.paste(reader.next_block())
    reader.insert("Monster")
    reader.dialog.get_by_label("Name").fill("The Miller")
    reader.dialog.get_by_label("Keep it from the players").check()
    reader.agree("Insert")
    reader.fill_the_blanks("9")
    reader.paste("## Treasure")
    reader.insert("Card")
    reader.dialog.get_by_label("Name").fill("Bone Flour")
    reader.agree("Insert")
    reader.fill_the_blanks("lantern-flame")
    reader.paste(reader.next_block())


def _choose_a_look(reader: _Reader) -> None:
    page, form = reader.page, reader.page.locator("#sheet")
    page.click("#show-settings")
    form.get_by_role("textbox", name="Authors").fill("Your Name")
    form.get_by_role("button", name="zine", exact=True).click()
    form.get_by_role("combobox", name="Columns").select_option(label="2")
    form.get_by_role("group", name="Back cover").get_by_role("textbox").fill(reader.next_block())
    form.get_by_role("button", name="Add a publication").click()
    reader.dialog.get_by_role("radio", name="Website").check()
    reader.agree("Add")
    expect(page.locator("#publication option")).to_have_count(3)
