"""`make manual` gives a site that has every page, as GitHub shows it, with links that work."""

import json
import runpy
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from conftest import ROOT
from markdown_it import MarkdownIt


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("output") / "manual"
    runpy.run_path(str(ROOT / "tools/manual.py"))["publish"](folder)
    return folder, {path: BeautifulSoup(path.read_text("utf-8"), "lxml") for path in folder.rglob("*.html")}


def test_the_sites_links_and_pictures_lead_somewhere(site):
    folder, pages = site
    ids = {path: {"", *(tag["id"] for tag in page.find_all(id=True))} for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for tag in page.article.find_all(["a", "img"]):
            address = urlsplit(tag.get("href") or tag.get("src") or "")
            target = (path.parent / address.path).resolve() if address.path else path
            is_there = target.is_relative_to(folder) and target.is_file()
            if not address.scheme and not (is_there and address.fragment in ids.get(target, {""})):
                broken.append((path.name, address.geturl()))
    assert broken == []


def test_every_page_is_in_the_sites_menu_and_its_search(site):
    folder, pages = site
    names = {f"{path.stem}.html" for path in (ROOT / "docs").glob("*.md")}
    menu = pages[folder / "index.html"].select_one("nav.md-nav--primary")
    assert names <= {link["href"].removeprefix("./") for link in menu.find_all("a")}
    assert {"Guide", "Reference"} <= set(menu.stripped_strings)
    found = json.loads((folder / "search.json").read_text("utf-8"))["items"]
    assert names <= {item["location"].partition("#")[0] for item in found}


def test_the_site_reads_each_page_as_github_does(site):
    def blocks(page):
        tags = page.find_all(["li", "td", "pre", "h2", "h3"])
        return [(tag.name, "".join(tag.get_text().split()).removesuffix("¶")) for tag in tags]

    folder, pages = site
    for path in (ROOT / "docs").glob("*.md"):
        on_github = BeautifulSoup(MarkdownIt().enable("table").render(path.read_text("utf-8")), "lxml")
        assert blocks(pages[folder / f"{path.stem}.html"].article) == blocks(on_github), path.name
