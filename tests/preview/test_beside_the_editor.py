"""The pages and the editor lead to each other."""

import re

import pytest
from conftest import filler, in_firefox_if_asked
from playwright.sync_api import expect

from dicepress.preview import builder

TEXT = "# Roads\n\n" + filler(700) + "## Inns\n\nThe beds are hard.\n"
LAST_LINE = TEXT.count("\n")


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(builder, "_PAUSE_SECONDS", 0)


def go_to_end(page):
    page.locator("#sheet .cm-content").focus()
    page.keyboard.press("Control+End")
    page.keyboard.press("ArrowLeft")


@in_firefox_if_asked
def test_the_pages_follow_the_cursor_and_a_click_moves_it(project, editing):
    settings = "title: Ways\npublications:\n  book: {format: booklet, contents: [a], toc: true, columns: 2}\n"
    page = editing(project({"dicepress.yaml": settings, "a.md": TEXT, "b.md": "# Spare\n\nUnused.\n"}))
    mark, number, source = (
        page.locator("#pages .cursor"),
        page.locator("#page-number"),
        page.locator("#source"),
    )
    expect(mark).to_be_in_viewport()
    expect(number).to_have_value("3")

    for _ in range(5):
        page.click("#zoom-in")
    page.locator("#pages").evaluate("desk => desk.scrollTo(desk.scrollWidth, 0)")
    expect(mark).not_to_be_in_viewport()
    go_to_end(page)
    expect(mark).to_be_in_viewport(ratio=0.7)
    page.click("#zoom-fit")

    # The number goes on counting while its box has the keyboard, and the same number can be asked for twice.
    number.click()
    page.locator("#pages").evaluate("desk => desk.scrollTo(0, 0)")
    expect(number).to_have_value("1")
    number.fill("nonsense")
    page.keyboard.press("Enter")
    expect(number).to_have_value("1")
    expect(mark).not_to_be_in_viewport()

    go_to_end(page)
    page.keyboard.type(" Very hard, and so narrow that a third line is needed for them all.")
    height = mark.bounding_box()["height"]
    page.wait_for_function(f"() => document.querySelector('#pages .cursor')?.offsetHeight > {height * 1.5}")
    expect(mark).to_be_in_viewport()
    assert page.locator(".flash").count() == 0

    # In the margin beside the block, and then on the cover.
    page.keyboard.press("Control+Home")
    expect(number).to_have_value("3")
    page.wait_for_function("() => document.querySelector('#pages .cursor')?.offsetWidth > 300")
    box = mark.bounding_box()
    page.mouse.click(box["x"] - 15, box["y"] + box["height"] / 2)
    expect(source).to_have_text("a.md:1")
    number.fill("1")
    page.keyboard.press("Enter")
    page.locator(".page").first.click(position={"x": 4, "y": 4})
    expect(page.locator("#file-name")).to_have_text("dicepress.yaml")

    page.evaluate(
        "dispatchEvent(new CustomEvent('cursor-moved', {detail: {file: 'b.md', line: 1, offset: 0}}))"
    )
    expect(source).to_have_text("b.md is not in “book”")
    expect(mark).to_have_count(0)


def test_the_site_follows_without_loading_again_and_publications_come_and_go(project, editing):
    game = project({"a.md": TEXT})
    page = editing(game)
    publication, notice = page.locator("#publication"), page.locator("#notice")
    expect(publication).to_have_value("book")
    others = "  site: {format: site, audience: players}\n  zine: {format: handout, audience: referee}\n"
    game.write({"dicepress.yaml": f"publications:\n{others}"})
    expect(notice).to_have_text("There is no publication called “book” now, so this is “zine”.")
    expect(publication).to_have_value("zine")

    publication.select_option("site")
    inside = page.frame_locator("#site")
    expect(page.locator("#status")).to_have_text("Up to date")
    expect(inside.locator("article h1")).to_have_text("Roads")
    # Only once the page has said where it is does the preview know that it need not load it.
    page.wait_for_function(
        "() => Object.values(sessionStorage).some((places) => places.includes('site/roads.html'))"
    )
    page.frames[1].evaluate("window.isTheSame = true")
    go_to_end(page)
    expect(inside.get_by_text("The beds are hard.")).to_be_in_viewport()
    assert page.frames[1].evaluate("window.isTheSame")

    page.evaluate("addEventListener('source-picked', ({detail}) => window.picked = detail)")
    inside.get_by_text("The beds are hard.").click()
    expect(page.locator("#source")).to_have_text(f"a.md:{LAST_LINE}")
    assert page.evaluate("picked.takesFocus") is False
    expect(page.locator("#sheet .cm-content")).not_to_be_focused()

    game.write({"dicepress.yaml": "publications:\n  zine: {format: handout, audience: referee}\n"})
    expect(notice).to_contain_text("all the others are for the referee")
    expect(page.locator("#audience")).to_have_text("For players")

    (game.root / "dicepress.yaml").unlink()
    expect(notice).to_contain_text("deleted")
    notice.get_by_role("button", name="Use the default settings").click()
    expect(publication.locator("option")).to_have_text([re.compile("book"), re.compile("site")])
    expect(notice).to_be_hidden()
