"""A downloaded project reads and writes only within itself, and stops at the stated limits."""

import io

import pytest
from conftest import hosted, table
from PIL import Image

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" width="9" height="9"{}</svg>'
HEADING = '<h1 id="{{{{ anchor }}}}">{{{{ title }}}}</h1>{}'


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "out").mkdir()
    for name in ("x.md", "x.css", "x.html", "x.svg"):
        (tmp_path / "out" / name).write_text(SVG.format(">"))
    return tmp_path / "out"


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": "![x](../out/x.svg)"},
        {"dicepress.yaml": "cover: ../out/x.svg"},
        {"styles/a.css": '@import "../../out/x.css";'},
        {"styles/a.css": "p { background: url(../../out/x.svg) }"},
        {"templates/heading.html": HEADING.format('<link rel="attachment" href="../out/x.md">')},
        {"templates/heading.html": HEADING.format('<img src="{{ asset("../out/x.svg") }}">')},
    ],
)
def test_no_path_leads_out(project, outside, files):
    game = project({"a.md": "x", **files})
    assert "outside-project" in [code for code, *_ in game.found("build", "--only", "book")]
    assert not game.output.exists()


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("b.md", "x.md"),
        ("b.svg", "x.svg"),
        ("notes", "."),
        ("styles/b.css", "x.css"),
        ("templates/heading.html", "x.html"),
        ("output", "."),
    ],
)
def test_no_link_leads_out(project, outside, name, target):
    game = project({"a.md": "![x](b.svg)" if name == "b.svg" else "x"})
    (game.root / name).parent.mkdir(exist_ok=True)
    (game.root / name).symlink_to(outside / target)
    assert "outside-project" in [code for code, *_ in game.found("build", "--only", "book")]
    assert len(list(outside.iterdir())) == 4


@pytest.mark.parametrize("name", ["../x", "/x", "a/b", ".."])
def test_no_publication_name_leads_out(project, name):
    game = project({"a.md": "x", "dicepress.yaml": f"publications:\n  '{name}': {{format: site}}"})
    assert game.found("build") == [("bad-value", "dicepress.yaml", 2)]


def test_an_svg_cannot_show_another_file(project, outside):
    drawing = SVG.format('><image x:href="../out/x.svg" width="9" height="9"/>')
    assert project({"a.md": "![x](b.svg)", "b.svg": drawing}).found() == [("bad-image", "a.md", 1)]


def test_nothing_is_fetched(project, outside, monkeypatch):
    asked = []
    monkeypatch.setattr("http.server.SimpleHTTPRequestHandler.do_GET", asked.append)
    with hosted(outside) as address:
        files = {
            "a.md": f"![x]({address}/x.svg)\n\n![y](b.svg)",
            "b.svg": SVG.format(f'><image x:href="{address}/x.svg" width="9" height="9"/>'),
            "styles/a.css": f'@import "{address}/x.css";',
        }
        game = project(files)
        assert {code for code, *_ in game.found("build", "--draft")} == {"remote-image", "bad-image"}
    assert asked == []
    assert not [path for path in (game.output / "site").rglob("*.*") if address.encode() in path.read_bytes()]


def test_no_script_reaches_a_page(project, visit):
    markup = "<img src=b.svg onerror=boom()><script>boom()</script></script>"
    svg = SVG.format(
        ' onload="boom()"><script>boom()</script><a x:href="javascript:boom()"><circle r="4"/></a>'
    )
    settings = f"title: '{markup}'"
    game = project(
        {
            "a.md": table("d2", "1-2").replace("Crows", f"[x](javascript:boom()) {markup}"),
            "b.svg": svg,
            "dicepress.yaml": settings,
        }
    )
    assert {code for code, *_ in game.found("build")} == {"unsupported-html"}
    (image,) = (game.output / "site/assets").glob("*.svg")
    assert ("boom" in image.read_text(), "circle" in image.read_text()) == (False, True)
    visit((game.output / "book.html").as_uri())
    page = visit((game.output / "site/omens.html").as_uri())
    page.click(".table-roller button")
    assert "<script>boom()" in page.locator(".result:not(:empty)").inner_text()


def huge_png():
    Image.new("1", (10_001, 10_000)).save(saved := io.BytesIO(), "png")
    return saved.getvalue()


LAUGHS = "kind: x\na0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
TOO_BIG = {
    "file": lambda: {"a.md": b"x" * 10_000_001},
    "rows": lambda: {"a.md": table("d6", *range(10_001))},
    "sheet": lambda: {"a.csv": "a,b\n" * 10_003},
    "cells": lambda: {"a.csv": "a," * 5000 + "\n" + "a\n" * 50},
    "yaml rows": lambda: {"a.yaml": "kind: table\nrows:\n" + "- x\n" * 10_001},
    "marks": lambda: {"a.md": "[*" * 20_000},
    "nesting": lambda: {"a.md": ">" * 500 + " x"},
    "aliases": lambda: {"a.yaml": LAUGHS},
    "embeds": lambda: {f"p{n}.md": f"![[p{n + 1}]]\n![[p{n + 1}]]" * (n < 18) for n in range(19)},
    "pixels": lambda: {"a.md": "![x](b.png)", "b.png": huge_png()},
    "dice": lambda: {"a.md": "`mean(900d900kh400)`"},
    "loops": lambda: {
        "templates/heading.html": "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}"
    },
    "repeats": lambda: {"templates/heading.html": "{{ 'x' * 10 ** 12 }}"},
}


@pytest.mark.parametrize("name", TOO_BIG)
def test_each_limit_is_named(project, name):
    found = project({"z.md": "x", **TOO_BIG[name]()}).found("build", "--only", "site", "--no-downloads")
    assert {code for code, *_ in found} == {"limit-exceeded"}


def test_a_flood_of_dangling_names_is_all_reported_though_only_the_first_get_a_guess(project):
    text = "".join(f"## Room {n}\n\n[[#Rooom {n}]]\n\n" for n in range(400))
    hints = [found["hint"] for found in project({"a.md": text}).diagnostics("check")]
    assert len(hints) == 400
    assert hints[0] == "did you mean 'Room 0'?"
    assert hints[-1] == "check the headings in a.md"
