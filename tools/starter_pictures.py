"""Makes the start page's picture of each starter and bundled book, from its real pages."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageFilter

from dicepress.pipeline import stages
from dicepress.press.raster.pages import page_picture
from dicepress.starter import write_project

PICTURES = Path(__file__).resolve().parent.parent / "templates" / "app" / "pictures"
SIZE, MARGIN, GAP = (560, 392), 26, 10
PAGES = {
    "blank": ("zine", (1, 2)),
    "game": ("zine", (1, 2)),
    "adventure": ("adventure", (1, 2)),
    "pamphlet": ("pamphlet", (1,)),
    "deck": ("deck", (1, 4, 7)),
    "blood-and-steel": ("blood-and-steel", (1, 4)),
    "head-count": ("adventure", (1, 6)),
    "hexagram": ("hexagram", (1, 18)),
    "roll-to-cast": ("roll-to-cast", (1, 4)),
    "sunset-isles": ("sunset-isles", (1, 4)),
}
"""For each, a publication and its pages, counted from 1."""


def pages_of(starter: str, folder: Path) -> list[Image.Image]:
    publication, numbers = PAGES[starter]
    write_project(folder, starter)
    if stages.build(folder, None, [publication]).report.failed:
        sys.exit(f"{starter} does not build; `dicepress build` says why")
    pdf = (folder / "output" / f"{publication}.pdf").read_bytes()
    return [Image.open(io.BytesIO(page_picture(pdf, number - 1, 1200, "png"))) for number in numbers]


def laid_on_a_desk(pages: list[Image.Image]) -> Image.Image:
    """The desk is clear, so that the page gives it its colour."""
    count, (width, height) = len(pages), pages[0].size
    scale = min((SIZE[0] - 2 * MARGIN - GAP * (count - 1)) / count / width, (SIZE[1] - 2 * MARGIN) / height)
    width, height = round(width * scale), round(height * scale)
    left, top = (SIZE[0] - count * (width + GAP) + GAP) // 2, (SIZE[1] - height) // 2
    lefts = [left + index * (width + GAP) for index in range(count)]
    desk = Image.new("RGBA", SIZE)
    for left in lefts:
        desk.paste("#00000070", (left, top + 3, left + width, top + height + 3))
    desk = desk.filter(ImageFilter.GaussianBlur(5))
    for left, page in zip(lefts, pages, strict=True):
        desk.paste(page.convert("RGB").resize((width, height), Image.Resampling.LANCZOS), (left, top))
    return desk


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or PAGES:
            picture = laid_on_a_desk(pages_of(name, Path(scratch, name)))
            picture.save(PICTURES / f"{name}.webp", quality=75, method=6)
