"""One publication derived from another."""

import pytest

from dicepress.diagnostics import Report
from dicepress.pipeline.loading import load_project
from dicepress.source.files import Folder


def test_it_takes_what_it_does_not_set_and_can_use(project):
    settings = """
        edition: "1.10"
        publications:
          large: {extends: zine, sheet: , page: a4}
          zine: {format: booklet, contents: [a], title: Mill, page: a6, sheet: a4, columns: 2}
          ebook: {extends: large, format: epub, edition: "2"}
    """
    game, report = project({"a.md": "x", "b.md": "y", "dicepress.yaml": settings}), Report()
    large, _, ebook = load_project(Folder.at(game.root), report).outlines
    assert report.diagnostics == []
    assert (large.publication.trim.name, large.publication.values["columns"]) == ("a4", 2)
    assert large.publication.printer.sheet is None
    assert [entry.id for entry in ebook.entries] == ["a"]
    assert [(one.publication.title, one.publication.edition) for one in (large, ebook)] == [
        ("Mill", "1.10"),
        ("Mill", "2"),
    ]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("b: {extends: zin}", "unknown-reference"),
        ("b: {extends: b}", "circular-reference"),
        ("b: {extends: zine, card: poker}", "unknown-setting"),
        ("b: {extends: zine, colour: cmyk}", "ignored-layout"),
        ("b: {format: bundle, of: [zin]}", "unknown-reference"),
        ("b: {format: bundle, of: [b]}", "unknown-reference"),
        ("b: {format: bundle}", "missing-field"),
        ("b: {format: bundle, of: [zine], audience: players}", "audience-required"),
    ],
)
def test_a_mistake_is_reported_at_its_line(project, lines, code):
    settings = f"publications:\n  zine: {{format: booklet, audience: referee}}\n  {lines}"
    assert project({"a.md": "x", "dicepress.yaml": settings}).found() == [(code, "dicepress.yaml", 3)]


def test_the_chapters_of_a_publication_that_lists_none(project):
    settings = (
        "publications:\n  zine: {format: booklet}\n  web: {format: site, contents: [{publication: zine}]}"
    )
    found = project({"a.md": "x", "dicepress.yaml": settings}).only()
    assert found["message"] == "no other publication called 'zine' lists its contents"


def test_a_publication_that_is_not_indented(project):
    settings = "publications:\n  zine: {format: booklet}\ndeck: {format: cards}"
    assert "indented" in project({"a.md": "x", "dicepress.yaml": settings}).only()["hint"]
