"""Makes the pictures in the README and the manual from real pages: `make picture`, or name some of them."""

import io
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import tutorial
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from dicepress.app.server import start_page
from dicepress.pipeline import stages
from dicepress.press.raster.pages import page_picture

ROOT = Path(__file__).resolve().parent.parent
GAP, GROUND = 14, "#4a4743"
MOST_BYTES = 200_000
TUTORIAL, BELL, BARROW = "tutorial", "examples/drowned-bell", "templates/starter/adventure"
SHIP = "examples/head-count"
THEMES = ("old-school", "parchment", "punk", "terminal", "modern")


@dataclass(frozen=True)
class Pages:
    """Pages of one publication, counted from 1, which are shown with no gap between them."""

    project: str
    publication: str
    numbers: tuple[int, ...]
    theme: str = ""


def bell(publication: str, *numbers: int) -> Pages:
    return Pages(BELL, publication, numbers)


def book(publication: str, *numbers: int) -> Pages:
    return Pages("content", publication, numbers)


PICTURES: dict[str, tuple[int, list[list[Pages]]]] = {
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
    "pictures/tutorial": (900, [[Pages(TUTORIAL, "zine", (2, 3))]]),
    "pictures/art": (1400, [[bell("adventure", 4, 5), bell("adventure", 11), bell("letter", 1)]]),
    "pictures/pages": (1400, [[bell("adventure", 1), bell("adventure", 2, 3), bell("adventure", 12, 13)]]),
    "pictures/adventures": (1500, [[bell("adventure", 8, 9), bell("adventure", 6, 7)]]),
    "pictures/flowcharts": (1200, [[Pages(SHIP, "adventure", (4, 5)), Pages(SHIP, "adventure", (6,))]]),
    "pictures/printing": (
        1200,
        [
            [bell("guide", 1), bell("screen", 1)],
            [bell("sheet", 1), *(bell("treasure", card) for card in (1, 5, 6, 8))],
        ],
    ),
    "pictures/themes": (
        1500,
        [[Pages(BARROW, "adventure", (number,), theme) for theme in THEMES] for number in (1, 2)],
    ),
}
"""Under docs/, each picture's width in pixels and its rows."""
SCREENSHOTS = ("pictures/editor", "pictures/preview")
_DRAWN = "kind => [1, 2].every(index => document.querySelectorAll(kind)[index]?.naturalWidth)"


class Press:
    """Builds a publication when it is first wanted."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.mill, self.screenshots = take_the_tutorial(scratch)

    def picture_of(self, pages: Pages) -> Image.Image:
        output = self.scratch / f"{pages.project}-{pages.publication}-{pages.theme}"
        if not output.exists():
            project = self.mill if pages.project == TUTORIAL else ROOT / pages.project
            overrides: dict[str, object] = {"theme": pages.theme} if pages.theme else {}
            if stages.build(project, output, [pages.publication], overrides=overrides).report.failed:
                sys.exit(f"{pages.project} does not build; `dicepress build` says why")
        pdf = (output / f"{pages.publication}.pdf").read_bytes()
        drawn = [page_picture(pdf, number - 1, 1200, "png") for number in pages.numbers]
        return side_by_side([Image.open(io.BytesIO(png)) for png in drawn], 1200, gap=0)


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


def take_the_tutorial(scratch: Path) -> tuple[Path, dict[str, Image.Image]]:
    """Its project, and the screenshots."""
    chromium = shutil.which("chromium") or sys.exit("the pictures need Chromium")
    os.environ["DICEPRESS_DATA"] = str(scratch / "data")
    with start_page(0) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(server.address)
        project = tutorial.follow(page, scratch)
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
        shots = [page.screenshot()]
        page.click("#show-editor")
        page.click("#show-thumbnails")
        page.wait_for_function(_DRAWN, arg=".thumbnail img")
        shots.append(page.screenshot())
    pictures = (Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots)
    return project, dict(zip(SCREENSHOTS, pictures, strict=True))


def save(picture: Image.Image, name: str) -> None:
    """At the best quality that keeps it small."""
    for quality in range(80, 10, -5):
        picture.save(saved := io.BytesIO(), "webp", quality=quality, method=6)
        if saved.tell() < MOST_BYTES:
            (ROOT / "docs" / f"{name}.webp").write_bytes(saved.getvalue())
            print(f"docs/{name}.webp: {saved.tell() // 1000} kB at quality {quality}")
            return
    sys.exit(f"{name} cannot be made small enough; give it fewer pages or less width")


def main(names: Sequence[str]) -> None:
    known = [*PICTURES, *SCREENSHOTS]
    if not set(names) <= set(known):
        sys.exit(f"the pictures are: {' '.join(known)}")
    with tempfile.TemporaryDirectory() as scratch:
        press = Press(Path(scratch))
        for name in names or known:
            if name in SCREENSHOTS:
                save(press.screenshots[name], name)
            else:
                width, rows = PICTURES[name]
                save(arranged([[press.picture_of(pages) for pages in row] for row in rows], width), name)


if __name__ == "__main__":
    main(sys.argv[1:])
