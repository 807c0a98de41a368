"""Builds tiny projects, and reads back what their author would see."""

import json
import os
import re
import shutil
import textwrap
import threading
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pypdfium2
import pytest
from click.testing import CliRunner
from hypothesis import settings

from dicepress.cli import main
from dicepress.diagnostics import Report
from dicepress.pipeline.loading import load_project
from dicepress.source.cache import Cache
from dicepress.source.files import Folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


LONGEST = (
    "test_site_in_browser",
    "test_hexagram",
    "test_library",
    "test_starting",
    "test_rebuilds",
    "test_serve",
)
"""These files start first, so that the workers end together on short ones."""


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in LONGEST)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """One cache for the run. Each xdist worker's temporary folder lies within the run's."""
    base = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "DICEPRESS_CACHE", str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")
        )
        patch.setenv("DICEPRESS_DATA", str(base / "data"))
        yield


@pytest.fixture(scope="session")
def bundled_project(own_cache):
    """All the bundled books, loaded. Tests must not change it."""
    return load_project(Folder(ROOT / "content", cache=Cache.of_user()), Report())


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def pages_of(path):
    """The text of each page, with all white space as single spaces."""
    document = pypdfium2.PdfDocument(path)
    texts = [page.get_textpage().get_text_range() for page in document]
    document.close()
    return [" ".join(text.replace("\ufffe", "").replace("\x02", "").split()) for text in texts]


def words_of(page):
    """Each word on a pdfium page with its centre, in points from the top left."""
    text, words, current = page.get_textpage(), [], []
    left, _, _, top = page.get_mediabox()
    for index in range(text.count_chars() + 1):
        char = text.get_text_range(index, 1) if index < text.count_chars() else " "
        if char.strip():
            current.append((char, text.get_charbox(index)))
        elif current:
            xs = [x for _, box in current for x in box[::2]]
            ys = [y for _, box in current for y in box[1::2]]
            centre = ((min(xs) + max(xs)) / 2 - left, top - (min(ys) + max(ys)) / 2)
            words.append(("".join(char for char, _ in current), *centre))
            current = []
    return words


class Project:
    def __init__(self, root):
        self.root, self.output = root, root / "output"

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(
                content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
            )
        return self

    def diagnostics(self, command="check", *options):
        result = run(command, self.root, "--format", "json", *options)
        self.status = result.exit_code
        return json.loads(result.stdout)["diagnostics"]

    def found(self, command="check", *options):
        return [(one["code"], one["file"], one["line"]) for one in self.diagnostics(command, *options)]

    def only(self, command="check", *options):
        (one,) = self.diagnostics(command, *options)
        return one

    def build(self, *options):
        """Build, and fail on any diagnostic, as that includes every line of the layout engine's log."""
        assert self.diagnostics("build", *options) == []
        assert self.status == 0
        return self

    def pages(self, name="book"):
        return pages_of(self.output / f"{name}.pdf")

    def page_with(self, words, name="book", start=0):
        return next(n for n, text in enumerate(self.pages(name), 1) if n > start and words in text)

    def pdf(self, name="book"):
        return pypdfium2.PdfDocument(self.output / f"{name}.pdf")

    def site(self, *options):
        """The text of every chapter page of the site, without what makes its dice roll."""
        self.build("--only", "site", "--no-downloads", *options)
        paths = [
            path
            for path in sorted((self.output / "site").glob("*.html"))
            if path.stem not in ("index", "a-z", "404", "rollers") and not path.stem.startswith("list-")
        ]
        text = "".join(path.read_text().split("<article")[-1].split("</article>")[0] for path in paths)
        return re.sub(r"<span data-dice='.*?'>(.*?)</span>", r"\1", text)

    def entries(self):
        return {
            one["id"]: one for one in json.loads(run("list", self.root, "--format", "json").stdout)["entries"]
        }

    def odds(self, expression):
        return json.loads(run("odds", expression, "--project", self.root, "--format", "json").stdout)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "game").mkdir()
    return Project(tmp_path / "game").write


def table(header, *keys):
    return f"# Omens\n\n| {header} | Omen |\n|---|---|\n" + "".join(f"| {key} | Crows. |\n" for key in keys)


def filler(words):
    sentence = "The road goes on past the mill and the weir to the ruined tower on the hill."
    return "\n\n".join([" ".join([sentence] * 3)] * (words // 51 + 1)) + "\n\n"


def program(package, *names):
    """The path of an outside program. Without it the test is skipped, or in CI fails."""
    path = next(filter(None, map(shutil.which, names or [package])), None)
    if not path:
        give_up = pytest.fail if os.environ.get("DICEPRESS_NEEDS_PROGRAMS") else pytest.skip
        give_up(f"this needs {package}; get it with `sudo apt-get install {package}`")
    return path


def whole_chromium():
    return program("chromium", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser(request):
    """Chromium, unless the test is marked `in_both_browsers`."""
    from playwright.sync_api import sync_playwright

    if getattr(request, "param", "") == "firefox":
        # This channel drives an ordinary Firefox, and not Playwright's own build.
        kind, options = "firefox", {"channel": "moz-firefox"}
        path = program("firefox-esr", "firefox-esr", "firefox")
    else:
        # The shell is the same engine with no window to draw round each page, which halves the work.
        kind, options = "chromium", {}
        path = shutil.which("chromium-headless-shell") or whole_chromium()
    with sync_playwright() as playwright:
        yield playwright[kind].launch(executable_path=path, **options)


in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True, scope="module")
in_firefox_if_asked = in_both_browsers if os.environ.get("DICEPRESS_EVERY_BROWSER") else lambda test: test
"""Firefox takes twice as long, so it usually runs only the tests of writing and of losing no word."""


@pytest.fixture
def visit(browser):
    """Opens an address in a fresh browser. A script error, or a request to another host, fails the test."""
    faults, contexts = [], []

    def open_page(address, **options):
        def refuse(route):
            faults.append(route.request.url)
            route.abort()

        contexts.append(browser.new_context(**options))
        contexts[-1].route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def editing(visit):
    """Serves a project, and opens its editor at the size of a small laptop, ready to type in."""
    from playwright.sync_api import expect

    from dicepress.preview.builder import Builder
    from dicepress.preview.serving import serving

    expect.set_options(timeout=60_000)
    with ExitStack() as servers:

        def open_editor(game, **options):
            port = servers.enter_context(serving(Builder(game.root), 0))
            page = visit(f"http://127.0.0.1:{port}/", viewport={"width": 1280, "height": 720}, **options)
            expect(page.locator("#sheet .cm-content")).to_be_focused()
            return page

        yield open_editor


def eventually(answer, expected):
    """Waits until `answer()` gives what is expected, as a file does soon after a keystroke."""
    for _ in range(1200):
        with suppress(FileNotFoundError):
            if answer() == expected:
                return
        threading.Event().wait(0.05)
    assert answer() == expected


@contextmanager
def hosted(folder):
    """The address of a folder on a plain web server."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
