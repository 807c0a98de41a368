"""The bundled booklet."""

import re
import shutil
from collections import Counter

import pytest
from conftest import ROOT, Project


@pytest.fixture
def copy(tmp_path):
    return Project(shutil.copytree(ROOT / "content", tmp_path / "content"))


def edit(game, name, old, new):
    path = game.root / "hexagram" / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def line_of(game, name, words):
    return next(
        n
        for n, line in enumerate((game.root / "hexagram" / name).read_text().splitlines(), 1)
        if words in line
    )


def test_it_builds_whole_with_no_warning_dead_link_or_near_empty_page(copy):
    entries = copy.build("--only", "hexagram", "--only", "site").entries().values()
    kinds = Counter(entry["kind"] for entry in entries)
    assert [kinds[kind] for kind in ("path", "trait", "prototype", "mode")] == [3, 29, 21, 5]
    pages = copy.pages("hexagram")
    assert [
        entry["title"]
        for entry in entries
        if entry["kind"] in ("trait", "prototype") and entry["title"] not in pages[-2]
    ] == []
    assert [number for number, text in enumerate(pages[2:-1], 3) if len(text) < 700] == []
    site = {path.name: path.read_text() for path in (copy.output / "site").glob("*.html")}
    for name, html in site.items():
        for page, anchor in re.findall(r'<a [^>]*href="([\w-]+\.html)?(?:#([^"]+))?"', html):
            assert not anchor or site[page or name].count(f' id="{anchor}"') == 1
            assert (page or name) in site


def test_its_cards_and_screen_build_with_no_warning(copy):
    copy.build("--only", "traits", "--only", "screen")
    assert len([text for text in copy.pages("traits") if "continued" not in text]) == 29
    assert [len(copy.pages(name)) for name in ("screen", "screen-players")] == [2, 2]


def test_off_path_traits_are_derived(copy):
    found = copy.odds("where(entries('prototype'), size(it.path) > 0 and size(it.off_path) > 0)")
    assert list(found["distribution"]) == ["[Archer, Paladin, Scout, Assassin, Acrobat, Spellblade]"]


def test_renaming_a_trait_fails_where_it_is_named(copy):
    edit(copy, "traits/of-steel.yaml", "title: Frenzy", "title: Rage")
    line = line_of(copy, "prototype-list.yaml", "Barbarian")
    assert copy.found("build") == [("unknown-reference", "hexagram/prototype-list.yaml", line)]


def test_deleting_a_row_fails_at_the_table(copy):
    edit(copy, "tables.yaml", '      9-12: [Ordinary, "0"]\n', "")
    assert copy.found("build") == [
        ("table-gap", "hexagram/tables.yaml", line_of(copy, "tables.yaml", "13-18"))
    ]
