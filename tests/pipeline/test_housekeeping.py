"""Threads, leftovers, reserved names, and building one publication of several."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from dicepress.diagnostics import SourceFile
from dicepress.prose.parsed import parse
from dicepress.prose.tree import Link, walk
from dicepress.source.cache import Cache

EPUB = "{format: epub, cover: false"


def test_threads_parse_side_by_side():
    def links_in(number):
        text = "*A* [link][x] and `code`.\n\n" * 20 + f"[x]: https://example.org/{number}"
        return [node.url for node in walk(parse(SourceFile("a.md", text)).blocks) if isinstance(node, Link)]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(links_in, range(12)))
    finally:
        sys.setswitchinterval(interval)
    assert found == [[f"https://example.org/{number}"] * 20 for number in range(12)]


def test_the_next_build_clears_what_a_killed_one_left(project):
    game = project({"dicepress.yaml": f"publications: {{b: {EPUB}}}}}", "a.md": "x"}).build()
    game.write({"output/.dicepress-ab12_cd9/new0": "half", "output/.dicepress-mine/a": "kept"}).build()
    assert sorted(path.name for path in game.output.glob(".*")) == [
        ".dicepress-mine",
        ".dicepress-output.json",
    ]


def test_the_cache_drops_what_was_never_finished(tmp_path):
    for name in ("unfinished-old", "unfinished-now", "entry"):
        (tmp_path / name).write_text("x")
    for name in ("unfinished-old", "entry"):
        os.utime(tmp_path / name, (0, 0))
    Cache(tmp_path).prune()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["entry", "unfinished-now"]


def test_the_cache_is_pruned_at_most_once_a_minute(tmp_path):
    cache, left = Cache(tmp_path / "entries"), tmp_path / "entries/unfinished-old"
    cache.put("key", "value")
    cache.prune_if_due()
    left.touch()
    os.utime(left, (0, 0))
    cache.prune_if_due()
    assert left.exists()
    os.utime(tmp_path / "pruned", (0, 0))
    cache.prune_if_due()
    assert not left.exists()


def test_a_publication_cannot_take_a_name_that_windows_reserves(project):
    settings = f"publications:\n  CON: {EPUB}}}\n  nul.v2: {EPUB}}}\n  console: {EPUB}}}"
    assert [line for _, _, line in project({"dicepress.yaml": settings, "a.md": "x"}).found()] == [2, 3]


def test_only_says_nothing_of_other_publications(project):
    settings = f"""
        publications:
          full: {EPUB}, audience: referee}}
          part: {EPUB}, audience: players, contents: [a]}}
    """
    game = project({"dicepress.yaml": settings, "a.md": "See [[b]].\n\nGM: Hush.", "b.md": "x"})

    def said(name):
        return [(one["severity"], one["code"]) for one in game.diagnostics("build", "--only", name)]

    assert said("full") == [("warning", "unclear-secret")]
    assert said("part") == [("warning", "not-in-publication"), ("error", "unclear-secret")]


def test_a_card_fits_the_margins_that_its_projects_styles_give_it(project):
    files = {
        "dicepress.yaml": "publications: {deck: {format: cards}}",
        "styles/cards.css": ".deck-item { page: item } @page item { margin-bottom: 12mm }",
        "a.yaml": "kind: item\ntitle: Rope\nicon: lasso\ntext: Fifty feet of it, and strong.",
    }
    assert "strong" in project(files).build().pages("deck")[0]
