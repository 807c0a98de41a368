"""Sites in several languages link to one another."""

import re
import zipfile

import pytest

from dicepress.pipeline.workspace import Workspace

SITE = "site: {format: site, contents: [a, b]}"


def files(en=SITE, de=SITE, top=""):
    return {
        "dicepress.yaml": f"title: Fen\ninclude: [en, de]\n{top}",
        "en/dicepress.yaml": f"publications: {{{en}}}",
        "en/a.md": "# Mill\n\nWet.",
        "en/b.md": "# Tower\n\nHigh.",
        "de/dicepress.yaml": f"lang: de\ntranslates: en\npublications: {{{de}}}",
        "de/a.md": "# Mühle\n\nNass.",
        "de/b.md": "# Turm\n\nHoch.",
    }


def at(url):
    return f"site: {{format: site, contents: [a, b], url: '{url}'}}"


def linked(game):
    jobs = Workspace(game.root).revision().jobs
    return {job.publication.name: [one.name for one in job.publication.in_each_language] for job in jobs}


def dead_links(game, *arguments):
    return [one["message"] for one in game.diagnostics(*arguments) if one["code"] == "dead-link"]


@pytest.mark.parametrize(
    ("contents", "pages"),
    [
        ("[b, a]", {"mill.html": "mühle.html", "tower.html": "turm.html"}),
        ("[[a, b]]", {"mill.html": "mühle.html", "tower.html": "mühle.html"}),
        ("[a, c]", {"mill.html": "mühle.html", "tower.html": "warte.html"}),
        ("[c, a]", {"mill.html": "mühle.html"}),
        ("[c]", {}),
    ],
)
def test_chapters_are_paired_by_file_and_then_by_place(project, contents, pages):
    game = project(files(de=SITE.replace("[a, b]", contents)) | {"de/c.md": "# Warte"})
    assert Workspace(game.root).revision().job("site").manuscript.site.translated_pages == {"site-de": pages}


def test_only_sites_for_the_same_readers_are_linked(project):
    en = "site: {format: site, audience: players}, gm: {format: site, audience: referee}"
    game = project(files(en, "site: {format: site, audience: referee}"))
    assert linked(game) == {"site": [], "gm": ["gm", "site-de"], "site-de": ["gm", "site-de"]}


def test_a_translation_of_a_translation_is_linked_to_both(project):
    french = {"fr/dicepress.yaml": "lang: fr\ntranslates: de\npublications: {web: {format: site}}"}
    game = project(files() | french | {"fr/a.md": "# Moulin", "dicepress.yaml": "include: [en, de, fr]"})
    assert list(linked(game).values()) == [["site", "site-de", "web"]] * 3


@pytest.mark.parametrize(("de", "fault"), [(SITE, "has no url"), (at("https://a.org"), "has the same url")])
def test_a_published_site_needs_the_address_of_the_other(project, de, fault):
    messages = dead_links(project(files(at("https://a.org"), de)))
    assert any(f"'site-de' {fault}" in message for message in messages)


def test_pages_lead_to_their_translations_on_the_web_and_in_a_zip(project):
    bundle = "publications: {all: {format: bundle, of: [site, site-de]}, half: {format: bundle, of: [site]}}"
    game = project(files(at("https://a.org"), at("https://a.org/de"), bundle))
    assert dead_links(game, "build") == ["a site in 'half' links to 'site-de', which is not in the zip"]
    archive = zipfile.ZipFile(game.output / "all.zip")
    page, lost = (archive.read(f"fen/site/{name}.html").decode() for name in ("mill", "404"))
    assert re.findall('rel="alternate" hreflang="(.*?)" href="(.*?)"', page) == [
        ("en", "https://a.org/mill.html"),
        ("de", "https://a.org/de/m%C3%BChle.html"),
    ]
    assert 'data-beside="../site-de/m%C3%BChle.html" hreflang="de" lang="de">Deutsch<' in page
    assert "fen/site-de/mühle.html" in archive.namelist()
    assert '<a href="https://a.org/de/"' in lost and "alternate" not in lost


def test_building_one_site_says_which_links_lead_nowhere(project):
    game = project(files())
    assert "has not been built" in dead_links(game, "build", "--only", "site")[0]
    assert dead_links(game, "build", "--only", "site-de") == []
    assert dead_links(game, "build", "--only", "site") == []
    game.write({"de/b.md": "# Warte\n\nHoch."})
    assert "site-de/turm.html, which is no longer" in dead_links(game, "build", "--only", "site-de")[0]
