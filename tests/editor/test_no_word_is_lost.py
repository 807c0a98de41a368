"""What was typed outlasts another program, another tab, a stopped server and a file that cannot be written."""

import pytest
from conftest import eventually, in_both_browsers
from playwright.sync_api import expect

from dicepress.editor.files.history import History
from dicepress.preview.builder import Builder
from dicepress.preview.serving import serving

expect.set_options(timeout=60_000)
SETTINGS = "publications:\n  note: {format: handout}\n"


@pytest.fixture
def game(project):
    return project({"dicepress.yaml": SETTINGS, "a.md": b"\xef\xbb\xbfOne.\r\n"})


def text_in(page):
    return page.locator("#sheet .cm-content")


def add(page, words):
    text_in(page).click()
    page.keyboard.press("Control+End")
    page.keyboard.type(words)


def hold_up(page, name):
    """From now on, the server does what it is asked by this name, but the page waits for `release()` or `lose()`."""
    page.evaluate(
        """(name) => {
            const plain = fetch;
            const gate = new Promise((resolve, reject) => ([window.release, window.lose] = [resolve, reject]));
            gate.catch(() => {}).then(() => (window.fetch = plain));
            window.fetch = (path, options) =>
                plain(path, options).then((answer) => (path === `/.editor/${name}` ? gate.then(() => answer) : answer));
        }""",
        name,
    )


@in_both_browsers
def test_text_typed_while_the_server_is_down_survives_a_reload(game, visit):
    file = game.root / "a.md"
    with serving(Builder(game.root), 0) as port:
        page = visit(f"http://127.0.0.1:{port}/")
        add(page, "Two.")
        page.keyboard.press("Control+s")
        eventually(file.read_bytes, b"\xef\xbb\xbfOne.\r\nTwo.")
        file.write_bytes(b"Zero.\r\nOne.\r\nTwo.")
        expect(text_in(page)).to_contain_text("Zero.")

    add(page, " Three.")
    expect(page.locator("#troubles")).to_contain_text("kept in this browser")
    page.goto("about:blank")
    with serving(Builder(game.root), port):
        page.goto(f"http://127.0.0.1:{port}/")
        eventually(file.read_bytes, b"Zero.\r\nOne.\r\nTwo. Three.")
        expect(page.locator("#saving")).to_have_text("Saved")

    # This time the file changes too, and the page stays open.
    add(page, " Mine.")
    expect(page.locator("#saving")).to_have_text("Not saved")
    file.write_text("Theirs.")
    with serving(Builder(game.root), port):
        expect(page.locator("#troubles")).to_contain_text("also changed")
        page.get_by_role("button", name="Compare and choose").click()
        page.locator(".cm-merge-b .cm-content").press("Control+End")
        page.keyboard.type(" Too.")
        page.reload()
        page.get_by_role("button", name="Compare and choose").click()
        expect(page.locator(".cm-merge-a")).to_contain_text("Theirs.")
        expect(page.locator(".cm-merge-b")).to_contain_text("Three. Mine.")
        assert file.read_text() == "Theirs."
        page.get_by_role("button", name="Keep my version").click()
        eventually(file.read_text, "Zero.\nOne.\nTwo. Three. Mine. Too.")
        expect(page.locator("#troubles")).to_be_empty()
        add(page, " Bye")
        page.goto("about:blank")
        eventually(lambda: file.read_text()[-3:], "Bye")


def test_slow_and_lost_answers_cost_no_word_and_no_secret(project, editing):
    settings = "secret: [b.md]\npublications:\n  web: {format: site, audience: players}\n"
    game = project(
        {"dicepress.yaml": settings, "a.md": "# Ford\n", "b.md": "[[Ford]]", "c.md": "The butler."}
    )
    file, page = game.root / "a.md", editing(game)

    # A save of one's own is no conflict, though its answer never came.
    for word, interrupt in (("Lost", lambda: page.evaluate("lose()")), ("Reloaded", page.reload)):
        hold_up(page, "save")
        add(page, f"\n{word}")
        eventually(lambda word=word: file.read_text()[-len(word) :], word)
        add(page, ".")
        interrupt()
        eventually(lambda: file.read_text()[-1], ".")

    # Another program takes the file away for a moment.
    file.rename(game.root / "a.md~")
    expect(page.locator("#sheet")).to_contain_text("moved or deleted")
    (game.root / "a.md~").rename(file)
    expect(text_in(page)).to_be_focused()

    # The places of a rename are out of date by the time that they can be used.
    hold_up(page, "read")
    page.keyboard.press("Control+Home")
    page.keyboard.press("End")
    page.keyboard.press("F2")
    page.get_by_label("New name").fill("Bridge")
    with page.expect_request("**/read"):
        page.keyboard.press("Enter")
    add(page, " On.")
    page.evaluate("release()")
    expect(page.locator(".toast.problem")).to_contain_text("a.md changed in the meantime")

    # A replacement that fails is taken back, but not what was typed after it.
    page.keyboard.press("Control+Shift+F")
    page.get_by_label("Find in the project").fill("Lost")
    page.get_by_label("Replace with").fill("Found")
    eventually(file.read_text, "# Ford\n\nLost.\nReloaded. On.")
    expect(page.locator("#saving")).to_have_text("Saved")
    hold_up(page, "save")
    page.get_by_role("button", name="Replace all").click()
    expect(text_in(page)).to_contain_text("Found")
    add(page, " More.")
    page.evaluate("lose()")
    eventually(file.read_text, "# Ford\n\nLost.\nReloaded. On. More.")

    # A change in the form outlasts a reload, and Build waits for one.
    game.write({"d.md": "The maid."})
    for names, finish in (
        ("b.md\nc.md", page.reload),
        ("b.md\nc.md\nd.md", lambda: page.evaluate("release()")),
    ):
        page.click("#show-settings")
        page.locator("#settings .more > summary").click()
        hold_up(page, "change_setting")
        page.locator("[data-setting=secret] textarea").fill(names)
        page.click("#build")
        finish()
        eventually(lambda names=names: names[-4:] in (game.root / "dicepress.yaml").read_text(), True)
    expect(page.get_by_role("button", name="Open the folder")).to_be_visible()
    built = "".join(path.read_text() for path in (game.root / "output").rglob("*.html"))
    assert [word for word in ("Reloaded", "butler", "maid") if word in built] == ["Reloaded"]


def test_two_tabs_and_a_read_only_file(game, editing):
    file = game.root / "a.md"
    first = editing(game)
    second = first.context.new_page()
    second.goto(first.url)
    add(first, "From the first.")
    expect(text_in(second)).to_contain_text("From the first.")

    file.chmod(0o444)
    add(first, " Left.")
    add(second, " Right.")
    for page in (first, second):
        expect(page.locator("#troubles")).to_contain_text("read-only")
    file.chmod(0o644)
    eventually(lambda: sum(page.locator("#saving").inner_text() == "Saved" for page in (first, second)), 1)
    saved = file.read_text()
    loser, lost = (second, "Right.") if "Left." in saved else (first, "Left.")
    loser.get_by_role("button", name="Compare and choose").click()
    loser.get_by_role("button", name="Use the other version").click()
    expect(loser.locator("#saving")).to_have_text("Saved")
    expect(text_in(loser)).not_to_contain_text(lost)
    assert file.read_text() == saved
    history = History(game.root)
    assert any(lost in history.stored(version.id).text for version in history.versions("a.md"))


def test_nothing_is_saved_into_another_project_on_the_same_port(game, visit, tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    (other / "a.md").write_bytes((game.root / "a.md").read_bytes())
    with serving(Builder(game.root), 0) as port:
        page = visit(f"http://127.0.0.1:{port}/")
        expect(text_in(page)).to_contain_text("One.")
    add(page, "Astray.")
    with serving(Builder(other), port):
        expect(page.locator(".toast")).to_contain_text("It belongs to another project, game.")
    assert "Astray" not in (other / "a.md").read_text()
    with serving(Builder(game.root), port):
        eventually(lambda: "Astray." in (game.root / "a.md").read_text(), True)
