"""The live preview, in a browser."""

import re
import socket
import sys
import threading
from urllib.request import urlopen

import pytest
from conftest import filler
from playwright.sync_api import expect
from previewing import ask, finished_state, previewing, save, web_page

expect.set_options(timeout=60_000)
WIDE, NARROW = {"width": 1300, "height": 700}, {"width": 520, "height": 700}
SETTINGS = """
    title: Roads
    publications:
      book: {format: booklet, audience: players, contents: [a, b]}
      note: {format: handout, audience: referee, contents: [c]}
    """


class MockEditor:
    """A program that only writes down its arguments."""

    def __init__(self, folder):
        self.log = folder / "opened.txt"
        self.log.touch()
        script = folder / "editor.py"
        script.write_text(f"import sys; print(*sys.argv[1:], file=open({str(self.log)!r}, 'a'))")
        self.command = f'"{sys.executable}" -S "{script}" {{file}} {{line}}'

    def opened(self, count):
        """Once it has been started so many times."""
        for _ in range(600):
            if len(lines := self.log.read_text().splitlines()) >= count:
                break
            threading.Event().wait(0.05)
        return lines


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("dicepress.preview.builder._PAUSE_SECONDS", 0)


@pytest.fixture
def editor(tmp_path):
    return MockEditor(tmp_path)


def go_to(page, number):
    page.fill("#page-number", str(number))
    page.keyboard.press("Enter")


def wait_until_sharp(page, number):
    picture = page.locator(".picture").nth(number - 1)
    box = picture.bounding_box()
    expect(picture).to_have_js_property("naturalHeight", round(box["height"]))
    return box


@pytest.fixture
def game(project):
    return project(
        {
            "dicepress.yaml": SETTINGS,
            "a.md": "# Roads\n\n" + filler(1000),
            "b.md": "# Inns\n\nThe beds are hard.\n\nThe ale is thin.\n\n> [!referee]\n> The host is a ghoul.\n",
            "c.md": "# Note\n\nCome at dusk.\n",
        }
    )


def test_it_follows_the_writer_and_opens_what_is_clicked(game, visit, editor):
    with previewing(game, editor) as (port, _):
        page = visit(f"http://127.0.0.1:{port}/", viewport=WIDE)
        status, last = page.locator("#status"), page.locator(".page").last
        expect(status).to_have_text("Up to date")
        expect(page.locator("#audience")).to_have_text("For players")
        expect(last).not_to_be_in_viewport()
        page.get_by_role("button", name="1 kept from players").click()
        expect(page.locator("#secrets")).to_contain_text("b.md:7text: The host is a ghoul.")
        page.click("#show-secrets")

        save(game, "b.md", "thin", "sour")
        expect(last).to_be_in_viewport()
        expect(status).to_have_text("Up to date")

        focus, box = finished_state(port, "book")["focus"], last.bounding_box()
        x, y = (box[axis] + (focus["area"][n] + 5) * box["width"] / 419.5 for n, axis in enumerate("xy"))
        page.mouse.click(x, y)
        expect(page.locator("#source")).to_have_text("b.md:5")
        assert editor.opened(1) == [f"{game.root / 'b.md'} 5"]

        save(game, "b.md", "beds", "[[bedz]]")
        pane = page.locator("#diagnostics")
        expect(pane.locator("pre")).to_have_text("The [[bedz]] are hard.")
        expect(pane.locator("mark")).to_have_text("bedz")
        expect(status).to_have_text("Draft: the build would fail")
        page.locator("#pages").evaluate("desk => desk.scrollTop = desk.scrollHeight")
        box = last.bounding_box()
        assert box["y"] + box["height"] < pane.bounding_box()["y"]
        page.evaluate("addEventListener('source-picked', ({detail}) => window.picked = detail)")
        pane.get_by_role("button", name="b.md:3").click()
        assert page.evaluate("picked.offset") == len("The [[")
        assert editor.opened(2)[1] == f"{game.root / 'b.md'} 3"

        page.click("#tally")
        save(game, "b.md", "# Inns\n", "# Inns\n\nThere are two.\n")
        expect(pane).to_contain_text("b.md:5")
        expect(status).to_have_text("Draft: the build would fail")
        expect(pane).to_be_hidden()
        good = finished_state(port, "book")["files"][0]["stamp"]
        save(game, "b.md", "# Inns", "---\naudience: [refer\n---\n# Taverns")
        expect(pane).to_be_visible()
        expect(status).to_have_text("Showing the last good pages")
        assert finished_state(port, "book")["files"][0]["stamp"] == good
        assert not game.output.exists()


def test_the_view_fits_the_window_and_keeps_its_place(game, visit, editor):
    with previewing(game, editor) as (port, _):
        page = visit(f"http://127.0.0.1:{port}/", viewport=WIDE)
        number = page.locator("#page-number")
        expect(page.locator("#status")).to_have_text("Up to date")
        cover, second, third = (page.locator(".page").nth(index).bounding_box() for index in range(3))
        assert second["x"] < cover["x"] == third["x"]
        assert second["y"] == third["y"]

        page.click("#show-thumbnails")
        page.get_by_role("button", name="Page 4").click()
        expect(page.locator(".thumbnail img").nth(3)).not_to_have_js_property("naturalWidth", 0)
        page.click("#show-thumbnails")
        page.set_viewport_size(NARROW)
        expect(page.locator("#pages")).not_to_have_class(re.compile("facing"))
        fitted = wait_until_sharp(page, 4)
        assert 450 < fitted["width"] < NARROW["width"]
        page.click("#zoom-in")
        expect(page.locator("#zoom-fit")).to_have_text("100%")
        assert wait_until_sharp(page, 4)["width"] == pytest.approx(148 / 25.4 * 96, abs=1)
        page.click("#zoom-fit")

        expect(page.locator(".guides").nth(3)).to_be_hidden()
        page.click("#show-guides")
        expect(page.locator("#legend")).to_contain_text("safe 3 mm")
        expect(page.locator(".guides").nth(3)).to_be_visible()
        expect(page.locator(".picture").nth(3)).to_have_attribute("src", re.compile("bleed"))
        with page.expect_download() as download:
            page.get_by_role("link", name="Download PDF").click()
        assert download.value.suggested_filename == "book.pdf"
        assert download.value.path().read_bytes() == ask(port, "/book.pdf")[1]

        page.select_option("#publication", "note")
        expect(page.locator("#audience")).to_have_text("For the referee")
        expect(number).to_have_value("1")
        page.select_option("#publication", "book")
        expect(number).to_have_value("4")
        page.reload()
        expect(number).to_have_value("4")

        tabs = [page.context.new_page() for _ in range(7)]
        for tab in tabs:
            # A server that had run out of connections would keep the last waiting for twenty seconds.
            tab.goto(f"http://127.0.0.1:{port}/#name=note", timeout=15_000)
            expect(tab.locator("#status")).to_have_text("Up to date", timeout=15_000)
        tabs[0].close()
        save(game, "c.md", "dusk", "[[dawn]]")
        for tab in tabs[1:]:
            expect(tab.locator("#diagnostics")).to_contain_text("dawn")
            tab.close()
        with page.expect_response(lambda answer: answer.request.method == "POST"):
            go_to(page, 5)
    expect(page.locator("#status")).to_contain_text("stopped")

    with previewing(game, editor) as (port, _):
        again = visit(f"http://127.0.0.1:{port}/#name=book", viewport=WIDE)
        expect(again.locator(".page").nth(4)).to_be_in_viewport(ratio=0.5)
        expect(again.locator("#show-guides")).to_have_attribute("aria-pressed", "true")


def test_the_site_keeps_its_place_and_cannot_open_the_editor(project, visit, editor):
    settings = "publications:\n  site: {format: site}\n"
    game = project(
        {"dicepress.yaml": settings, "a.md": "# Roads\n\n" + filler(900), "b.md": "# Inns\n\nBeds.\n"}
    )
    with previewing(game, editor) as (port, _):
        page = visit(f"http://127.0.0.1:{port}/", viewport=WIDE)
        inside = page.frame_locator("#site")
        inside.locator("main").get_by_role("link", name="Roads").click()
        expect(page.locator("#open")).to_have_attribute("href", re.compile("roads.html"))
        # Opened in a tab of its own, it would otherwise be kept, and shown in place of a slow build.
        assert page.frames[1].evaluate("fetch('offline.js').then((answer) => answer.status)") == 404
        with page.expect_request(lambda request: '"top":500' in (request.post_data or "")):
            page.frames[1].evaluate("scrollTo({top: 500, behavior: 'instant'})")
        game.write({"styles/mine.css": "h1 { color: rgb(1, 2, 3) }"})
        expect(inside.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        page.frames[1].wait_for_function("scrollY === 500")

        page.click("#follow")
        save(game, "a.md", "# Roads", "# Highways")
        expect(inside.locator("h1")).to_have_text("Highways")
        page.frames[1].wait_for_function("scrollY === 500")
        page.reload()
        expect(inside.locator("h1")).to_have_text("Highways")
        page.click("#follow")
        save(game, "b.md", "Beds", "Hard beds")
        inside.get_by_text("Hard beds.").click()
        expect(page.locator("#source")).to_have_text("b.md:3")

        # What a script in the project's own templates could try.
        refusals = page.frames[1].evaluate(
            """async (origin) => {
                parent.postMessage({ says: "picked", source: "a.md:1" }, "*");
                const body = JSON.stringify({ file: "a.md", line: 1 });
                await fetch(`${origin}/.edit`, { method: "POST", mode: "no-cors", body });
                const tries = [async () => parent.document.title, () => fetch(`${origin}/.state`)];
                return Promise.all(tries.map((attempt) => attempt().then(() => "", (error) => error.name)));
            }""",
            f"http://127.0.0.1:{port}",
        )
        assert refusals == ["SecurityError", "TypeError"]
        expect(page.locator("#source")).to_have_text("a.md:1")
        inside.get_by_text("Hard beds.").click()
        expect(page.locator("#source")).to_have_text("b.md:3")
        page.click("#edit")
        assert editor.opened(1) == [f"{game.root / 'b.md'} 3"]

        game.write({"templates/heading.html": "{% if"})
        expect(page.locator("#diagnostics")).to_contain_text("templates/heading.html:1")


def test_the_status_is_true_and_half_typed_settings_show_no_secret(game, visit, editor):
    game.write({"a.md": "# Roads\n\nThey are long."})
    good = (game.root / "dicepress.yaml").read_text()
    with previewing(game, editor) as (port, _):
        page = visit(f"http://127.0.0.1:{port}/#name=book", viewport=WIDE)
        status, notice = page.locator("#status"), page.locator("#notice")
        expect(status).to_have_text("Up to date")
        for number, half_typed in enumerate(
            [good.replace("[c]}", "[c"), "", "title: Roads\npublications:\n"]
        ):
            game.write({"dicepress.yaml": half_typed, "a.md": f"# Roads\n\nThey are {number} miles long."})
            while f"{number} miles" not in (html := web_page(finished_state(port, "book"), "/book.html")):
                pass
            expect(notice).to_contain_text("the last good settings are in use")
            expect(page.locator("#audience")).to_have_text("For players")
            expect(status).not_to_have_text("Up to date")
            assert "ghoul" not in html

        game.write({"dicepress.yaml": good + "  pocket: {format: booklet, pages: 1, contents: [a, c]}\n"})
        expect(page.locator("#diagnostics")).to_contain_text("'pocket' runs to")
        expect(status).to_have_text("Draft: the build would fail")
        expect(notice).to_be_hidden()

        game.write({"dicepress.yaml": good.replace("book:", "zine:")})
        expect(notice).to_contain_text("no publication called “book”")
        expect(page.locator("#publication")).to_have_value("zine")


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_it_prunes_the_cache_and_sees_a_file_in_the_way_of_the_build(project, editor, tmp_path, monkeypatch):
    monkeypatch.setenv("DICEPRESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("dicepress.source.cache.MAX_BYTES", 10_000_000)
    settings = "publications:\n  note: {format: handout}\n"
    game = project({"dicepress.yaml": settings, "a.md": "x", "output/note.pdf": "mine"})
    game.write({"../cache/entries/old": bytes(10_000_000)})
    with previewing(game, editor) as (port, _):
        assert [found["code"] for found in finished_state(port, "note")["diagnostics"]] == ["output-conflict"]
        assert not (tmp_path / "cache/entries/old").exists()


def test_only_the_output_is_served_and_only_the_page_is_obeyed(project, busy_port, editor):
    settings = "publications:\n  note: {format: handout}\n"
    game = project({"dicepress.yaml": settings, "a.md": "x", "notes.log": "x", "../outside.md": "x"})
    with previewing(game, editor, busy_port) as (port, _):
        assert port > busy_port
        state = finished_state(port, "note")
        files_port = int(state["filesOrigin"].rpartition(":")[2])
        assert ask(port, "/note.pdf")[1].startswith(b"%PDF")
        assert {
            ask(files_port, path)[0] for path in ("/a.md", "/../a.md", "/%2e%2e/game/a.md", "/.state")
        } == {404}
        paths = (
            "/note.pdf?page=99",
            "/note.pdf?page=-1",
            "/note.pdf?page=0&pixels=99999",
            "/.page/../base.html",
        )
        assert {ask(port, path)[0] for path in paths} == {404}
        assert ask(port, "/note.html")[0] == 307
        for path in ("/", "/.page/editor/index.html"):
            with urlopen(f"http://127.0.0.1:{port}{path}") as answer:
                assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]
        assert {ask(number, "/note.pdf", Host="example.org")[0] for number in (port, files_port)} == {403}

        request = {"file": "a.md", "line": 1}
        right = {"Origin": f"http://127.0.0.1:{port}", "X-Preview-Token": state["token"]}
        for wrong in ({"Origin": state["filesOrigin"]}, {"Origin": "null"}, {"X-Preview-Token": ""}):
            assert ask(port, "/.edit", request, **right | wrong)[0] == 403
        assert ask(port, "/.edit?file=a.md&line=1", **right)[0] == 307
        assert ask(port, "/.edit", {"file": "a.md", "line": "1; x"}, **right)[0] == 400
        for name in ("../outside.md", str(game.root.parent / "outside.md"), "notes.log"):
            assert b"not one of the project's" in ask(port, "/.edit", {"file": name, "line": 1}, **right)[1]
        assert ask(port, "/.edit", request, **right) == (200, b'{"problem": ""}')
        assert editor.opened(1) == [f"{game.root / 'a.md'} 1"]
