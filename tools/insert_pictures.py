"""Makes the Insert menu's pictures, by printing the very snippets that the menu writes."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

from dicepress.pipeline import stages
from dicepress.press.raster.pages import rendered

ROOT = Path(__file__).resolve().parent.parent
INSERT = ROOT / "templates/editor/insert"
INSIDE, MARGIN, SCALE = (304, 220), 16, 5
DESK = "#d9d4ca"
ABOVE_FOOTER = 0.9
WHOLE_PAGES = {"card": [0], "page-break": [1, 2]}
"""These pages, counted from 0, are shown as paper on a desk. The rest are a close view of their ink."""
PROSE = "The road goes on past the mill and the weir, to the ruined tower on the hill."

_SCRIPT = f"""
import {{ BLANK, SNIPPETS, embed, fileOfEntries }} from {json.dumps((INSERT / "snippets.js").as_uri())};
const given = {{
  monster: ["Bog Hound"],
  card: ["Lantern"],
  picture: ["hearth.svg", "A hearth"],
  link: ["tower"],
}};
const texts = Object.entries(SNIPPETS).map(([name, write]) => [name, write(...(given[name] ?? []))]);
const files = Object.fromEntries(texts.map(([name, text]) => [name, text.replace(BLANK, "$1")]));
files.monster = `${{fileOfEntries("monster")}}\\n${{files.monster}}`;
files.card = `${{fileOfEntries("item")}}\\n${{files.card}}`;
console.log(JSON.stringify(files));
"""
_SETTINGS = """
cover: false
publications:
  book: {format: booklet, audience: referee, page: 72x100mm, toc: false, index: false, contents: [page, tower]}
"""


def snippets() -> dict[str, str]:
    command = [
        "node",
        "--no-warnings",
        "--experimental-detect-module",
        "--input-type=module",
        "--eval",
        _SCRIPT,
    ]
    return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def files_for(name: str, snippet: str) -> dict[str, str]:
    files = {"dicepress.yaml": _SETTINGS, "tower.md": f"# The Tower\n\n{PROSE}"}
    page = {
        "monster": "![[Bog Hound]]",
        "icon": f"A blade {snippet} hangs  \nover the door.",
        "clock": f"Alarm {snippet}  \nStress `track(4, 1)`",
        "margin-note": f"{PROSE}\n\n{snippet}",
        "link": f"The road leads to  \n{snippet}.",
        "page-break": f"{PROSE}\n\n{snippet}\n\n{' '.join([PROSE] * 6)}",
    }.get(name, snippet)
    if name == "margin-note":
        files["dicepress.yaml"] += "margins: {outer: 32mm}"
    if name == "card":
        return {"dicepress.yaml": "publications: {book: {format: cards}}", "cards.yaml": snippet}
    # The chapter's title has the first page to itself.
    files["page.md"] = f"# Page\n\n{PROSE}\n\n<!-- page -->\n\n{page}"
    return files | ({"monsters.yaml": snippet} if name == "monster" else {})


def printed(name: str, snippet: str, folder: Path) -> bytes:
    folder.mkdir()
    shutil.copy(ROOT / "templates/starter/game/art/hearth.svg", folder)
    for file, text in files_for(name, snippet).items():
        (folder / file).write_text(f"{text}\n", encoding="utf-8")
    if found := stages.build(folder).report.diagnostics:
        sys.exit(f"the snippet '{name}' does not print cleanly: {found[0].message}")
    return (folder / "output/book.pdf").read_bytes()


def on_desk(pages: list[Image.Image]) -> Image.Image:
    gap = pages[0].width // 16
    desk = Image.new("RGB", (sum(page.width + gap for page in pages) - gap, pages[0].height), DESK)
    for index, page in enumerate(pages):
        desk.paste(page, (index * (page.width + gap), 0))
    return framed(desk, DESK)


def close_view(page: Image.Image) -> Image.Image:
    """The ink above the footer, or as much of its top as has the frame's shape."""
    body = page.crop((0, 0, page.width, round(page.height * ABOVE_FOOTER)))
    ink = body.crop(ImageChops.invert(body).getbbox())
    tallest = ink.width * INSIDE[1] // INSIDE[0]
    return framed(ink.crop((0, 0, ink.width, min(ink.height, tallest))), "white")


def framed(picture: Image.Image, ground: str) -> Image.Image:
    return ImageOps.expand(ImageOps.pad(picture, INSIDE, Image.Resampling.LANCZOS, ground), MARGIN, ground)


def picture_of(name: str, pdf: bytes) -> Image.Image:
    if name in WHOLE_PAGES:
        return on_desk([rendered(pdf, index, SCALE) for index in WHOLE_PAGES[name]])
    return close_view(rendered(pdf, 1, SCALE))


def main() -> None:
    (INSERT / "pictures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, snippet in snippets().items():
            path = INSERT / "pictures" / f"{name}.webp"
            picture_of(name, printed(name, snippet, Path(scratch, name))).save(path, quality=70, method=6)
            print(f"{path.relative_to(ROOT)}: {path.stat().st_size / 1000:.1f} kB")


if __name__ == "__main__":
    main()
