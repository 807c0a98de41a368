"""Publishes docs/ as a searchable site, in output/manual. The pages are written for GitHub, and copied with new links.

Zensical builds it. dicepress would work out the calls, and roll the dice, that these pages only describe.
"""

import json
import posixpath
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_REPOSITORY = "repository"
"""Holds a page for each file or folder outside docs/ that a link leads to."""
_LISTED = (".md", ".yaml", ".csv", ".css", ".html")
_CODE_OR_LINK = re.compile(r"(?ms)^ *(`{3,}).*?^ *\1$|(`+)[^\n]+?\2|(?<=\]\()(?P<path>[\w./-]+)(?=[#)])")
_STYLE = """
.md-typeset table:not([class]) :is(th, td) { min-width: 0; padding: 0.6em; }
.md-typeset td code { word-break: normal; }
"""
"""The theme's own tables leave a phone no room for a name."""
_SETTINGS = {
    "site_name": "dicepress",
    "use_directory_urls": False,
    "extra_css": ["manual.css"],
    # A hyphen is left out, so that a code such as table-gap is one word.
    "plugins": [{"search": {"separator": r"[\s,.:;()\[\]{}/]+"}}],
    "theme": {
        "font": False,
        "logo": "icon.svg",
        "favicon": "icon.svg",
        "features": ["navigation.sections", "navigation.footer", "search.highlight", "content.code.copy"],
        "palette": [
            {"media": "(prefers-color-scheme: light)", "scheme": "default"},
            {"media": "(prefers-color-scheme: dark)", "scheme": "slate"},
        ],
    },
    "markdown_extensions": [{"toc": {"permalink": True}}, "pymdownx.highlight", "pymdownx.superfences"],
}


def target_of(source: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), link))


def published_as(path: str) -> str:
    if path.startswith("docs/"):
        return path.removeprefix("docs/")
    return f"{_REPOSITORY}/{path.removesuffix('.md')}.md"


def menu() -> list[dict[str, object]]:
    """The links under each heading of the home page."""
    _, *parts = re.split(r"(?m)^## ", (ROOT / "docs/index.md").read_text("utf-8"))
    items: list[dict[str, object]] = [{"Home": "index.md"}]
    for part in parts:
        links = re.findall(r"\[([^]]+)\]\(([\w./-]+)\)", part)
        pages = [{title: published_as(target_of("docs/index.md", path))} for title, path in links]
        items.append({part.splitlines()[0]: pages})
    return items


def relinked(source: str) -> tuple[str, list[str]]:
    """A page with its links as they are on the site, and the paths that they lead to."""
    targets = []

    def relink(found: re.Match[str]) -> str:
        if not found["path"]:
            # Only GitHub needs a bar escaped in a table's code.
            return found[0] if found[1] else found[0].replace(r"\|", "|")
        targets.append(target_of(source, found["path"]))
        return posixpath.relpath(published_as(targets[-1]), posixpath.dirname(published_as(source)) or ".")

    return _CODE_OR_LINK.sub(relink, (ROOT / source).read_text("utf-8")), targets


def listing(source: str) -> str:
    """A page that shows a file's text, or that of each source in a folder."""
    path = ROOT / source
    inside = [one for one in sorted(path.rglob("*")) if "output" not in one.relative_to(path).parts]
    blocks = ["---\nsearch: {exclude: true}\n---", f"# {source}"]
    for file in [one for one in inside if one.suffix in _LISTED] if path.is_dir() else [path]:
        heading = [f"## {file.relative_to(path).as_posix()}"] if path.is_dir() else []
        blocks += [*heading, f"``````{file.suffix[1:]}\n{file.read_text('utf-8').rstrip()}\n``````"]
    return "\n\n".join(blocks)


def copy_pages(folder: Path) -> None:
    shutil.copytree(ROOT / "docs", folder)
    shutil.copy(ROOT / "templates/app/icon.svg", folder)
    (folder / "manual.css").write_text(_STYLE)
    sources = [f"docs/{page.name}" for page in sorted(folder.glob("*.md"))]
    for source in sources:
        text, targets = relinked(source) if source.endswith(".md") else (listing(source), [])
        page = folder / published_as(source)
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, "utf-8")
        sources += sorted({path for path in targets if not path.startswith("docs/")} - set(sources))


def publish(output: Path) -> None:
    """The last site stays as it was unless the new one builds, with no broken link."""
    with tempfile.TemporaryDirectory() as folder:
        copy_pages(Path(folder, "docs"))
        settings = Path(folder, "mkdocs.yml")
        settings.write_text(json.dumps(_SETTINGS | {"nav": menu()}))
        if subprocess.call([sys.executable, "-m", "zensical", "build", "--strict", "-f", settings]):
            sys.exit("The manual was not published.")
        shutil.rmtree(output, ignore_errors=True)
        shutil.copytree(Path(folder, "site"), output)


if __name__ == "__main__":
    publish(ROOT / "output/manual")
    print("To read and search it: python3 -m http.server --bind 127.0.0.1 --directory output/manual")
