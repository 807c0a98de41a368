"""Marking an edition in the editor, and reading what has changed since."""

import pytest
from conftest import run
from playwright.sync_api import expect

from dicepress.diagnostics import Refusal
from dicepress.editor.editions import edition_requests
from dicepress.source.files import Folder

GAME = {
    "dicepress.yaml": "publications:\n  web: {format: site, audience: players, contents: [roads]}\n",
    "roads.md": "# Roads\n\n> [!referee]\n> The ferryman is a drowned king.\n\nThe toll is two coins.",
}


def press(page, label):
    page.get_by_role("button", name=label, exact=True).last.click()


def test_an_edition_is_marked_compared_and_deleted(project, editing):
    game = project(GAME)
    page = editing(game)
    press(page, "Editions")
    press(page, "Mark this edition…")
    page.keyboard.press("Enter")
    changes = page.get_by_role("region", name="Changes")
    expect(changes).to_contain_text("Nothing has changed")
    page.keyboard.press("Escape")

    page.locator("#sheet .cm-content").press("Control+End")
    page.keyboard.insert_text(r" Write \<b>2\*\*3\</b> down.")
    press(page, "Editions")
    expect(changes.get_by_role("button")).to_have_text("New: Write <b>2**3</b> down.")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as Markdown").click()
    assert saved.value.path().read_text() == run("changes", "First printing", game.root).stdout

    page.keyboard.press("Escape")
    page.locator("#sheet .cm-content").press("Control+Home")
    press(page, "Editions")
    changes.get_by_role("button").click()
    expect(page.locator("#sheet .cm-content")).to_be_focused()
    page.keyboard.insert_text("Here: ")
    expect(page.locator("#sheet .cm-line").last).to_contain_text("Here: ")
    press(page, "Editions")
    press(page, "Delete…")
    press(page, "Delete")
    expect(changes).to_contain_text("Mark an edition whenever")


def test_players_get_no_secret_and_errors_come_first(project):
    game = project(GAME)
    ask = edition_requests(Folder.at(game.root))
    ask["mark_edition"](name="First")
    with pytest.raises(Refusal, match="An edition is already called"):
        ask["mark_edition"](name="first")
    game.write({"roads.md": GAME["roads.md"].replace("king", "queen").replace("two", "six")})
    told = ask["changes"](name="First", only="web", draft=False)["errata"]
    assert [(one["words"], one["place"]["line"]) for one in told["changes"]] == [
        ("The toll is ~~two~~ **six** coins.", 6)
    ]
    assert "ferryman" not in str(told)

    game.write({"roads.md": "# Roads\n\nSee [[nowhere]]."})
    stopped = ask["changes"](name="First", only="", draft=False)
    assert (stopped["errata"], stopped["errors"][0]["code"]) == (None, "unknown-reference")
    assert ask["changes"](name="First", only="", draft=True)["errata"]["changes"]
