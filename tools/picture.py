"""Makes the pictures in the README and the manual from real pages: `make picture`, or name some of them."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import tutorial
import yaml
from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

from dicepress.app.server import start_page
from dicepress.pipeline import stages
from dicepress.press.raster.pages import page_picture

ROOT = Path(__file__).resolve().parent.parent
GAP, GROUND = 14, "#4a4743"
TUTORIAL, BELL, BARROW = "tutorial", "examples/drowned-bell", "templates/starter/adventure"
SHIP, GAME = "examples/head-count", "templates/starter/game"
THEMES = ("old-school", "parchment", "punk", "terminal", "modern")
_EXAMPLE = re.compile(r"<!-- example: (\S+) -->\n(`+)\w+\n(.*?)\n\2\n", re.DOTALL)
_DRAWN = "kind => [1, 2].every(index => document.querySelectorAll(kind)[index]?.naturalWidth)"

Publication = str | Mapping[str, object]
"""The name of one that the project has, or the settings of one to add."""


@dataclass(frozen=True)
class Pages:
    """Pages counted from 1, shown with no gap between them. A page of the manual is the project of its examples."""

    project: str
    publication: Publication
    numbers: tuple[int, ...] = (1,)
    suffix: str = ""


@dataclass(frozen=True)
class Site:
    """A site's page in a window of this size, after a click on whatever the selector `click` finds."""

    project: str
    publication: Publication
    page: str
    window: tuple[int, int]
    click: str = ""


@dataclass(frozen=True)
class Window:
    """dicepress's own, as the tutorial shows it."""

    name: str


Shot = Pages | Site | Window


def bell(publication: str, *numbers: int) -> Pages:
    return Pages(BELL, publication, numbers)


def book(publication: str, *numbers: int) -> Pages:
    return Pages("content", publication, numbers)


def example(page: str, contents: str, size: str, *numbers: int, **settings: object) -> Pages:
    """One example of the manual, on a page small enough to be read in a picture."""
    bare = {"format": "booklet", "audience": "referee", "cover": False, "toc": False, "footer": False}
    publication = bare | {"contents": [contents], "page": size} | settings
    return Pages(f"docs/{page}.md", publication, numbers or (1,))


PICTURES: dict[str, tuple[int, list[list[Shot]]]] = {
    "pages": (
        1500,
        [
            [bell("adventure", 1), bell("adventure", 8, 9), book("hexagram", 18, 19)],
            [
                Pages(SHIP, "adventure", (1,)),
                Pages(SHIP, "adventure", (6,)),
                book("sunset-isles", 4),
                book("roll-to-cast", 4),
                bell("treasure", 1),
            ],
        ],
    ),
    "pictures/installing": (900, [[Window("start")]]),
    "pictures/editor": (1280, [[Window("editor")]]),
    "pictures/preview": (1280, [[Window("preview")]]),
    "pictures/tutorial": (900, [[Pages(TUTORIAL, "zine", (2, 3))]]),
    "pictures/writing": (620, [[example("writing", "combat", "120x100mm")]]),
    "pictures/dice": (620, [[example("dice", "skills", "120x115mm")]]),
    "pictures/publications": (
        1100,
        [
            [
                Pages("docs/publications.md", "rules"),
                Pages("docs/publications.md", "deck"),
                Site("docs/publications.md", "site", "spark.html", (390, 540)),
            ]
        ],
    ),
    "pictures/secrets": (
        1100,
        [[example("secrets", "inn", "100x78mm", audience=who) for who in ("referee", "players")]],
    ),
    "pictures/look": (
        900,
        [
            [
                Pages("docs/look.md", {"format": "booklet", "page": "a6", "contents": ["bridge"]}, (page,))
                for page in (1, 2)
            ]
        ],
    ),
    "pictures/themes": (
        1100,
        [
            [Pages(BARROW, {"extends": "adventure", "theme": theme}, (page,)) for theme in THEMES]
            for page in (1, 2)
        ],
    ),
    "pictures/art": (560, [[example("art", "causeway", "105x120mm")]]),
    "pictures/pages": (900, [[example("pages", "abbey", "a6", 2, 3, cover=True)]]),
    "pictures/adventures": (1000, [[example("adventures", "abbey", "a5-landscape", columns=2)]]),
    "pictures/maps": (
        1400,
        [[example("adventures", page, "110x130mm") for page in ("coast", "inn", "tower")]],
    ),
    "pictures/flowcharts": (
        1100,
        [[example("flowcharts", "factions", "110x102mm", audience=who) for who in ("referee", "players")]],
    ),
    "pictures/importing": (620, [[example("importing", "note", "120x80mm")]]),
    "pictures/editions": (1000, [[Pages(GAME, {"extends": "zine", "proof": True}, (2, 3))]]),
    "pictures/site": (
        1200,
        [
            [
                Site(GAME, "site", "the-rules.html", window, "main button:text-matches('^Roll')")
                for window in ((1100, 950), (390, 950))
            ]
        ],
    ),
    "pictures/releasing": (900, [[Pages(BELL, "shop", suffix="-mixam-cover")]]),
    "pictures/translating": (
        1000,
        [[example("translating", f"{lang}/pit", "90x60mm", lang=lang) for lang in ("en", "de")]],
    ),
    "pictures/printing": (
        1200,
        [
            [bell("guide", 1), bell("screen", 1)],
            [bell("sheet", 1), *(bell("treasure", card) for card in (1, 5, 6, 8))],
        ],
    ),
}
"""Under docs/, each picture's width in pixels and its rows."""


class Studio:
    """Builds a publication, or takes the tutorial, when it is first wanted."""

    def __init__(self, scratch: Path, browser: Browser) -> None:
        self.scratch, self.browser = scratch, browser
        self._built: dict[str, Path] = {}

    def picture_of(self, shot: Shot) -> Image.Image:
        if isinstance(shot, Window):
            return opened(self.tutorial[1][shot.name])
        key = f"{shot.project} {shot.publication}"
        if key not in self._built:
            self._built[key] = self._build(shot.project, shot.publication)
        output = self._built[key]
        if isinstance(shot, Site):
            page = self.browser.new_page(
                viewport={"width": shot.window[0], "height": shot.window[1]}, device_scale_factor=2
            )
            page.goto((output / shot.page).as_uri())
            if shot.click:
                page.locator(shot.click).first.click()
            return opened(page.screenshot(animations="disabled"))
        pdf = Path(f"{output}{shot.suffix}.pdf").read_bytes()
        return side_by_side(
            [opened(page_picture(pdf, number - 1, 1200, "png")) for number in shot.numbers], 1200, gap=0
        )

    def _build(self, project: str, publication: Publication) -> Path:
        """The path of its files, up to their suffixes."""
        folder = self._copy_of(project)
        name = publication if isinstance(publication, str) else "picture"
        if not isinstance(publication, str):
            file = folder / "dicepress.yaml"
            settings = yaml.safe_load(file.read_text("utf-8")) if file.exists() else {}
            settings.setdefault("publications", {})[name] = publication
            file.write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")
        built = stages.build(folder, only=[name])
        if built.report.failed:
            sys.exit(f"{project} does not build: {[fault.message for fault in built.report.diagnostics]}")
        return folder / "output" / name

    def _copy_of(self, project: str) -> Path:
        folder = self.scratch / str(len(self._built))
        if not project.endswith(".md"):
            source = self.tutorial[0] if project == TUTORIAL else ROOT / project
            return Path(shutil.copytree(source, folder, ignore=shutil.ignore_patterns("output")))
        # The manual's examples borrow their art.
        shutil.copytree(ROOT / BELL / "art", folder / "art")
        for name, _, text in _EXAMPLE.findall((ROOT / project).read_text("utf-8")):
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text + "\n", "utf-8")
        return folder

    @cached_property
    def tutorial(self) -> tuple[Path, dict[str, bytes]]:
        """Its project, and each `Window`."""
        os.environ["DICEPRESS_DATA"] = str(self.scratch / "data")
        with start_page(0) as server:
            page = self.browser.new_page(viewport={"width": 1280, "height": 800})
            page.goto(server.address, wait_until="networkidle")
            windows = {"start": page.screenshot()}
            project = tutorial.follow(page, self.scratch)
            page.reload()
            page.select_option("#publication", "zine")
            page.get_by_role("treeitem", name="first-page.md").click()
            page.locator("#sheet .cm-content").press("ControlOrMeta+Home")
            # Tab lines the table up.
            page.get_by_text("Rats, leaving").click()
            page.keyboard.press("Tab")
            page.locator("#saving", has_text="Saved").wait_for()
            page.keyboard.press("ControlOrMeta+Home")
            expect(page.locator("#page-number")).to_have_value("2")
            page.locator("#status", has_text="Up to date").wait_for()
            page.wait_for_function(_DRAWN, arg=".picture")
            windows["editor"] = page.screenshot()
            page.click("#show-editor")
            page.click("#show-thumbnails")
            page.wait_for_function(_DRAWN, arg=".thumbnail img")
            windows["preview"] = page.screenshot()
            page.close()
        return project, windows


def opened(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


def side_by_side(pictures: Sequence[Image.Image], height: int, gap: int) -> Image.Image:
    widths = [round(picture.width * height / picture.height) for picture in pictures]
    row = Image.new("RGB", (sum(widths) + gap * (len(widths) - 1), height), GROUND)
    left = 0
    for picture, width in zip(pictures, widths, strict=True):
        row.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (left, 0))
        left += width + gap
    return row


def arranged(rows: Sequence[Sequence[Image.Image]], width: int) -> Image.Image:
    """Each row is as tall as makes it fill the width."""
    strips = []
    for row in rows:
        shape = sum(picture.width / picture.height for picture in row)
        strips.append(side_by_side(row, int((width - GAP * (len(row) + 1)) / shape), GAP))
    whole = Image.new("RGB", (width, sum(strip.height + GAP for strip in strips) + GAP), GROUND)
    top = GAP
    for strip in strips:
        whole.paste(strip, ((width - strip.width) // 2, top))
        top += strip.height + GAP
    return whole


def save(picture: Image.Image, name: str) -> None:
    """At the best quality that keeps it small. The README's, which is outside `pictures/`, may be larger."""
    most_bytes = 80_000 if name.startswith("pictures/") else 200_000
    for quality in range(80, 10, -5):
        picture.save(saved := io.BytesIO(), "webp", quality=quality, method=6)
        if saved.tell() < most_bytes:
            (ROOT / "docs" / f"{name}.webp").write_bytes(saved.getvalue())
            print(f"docs/{name}.webp: {saved.tell() // 1000} kB at quality {quality}")
            return
    sys.exit(f"{name} cannot be made small enough; give it fewer pages or less width")


def main(names: Sequence[str]) -> None:
    if not set(names) <= set(PICTURES):
        sys.exit(f"the pictures are: {' '.join(PICTURES)}")
    chromium = shutil.which("chromium") or sys.exit("the pictures need Chromium")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        studio = Studio(Path(scratch), playwright.chromium.launch(executable_path=chromium))
        for name in names or PICTURES:
            width, rows = PICTURES[name]
            save(arranged([[studio.picture_of(shot) for shot in row] for row in rows], width), name)


if __name__ == "__main__":
    main(sys.argv[1:])
