"""Finding things on a small site: search, a list's filter and order, previews, and downloads."""

import re
from contextlib import suppress
from fractions import Fraction
from types import SimpleNamespace

import pytest
from conftest import Project, eventually, hosted, in_both_browsers
from hypothesis import given, settings
from hypothesis import strategies as some
from playwright.sync_api import Error, expect

from dicepress.formats.site.amounts import Scale
from dicepress.formats.site.downloads import downloads_for
from dicepress.model.kinds import Amount
from dicepress.pipeline.workspace import Workspace
from dicepress.press.product import Product
from dicepress.prose.typography import language_of

PHONE = {"width": 360, "height": 740}
FALLS = [f"fall-{number}" for number in range(8)]
GAME = {
    "dicepress.yaml": f"publications:\n  site:\n    format: site\n    contents: [harm, kind: charm, {','.join(FALLS)}]",
    **{f"{name}.md": f"# Falling Star {name[-1]}\n\nThe eel is falling, and falls." for name in FALLS},
    "harm.md": "# Harm\n\nSee [[Éclair]] and [[Mend]].\n\n## Other Harm\n\n"
    + "- **Poison.** It hurts.\n- **Falling** does d6.\n\n"
    + "## The Chase\n\nRun, l'épée drawn.\n\n"
    + "".join(f"## Pool {n}\n\nIt is deep.\n\nAn eel lives in pool {n}.\n\n" for n in range(5)),
    "kinds/charm.yaml": """
        fields:
          reach: {type: text, default: Within a stonethrow, hidden: true}
          aside: {type: prose, optional: true, hidden: true}
          manner: {type: text, default: Spoken aloud in a clear and carrying voice}
          harm: {type: dice, optional: true}
          effect: {type: text, optional: true}
        open: true
        units: {watch: 4 hours}
        """,
    "charms.yaml": """
        kind: charm
        entries:
          - {title: Mend, aside: Backstage words.}
          - {title: Éclair, lasts: 1 hour, harm: d12, effect: "A flash of light `icon(crab)`"}
          - {title: "Ghast's Kiln", lasts: 1 watch, harm: 2d6}
          - {title: Lull, lasts: 3 rounds, harm: d4}
          - {title: Fog, lasts: 1 turn, harm: 10d4}
        """,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("fen")).write(GAME).build().output / "site"


@pytest.fixture(scope="module")
def site(folder):
    with hosted(folder) as address:
        yield f"{address}/"


def search(page, words):
    page.fill(".search input", words)
    expect(page.locator(".found[aria-busy=false]")).to_be_visible()
    return page.locator(".found a b")


def once_loaded(page, script):
    with suppress(Error):
        return page.evaluate(script)


@in_both_browsers
def test_every_result_is_reached_and_marked_and_back_returns_to_it(visit, site, folder):
    page = visit((folder / "index.html").as_uri(), viewport=PHONE, service_workers="block")
    expect(search(page, "hurts")).to_have_text(["Other Harm"])
    page.keyboard.press("Enter")
    expect(page.locator(".sought")).to_have_text("Poison. It hurts.")

    page.goto(site + "index.html")
    expect(search(page, "falling").first).to_have_text("Falling")
    expect(search(page, "the chase").first).to_have_text("The Chase")
    expect(search(page, "ghasts kiln").first).to_have_text("Ghast’s Kiln")
    search(page, "epee")
    expect(page.locator(".found a")).to_contain_text("Run, l’épée drawn.")
    found = search(page, "eel")
    assert found.count() < 13
    page.get_by_role("button", name="Show all results").press("Enter")
    expect(found).to_have_count(13)
    expect(page.locator(".found a:focus")).to_have_count(1)
    page.locator(".found a", has_text="Pool 4").press("Enter")
    expect(page.locator(".sought")).to_have_text("An eel lives in pool 4.")

    search(page, "eel")
    page.get_by_role("button", name="Show all results").click()
    page.locator(".found a", has_text="Pool 1").click()
    expect(page.locator(".sought")).to_have_text("An eel lives in pool 1.")
    expect(page.locator("article mark")).to_have_text("eel")
    expect(page.locator(".found")).to_be_hidden()

    # Playwright's locators wait for ever on a page that Firefox has brought out of its cache.
    state = """[location.pathname, one(".search input").value, all(".found a").length,
        one(".found:not([hidden]) a:focus b")?.textContent]"""
    for path, chosen in (("/harm.html", "Pool 1"), ("/index.html", "Pool 4")):
        page.evaluate("setTimeout(() => history.back())")
        eventually(lambda: once_loaded(page, state), [path, "eel", 13, chosen])


def test_no_old_result_stays_while_the_text_is_slow(visit, site):
    page = visit(site, service_workers="block")
    expect(search(page, "poison")).to_have_text(["Poison"])
    page.evaluate("pagefind = new Promise(() => {}); null")
    page.fill(".search input", "star 3")
    expect(page.locator(".found[aria-busy=true] a b")).to_have_text(["Falling Star 3"])
    page.keyboard.press("Escape")
    expect(page.locator(".search input")).to_have_value("star 3")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".found a")).to_be_visible()


def test_a_list_filters_by_what_it_shows_and_sorts_by_amount(visit, site):
    page = visit(site + "list-charms.html", service_workers="block")
    names = page.locator("tbody tr:visible .title")
    for words in ("ghast's", "GHAST’S k", "ghasts", "eclair", "éclair", "crab", "stonethrow", "ast", ""):
        page.get_by_label("Filter").fill(words)
        wanted = 0 if words in ("crab", "stonethrow", "ast") else 1 if words else 5
        expect(names).to_have_count(wanted)
    for column, order in (
        ("Lasts", ["Lull", "Fog", "Éclair", "Ghast’s Kiln", "Mend"]),
        ("Lasts", ["Ghast’s Kiln", "Éclair", "Fog", "Lull", "Mend"]),
        ("Harm", ["Lull", "Éclair", "Ghast’s Kiln", "Fog", "Mend"]),
    ):
        page.get_by_role("button", name=column).click()
        expect(names).to_have_text(order)


def test_nothing_shows_a_hidden_field_and_no_preview_a_default(folder):
    previews = re.findall(r'title="([^"]*)">Éclair|title="([^"]*)">Mend', (folder / "harm.html").read_text())
    assert [(one.strip(), other) for one, other in previews] == [("A flash of light", "")]
    for path in (*folder.glob("*.html"), folder / "titles.js"):
        assert not re.search('stonethrow|Backstage|="Spoken aloud', path.read_text()), path.name


@pytest.mark.parametrize(
    ("lang", "cells"),
    [
        ("en", "d4; 3; d6; 1d6+1; 2d4; d12; 2d6 fire; 4d6kh3; 10d4; d%; 3d6 × 10"),
        ("en", "−2; -1; 0; 1/8; ¼; 1/2; .75; +1; 1½; 1-4; 3; 10; 1,000"),
        ("en", "Instantaneous; 1 round; 3 rounds; Up to 1 minute; 1 turn; half an hour; one hour; 2d6 turns"),
        ("en", "1 hour; 1 hour 30 minutes; 2 hrs; a day; 1 week; 1 year"),
        ("en", "6\"; 5 ft.; 2 m; 10'; Self (15-foot cone); 10 yards; 120’ (40’); 1 km; 1 mile"),
        ("en", "5 cp; 1 sp; 15cp; 2 gp; 50 sp; 1 pp; 3d6 x 10 gp; 1,500 GP"),
        ("en", "$5; $20; $1,000"),
        ("de", "2 Runden; 1,5 Minuten; 1 Stunde; 1.000 Minuten; 2 Tage"),
        ("ru", "2 раунда; 5 минут; 1 час; 3 дня"),
        ("ja", "瞬間; ３ラウンド; 10分; 1時間; 2日"),
    ],
)
def test_amounts_sort_by_size(lang, cells):
    cells = cells.split("; ")
    assert Scale({}, language_of(lang)).places(cells) == list(range(len(cells)))


def test_a_kinds_units_come_first_and_words_have_no_place():
    own = {
        "turn": (6, "seconds"),
        "sp": (Fraction(1, 20), "gp"),
        "crown": (5, "shillings"),
        "forever": (99, "years"),
    }
    places = Scale({unit: Amount(*size) for unit, size in own.items()}, language_of("en")).places
    assert places(["1 turn", "1 round", "Forever", "until dawn", ""]) == [0, 1, 2, None, None]
    assert places(["15 sp", "1 gp", "9 cp"]) == [1, 2, 0]
    assert places(["2 crowns", "1 shilling", "9 shillings"]) == [2, 0, 1]
    assert places(["Burns", "Chills", "Heals", "Leaps 10 feet"]) == [None] * 4


@settings(max_examples=150, derandomize=True, deadline=None)
@given(some.lists(some.sampled_from([*"0129d/.,-+x½%'! ", "ft", "hour", "kh", " to ", "٣", "²"]), max_size=9))
def test_any_cell_can_be_placed(pieces):
    assert Scale({}, language_of("en")).places(["".join(pieces)]) in ([0], [None])


def test_a_unit_must_be_an_amount(project):
    game = project(
        {"a.md": "x", "kinds/spell.yaml": "units:\n  watch: long\n  short rest: 1 hour\n  bell: 1/2 hour"}
    )
    assert game.found() == [("bad-value", "kinds/spell.yaml", line) for line in (2, 3)]


def test_downloads_are_told_apart_and_none_is_a_shops(project, monkeypatch):
    publications = """
        title: "Fen: Eels"
        publications:
          bk-pod: {format: booklet, contents: [a], shop: lulu, page: 6x9in}
          bk: {format: booklet, contents: [a]}
          bk-big: {extends: bk, page: a4}
          bk2: {format: booklet, contents: [sheet], shop: lulu, page: 6x9in}
          eb: {format: epub, contents: [a]}
          d1: {format: cards, contents: [kind: spell], shop: drivethru-cards}
          cs: {format: handout, contents: [sheet]}
          cs2: {extends: cs, fill: {roll: hero}}
          gm: {format: screen, panels: [a], players: [sheet]}
          site: {format: site}
        """
    files = {
        "a.md": "# Marsh\n\nWet.",
        "sheet.md": "# Hero Sheet\n\n`field(might)`",
        "s.yaml": "kind: spell\ntitle: Fog",
    }
    files["hero.yaml"] = "kind: procedure\nsteps: {might: d6}"
    monkeypatch.setattr("dicepress.formats.site.downloads.page_picture", lambda *_: b"")
    with Workspace(project({"dicepress.yaml": publications, **files}).root) as workspace:
        jobs = {job.publication.name: job for job in workspace.revision().jobs}

        def made(name):
            shop = jobs[name].publication.shop
            endings = ["", *(["-sheets", "-backs"] if name == "d1" else [])]
            endings += [f"-{shop.name}", f"-{shop.name}-cover"] if shop else []
            return [Product(f"{name}{end}.{'epub' if name == 'eb' else 'pdf'}", b"") for end in endings]

        publisher = SimpleNamespace(
            once=lambda _, name, work: work(jobs[name]),
            make=lambda names: {name: made(name) for name in names},
        )
        downloads, copied = downloads_for(jobs["site"], publisher)
    assert [one.title for one in downloads] == [
        *(
            "Fen: Eels (A5)",
            "Fen: Eels (A4)",
            "Fen: Eels (Hero Sheet)",
            "Fen: Eels (e-book)",
            "Spells (cards)",
        ),
        *(
            "Hero Sheet",
            "Hero Sheet (filled in)",
            "Fen: Eels (GM screen)",
            "Fen: Eels (GM screen, for players)",
        ),
    ]
    assert [file.saved_as for file in downloads[4].files] == [
        f"Fen Eels - Spells (cards){use}.pdf" for use in ("", " - To print at home", " - Card backs")
    ]
    assert [path for path in copied if re.search("lulu|drivethru|pod", path)] == []
