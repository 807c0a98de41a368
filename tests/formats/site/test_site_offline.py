"""A site that a browser has kept, behind a host that fails in each way that real ones do."""

import mimetypes
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from conftest import Project, eventually, in_both_browsers
from playwright.sync_api import expect

SETTINGS = "title: Salt\npublications:\n  site: {format: site, audience: players, contents: [%s]}"
OMENS = "# Omens\n\n| d2 | Omen |\n|---|---|\n| 1 | %s |\n| 2 | %s |\n"
PORTAL = b"<!doctype html><h1>Sign in to the hotel's network</h1>"
KEPT_TEXT = """async () => {
    const texts = [];
    for (const name of await caches.keys()) {
        for (const response of await (await caches.open(name)).matchAll()) texts.push(await response.text());
    }
    return texts.join();
}"""
# Gives the last state of the worker that the host now offers.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) await new Promise((go) => setTimeout(go, 20));
    return worker.state;
}"""


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """In the second, the omens are other birds, the lore is secret, and there is a new page."""
    game = Project(tmp_path_factory.mktemp("salt"))

    def built(contents, files):
        folder = game.write({"dicepress.yaml": SETTINGS % contents, **files}).build().output / "site"
        paths = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    lore = "# Lore\n\nThe abbot is a heron."
    old = built("omens, lore", {"omens.md": OMENS % ("Crows", "Crows"), "lore.md": lore})
    secret = {"lore.md": "---\naudience: referee\n---\n" + lore, "news.md": "# Новости\n\nA comet."}
    return old, built("omens, news", {"omens.md": OMENS % ("Swans", "Swans"), **secret})


class Host(ThreadingHTTPServer):
    """Serves `sites` by their folders. `fault` gives each file's name the way in which it fails, if any."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Visit)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.sites, self.asked, self.fault = {}, [], lambda name: None
        self.mended = threading.Event()

    def mend(self):
        self.fault = lambda name: None
        self.mended.set()
        self.mended = threading.Event()


class Visit(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server, unquote(urlsplit(self.path).path)
        folder = max((folder for folder in host.sites if path.startswith(folder)), key=len, default="")
        name = path.removeprefix(folder) or "index.html"
        host.asked.append(name)
        fault, body = host.fault(name), host.sites.get(folder, {}).get(name)
        if fault == "hang":
            host.mended.wait()
        elif fault == "portal":
            self.answer(200, "portal.html", PORTAL)
        elif fault == "busy":
            self.answer(503, "busy.html", b"<h1>Busy</h1>")
        elif body is None:
            self.answer(404, "404.html", b"<h1>Not here</h1>")
        elif fault != "drop":
            self.answer(200, name, body, len(body) // 2 if fault == "cut" else None)

    def answer(self, status, name, body, end=None):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body[:end])

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with Host() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.mend()
        server.shutdown()


def go(page, address):
    # Firefox reports a font that is still on its way as the page's error.
    page.evaluate("document.fonts.ready.then(() => {})")
    return page.goto(address)


def keep(page, address):
    go(page, address)
    script = "async () => (await navigator.serviceWorker.getRegistration())?.active?.state == 'activated' && "
    eventually(
        lambda: page.evaluate(script + "navigator.serviceWorker.controller?.scriptURL"),
        address + "offline.js",
    )


def roll(page, bird):
    page.locator(".table-roller button").click()
    expect(page.locator("tr.landed")).to_contain_text(bird)
    expect(page.locator(".tray summary")).to_contain_text(bird)


def play(page, site, bird):
    """The page, its roller's data and the search index must all be of one build."""
    go(page, site + "omens.html")
    roll(page, bird)
    page.get_by_role("searchbox").fill(bird)
    expect(page.locator(".found mark").first).to_contain_text(bird)


@in_both_browsers
def test_the_kept_copy_outlasts_every_fault_and_goes_when_a_new_one_is_whole(visit, host, builds):
    (old, new), site = builds, f"{host.address}/game/"
    host.sites["/game/"] = old
    keep(page := visit(site), site)
    for fault in ("busy", "portal", "hang"):
        host.fault = lambda _, fault=fault: fault
        play(page, site, "Crows")
        host.mend()

    host.sites["/game/"], host.fault = new, lambda name: name.startswith("rolls/") and "cut"
    assert page.evaluate(UPDATE) == "redundant"
    host.fault = lambda _: "drop"
    play(page, site, "Crows")
    assert "heron" in page.evaluate(KEPT_TEXT)

    host.mend()
    assert page.evaluate(UPDATE) == "activated"
    assert "heron" not in page.evaluate(KEPT_TEXT)
    host.fault = lambda _: "drop"
    play(page, site, "Swans")


def test_a_new_page_is_shown_as_soon_as_its_rollers_have_arrived(visit, host, builds):
    (old, new), site = builds, f"{host.address}/game/"
    host.sites["/game/"] = old
    keep(page := visit(site), site)
    # The new build is never whole here. Playwright can lose a navigation that meets a change of worker.
    host.fault = lambda name: name.startswith("pagefind/") and "busy"
    rolls = [name for name in new if name.startswith("rolls/")]
    for stand_ins in (
        dict.fromkeys(rolls),
        dict.fromkeys(rolls, PORTAL),
        {name: old[name] for name in rolls},
    ):
        host.sites["/game/"] = new | stand_ins
        go(page, site + "omens.html")
        roll(page, "Crows")

    host.sites["/game/"] = new
    host.asked.clear()

    def shown(path, selector):
        """A busy machine may outlast the worker's patience, and be given the kept page."""
        go(page, site + path)
        return page.locator(selector).last.inner_text()

    eventually(lambda: shown("lore.html", "h1"), "Not here")
    [news] = {name for name in new if name.endswith(".html")} - set(old)
    assert shown(news, "h1") == "Новости"
    eventually(lambda: shown("omens.html", "td"), "Swans")
    host.fault = lambda _: "drop"
    roll(page, "Swans")
    assert "dice.js" not in host.asked


def test_a_tab_left_open_does_not_roll_with_the_next_builds_data(visit, host, builds):
    (old, new), site = builds, f"{host.address}/game/"
    host.sites["/game/"] = old
    keep(page := visit(site), site)
    go(page, site + "omens.html")
    page.get_by_role("searchbox").fill("Crows")
    expect(page.locator(".found mark").first).to_contain_text("Crows")
    host.sites["/game/"] = new
    assert page.evaluate(UPDATE) == "activated"
    page.get_by_role("searchbox").fill("comet")
    expect(page.locator(".found mark").first).to_contain_text("comet")
    page.keyboard.press("Escape")
    page.locator(".table-roller button").click()
    expect(page.locator("td").last).to_have_text("Swans")
    page.wait_for_load_state()
    roll(page, "Swans")


def test_sites_on_one_host_keep_their_own_copies_and_may_be_taken_down(visit, host, builds):
    """The host also adds to each page, as those that count visitors do."""
    old, new = (
        {name: body.replace(b"</body>", b"<script></script></body>") for name, body in build.items()}
        for build in builds
    )
    host.sites = {"/game/": old, "/game/de/": old}
    page = visit(f"{host.address}/game/")
    for folder in host.sites:
        keep(page, host.address + folder)
    go(page, f"{host.address}/game/")
    host.sites["/game/"] = new
    assert page.evaluate(UPDATE) == "activated"
    host.fault = lambda _: "drop"
    for folder, bird in zip(host.sites, ("Swans", "Crows"), strict=True):
        play(page, host.address + folder, bird)

    host.mend()
    host.sites.clear()
    eventually(lambda: go(page, f"{host.address}/game/").status, 404)
